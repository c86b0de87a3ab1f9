// The figures of the curve of righting arms at free trim, and the general criteria of the IMO's
// International Code on Intact Stability, 2008 (resolution MSC.267(85), part A, 2.2). They follow
// the curve itself, so they do not depend on `heel_angles`.
#include "experiments/boat/model/outputs.h"
#include "experiments/boat/model/stages.h"
#include "experiments/boat/statics/statics.h"
#include "experiments/saved_state.h"
#include "numerics/root.h"

// The curve is searched in steps of this many degrees, and then refined.
static const double SEARCH_STEP = 2.5;
static const double CAPSIZED = 180;

// Shares of the draft or of the beam. A smaller freeboard or arm is round-off.
static const double NEGLIGIBLE = 1e-9;

// A boat lists if its upright arm is over this share of its beam, the round-off of a mesh file.
static const double LEAST_LIST = 1e-6;

// With the paragraph of part A that sets each.
static const double IMO_LIMITS[CRITERION_COUNT] = {
    [CRITERION_AREA_TO_30] = 0.055,   // m rad, 2.2.1
    [CRITERION_AREA_TO_40] = 0.09,    // m rad, 2.2.1
    [CRITERION_AREA_30_TO_40] = 0.03, // m rad, 2.2.1
    [CRITERION_ARM_PAST_30] = 0.2,    // m, 2.2.2
    [CRITERION_ANGLE_OF_MAX] = 25,    // degrees, 2.2.3
    [CRITERION_INITIAL_GM] = 0.15,    // m, 2.2.4
};

// Angles are in degrees toward one side.
typedef struct {
    const BoatParameters *parameters;
    const MeshSurface *surface;
    double side; // 1 for starboard down, −1 for port
    Point *point;
    const RunContext *context;
    double share; // of the point's work, for each angle
} StabilityCurve;

static Hydrostatics heeled_to(const StabilityCurve *curve, double angle) {
    const BoatModel *model = &curve->parameters->model;
    Attitude attitude = {curve->side * angle * RADIANS_PER_DEGREE, model->upright.attitude.trim};
    Hydrostatics heeled = hydrostatics_displacing(curve->surface, attitude, model->upright.volume,
                                                  model->upright.flotation_center);
    point_progress(curve->point, curve->context, curve->share);
    return hydrostatics_settle(curve->surface, &heeled, model->center_of_mass, false);
}

static Vec3 lever_at(const StabilityCurve *curve, double angle) {
    Hydrostatics heeled = heeled_to(curve, angle);
    return hydrostatics_lever(&heeled, curve->parameters->model.center_of_mass);
}

static double arm_at(const void *context, double angle) {
    const StabilityCurve *curve = context;
    return curve->side * lever_at(curve, angle).y;
}

static double freeboard_at(const void *context, double angle) {
    const StabilityCurve *curve = context;
    Hydrostatics heeled = heeled_to(curve, angle);
    return hydrostatics_freeboard(curve->surface, &heeled, NULL);
}

// Infinite if no opening dips. Once it has, it stays under for long, so steps of 10° miss nothing.
static double downflooding_angle(const StabilityCurve *curve) {
    const int steps = 18;
    double awash = NEGLIGIBLE * curve->parameters->model.upright.draft;
    for (int step = 0; curve->surface->rim_count > 0 && step <= steps; step++) {
        double angle = CAPSIZED * step / steps;
        if (freeboard_at(curve, angle) <= awash) {
            return step == 0 ? 0
                             : root_between(freeboard_at, curve, angle - CAPSIZED / steps, angle);
        }
    }
    return INFINITY;
}

// Turns the curve to the side toward which the boat lists, or else to that which floods first.
// Returns the least angle at which it floods, to either side, and sets `end` to that on this side.
static double choose_side(StabilityCurve *curve, double *end) {
    const BoatModel *model = &curve->parameters->model;
    curve->side = -1;
    double to_port = downflooding_angle(curve);
    curve->side = 1;
    double to_starboard = downflooding_angle(curve);
    double arm = hydrostatics_lever(&model->upright, model->center_of_mass).y;
    bool lists = fabs(arm) > LEAST_LIST * model->upright.wetted_beam;
    curve->side = (lists ? arm > 0 : to_port < to_starboard) ? -1 : 1;
    *end = fmin(curve->side > 0 ? to_starboard : to_port, CAPSIZED);
    return fmin(to_port, to_starboard);
}

typedef struct {
    double angle, arm;
} CurvePoint;

typedef struct {
    CurvePoint peak;
    double vanishing_angle; // NaN if the curve ends first
} Hump;

// Follows the curve from the angle `first`, until the arm turns from positive to negative or the
// curve ends.
static Hump follow_hump(const StabilityCurve *curve, double first, double end) {
    double noise = NEGLIGIBLE * curve->parameters->model.upright.wetted_beam;
    Hump hump = {{first, arm_at(curve, first)}, end == CAPSIZED ? CAPSIZED : NAN};
    for (double angle = first; angle < end;) {
        double before = angle;
        angle = fmin(angle + SEARCH_STEP, end);
        double arm = arm_at(curve, angle);
        if (hump.peak.arm > noise && arm < -noise) {
            hump.vanishing_angle = end = root_between(arm_at, curve, before, angle);
        } else if (arm > hump.peak.arm + noise) {
            hump.peak = (CurvePoint){angle, arm};
        }
    }
    if (hump.peak.arm <= noise) {
        return (Hump){hump.peak, first};
    }
    double angle = peak_between(arm_at, curve, fmax(first, hump.peak.angle - SEARCH_STEP),
                                fmin(end, hump.peak.angle + SEARCH_STEP));
    double arm = arm_at(curve, angle);
    hump.peak = arm > hump.peak.arm ? (CurvePoint){angle, arm} : hump.peak;
    return hump;
}

// The work of heeling the boat raises its center of mass over its center of buoyancy, so the area
// under the curve is the growth of that height (Moseley's dynamical stability).
static double area_up_to(const StabilityCurve *curve, double angle) {
    const BoatModel *model = &curve->parameters->model;
    return lever_at(curve, angle).z - hydrostatics_lever(&model->upright, model->center_of_mass).z;
}

static double greatest_arm_past(const StabilityCurve *curve, Hump hump, double angle, double end) {
    if (end < angle || hump.vanishing_angle < angle) {
        return 0;
    }
    return (hump.peak.angle >= angle ? hump : follow_hump(curve, angle, end)).peak.arm;
}

static void write_figures(const StabilityCurve *curve, double end) {
    Point *point = curve->point;
    const BoatModel *model = &curve->parameters->model;
    Hump hump = follow_hump(curve, 0, end);
    double to_30 = area_up_to(curve, fmin(30, end));
    double to_40 = area_up_to(curve, fmin(40, end));
    point_set_real(point, OUT_MAX_RIGHTING_ARM, 0, hump.peak.arm);
    point_set_real(point, OUT_MAX_RIGHTING_ARM_ANGLE, 0, hump.peak.angle);
    point_set_real(point, OUT_VANISHING_ANGLE, 0, hump.vanishing_angle);
    point_set_real(point, OUT_AREA_TO_30, 0, to_30);
    point_set_real(point, OUT_AREA_TO_40, 0, to_40);
    point_set_real(point, OUT_AREA_30_TO_40, 0, to_40 - to_30);
    point_set_real(point, OUT_AREA_TO_VANISHING, 0,
                   area_up_to(curve, fmin(hump.vanishing_angle, end)));

    double values[CRITERION_COUNT] = {
        [CRITERION_AREA_TO_30] = to_30,
        [CRITERION_AREA_TO_40] = to_40,
        [CRITERION_AREA_30_TO_40] = to_40 - to_30,
        [CRITERION_ARM_PAST_30] = greatest_arm_past(curve, hump, 30, end),
        [CRITERION_ANGLE_OF_MAX] = hump.peak.angle,
        [CRITERION_INITIAL_GM] = model->stiffness[MODE_ROLL] / model->weight,
    };
    bool passed = true;
    for (size_t i = 0; i < CRITERION_COUNT; i++) {
        point_set_real(point, OUT_IMO_MARGIN, i, values[i] / IMO_LIMITS[i] - 1);
        passed &= values[i] >= IMO_LIMITS[i];
    }
    point_set_small(point, OUT_IMO_PASSED, 0, passed);
}

double boat_stability_angles(const Hull *hull, const RunContext *context) {
    // Calls of heeled_to, as counted on a box.
    const double for_flooding = 30;
    const double for_figures = 100;
    bool figures = boat_wants_stability_figures(context);
    bool floods =
        hull->surface.rim_count > 0 && (figures || context->wanted[OUT_DOWNFLOODING_ANGLE]);
    return floods * for_flooding + figures * for_figures;
}

void boat_write_stability(Point *point, const Hull *hull, const RunContext *context, double share) {
    double angles = boat_stability_angles(hull, context);
    if (angles == 0 || point_has_passed(point, BOAT_STAGE_RIGHTING_ARMS)) {
        return;
    }
    StabilityCurve curve = {point->parameters, &hull->surface, 1, point, context, share / angles};
    double end = 0;
    double flooding = choose_side(&curve, &end);
    point_set_real(point, OUT_DOWNFLOODING_ANGLE, 0, isfinite(flooding) ? flooding : NAN);
    if (boat_wants_stability_figures(context)) {
        write_figures(&curve, end);
    }
}

#include "experiments/boat/forces/entry.h"

#include "experiments/boat/forces/seakeeping.h"
#include "experiments/boat/forces/wetting.h"
#include "numerics/scalar.h"

// Under this deadrise a cushion of air keeps the pressure from rising further (Chuang, 1967).
static const double LEAST_DEADRISE = 3 * RADIANS_PER_DEGREE;

// A step is short enough for an impact if the plate's mass grows by at most this share of itself.
static const double MOST_GROWTH = 0.03;
// At the first touch that mass is 0. So it counts as at least this share of the boat's mass, or of
// its added mass if that is less.
static const double FIRST_TOUCH = 0.1;
// A blow under this share of the weight needs no short step, however fast the mass grows.
static const double GENTLE_BLOW = 0.05;
// In any step, the displaced volume may change by this share of its sum with the volume at rest.
static const double MOST_DISPLACEMENT = 0.1;

// As the hull leaves the water, its added mass is held to this many times the plate's. No hull at
// rest has much more than that, so one that stays well in the water keeps all of its added mass.
static const double MOST_PLATES = 2;

// The cosine of the steepest deadrise. It keeps the tangent finite for an upright side.
static const double LEAST_FACING = 1e-3;

bool entry_create(WaterEntry *entry, const Body *body, Arena *arena, Error *error) {
    *entry = (WaterEntry){
        .wet_shares = ARENA_NEW(arena, double, grouped_face_count(body->hull), error),
        .trial_shares = ARENA_NEW(arena, double, grouped_face_count(body->hull), error),
        .heads = ARENA_NEW(arena, double, body->hull->surface.vertex_count, error)};
    return entry->wet_shares && entry->trial_shares && entry->heads;
}

void entry_fields(SavedState *state, WaterEntry *entry, const Body *body) {
    STATE_FIELD(state, entry->plate_mass);
    STATE_FIELD(state, entry->volume);
    state_field(state, entry->wet_shares,
                grouped_face_count(body->hull) * sizeof *entry->wet_shares);
}

// Of the wet bottom as seen from below. A hull that is all under water has no waterline.
static double bottom_perimeter(const WetSurvey *survey) {
    return fmax(survey->waterline_length, 2 * sqrt(PI * survey->bottom_area));
}

// Wagner's condition. As a plate of half-width c grows, the flow around it lifts the water, which
// must meet the bottom at the plate's edge. For a bottom of height f(y) over a keel at the depth h,
//     in a plane:      h = (2/π) ∫ f(c sin θ) dθ
//     about an axis:   h = ∫ f(c sin θ) sin θ dθ          both from 0 to π/2.
// With f = y tan β, the water so reaches c tan β = (π/2) h on a wedge, and (4/π) h on a cone. Other
// shapes are put between the two, by how round their wet bottom is: 0 for a strip, 1 for a disc.
static double roundness(const WetSurvey *survey) {
    double perimeter = bottom_perimeter(survey);
    return perimeter > 0 ? 4 * PI * survey->bottom_area / (perimeter * perimeter) : 1;
}

static double wedge_or_cone(double round, double of_wedge, double of_cone) {
    return of_wedge + round * (of_cone - of_wedge);
}

// Raises the water at each vertex by its pile-up: (π/2 - 1) h at a wedge, and (4/π - 1) h at a
// cone. The keel's depth h is twice the bottom's mean depth for a wedge, and three times for a
// cone. The water never rises higher than the closing speed could throw it, so a gentle motion has
// no pile-up.
static void pile_up(const WaterEntry *entry, const Body *body, Twist motion,
                    const WetSurvey *calm) {
    const MeshSurface *surface = &body->hull->surface;
    double mean_depth = calm->bottom_area > 0 ? fmax(calm->volume, 0) / calm->bottom_area : 0;
    double rise = mean_depth * wedge_or_cone(roundness(calm), 2 * (PI / 2 - 1), 3 * (4 / PI - 1));
    Vec3 up = body->pose.axes.z;
    Vec3 tilting = vec3_cross(up, motion.angular);
    double at_origin = vec3_dot(tilting, body->pose.center) - vec3_dot(up, motion.linear);
    double per_speed_squared = 1 / (2 * body->parameters->gravity);
    for (size_t i = 0; i < surface->vertex_count; i++) {
        double closing = at_origin - vec3_dot(tilting, surface->vertices[i]);
        closing += body->immersion.flow ? vec3_dot(up, body->immersion.flow[i]) : 0;
        double thrown = closing > 0 ? closing * closing * per_speed_squared : 0;
        entry->heads[i] = body->immersion.head[i] + lesser(rise, thrown);
    }
}

// A bottom that slopes takes less water with it than a flat plate. Wagner's estimate for a wedge of
// deadrise β and depth h is the added mass (π/2) ρ h² (π/2β - 1)². The plate has (π/2) ρ c², with
// c = (π/2) h / tan β. This is the first over the second.
static double share_of_plate(double deadrise) {
    double ratio = (1 / deadrise - 2 / PI) * portable_tan(deadrise);
    return ratio * ratio;
}

static void find_blow(EntryStep *found, const WaterEntry *entry, const Body *body, Twist motion,
                      const WetSurvey *calm) {
    const Wetting *wetting = &found->piled_up.wetting;
    const Rotation *axes = &body->pose.axes;
    Vec3 rising = rising_motion(axes, motion);
    found->closing_speed =
        (wetting->w - vec3_dot((Vec3){wetting->area, wetting->x, wetting->y}, rising)) /
        wetting->area;
    if (!(found->closing_speed > 0)) {
        return;
    }
    double deadrise = portable_acos(fmin(fmax(wetting->facing / wetting->area, LEAST_FACING), 1));
    found->traps_air = deadrise < LEAST_DEADRISE;
    deadrise = fmax(deadrise, LEAST_DEADRISE);
    found->front_speed = wedge_or_cone(roundness(calm), PI / 2, 4 / PI) * found->closing_speed /
                         portable_tan(deadrise);
    // The mass goes as A², so new bottom adds at most 2 dA/A of it. Any more is from a waterline
    // that closed.
    double growth = fmin(found->plate_mass - entry->plate_mass,
                         2 * found->plate_mass * wetting->area / found->piled_up.bottom_area);
    found->mass = (1 - body->planing) * share_of_plate(deadrise) * growth;
}

static double find_coarseness(const EntryStep *found, const WaterEntry *entry, const Body *body,
                              double step) {
    const BoatParameters *p = body->parameters;
    double least = FIRST_TOUCH * fmin(p->mass, body->seakeeping->added_mass[HEAVE][HEAVE]);
    double growth =
        (found->plate_mass - entry->plate_mass) / (MOST_GROWTH * fmax(entry->plate_mass, least));
    double blow = found->mass * found->closing_speed / (GENTLE_BLOW * p->model.weight * step);
    double displacement = fabs(found->volume - entry->volume) /
                          (MOST_DISPLACEMENT * (entry->volume + p->model.floating.volume));
    return fmax(fmin(growth, blow), displacement);
}

EntryStep entry_survey(const WaterEntry *entry, const Body *body, const BodyState *state,
                       const WetSurvey *calm, double step) {
    Twist motion = body_motion(body, state);
    pile_up(entry, body, motion, calm);
    memcpy(entry->trial_shares, entry->wet_shares,
           grouped_face_count(body->hull) * sizeof *entry->wet_shares);
    Immersion piled_up = {entry->heads, body->immersion.flow};
    EntryStep found = {KERNEL_FOR(body->simd, hull_survey)(body->hull, &piled_up, &body->pose,
                                                           entry->trial_shares),
                       .volume = fmax(calm->volume, 0)};
    double area = found.piled_up.bottom_area;
    if (area > 0) {
        found.plate_mass =
            plate_added_mass(body->parameters->density, area, bottom_perimeter(&found.piled_up));
    }
    if (found.plate_mass > entry->plate_mass && found.piled_up.wetting.area > 0) {
        find_blow(&found, entry, body, motion, calm);
    }
    found.coarseness = find_coarseness(&found, entry, body, step);
    return found;
}

// On trapped air, the blow lasts as long as the water's edge takes to cross the newly wet bottom.
double entry_blow_time(const EntryStep *found, double step) {
    if (!found->traps_air) {
        return step;
    }
    double width = found->piled_up.wetting.area / bottom_perimeter(&found->piled_up);
    return fmax(step, width / found->front_speed);
}

// Keeps the share of the linear forces within bounds. It is at most that of MOST_PLATES, and at
// least the displaced volume over the volume at rest. It falls to 0 as the hull starts to plane.
static double bounded_share(const Body *body, const EntryStep *found, double share) {
    double plates = MOST_PLATES * found->plate_mass / body->seakeeping->added_mass[HEAVE][HEAVE];
    double displaced = found->volume / body->parameters->model.floating.volume;
    return (1 - body->planing) * fmin(fmax(fmin(share, plates), displaced), 1);
}

static void keep_step(WaterEntry *entry, const Body *body, const EntryStep *found) {
    entry->plate_mass = found->plate_mass;
    entry->volume = found->volume;
    memcpy(entry->wet_shares, entry->trial_shares,
           grouped_face_count(body->hull) * sizeof *entry->wet_shares);
}

void entry_release(WaterEntry *entry, Body *body, const BodyState *state, const EntryStep *found) {
    keep_step(entry, body, found);
    seakeeping_release(body, body_motion(body, state), bounded_share(body, found, 1));
}

// Added mass that joins the boat must take its momentum from the boat, or it would bring energy
// along. In heave the blow has already taken some or all of that momentum, which is not taken
// again. `paid` is the blow's mass times its closing speed squared.
static Wrench joining_impulse(const Body *body, Twist motion, double gained_share, double paid) {
    const Seakeeping *seakeeping = body->seakeeping;
    if (body->immersion.flow) {
        motion.linear = vec3_subtract(motion.linear, body_mean_flow(body).velocity);
    }
    Rotation level = seakeeping_axes(body);
    double motions[MOTIONS];
    double impulse[MOTIONS] = {0};
    twist_to_level(&level, motion, motions);
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            impulse[i] -= gained_share * seakeeping->added_mass[i][j] * motions[j];
        }
    }
    const double *of_heave = seakeeping->added_mass[HEAVE];
    double rising = -impulse[HEAVE] / (gained_share * of_heave[HEAVE]);
    double due = -impulse[HEAVE] * rising;
    double covered = paid < due ? paid / due : 1;
    for (size_t i = 0; i < MOTIONS; i++) {
        impulse[i] += covered * gained_share * of_heave[i] * rising;
    }
    return wrench_from_level(&level, impulse);
}

// Added mass that leaves keeps its momentum, so the boat feels no pull.
void entry_strike(WaterEntry *entry, Body *body, BodyState *state, const EntryStep *found) {
    const Seakeeping *seakeeping = body->seakeeping;
    const Wetting *wetting = &found->piled_up.wetting;
    Twist before = body_motion(body, state);
    if (found->mass > 0) {
        body_apply_impulse(body, state,
                           wetting_impulse(body, state, wetting, found->mass / wetting->area));
    }
    double old_share = seakeeping->start.share;
    double share =
        bounded_share(body, found, old_share + found->mass / seakeeping->added_mass[HEAVE][HEAVE]);
    seakeeping_arrive(body, before, share);
    if (share > old_share) {
        Wrench joining = joining_impulse(body, body_motion(body, state), share - old_share,
                                         found->mass * found->closing_speed * found->closing_speed);
        body_apply_impulse(body, state, joining);
    }
    seakeeping_depart(body, body_motion(body, state));
    keep_step(entry, body, found);
}

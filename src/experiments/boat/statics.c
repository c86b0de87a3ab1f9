// The boat's mass, its floating position and its stability.
#include "experiments/boat/conditions.h"
#include "experiments/boat/outputs.h"
#include "experiments/boat/savitsky.h"

static const Attitude EVEN_KEEL = {0, 0};
static const double LEAST_LOAD = 1e-9; // of the volume of the hull's bounding box

static const char *weight_key(const BoatParameters *p) {
    return p->weight_source == WEIGHT_BY_DRAFT ? "draft" : "mass";
}

// Half a hull ends at the plane y = 0, and is open there down to its keel.
static bool looks_like_half(const Hull *hull) {
    const Surface *surface = &hull->surface;
    double near = 1e-3 * hull->size.y;
    bool open_at_keel = false;
    for (size_t i = 0; i < surface->rim_count; i++) {
        Vec3 at = surface->vertices[surface->rim[i].vertex];
        open_at_keel |= fabs(at.y) <= near && at.z < surface->low.z + 0.1 * hull->size.z;
    }
    return open_at_keel && fmin(fabs(surface->low.y), fabs(surface->high.y)) <= near;
}

static bool check_rim(const BoatParameters *p, const Hull *hull, const Hydrostatics *state,
                      Error *error) {
    const RimVertex *rim = hydrostatics_flooded_rim(&hull->surface, state);
    if (!rim) {
        return true;
    }
    Vec3 at = hull->surface.vertices[rim->vertex];
    double depth = state->level - vec3_dot(at, state->axes.z);
    if (rim->deck) {
        return FAIL_PARAMETER(error, weight_key(p),
                              "the hull cannot float %.6g kg: its open deck dips %.3g m under "
                              "water at (%.4g, %.4g, %.4g); "
                              "lighten or balance the boat, or close the deck",
                              p->mass, depth, at.x, at.y, at.z);
    }
    return FAIL_PARAMETER(error, "hull.file",
                          "the hull has a hole %.3g m under the waterline, at (%.4g, %.4g, %.4g); "
                          "close it, or check hull.up",
                          depth, at.x, at.y, at.z);
}

// The volume that the hull can displace on an even keel before water runs over an open deck.
static double capacity(const Surface *surface) {
    double brim = surface->high.z;
    for (size_t i = 0; i < surface->rim_count; i++) {
        if (surface->rim[i].deck) {
            brim = fmin(brim, surface->vertices[surface->rim[i].vertex].z);
        }
    }
    return hydrostatics_at_level(surface, EVEN_KEEL, brim).volume;
}

// Resolves the mass, and floats it on an even keel.
static bool load_hull(BoatParameters *p, const Hull *hull, Hydrostatics *even, Error *error) {
    const Surface *surface = &hull->surface;
    double volume = hydrostatics_at_level(surface, EVEN_KEEL, surface->high.z).volume;
    double least = LEAST_LOAD * hull->size.x * hull->size.y * hull->size.z;
    if (!(volume > 1e3 * least)) {
        return FAIL_PARAMETER(error, "hull.file",
                              "the hull cannot float: its mesh encloses no volume");
    }
    if (looks_like_half(hull)) {
        return FAIL_PARAMETER(error, "hull.file",
                              "the hull has a hole under the waterline, along y = 0; if the file "
                              "holds half a hull, set hull.half to true");
    }
    double draft = p->weight_source == WEIGHT_BY_DRAFT ? p->draft : NAN;
    if (isnan(draft) && isnan(p->mass) && p->hull.source == HULL_FROM_SHAPE) {
        draft = hull_shapes[p->hull.shape].draft_share * hull->size.z;
    }
    if (!isnan(draft)) {
        *even = hydrostatics_at_level(surface, EVEN_KEEL, surface->low.z + draft);
        p->mass = p->density * even->volume;
    } else if (isnan(p->mass)) {
        p->mass = p->density * capacity(surface) / 3;
    }
    if (draft >= hull->size.z) {
        return FAIL_PARAMETER(error, "draft",
                              "the hull cannot float at a draft of %.6g m: it is only %.6g m high",
                              draft, hull->size.z);
    }
    if (p->mass >= (1 - LEAST_LOAD) * p->density * volume) {
        return FAIL_PARAMETER(error, "mass",
                              "the hull cannot float its mass of %.6g kg: at %.4g by %.4g by %.4g "
                              "m it displaces at most %.6g kg; "
                              "lower the mass, or check the hull's size",
                              p->mass, hull->size.x, hull->size.y, hull->size.z,
                              p->density * volume);
    }
    if (p->mass < p->density * least) {
        return FAIL_PARAMETER(error, weight_key(p),
                              "%.6g kg would barely wet a hull of %.4g by %.4g by %.4g m; raise "
                              "it, or check the hull's size",
                              p->mass, hull->size.x, hull->size.y, hull->size.z);
    }
    if (isnan(draft)) {
        *even = hydrostatics_displacing(surface, EVEN_KEEL, p->mass / p->density, surface->low);
    }
    return true;
}

static bool resolve_inertia(BoatParameters *p, const Hull *hull, Vec3 even_keel_buoyancy,
                            Arena *arena, Error *error) {
    double roll_radius = 0.35 * hull->size.y;
    double pitch_radius = 0.25 * hull->size.x;
    Vec3 usual = {roll_radius * roll_radius, pitch_radius * pitch_radius,
                  pitch_radius * pitch_radius};
    if ((p->center_of_mass.count == 0 &&
         !boat_vector_list(even_keel_buoyancy, &p->center_of_mass, arena, error)) ||
        (p->inertia.count == 0 &&
         !boat_vector_list(vec3_scale(usual, p->mass), &p->inertia, arena, error))) {
        return false;
    }
    BoatModel *model = &p->model;
    model->center_of_mass = list_vector(p->center_of_mass, 0);
    model->inertia = list_vector(p->inertia, 0);
    model->weight = p->mass * p->gravity;
    if (boat_has_force(p, FORCE_RADIATION)) {
        model->added_mass = (Twist){list_vector(p->radiation.added_mass, 0),
                                    list_vector(p->radiation.added_mass, 3)};
    }
    double distance = vec3_length(vec3_subtract(model->center_of_mass, even_keel_buoyancy));
    if (distance > 10 * vec3_length(hull->size)) {
        return FAIL_PARAMETER(error, "center_of_mass",
                              "the center of mass is %.4g m from the center of buoyancy, far "
                              "outside the hull; give it in meters in the hull's frame",
                              distance);
    }
    return true;
}

bool boat_prepare_statics(BoatParameters *p, const Hull *hull, Arena *arena, Error *error) {
    Hydrostatics even = {0};
    if (!load_hull(p, hull, &even, error) ||
        !resolve_inertia(p, hull, even.buoyancy_center, arena, error)) {
        return false;
    }
    BoatModel *model = &p->model;
    model->upright = hydrostatics_settle(&hull->surface, &even, model->center_of_mass, false);
    model->floating =
        hydrostatics_settle(&hull->surface, &model->upright, model->center_of_mass, true);
    model->floating_height =
        vec3_dot(model->center_of_mass, model->floating.axes.z) - model->floating.level;

    const Hydrostatics *upright = &model->upright;
    double over_buoyancy = hydrostatics_lever(upright, model->center_of_mass).z;
    model->stiffness[MODE_HEAVE] = p->density * p->gravity * upright->waterplane_area;
    model->stiffness[MODE_ROLL] =
        model->weight * (upright->moment_yy / upright->volume - over_buoyancy);
    model->stiffness[MODE_PITCH] =
        model->weight * (upright->moment_xx / upright->volume - over_buoyancy);
    model->mode_inertia[MODE_HEAVE] = p->mass + model->added_mass.linear.z;
    model->mode_inertia[MODE_ROLL] = model->inertia.x + model->added_mass.angular.x;
    model->mode_inertia[MODE_PITCH] = model->inertia.y + model->added_mass.angular.y;
    return check_rim(p, hull, &model->floating, error);
}

double boat_natural_period(const BoatModel *model, Mode mode) {
    double stiffness = model->stiffness[mode];
    return stiffness > 0 ? 2 * PI * sqrt(model->mode_inertia[mode] / stiffness) : INFINITY;
}

static void write_righting_arm(Point *point, size_t output, size_t index, const Hull *hull,
                               const Hydrostatics *heeled, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    const RimVertex *rim = hydrostatics_flooded_rim(&hull->surface, heeled);
    if (rim) {
        run_note(
            context,
            "the righting arm is NaN at those angles of heel where the hull's %s dips under water",
            rim->deck ? "open deck" : "hole");
    } else {
        point_set_real(point, output, index, hydrostatics_lever(heeled, p->model.center_of_mass).y);
    }
}

static void write_righting_arms(Point *point, const Hull *hull, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    const Hydrostatics *upright = &p->model.upright;
    bool trim_is_freed =
        point->outputs[OUT_RIGHTING_ARM_FREE_TRIM] || point->outputs[OUT_FREE_TRIM];
    for (size_t i = 0; i < p->heel_angles.count; i++) {
        point_set_real(point, OUT_HEEL_ANGLE, i, p->heel_angles.values[i]);
        if (!point->outputs[OUT_RIGHTING_ARM] && !trim_is_freed) {
            continue;
        }
        Attitude attitude = {p->heel_angles.values[i] * RADIANS_PER_DEGREE, upright->attitude.trim};
        Hydrostatics heeled = hydrostatics_displacing(&hull->surface, attitude, upright->volume,
                                                      upright->flotation_center);
        write_righting_arm(point, OUT_RIGHTING_ARM, i, hull, &heeled, context);
        if (trim_is_freed) {
            heeled = hydrostatics_settle(&hull->surface, &heeled, p->model.center_of_mass, false);
            write_righting_arm(point, OUT_RIGHTING_ARM_FREE_TRIM, i, hull, &heeled, context);
            point_set_real(point, OUT_FREE_TRIM, i, heeled.attitude.trim / RADIANS_PER_DEGREE);
        }
    }
}

static void write_savitsky(Point *point, const Hull *hull, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    Vec3 from_transom = vec3_subtract(p->model.center_of_mass, hull->surface.low);
    PlaningCraft craft = {.weight = p->model.weight,
                          .beam = p->hull.beam,
                          .deadrise = p->hull.deadrise,
                          .forward_of_transom = from_transom.x,
                          .over_keel = from_transom.z,
                          .density = p->density,
                          .viscosity = p->viscosity,
                          .gravity = p->gravity};
    PlaningState state;
    if (savitsky_solve(&craft, p->tow_speed, &state)) {
        point_set_real(point, OUT_SAVITSKY_TRIM, 0, state.trim);
        point_set_real(point, OUT_SAVITSKY_RESISTANCE, 0, state.resistance);
    } else {
        run_note(context, "savitsky_trim and savitsky_resistance are NaN at speeds where the hull "
                          "is outside the range of Savitsky's formulas");
    }
}

void boat_write_statics(Point *point, const Hull *hull, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    const Hydrostatics *floating = &p->model.floating;
    const Hydrostatics *upright = &p->model.upright;
    point_set_vec3(point, OUT_HULL_SIZE, 0, hull->size);
    point_set_integer(point, OUT_TRIANGLE_COUNT, 0, (int64_t)hull->surface.face_count);
    point_set_real(point, OUT_DISPLACEMENT, 0, p->mass);
    point_set_real(point, OUT_EQUILIBRIUM_DRAFT, 0, floating->draft);
    point_set_real(point, OUT_EQUILIBRIUM_HEEL, 0, floating->attitude.heel / RADIANS_PER_DEGREE);
    point_set_real(point, OUT_EQUILIBRIUM_TRIM, 0, floating->attitude.trim / RADIANS_PER_DEGREE);
    point_set_real(point, OUT_DISPLACED_VOLUME, 0, floating->volume);
    point_set_real(point, OUT_WATERPLANE_AREA, 0, floating->waterplane_area);
    point_set_real(point, OUT_WETTED_AREA, 0, floating->wetted_area);
    point_set_vec3(point, OUT_CENTER_OF_BUOYANCY, 0, floating->buoyancy_center);
    point_set_vec3(point, OUT_CENTER_OF_FLOTATION, 0, floating->flotation_center);
    point_set_real(point, OUT_METACENTRIC_RADIUS, 0, upright->moment_yy / upright->volume);
    point_set_real(point, OUT_METACENTRIC_HEIGHT, 0,
                   p->model.stiffness[MODE_ROLL] / p->model.weight);
    point_set_real(point, OUT_LONGITUDINAL_RADIUS, 0, upright->moment_xx / upright->volume);
    point_set_real(point, OUT_LONGITUDINAL_HEIGHT, 0,
                   p->model.stiffness[MODE_PITCH] / p->model.weight);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        point_set_real(point, OUT_NATURAL_PERIOD + mode, 0, boat_natural_period(&p->model, mode));
    }
    write_righting_arms(point, hull, context);
    if (boat_when_towed_prism.holds(p)) {
        write_savitsky(point, hull, context);
    }
}

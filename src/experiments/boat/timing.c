// The release, the duration and the time step.
#include "experiments/boat/boat.h"

enum { STEPS_IN_PERIOD = 60, STEPS_IN_WAVE = 40, STEPS_THROUGH_DRAFT = 30 };
enum { PERIODS_TO_SETTLE = 10, WAVES_TO_MEET = 20 };

static const double USUAL_DAMPING_RATIO = 0.1;
static const double USUAL_RUDDER_SHARE = 0.03;
static const double STEEPEST_WAVE = 1.0 / 7; // height over length, in deep water (Miche)

double boat_round_step(double limit) {
    double decade = 1;
    while (limit * decade < 1 && decade < 1e20) {
        decade *= 10;
    }
    double scaled = limit * decade;
    return (scaled >= 5 ? 5 : scaled >= 2 ? 2 : 1) / decade;
}

static bool resolve_thrust(BoatParameters *p, const Hull *hull, Arena *arena, Error *error) {
    p->model.thrust = p->thrust.source == THRUST_BY_RATIO ? p->thrust.weight_ratio * p->model.weight
                                                          : p->thrust.force;
    if (boat_is_powered(p) && boat_is_towed(p)) {
        return FAIL_PARAMETER(error, "tow.speed",
                              "a boat is either towed or under thrust; give only one");
    }
    for (size_t i = 1; i < p->schedule.row_count; i++) {
        const double *row = &p->schedule.values[i * SCHEDULE_FIELDS];
        double before = row[SCHEDULE_TIME - SCHEDULE_FIELDS];
        if (row[SCHEDULE_TIME] <= before) {
            return FAIL_PARAMETER(error, "schedule",
                                  "the times must rise, but row %zu has %g s after %g s", i + 1,
                                  row[SCHEDULE_TIME], before);
        }
    }
    resolve_auto(&p->rudder_area,
                 USUAL_RUDDER_SHARE * p->model.floating.wetted_length * p->model.floating.draft);
    const Surface *surface = &hull->surface;
    Vec3 stern = {surface->low.x, (surface->low.y + surface->high.y) / 2, surface->low.z};
    return p->thrust.position.count > 0 ||
           boat_vector_list(stern, &p->thrust.position, arena, error);
}

static void resolve_release(BoatParameters *p, const Hull *hull) {
    BoatModel *model = &p->model;
    bool disturbed = !isnan(p->release.heel) || !isnan(p->release.trim) || p->release.speed != 0 ||
                     boat_in_waves(p) || boat_is_powered(p) || boat_is_towed(p);
    Attitude rest = model->floating.attitude;
    model->release_attitude =
        (Attitude){isnan(p->release.heel) ? rest.heel : p->release.heel * RADIANS_PER_DEGREE,
                   isnan(p->release.trim) ? rest.trim : p->release.trim * RADIANS_PER_DEGREE};
    if (p->release.source == RELEASE_BY_HEIGHT) {
        Vec3 up = quaternion_rotation(attitude_quaternion(model->release_attitude)).z;
        double lowest = 0;
        double highest = 0;
        surface_extent(&hull->surface, up, &lowest, &highest);
        model->release_height = p->release.height + vec3_dot(model->center_of_mass, up) - lowest;
        return;
    }
    resolve_auto(&p->release.offset, disturbed ? 0 : model->floating.draft / 5);
    model->release_height = model->floating_height + p->release.offset;
}

// The usual damping steps in only if no coefficient at all is given.
static void resolve_damping(BoatParameters *p, const Hull *hull) {
    const BoatModel *model = &p->model;
    bool given = !isnan(p->damping.linear) || !isnan(p->damping.angular_linear) ||
                 p->damping.quadratic > 0 || p->damping.angular_quadratic > 0;
    double scale = given ? 0 : 2 * USUAL_DAMPING_RATIO * hull->area / model->floating.wetted_area;
    resolve_auto(&p->damping.linear, scale * sqrt(fabs(model->stiffness[MODE_HEAVE]) *
                                                  model->mode_inertia[MODE_HEAVE]));
    resolve_auto(&p->damping.angular_linear,
                 scale * sqrt(fabs(model->stiffness[MODE_ROLL]) * model->mode_inertia[MODE_ROLL]));
}

static void resolve_waves(BoatParameters *p, const Hull *hull) {
    BoatModel *model = &p->model;
    resolve_auto(&p->waves.ramp_time, 2 * p->waves.period);
    model->wavelength =
        2 * PI / wave_number(2 * PI / p->waves.period, p->gravity, p->waves.water_depth);
    model->wave_resolution =
        model->wavelength / sqrt(2 * hull->area / (double)hull->surface.face_count);
}

// That of a fall from the release, or of the rise from one under water.
static double entry_speed(const BoatParameters *p) {
    return sqrt(2 * p->gravity * fabs(p->model.release_height - p->model.floating_height));
}

// A generous guess at the boat's speed ahead.
static double running_speed(const BoatParameters *p) {
    double by_thrust = sqrt(p->model.thrust / (0.005 * p->density * p->model.floating.wetted_area));
    return boat_is_towed(p) ? p->tow_speed : fmax(fabs(p->release.speed), by_thrust);
}

double boat_highest_frequency(const BoatModel *model) {
    double squared = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        squared = fmax(squared, fabs(model->stiffness[mode]) / model->mode_inertia[mode]);
    }
    return sqrt(squared);
}

// A guess at how fast the drag forces can slow any one motion, in 1/s.
static double highest_drag_rate(const BoatParameters *p, const Hull *hull, double speed) {
    const BoatModel *model = &p->model;
    double wetted = model->floating.wetted_area;
    double spin = boat_highest_frequency(model); // at an amplitude of one radian
    double pressure =
        fmax(p->pressure_drag.linear, p->suction.linear) +
        2 * fmax(p->pressure_drag.quadratic, p->suction.quadratic) * speed / p->reference_speed;
    Vec3 size = hull->size;
    double inertias[6] = {p->mass,          p->mass,          p->mass,
                          model->inertia.x, model->inertia.y, model->inertia.z};
    double arms2[6] = {1, 1, 1, size.y * size.y / 8, size.x * size.x / 8, size.x * size.x / 8};
    double rate = 0;
    for (size_t i = 0; i < 6; i++) {
        double pace = i < 3 ? speed : spin;
        double slope = boat_has_force(p, FORCE_PRESSURE_DRAG) * pressure / p->reference_speed *
                       wetted * arms2[i];
        slope +=
            boat_is_powered(p) * p->density * p->rudder_area * RUDDER_LIFT_SLOPE * speed * arms2[i];
        if (boat_has_force(p, FORCE_DAMPING)) {
            slope += i < 3 ? p->damping.linear + 2 * p->damping.quadratic * pace
                           : p->damping.angular_linear + 2 * p->damping.angular_quadratic * pace;
        }
        if (boat_has_force(p, FORCE_RADIATION)) {
            slope += p->radiation.linear_damping.values[i] +
                     2 * p->radiation.quadratic_damping.values[i] * pace;
            inertias[i] += p->radiation.added_mass.values[i];
        }
        rate = fmax(rate, slope / inertias[i]);
    }
    return rate;
}

static double suggest_step(const BoatParameters *p, const Hull *hull) {
    double draft = p->model.floating.draft;
    double step =
        fmin(2 * PI / boat_highest_frequency(&p->model), 2 * PI * sqrt(hull->size.z / p->gravity)) /
        STEPS_IN_PERIOD;
    step = fmin(step, draft / entry_speed(p) / STEPS_THROUGH_DRAFT);
    double speed = fmax(entry_speed(p), running_speed(p));
    if (boat_in_waves(p)) {
        double frequency = 2 * PI / p->waves.period * (p->waves.type == WAVES_JONSWAP ? 1.5 : 1);
        double met =
            frequency + wave_number(frequency, p->gravity, p->waves.water_depth) * running_speed(p);
        step = fmin(step, 2 * PI / met / STEPS_IN_WAVE);
        speed += frequency * p->waves.height;
    }
    return boat_round_step(fmin(step, 0.5 / highest_drag_rate(p, hull, speed)));
}

static double suggest_duration(const BoatParameters *p, const Hull *hull) {
    double heave =
        fmin(boat_natural_period(&p->model, MODE_HEAVE), 20 * PI * sqrt(hull->size.z / p->gravity));
    double period = heave;
    if (!isnan(p->release.heel) || !isnan(p->release.trim)) {
        double turning = fmax(boat_natural_period(&p->model, MODE_ROLL),
                              boat_natural_period(&p->model, MODE_PITCH));
        period = fmax(heave, fmin(turning, 5 * heave));
    }
    double duration = PERIODS_TO_SETTLE * period + entry_speed(p) / p->gravity;
    if (boat_in_waves(p)) {
        duration = fmax(duration, WAVES_TO_MEET * p->waves.period);
    }
    if (boat_is_powered(p)) {
        size_t rows = p->schedule.row_count;
        double last_order = rows > 0 ? p->schedule.values[(rows - 1) * SCHEDULE_FIELDS] : 0;
        duration = fmax(duration, last_order + 40 * sqrt(hull->size.x / p->gravity));
    }
    return ceil(duration);
}

bool boat_prepare_motion(BoatParameters *p, const Hull *hull, Arena *arena, Error *error) {
    if (!resolve_thrust(p, hull, arena, error)) {
        return false;
    }
    resolve_release(p, hull);
    resolve_damping(p, hull);
    resolve_waves(p, hull);
    p->model.suggested_step = suggest_step(p, hull);
    resolve_auto(&p->time_step, p->model.suggested_step);
    resolve_auto(&p->duration, suggest_duration(p, hull));
    double steps = fmax(1, ceil(p->duration / p->time_step - 1e-9));
    p->model.step_count = (size_t)fmin(steps, BOAT_MAX_STEPS + 1);
    return true;
}

static bool check_waves(const BoatParameters *p, const Hull *hull, const RunContext *context,
                        Error *error) {
    double depth = p->waves.water_depth;
    double length = p->model.wavelength;
    double highest =
        STEEPEST_WAVE * length * (isnan(depth) ? 1 : portable_tanh(2 * PI * depth / length));
    if (depth <= p->model.floating.draft) {
        return FAIL_PARAMETER(error, "water.depth", "the boat is aground: it draws %.4g m",
                              p->model.floating.draft);
    }
    if (p->waves.height > highest) {
        return FAIL_PARAMETER(error, "waves.height",
                              "a wave of %g s is %.4g m long and breaks when over %.4g m high; "
                              "lower it or lengthen waves.period",
                              p->waves.period, length, highest);
    }
    if (length < 1e-3 * vec3_length(hull->size)) {
        return FAIL_PARAMETER(
            error, "waves.period",
            "a wave of %g s is only %.4g m long, a ripple to this hull; lengthen it",
            p->waves.period, length);
    }
    if (p->model.wave_resolution < 8) {
        run_note(context, "some waves are shorter than eight of the hull's triangles, so their "
                          "forces are crude; use a finer mesh");
    }
    return true;
}

bool boat_check_motion(const BoatParameters *p, const Hull *hull, const RunContext *context,
                       Error *error) {
    if (p->time_step * boat_highest_frequency(&p->model) > 1) {
        run_note(context, "time_step is over a sixth of the boat's shortest period, so the motion "
                          "is crude at best; \"auto\" picks a good one");
    }
    if (p->model.step_count > BOAT_MAX_STEPS) {
        return FAIL_PARAMETER(error, "duration",
                              "%g s in steps of %g s is past the limit of %d steps; shorten the "
                              "duration or lengthen time_step",
                              p->duration, p->time_step, BOAT_MAX_STEPS);
    }
    return !boat_in_waves(p) || check_waves(p, hull, context, error);
}

// Checks the parameters against each other, and plans a point.
#include "experiments/jump/model/habitat.h"
#include "experiments/sample_times.h"

#include <math.h>

// Of the outer radius to the cavity's. A thinner shell's field is the difference of two nearly
// equal pulls, and loses too many digits.
static const double LEAST_RADIUS_RATIO = 1.0001, MOST_RADIUS_RATIO = 1000;

static bool check_rock(JumpParameters *parameters, Error *error) {
    resolve_auto(&parameters->outer_radius, 2 * parameters->radius);
    double ratio = parameters->outer_radius / parameters->radius;
    if (ratio < LEAST_RADIUS_RATIO || ratio > MOST_RADIUS_RATIO) {
        return FAIL_PARAMETER(error, "outer_radius",
                              "outer_radius is %g m; it must be %g to %g times the radius (%g m)",
                              parameters->outer_radius, LEAST_RADIUS_RATIO, MOST_RADIUS_RATIO,
                              parameters->radius);
    }
    return true;
}

static bool check_shaft(const JumpParameters *parameters, Error *error) {
    if (jump_moves_across(parameters)) {
        return FAIL_PARAMETER(error, "horizontal_speed",
                              "a fall down a shaft is vertical; set horizontal_speed to 0");
    }
    if (jump_is_stepped(parameters)) {
        return FAIL_PARAMETER(error, "integrator", "a shaft needs the integrator \"exact\"");
    }
    if (jump_has_target(parameters)) {
        return FAIL_PARAMETER(error, "shaft", "a shaft takes no target; give launch_speed");
    }
    return true;
}

static bool check_launch(const JumpParameters *parameters, Error *error) {
    double height = parameters->launch_height;
    double lowest = parameters->shaft ? parameters->radius - parameters->outer_radius : 0;
    if (height < lowest * (1 + JUMP_DEPTH_ROUNDING) || height > parameters->radius) {
        return FAIL_PARAMETER(error, "launch_height",
                              "launch_height is %g m; it must be from %g m (%s) to the radius, "
                              "%g m",
                              height, lowest,
                              parameters->shaft ? "the outer surface" : "without a shaft",
                              parameters->radius);
    }
    if (height == parameters->radius && jump_moves_across(parameters)) {
        return FAIL_PARAMETER(error, "horizontal_speed",
                              "the center has no horizontal; lower launch_height or set "
                              "horizontal_speed to 0");
    }
    // From n = −1 down, the work from the center is infinite.
    bool is_center_barred = parameters->law == JUMP_LAW_POWER && parameters->exponent <= -1;
    if (is_center_barred &&
        (parameters->launch_kind == JUMP_BY_RATIO || height == parameters->radius)) {
        return FAIL_PARAMETER(error, "gravity.exponent",
                              "no speed reaches the center with gravity.exponent %g; give "
                              "launch_speed, and a launch_height below the radius",
                              parameters->exponent);
    }
    return true;
}

static bool check_target(const JumpParameters *parameters, Error *error) {
    if (parameters->launch_kind == JUMP_BY_ANGLE && !jump_moves_across(parameters) &&
        parameters->rotation_rate == 0) {
        return FAIL_PARAMETER(error, "target_landing_angle",
                              "a vertical jump lands at 0 or 180 degrees; give a horizontal_speed");
    }
    double apex = parameters->target_apex;
    if (parameters->launch_kind != JUMP_BY_APEX) {
        return true;
    }
    double radius = habitat_extremes(parameters).most_radius;
    if (apex < parameters->launch_height || apex > radius) {
        return FAIL_PARAMETER(error, "target_apex_height",
                              "target_apex_height is %g m; it must be from the launch height, "
                              "%g m, to the radius, %g m",
                              apex, parameters->launch_height, radius);
    }
    return true;
}

// A key that some other feature rules out, and whether the user gave it.
typedef struct {
    const char *key;
    bool is_set;
} JumpOption;

static JumpOption change_option(const JumpParameters *parameters) {
    const char *key = !isnan(parameters->change.end.radius)    ? "change.radius"
                      : !isnan(parameters->change.end.gravity) ? "change.surface_gravity"
                                                               : "change.schedule";
    return (JumpOption){key, jump_has_change(parameters)};
}

static bool refuse_any(const JumpOption *options, size_t count, const char *reason, Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (options[i].is_set) {
            return FAIL_PARAMETER(error, options[i].key, "%s; leave out %s", reason,
                                  options[i].key);
        }
    }
    return true;
}

static bool check_combinations(const JumpParameters *parameters, Error *error) {
    JumpOption run_up = {"run_up", jump_has_run_up(parameters)};
    JumpOption platform = {"landing_height", parameters->landing_height != 0};
    JumpOption change = change_option(parameters);
    const JumpOption not_in_shaft[] = {
        run_up, platform, {"rotation_rate", parameters->rotation_rate != 0}};
    const JumpOption not_on_stairs[] = {
        run_up,
        platform,
        change,
        {"horizontal_speed", jump_moves_across(parameters)},
        {"launch_height", parameters->launch_height != 0},
        {"drag.terminal_speed", jump_has_drag(parameters)},
        {"shaft", parameters->shaft},
        {"integrator", jump_is_stepped(parameters)},
    };
    return (!jump_has_stairs(parameters) ||
            refuse_any(not_on_stairs, COUNT_OF(not_on_stairs),
                       "stairs are walked at a steady speed, from the ground of a steady world",
                       error)) &&
           (!parameters->shaft ||
            refuse_any(not_in_shaft, COUNT_OF(not_in_shaft),
                       "a fall down a shaft is vertical, and ends only at the outer surface",
                       error)) &&
           (!run_up.is_set ||
            refuse_any(&change, 1, "a run_up needs a ground that stays as it is", error));
}

static bool check_weak_gravity(const JumpParameters *parameters, Error *error) {
    if (parameters->surface_gravity > 0 ||
        habitat_nominal_weight(parameters) < JUMP_LEAST_GRAVITY) {
        return FAIL_PARAMETER(error, "surface_gravity",
                              "surface_gravity is %g m/s^2; it must be at least %g, or 0 in a "
                              "habitat with a rotation_rate that gives as much",
                              parameters->surface_gravity, JUMP_LEAST_GRAVITY);
    }
    const JumpOption needs_gravity[] = {
        {"launch_speed_ratio", parameters->launch_kind == JUMP_BY_RATIO},
        {"gravity.law", parameters->law != JUMP_LAW_POWER && !jump_has_change(parameters)},
    };
    return refuse_any(needs_gravity, COUNT_OF(needs_gravity), "surface_gravity is 0", error);
}

static bool check_schedule(const JumpParameters *parameters, Error *error) {
    const Table *table = &parameters->change.schedule;
    const WorldKeyframe *rows = (const WorldKeyframe *)table->values;
    if (jump_has_ramp(parameters)) {
        JumpOption ramp = change_option(parameters);
        return refuse_any(&ramp, 1, "change.schedule gives the whole of the change", error);
    }
    if (rows[0].time == 0 &&
        (rows[0].radius != parameters->radius || rows[0].gravity != parameters->surface_gravity)) {
        return FAIL_PARAMETER(error, "change.schedule",
                              "change.schedule starts with a radius of %g m and a gravity of %g "
                              "m/s^2, but radius is %g and surface_gravity is %g; make them agree, "
                              "or leave out the row for time 0",
                              rows[0].radius, rows[0].gravity, parameters->radius,
                              parameters->surface_gravity);
    }
    for (size_t i = 1; i < table->row_count; i++) {
        if (rows[i].time <= rows[i - 1].time) {
            return FAIL_PARAMETER(error, "change.schedule",
                                  "change.schedule has the time %g s after %g s; sort its rows, "
                                  "and give each time once",
                                  rows[i].time, rows[i - 1].time);
        }
    }
    return true;
}

static bool check_platform(const JumpParameters *parameters, Error *error) {
    double height = parameters->landing_height;
    double radius = habitat_extremes(parameters).least_radius;
    if (height >= radius) {
        return FAIL_PARAMETER(error, "landing_height",
                              "landing_height is %g m; it must be below the center, at %g m",
                              height, radius);
    }
    if (parameters->launch_kind == JUMP_BY_APEX && parameters->target_apex < height) {
        return FAIL_PARAMETER(error, "target_apex_height",
                              "an apex of %g m does not reach the landing_height, %g m; raise "
                              "target_apex_height",
                              parameters->target_apex, height);
    }
    return true;
}

static bool check_times(const JumpParameters *parameters, Error *error) {
    double duration = isnan(parameters->duration) ? INFINITY : parameters->duration;
    return sample_times_check(parameters->output_times, duration, error);
}

// A plain jump skips these checks, which would cost it more than its flight does.
static bool check_extras(const JumpParameters *parameters, Error *error) {
    return check_combinations(parameters, error) &&
           (parameters->change.schedule.row_count == 0 || check_schedule(parameters, error)) &&
           check_platform(parameters, error);
}

bool jump_plan(void *untyped, const RunContext *context, Arena *arena, Plan *plan, Error *error) {
    JumpParameters *parameters = untyped;
    (void)arena;
    plan->lengths[JUMP_AXIS_SAMPLE] =
        sample_count(parameters->output_times, (size_t)parameters->output_samples);
    plan->lengths[JUMP_AXIS_LEVEL] = (size_t)parameters->output_levels;
    bool has_extras =
        jump_needs_course(parameters) || jump_has_run_up(parameters) || jump_has_stairs(parameters);
    const GravityLaw *law = gravity_law(parameters->law);
    return (parameters->surface_gravity >= JUMP_LEAST_GRAVITY ||
            check_weak_gravity(parameters, error)) &&
           (!parameters->output_times.values || check_times(parameters, error)) &&
           (!has_extras || check_extras(parameters, error)) &&
           (!jump_has_rock(parameters) || check_rock(parameters, error)) &&
           (!parameters->shaft || check_shaft(parameters, error)) &&
           check_launch(parameters, error) && check_target(parameters, error) &&
           (!law->check || law->check(parameters, error)) &&
           jump_plan_cost(parameters, context, plan, error);
}

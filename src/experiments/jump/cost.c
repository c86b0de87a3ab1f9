// Estimates the time that a point takes, and refuses one with too many steps. The costs and the
// counts of steps and trials are rounded from measurements. They change no result.
#include "experiments/jump/exact/exact.h"
#include "experiments/jump/model/habitat.h"
#include "experiments/jump/on_foot/run_up.h"

// The time on flat ground, or that of crossing the world if it is less. It is right to a factor of
// a few, except very near the speed to the center.
static double rough_flight_time(const JumpParameters *parameters) {
    double gravity = habitat_nominal_weight(parameters);
    double unit_time = habitat_unit_time(parameters);
    double speed = parameters->launch_speed;
    double across =
        jump_has_run_up(parameters) ? run_up_rough_speed(parameters) : parameters->horizontal_speed;
    switch (parameters->launch_kind) {
    case JUMP_BY_TIME:
        return parameters->target_time;
    case JUMP_BY_APEX:
        return sqrt(8 * parameters->target_apex / gravity);
    case JUMP_BY_ANGLE:
        return fmin(2 * unit_time, parameters->radius / across);
    case JUMP_BY_RATIO:
        if (parameters->launch_speed_ratio == 1) {
            return 30 * unit_time; // until rounding makes it fall
        }
        speed = parameters->launch_speed_ratio * gravity * unit_time;
        break;
    default:
        break;
    }
    double flat = 2 * speed / gravity + sqrt(2 * fabs(parameters->launch_height) / gravity);
    return fmin(flat, 2 * parameters->radius / (speed + across));
}

// The same with the air: a rise that it cuts short, and a fall at the terminal speed.
static double rough_course_time(const JumpParameters *parameters) {
    double time = rough_flight_time(parameters);
    if (!jump_has_drag(parameters) || parameters->launch_kind == JUMP_BY_TIME) {
        return time;
    }
    double terminal = parameters->terminal_speed;
    double fall = parameters->launch_kind == JUMP_BY_APEX ? parameters->target_apex
                                                          : fabs(parameters->launch_height);
    return fmin(time, 5 * terminal / habitat_nominal_weight(parameters)) + fall / terminal;
}

// Seconds on one core, measured: an exact flight, a sample of its series, and one step.
typedef struct {
    double flight, sample, step;
} JumpCosts;

// A drop from either end of a shaft turns where the field is infinite, which is the slowest case.
static bool turns_on_infinite_wall(const JumpParameters *parameters) {
    double height = parameters->launch_height;
    return parameters->shaft && parameters->force_exponent >= 3 &&
           parameters->launch_kind == JUMP_BY_SPEED && parameters->launch_speed == 0 &&
           (height == 0 || height <= parameters->radius - parameters->outer_radius);
}

static double shell_flight_cost(const JumpParameters *parameters) {
    if (jump_has_stairs(parameters)) {
        return jump_is_newtons(parameters) ? 1e-4 : 7e-4;
    }
    return jump_is_newtons(parameters) ? 3e-3 : turns_on_infinite_wall(parameters) ? 0.5 : 1e-2;
}

static JumpCosts conservative_costs(const JumpParameters *parameters) {
    if (parameters->law == JUMP_LAW_SHELL) {
        return (JumpCosts){shell_flight_cost(parameters), 1e-6, 3e-7};
    }
    if (parameters->law == JUMP_LAW_TABLE) {
        return (JumpCosts){2e-5 + 1e-6 * (double)parameters->table.row_count, 1e-6, 1e-7};
    }
    if (!jump_has_kernel(parameters)) {
        return (JumpCosts){1e-5, 1e-6, 1e-7};
    }
    return jump_is_linear(parameters) ? (JumpCosts){4e-8, 1e-7, 5e-9}
                                      : (JumpCosts){2e-7, 1e-6, 1e-7};
}

// Adaptive steps crowd where gravity is not smooth, and cannot be much longer than the time that
// the air takes to brake a fall.
static double adaptive_steps(const JumpParameters *parameters) {
    double steps = 40 + (double)parameters->change.schedule.row_count;
    if (parameters->law == JUMP_LAW_SHELL) {
        steps += parameters->shaft ? 10000 : jump_is_newtons(parameters) ? 20 : 500;
    } else if (parameters->law == JUMP_LAW_TABLE) {
        steps += 30 * (double)parameters->table.row_count;
    }
    if (jump_has_drag(parameters)) {
        steps += 40 + rough_course_time(parameters) * habitat_nominal_weight(parameters) /
                          parameters->terminal_speed;
    }
    return steps;
}

static JumpCosts course_costs(const JumpParameters *parameters) {
    double force = parameters->law == JUMP_LAW_SHELL ? 3e-7
                   : jump_is_linear(parameters)      ? 4e-8
                                                     : 1e-7;
    double adaptive_step = 13 * force; // Prince and Dormand's method has 13 stages
    // The exact flight is flown twice, to see how sensitive it is.
    return (JumpCosts){2 * adaptive_step * adaptive_steps(parameters), adaptive_step, 1e-7 + force};
}

static bool plan_frames(const JumpParameters *parameters, double step_cost, double *seconds,
                        Error *error) {
    bool is_course = jump_needs_course(parameters);
    double limit = is_course ? JUMP_MAX_COURSE_STEPS : JUMP_MAX_STEPS;
    double steps = (is_course ? rough_course_time(parameters) : rough_flight_time(parameters)) /
                   parameters->time_step;
    if (steps > limit) {
        return FAIL_PARAMETER(error, "time_step",
                              "the flight takes about %.2g steps of %g s, over the limit of %g; "
                              "raise time_step",
                              steps, parameters->time_step, limit);
    }
    *seconds = 5e-7 + steps * step_cost * (parameters->integrator == JUMP_RK4 ? 4 : 1);
    return true;
}

// How many flights are tried to find the speed for a target.
static double trials_of(const JumpParameters *parameters) {
    if (!jump_has_target(parameters) || jump_aims_by_energy(parameters)) {
        return 1;
    }
    return jump_aims_by_steps(parameters) || jump_needs_course(parameters) ? 12 : 60;
}

bool jump_plan_cost(const JumpParameters *parameters, const RunContext *context, Plan *plan,
                    Error *error) {
    const double run_up_seconds = 3e-5;
    bool is_course = jump_needs_course(parameters) && !jump_has_stairs(parameters);
    JumpCosts costs = is_course ? course_costs(parameters) : conservative_costs(parameters);
    double frames = 0;
    if (jump_is_stepped(parameters) && !plan_frames(parameters, costs.step, &frames, error)) {
        return false;
    }
    double trials = trials_of(parameters);
    plan->seconds = trials * costs.flight + (jump_aims_by_steps(parameters) ? trials : 1) * frames +
                    (jump_has_run_up(parameters) ? run_up_seconds : 0);
    if (jump_series_wanted(context)) {
        plan->seconds += costs.sample * (double)plan->lengths[JUMP_AXIS_SAMPLE];
    }
    if (jump_levels_wanted(context)) {
        plan->seconds += costs.step * (double)parameters->output_levels;
    }
    // Other falls through a shell's rock vary thirtyfold, with where they turn and how long they
    // swing.
    plan->time_is_unsure =
        parameters->shaft && parameters->law == JUMP_LAW_SHELL &&
        (is_course || !(jump_is_newtons(parameters) || turns_on_infinite_wall(parameters)));
    return true;
}

// Jumps inside a hollow world, where gravity points away from the center.
//
// Each folder includes only this header and the folders above it:
//     model/      the laws of gravity, the habitat, a launch and a flight
//     exact/      flights that keep their energy, by closed forms or by quadrature
//     report/     writing the outputs and the series
//     columns/    the article's law for large sweeps, with no bookkeeping for each point
//     stepped/    a game's integrators, frame by frame
//     course/     flights with spin, drag, change or a platform, which must be followed by steps
//     on_foot/    the run-up and the stairs
// batch.c leads each point through them.
#pragma once

#include "experiments/experiment.h"

extern const Experiment jump_experiment;

// The most steps in one flight, which take a few seconds. Those of a course cost more, as each is
// examined.
enum { JUMP_MAX_STEPS = 20 * 1000 * 1000, JUMP_MAX_COURSE_STEPS = 2 * 1000 * 1000 };

// In m/s². Below it only 0 is allowed, for a habitat whose weight comes from its spin.
static const double JUMP_LEAST_GRAVITY = 1e-6;

// A depth typed as a decimal may miss the outer surface by this share, and still means it.
static const double JUMP_DEPTH_ROUNDING = 1e-11;

// A flight that has not landed is given up after this many of the world's units of time.
static const double JUMP_PATIENCE = 100;

// These index the lists of choices and of alternatives in descriptor.c.
typedef enum { JUMP_LAW_POWER, JUMP_LAW_SHELL, JUMP_LAW_TABLE } JumpLaw;
typedef enum { JUMP_EXACT, JUMP_EULER, JUMP_SEMI_IMPLICIT, JUMP_VERLET, JUMP_RK4 } JumpIntegrator;
typedef enum { JUMP_FLOAT64, JUMP_FLOAT32 } JumpPrecision;
typedef enum {
    JUMP_BY_SPEED,
    JUMP_BY_RATIO,
    JUMP_BY_APEX,
    JUMP_BY_TIME,
    JUMP_BY_ANGLE,
    JUMP_BY_STAIRS,
} JumpLaunchKind;
typedef enum { JUMP_AT_SPEED, JUMP_AFTER_RUN_UP } JumpApproach;
typedef enum { JUMP_AIM_EXACT, JUMP_AIM_INTEGRATOR } JumpAim;

// A row of change.schedule.
typedef struct {
    double time, radius, gravity;
} WorldKeyframe;

typedef struct {
    double radius, outer_radius, surface_gravity;
    double launch_speed, launch_speed_ratio, target_apex, target_time, target_angle;
    double horizontal_speed, launch_height;
    double exponent, force_exponent, reference_height;
    Table table;
    double time_step, duration;
    double rotation_rate, terminal_speed, landing_height;
    struct {
        double distance, friction, top_speed;
    } run_up;
    struct {
        double slope, speed;
    } stairs;
    struct {
        WorldKeyframe end; // of a change at one steady rate, which is called a ramp
        Table schedule;
    } change;
    RealList output_times;
    int64_t output_samples, output_levels;
    int launch_kind, approach, aim, law, integrator, precision;
    bool shaft;
} JumpParameters;

enum { JUMP_AXIS_SAMPLE, JUMP_AXIS_COMPONENT, JUMP_AXIS_LEVEL };

enum {
    JUMP_SPEED_TO_CENTER,
    JUMP_TAKEOFF_SPEED,
    JUMP_APEX_HEIGHT,
    JUMP_APEX_TIME,
    JUMP_FLIGHT_TIME,
    JUMP_LANDING_ANGLE,
    JUMP_IMPACT_SPEED,
    JUMP_LANDS,
    JUMP_APEX_HEIGHT_EXACT,
    JUMP_FLIGHT_TIME_EXACT,
    JUMP_IMPACT_ANGLE,
    JUMP_LANDING_DISTANCE,
    JUMP_PEAK_TURN_RATE,
    JUMP_LANDING_POSITION,
    JUMP_ROCK_TIME,
    JUMP_CAVITY_SPEED,
    JUMP_MAX_DEPTH,
    JUMP_PERIOD,
    JUMP_TAKEOFF_HORIZONTAL_SPEED,
    JUMP_RUN_UP_TIME,
    JUMP_STAIRS_TIME,
    JUMP_STAIRS_LENGTH,
    JUMP_STAIRS_WORK,
    JUMP_STAIRS_CLIMB_WORK,
    JUMP_TURNOVER_DEPTH,
    JUMP_TIME,
    JUMP_HEIGHT,
    JUMP_HEIGHT_EXACT,
    JUMP_POSITION,
    JUMP_TURN_ANGLE,
    JUMP_GRAVITY,
    JUMP_VELOCITY,
    JUMP_SPEED,
    JUMP_WEIGHT,
    JUMP_LEVEL_HEIGHT,
    JUMP_LEVEL_RELATIVE_HEIGHT,
    JUMP_LEVEL_GRAVITY,
    JUMP_OUTPUT_COUNT
};

extern const Output jump_outputs[JUMP_OUTPUT_COUNT];
extern const Condition jump_when_stepped;

static inline bool jump_series_wanted(const RunContext *context) {
    const bool *wanted = context->wanted;
    return wanted[JUMP_TIME] | wanted[JUMP_HEIGHT] | wanted[JUMP_HEIGHT_EXACT] |
           wanted[JUMP_POSITION] | wanted[JUMP_TURN_ANGLE] | wanted[JUMP_GRAVITY] |
           wanted[JUMP_VELOCITY] | wanted[JUMP_SPEED] | wanted[JUMP_WEIGHT];
}

static inline bool jump_levels_wanted(const RunContext *context) {
    const bool *wanted = context->wanted;
    return wanted[JUMP_LEVEL_HEIGHT] | wanted[JUMP_LEVEL_RELATIVE_HEIGHT] |
           wanted[JUMP_LEVEL_GRAVITY];
}

// Whether the launch speed has to be found.
static inline bool jump_has_target(const JumpParameters *parameters) {
    return parameters->launch_kind == JUMP_BY_APEX || parameters->launch_kind == JUMP_BY_TIME ||
           parameters->launch_kind == JUMP_BY_ANGLE;
}

static inline bool jump_is_stepped(const JumpParameters *parameters) {
    return parameters->integrator != JUMP_EXACT;
}

static inline bool jump_aims_by_steps(const JumpParameters *parameters) {
    return parameters->aim == JUMP_AIM_INTEGRATOR && jump_is_stepped(parameters);
}

static inline bool jump_has_stairs(const JumpParameters *parameters) {
    return parameters->launch_kind == JUMP_BY_STAIRS;
}

static inline bool jump_has_run_up(const JumpParameters *parameters) {
    return parameters->approach == JUMP_AFTER_RUN_UP;
}

static inline bool jump_moves_across(const JumpParameters *parameters) {
    return jump_has_run_up(parameters) || parameters->horizontal_speed != 0;
}

static inline bool jump_enters_rock(const JumpParameters *parameters) {
    return parameters->shaft || jump_has_stairs(parameters);
}

// Whether outer_radius matters.
static inline bool jump_has_rock(const JumpParameters *parameters) {
    return jump_enters_rock(parameters) || parameters->law == JUMP_LAW_SHELL;
}

static inline bool jump_has_drag(const JumpParameters *parameters) {
    return !isnan(parameters->terminal_speed);
}

static inline bool jump_has_ramp(const JumpParameters *parameters) {
    return !isnan(parameters->change.end.radius) || !isnan(parameters->change.end.gravity);
}

static inline bool jump_has_change(const JumpParameters *parameters) {
    return jump_has_ramp(parameters) || parameters->change.schedule.row_count > 0;
}

// Whether the only force is a gravity that stays as it is, so that energy and angular momentum
// are kept.
static inline bool jump_is_conservative(const JumpParameters *parameters) {
    return parameters->rotation_rate == 0 && !jump_has_drag(parameters) &&
           !jump_has_change(parameters);
}

// Whether the target is an apex whose launch speed follows from the energy, with no search.
static inline bool jump_aims_by_energy(const JumpParameters *parameters) {
    return parameters->launch_kind == JUMP_BY_APEX && jump_is_conservative(parameters) &&
           !jump_aims_by_steps(parameters);
}

// Whether the flight must be followed step by step, as no closed form or quadrature serves. Such a
// flight is called a course.
static inline bool jump_needs_course(const JumpParameters *parameters) {
    return !jump_is_conservative(parameters) || parameters->landing_height != 0;
}

// The article's law, which has closed forms.
static inline bool jump_is_linear(const JumpParameters *parameters) {
    return parameters->law == JUMP_LAW_POWER && parameters->exponent == 1;
}

// A shell under Newton's law, whose cavity has no gravity.
static inline bool jump_is_newtons(const JumpParameters *parameters) {
    return parameters->law == JUMP_LAW_SHELL && parameters->force_exponent == 2;
}

bool jump_plan(void *parameters, const RunContext *context, Arena *arena, Plan *plan, Error *error);
bool jump_plan_cost(const JumpParameters *parameters, const RunContext *context, Plan *plan,
                    Error *error);
void jump_run_batch(Point *points, size_t count, const RunContext *context);
bool jump_takes_columns(const PointColumns *points, const RunContext *context);
void jump_run_columns(const PointColumns *points, void *const *outputs, const RunContext *context);

// Runs points in small groups: the exact flights first, then the stepped ones, then the series.
// Stairs and courses, which no kernel takes, run one by one as they come.
#include "experiments/jump/aim.h"
#include "experiments/jump/course_run.h"
#include "experiments/jump/exact/exact.h"
#include "experiments/jump/on_foot/run_up.h"
#include "experiments/jump/on_foot/stairs.h"
#include "experiments/jump/report/report.h"
#include "experiments/jump/stepped/frames.h"
#include "experiments/jump/stepped/stepped.h"

// What needs the whole path: the series, and the measures of a shaft.
static void report_path(Jump *jump, const Flight *flight, const RunContext *context) {
    const JumpParameters *world = jump->launch.gravity.parameters;
    bool needs_orbit = !jump_is_linear(world) || world->shaft;
    Orbit orbit = {.period = NAN};
    if (!needs_orbit || orbit_solve(&orbit, &jump->launch, jump->point->error)) {
        if (world->shaft) {
            report_shaft(jump, &orbit);
        }
        if (jump_series_wanted(context)) {
            JumpSeries series =
                series_begin(jump->point, jump->takeoff_time, flight->time, orbit.period);
            series_write_exact(&series, jump, needs_orbit ? &orbit : NULL);
            if (jump_is_stepped(world)) {
                stepped_trace(jump, context->simd, &series);
            }
            run_up_trace(&series, &jump->launch);
        }
    }
    orbit_free(&orbit);
}

static void finish(Jump *jump, const Flight *flight, const RunContext *context) {
    report_flight(jump, flight);
    if (isinf(flight->time)) {
        report_endless_flight(context);
    }
    if (jump_series_wanted(context) || jump->launch.gravity.parameters->shaft) {
        report_path(jump, flight, context);
    }
}

static void run_stepped(Jump *const *jumps, size_t count, const RunContext *context) {
    for (size_t first = 0, lanes = 0; first < count; first += lanes) {
        lanes = 1;
        while (lanes < FRAME_LANES && first + lanes < count &&
               stepped_are_alike(jumps[first], jumps[first + lanes])) {
            lanes++;
        }
        Flight flights[FRAME_LANES];
        stepped_fly(jumps + first, lanes, context->simd, flights);
        for (size_t i = 0; i < lanes; i++) {
            if (jumps[first + i]->point->error->kind == ERROR_NONE) {
                finish(jumps[first + i], &flights[i], context);
            }
        }
    }
}

static void run_course(Jump *jump, const RunContext *context) {
    Point *point = jump->point;
    Habitat habitat;
    if (habitat_set_up(&habitat, point->parameters, point->scratch, point->error) &&
        (!jump_has_target(point->parameters) || jump_aim(jump, &habitat, context->simd))) {
        course_run(jump, &habitat, context);
    }
}

static void note_missing_walk(const Launch *launch, const RunContext *context) {
    const JumpParameters *world = launch->gravity.parameters;
    if (launch->up == 0 && launch->level.height == 0 && launch->across > 0 &&
        !jump_has_target(world) && !jump_has_run_up(world)) {
        run_note(context, "with a launch_speed of 0 a jump ends as it starts; for the curves of a "
                          "walk, give run_up in place of horizontal_speed");
    }
}

// True if the jump is left for the kernels to solve.
static bool start(Jump *jump, Point *point, const RunContext *context) {
    const JumpParameters *world = point->parameters;
    jump->point = point;
    jump->takeoff_time = 0;
    if (!launch_set_up(&jump->launch, world, point->scratch, point->error) ||
        (jump_has_run_up(world) && !run_up_solve(point, &jump->launch, &jump->takeoff_time))) {
        return false;
    }
    if (jump_levels_wanted(context)) {
        report_gravity_table(point, &jump->launch);
    }
    if (jump_series_wanted(context)) {
        note_missing_walk(&jump->launch, context);
    }
    if (jump_has_stairs(world)) {
        stairs_walk(point, &jump->launch, context);
        return false;
    }
    if (jump_needs_course(world)) {
        run_course(jump, context);
        return false;
    }
    return !jump_has_target(world) || jump_aim(jump, NULL, context->simd);
}

static void run_group(Point *points, size_t count, const RunContext *context) {
    Jump storage[JUMP_GROUP];
    Jump *jumps[JUMP_GROUP] = {0};
    size_t started = 0;
    for (size_t i = 0; i < count; i++) {
        if (start(&storage[i], &points[i], context)) {
            jumps[started++] = &storage[i];
        }
    }
    jump_solve_exact(jumps, started, context->simd);
    size_t stepped = 0;
    for (size_t i = 0; i < started; i++) {
        Jump *jump = jumps[i];
        if (jump->solved && !jump_is_stepped(jump->launch.gravity.parameters)) {
            finish(jump, &jump->exact, context);
        } else if (jump->solved) {
            jumps[stepped++] = jump;
        }
    }
    run_stepped(jumps, stepped, context);
}

void jump_run_batch(Point *points, size_t count, const RunContext *context) {
    for (size_t first = 0; first < count; first += JUMP_GROUP) {
        run_group(points + first, count - first < JUMP_GROUP ? count - first : JUMP_GROUP, context);
    }
}

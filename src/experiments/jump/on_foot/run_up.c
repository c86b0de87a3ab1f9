// The feet push with μ times the weight, and the weight grows with the speed on ground that curves
// up: dv/dt = μ (g + (v + Ωr)²/r) − k v². At the top speed the runner eases off and holds it.
#include "experiments/jump/on_foot/run_up.h"

#include "experiments/jump/course/adaptive.h"
#include "experiments/jump/model/habitat.h"
#include "numerics/root.h"

static const double MOST_SPEED = 1e8; // in m/s, as for horizontal_speed

// The steps are those of a motion in a plane, whose x is the distance run.
typedef struct {
    const Launch *launch;
    const JumpParameters *world;
    double field, rim_speed, drag, top_speed;
    AdaptiveSteps steps;
    const JumpSeries *series; // NULL unless tracing
    size_t sample;            // the next one to write
} Runner;

static Vec2 push(const void *context, PlaneMotion motion) {
    const Runner *runner = context;
    double speed = motion.velocity.x;
    double circling = speed + runner->rim_speed;
    double weight = runner->field + circling * circling / runner->launch->level.radius;
    return (Vec2){runner->world->run_up.friction * weight - runner->drag * speed * speed, 0};
}

// Positive once the runner has reached the takeoff or the top speed.
static double overshoot(const void *context, double share) {
    const Runner *runner = context;
    PlaneMotion motion = adaptive_within(&runner->steps, share);
    return fmax(motion.place.x / runner->world->run_up.distance,
                motion.velocity.x / runner->top_speed) -
           1;
}

static void write_sample(Runner *runner, double distance, double speed) {
    Level level = runner->launch->level;
    series_write_on_foot(runner->series, runner->sample++, &runner->launch->gravity, level,
                         (distance - runner->world->run_up.distance) / level.radius, 0, speed);
}

// The time of the next sample on foot; inf if there is none.
static double next_time(const Runner *runner) {
    bool has_more = runner->series && runner->sample < runner->series->first_in_flight;
    return has_more ? series_time(runner->series, runner->sample) : INFINITY;
}

// Sets `end` to where the push ends.
static bool speed_up(Runner *runner, PlaneMotion *end, Error *error) {
    AdaptiveSteps *steps = &runner->steps;
    for (bool is_over = false; !is_over;) {
        if (!adaptive_advance(steps, INFINITY) || steps->trials > JUMP_MAX_COURSE_STEPS) {
            return FAIL_PARAMETER(error, "run_up.distance",
                                  "the run-up takes more than %g steps to follow; shorten "
                                  "run_up.distance, or give a lower run_up.top_speed",
                                  (double)JUMP_MAX_COURSE_STEPS);
        }
        is_over = overshoot(runner, 1) >= 0;
        *end = adaptive_within(steps, is_over ? root_between(overshoot, runner, 0, 1) : 1);
        while (next_time(runner) <= end->time) {
            PlaneMotion motion =
                adaptive_within(steps, (next_time(runner) - steps->before.time) /
                                           (steps->after.time - steps->before.time));
            write_sample(runner, motion.place.x, motion.velocity.x);
        }
    }
    return true;
}

// Sets `takeoff`, and writes the series if there is one.
static bool run(const Launch *launch, const JumpSeries *series, PlaneMotion *takeoff,
                Error *error) {
    const JumpParameters *world = launch->gravity.parameters;
    double distance = world->run_up.distance;
    Runner runner = {.launch = launch,
                     .world = world,
                     .field = habitat_field(&launch->gravity, launch->level),
                     .rim_speed = habitat_spin(world) * launch->level.radius,
                     .drag = habitat_drag(world),
                     .top_speed =
                         isnan(world->run_up.top_speed) ? MOST_SPEED : world->run_up.top_speed,
                     .steps = {push, &runner, ADAPTIVE_TOLERANCE},
                     .series = series};
    double first_push = push(&runner, (PlaneMotion){0}).x;
    if (!(first_push > 0 && isfinite(first_push))) {
        return FAIL_PARAMETER(error, "run_up",
                              "a run_up needs a weight to push with, and at this launch_height "
                              "it is %s",
                              first_push > 0 ? "infinite" : "zero");
    }
    runner.steps.next_step = fmin(sqrt(distance / first_push), runner.top_speed / first_push);
    PlaneMotion eased;
    if (!adaptive_open(&runner.steps, error)) {
        return false;
    }
    bool ok = speed_up(&runner, &eased, error);
    adaptive_close(&runner.steps);
    if (!ok) {
        return false;
    }
    bool is_at_top = eased.velocity.x / runner.top_speed > eased.place.x / distance;
    if (is_at_top && isnan(world->run_up.top_speed)) {
        return FAIL_PARAMETER(error, "run_up.distance",
                              "the runner's weight grows with speed, and the speed passes %g m/s "
                              "after %g m; give a run_up.top_speed, or shorten run_up.distance",
                              MOST_SPEED, eased.place.x);
    }
    double speed = is_at_top ? runner.top_speed : eased.velocity.x;
    double cruise = is_at_top ? fmax(0, distance - eased.place.x) / speed : 0;
    *takeoff = (PlaneMotion){eased.time + cruise, {distance, 0}, {speed, 0}};
    while (isfinite(next_time(&runner))) {
        write_sample(&runner, distance - speed * (takeoff->time - next_time(&runner)), speed);
    }
    return true;
}

bool run_up_solve(Point *point, Launch *launch, double *time) {
    PlaneMotion takeoff;
    if (!run(launch, NULL, &takeoff, point->error)) {
        return false;
    }
    launch->across = takeoff.velocity.x;
    *time = takeoff.time;
    point_set_real(point, JUMP_TAKEOFF_HORIZONTAL_SPEED, 0, launch->across);
    point_set_real(point, JUMP_RUN_UP_TIME, 0, takeoff.time);
    return true;
}

void run_up_trace(const JumpSeries *series, const Launch *launch) {
    PlaneMotion takeoff;
    if (series->first_in_flight > 0) {
        run(launch, series, &takeoff, series->point->error);
    }
}

double run_up_rough_speed(const JumpParameters *world) {
    double push = world->run_up.friction * habitat_nominal_weight(world);
    return fmin(sqrt(2 * push * world->run_up.distance), world->run_up.top_speed);
}

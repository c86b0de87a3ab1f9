#include "experiments/jump/stepped.h"

#include "experiments/jump/frames.h"
#include "experiments/jump/report.h"
#include "numerics/portable_math.h"
#include "numerics/root.h"

// One coordinate within a step, as a polynomial in the share of the step.
typedef struct {
    double constant, linear, square, cube;
} Cubic;

typedef struct {
    Cubic x, y;
    double radius;
} Arc;

static double cubic_value(Cubic c, double share) {
    return c.constant + share * (c.linear + share * (c.square + share * c.cube));
}

static double cubic_slope(Cubic c, double share) {
    return c.linear + share * (2 * c.square + 3 * share * c.cube);
}

static Cubic hermite(double from, double to, double from_slope, double to_slope) {
    double change = to - from;
    return (Cubic){from, from_slope, 3 * change - 2 * from_slope - to_slope,
                   from_slope + to_slope - 2 * change};
}

static Arc latest_arc(const Frames *frames, size_t i) {
    const Frame *a = &frames->before;
    const Frame *b = &frames->after;
    double dt = frames->time_step[i];
    if (frames_are_curved(frames->integrator)) {
        return (Arc){hermite(a->x[i], b->x[i], dt * a->vx[i], dt * b->vx[i]),
                     hermite(a->y[i], b->y[i], dt * a->vy[i], dt * b->vy[i]), frames->radius[i]};
    }
    return (Arc){
        {a->x[i], b->x[i] - a->x[i], 0, 0}, {a->y[i], b->y[i] - a->y[i], 0, 0}, frames->radius[i]};
}

// R² − r², which is negative under the ground.
static double clearance(const void *context, double share) {
    const Arc *arc = context;
    double x = cubic_value(arc->x, share);
    double y = cubic_value(arc->y, share);
    return y * (2 * arc->radius - y) - x * x;
}

static double outward_rate(const void *context, double share) {
    const Arc *arc = context;
    return cubic_value(arc->x, share) * cubic_slope(arc->x, share) +
           (cubic_value(arc->y, share) - arc->radius) * cubic_slope(arc->y, share);
}

static Level arc_level(const Arc *arc, double share) {
    double x = cubic_value(arc->x, share);
    double down = arc->radius - cubic_value(arc->y, share);
    double radius = sqrt(x * x + down * down);
    return (Level){radius, clearance(arc, share) / (arc->radius + radius)};
}

static double arc_angle(const Arc *arc, double share) {
    return portable_atan2(cubic_value(arc->x, share), arc->radius - cubic_value(arc->y, share));
}

typedef struct {
    Jump *jump;
    Flight flight;
    double horizon;         // when to give up on a landing
    double duration;        // of the series
    size_t sample, samples; // the next one to write, and how many; none unless tracing
} Lane;

static void record_landing(Flight *flight, const Frames *frames, size_t i, const Arc *arc,
                           double share) {
    const Frame *a = &frames->before;
    const Frame *b = &frames->after;
    double dt = frames->time_step[i];
    bool is_curved = frames_are_curved(frames->integrator);
    double vx =
        is_curved ? cubic_slope(arc->x, share) / dt : a->vx[i] + share * (b->vx[i] - a->vx[i]);
    double vy =
        is_curved ? cubic_slope(arc->y, share) / dt : a->vy[i] + share * (b->vy[i] - a->vy[i]);
    double down_x = cubic_value(arc->x, share) / arc->radius;
    double down_y = cubic_value(arc->y, share) / arc->radius - 1;
    flight->time = (frames->steps[i] - 1 + share) * dt;
    flight->landing_angle = arc_angle(arc, share);
    flight->impact_down = vx * down_x + vy * down_y;
    flight->impact_across = vy * down_x - vx * down_y;
}

// Writes the samples that fall in the latest step, and returns the step of the next one.
static double write_samples(Lane *lane, const Arc *arc, double steps, double dt) {
    for (; lane->sample < lane->samples; lane->sample++) {
        double time = report_sample_time(lane->jump, lane->duration, lane->sample);
        if (time > lane->flight.time || (time > steps * dt && isinf(lane->flight.time))) {
            return time / dt;
        }
        double share = time / dt - (steps - 1);
        Bearing bearing = {arc_level(arc, share), arc_angle(arc, share)};
        report_bearing(lane->jump, lane->sample, time == lane->flight.time, bearing);
    }
    return INFINITY;
}

// Looks into the step that lane `i` just took. Returns whether the lane goes on.
static bool examine(Lane *lane, Frames *frames, size_t i) {
    Error *error = lane->jump->point->error;
    Arc arc = latest_arc(frames, i);
    double dt = frames->time_step[i];
    double steps = frames->steps[i];
    if (!isfinite(clearance(&arc, 1) + outward_rate(&arc, 1))) {
        return FAIL_PARAMETER(error, "time_step", "the integrator overflows; lower time_step");
    }
    double x = frames->after.x[i];
    double y = frames->after.y[i];
    bool has_landed = y * (2 * arc.radius - y) < x * x;
    double top = 0;
    if (frames->rising[i] > 0) {
        bool has_turned = has_landed || outward_rate(&arc, 1) > 0;
        top = !has_turned                 ? 1
              : outward_rate(&arc, 0) < 0 ? root_between(outward_rate, &arc, 0, 1)
                                          : 0;
        lane->flight.apex = arc_level(&arc, top);
        lane->flight.apex_time = has_turned ? (steps - 1 + top) * dt : INFINITY;
        frames->rising[i] = has_turned ? 0 : 1;
    }
    if (has_landed) {
        record_landing(&lane->flight, frames, i, &arc, root_between(clearance, &arc, top, 1));
    }
    double next_sample = write_samples(lane, &arc, steps, dt);
    if (has_landed || (lane->samples ? isinf(next_sample) : steps * dt >= lane->horizon)) {
        return false;
    }
    double exact_steps = lane->jump->exact.time / dt;
    if (steps >= JUMP_MAX_STEPS || (isfinite(exact_steps) && exact_steps > JUMP_MAX_STEPS)) {
        return FAIL_PARAMETER(error, "time_step",
                              "the jump takes more than the limit of %g steps; raise "
                              "time_step",
                              (double)JUMP_MAX_STEPS);
    }
    frames->stop_at[i] = fmin(JUMP_MAX_STEPS, lane->samples ? next_sample : lane->horizon / dt);
    return true;
}

static PullKind pull_of(const JumpParameters *world) {
    return jump_is_linear(world)          ? PULL_LINEAR
           : world->law == JUMP_LAW_POWER ? PULL_POWER
                                          : PULL_ANY;
}

bool stepped_are_alike(const Jump *a, const Jump *b) {
    const JumpParameters *first = a->launch.gravity.parameters;
    const JumpParameters *second = b->launch.gravity.parameters;
    return first->integrator == second->integrator && first->precision == second->precision &&
           pull_of(first) == pull_of(second);
}

static double in_precision(const JumpParameters *world, double value) {
    return world->precision == JUMP_FLOAT32 ? (double)(float)value : value;
}

static void enter_lane(Frames *frames, size_t i, Lane *lane) {
    const Launch *launch = &lane->jump->launch;
    const JumpParameters *world = launch->gravity.parameters;
    double exact_time = lane->jump->exact.time;
    lane->flight = (Flight){.time = INFINITY};
    // Rounding makes most jumps that should never land fall within the second span.
    lane->horizon = isfinite(exact_time) ? 20 * exact_time + 100 * world->time_step
                                         : 100 * sqrt(world->radius / world->surface_gravity);
    frames->gravity[i] = &launch->gravity;
    frames->radius[i] = world->radius;
    frames->surface_pull[i] = world->surface_gravity / world->radius;
    frames->exponent[i] = world->exponent;
    frames->time_step[i] = in_precision(world, world->time_step);
    frames->after.y[i] = in_precision(world, launch->level.height);
    frames->after.vx[i] = in_precision(world, launch->across);
    frames->after.vy[i] = in_precision(world, launch->up);
    frames->rising[i] = 1;
    frames->stop_at[i] = 1;
}

static void fly_lanes(Lane *lanes, size_t count, SimdPath simd) {
    const JumpParameters *world = lanes[0].jump->launch.gravity.parameters;
    Frames frames = {.integrator = (JumpIntegrator)world->integrator,
                     .precision = (JumpPrecision)world->precision,
                     .pull = pull_of(world),
                     .count = count};
    for (size_t i = 0; i < count; i++) {
        enter_lane(&frames, i, &lanes[i]);
    }
    for (size_t flying = count; flying > 0;) {
        unsigned events = KERNEL_FOR(simd, frames_advance)(&frames);
        for (size_t i = 0; i < count; i++) {
            if ((events >> i & 1) && !examine(&lanes[i], &frames, i)) {
                frames.time_step[i] = 0;
                flying--;
            }
        }
    }
}

void stepped_fly(Jump *const *jumps, size_t count, SimdPath simd, Flight *flights) {
    Lane lanes[FRAME_LANES] = {0};
    for (size_t i = 0; i < count; i++) {
        lanes[i].jump = jumps[i];
    }
    fly_lanes(lanes, count, simd);
    for (size_t i = 0; i < count; i++) {
        flights[i] = lanes[i].flight;
    }
}

void stepped_trace(Jump *jump, SimdPath simd, double duration) {
    size_t samples = (size_t)jump->launch.gravity.parameters->output_samples;
    Lane lane = {.jump = jump, .duration = duration, .samples = samples};
    fly_lanes(&lane, 1, simd);
}

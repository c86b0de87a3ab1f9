#include "experiments/jump/stepped/stepped.h"

#include "experiments/jump/stepped/arc.h"
#include "numerics/root.h"

static double clearance(const void *context, double share) {
    const FrameArc *arc = context;
    return place_clearance(arc_place(arc, share), arc->radius);
}

// Half the rate of r², which changes sign at the apex.
static double outward_rate(const void *context, double share) {
    const FrameArc *arc = context;
    return cubic_value(arc->x, share) * cubic_slope(arc->x, share) +
           (cubic_value(arc->y, share) - arc->radius) * cubic_slope(arc->y, share);
}

typedef struct {
    Jump *jump;
    Flight flight;
    double horizon;           // when to give up on a landing
    const JumpSeries *series; // NULL unless tracing
    size_t sample;            // the next one to write
} SteppedLane;

static void record_landing(Flight *flight, const Frames *frames, size_t i, const FrameArc *arc,
                           double share) {
    Vec2 velocity = frame_velocity(frames, i, arc, share);
    double down_x = cubic_value(arc->x, share) / arc->radius;
    double down_y = cubic_value(arc->y, share) / arc->radius - 1;
    flight->time = (frames->steps[i] - 1 + share) * frames->time_step[i];
    flight->landing_angle = place_angle(arc_place(arc, share), arc->radius);
    flight->impact_down = velocity.x * down_x + velocity.y * down_y;
    flight->impact_across = velocity.y * down_x - velocity.x * down_y;
}

// Writes the samples that fall in the latest step, and returns the step of the next one.
static double write_samples(SteppedLane *lane, const Frames *frames, size_t i,
                            const FrameArc *arc) {
    double steps = frames->steps[i];
    double dt = frames->time_step[i];
    for (; lane->series && lane->sample < lane->series->count; lane->sample++) {
        double time = series_time_in_flight(lane->series, lane->sample);
        if (time > lane->flight.time || (time > steps * dt && isinf(lane->flight.time))) {
            return time / dt;
        }
        double share = time / dt - (steps - 1);
        Vec2 place = arc_place(arc, share);
        const Launch *launch = &lane->jump->launch;
        Bearing bearing = {time == lane->flight.time ? launch_floor(launch)
                                                     : place_level(place, arc->radius),
                           place_angle(place, arc->radius), frame_velocity(frames, i, arc, share)};
        series_write_steady(lane->series, lane->sample, &launch->gravity, bearing);
    }
    return INFINITY;
}

// Looks into the step that lane `i` just took. Returns whether the lane goes on.
static bool examine(SteppedLane *lane, Frames *frames, size_t i) {
    Error *error = lane->jump->point->error;
    FrameArc arc = latest_arc(frames, i);
    double dt = frames->time_step[i];
    double steps = frames->steps[i];
    if (!isfinite(clearance(&arc, 1) + outward_rate(&arc, 1))) {
        return frames_fail_by_overflow(error);
    }
    Vec2 place = {frames->after.x[i], frames->after.y[i]};
    bool has_landed = place_clearance(place, arc.radius) < 0;
    double top = 0; // the share of the step at which the jumper is highest
    if (frames->rising[i] > 0) {
        bool has_turned = has_landed || outward_rate(&arc, 1) > 0;
        top = !has_turned                 ? 1
              : outward_rate(&arc, 0) < 0 ? root_between(outward_rate, &arc, 0, 1)
                                          : 0;
        lane->flight.apex = place_level(arc_place(&arc, top), arc.radius);
        lane->flight.apex_time = has_turned ? (steps - 1 + top) * dt : INFINITY;
        frames->rising[i] = has_turned ? 0 : 1;
    }
    if (has_landed) {
        record_landing(&lane->flight, frames, i, &arc, root_between(clearance, &arc, top, 1));
    }
    double next_sample = write_samples(lane, frames, i, &arc);
    if (has_landed || (lane->series ? isinf(next_sample) : steps * dt >= lane->horizon)) {
        return false;
    }
    double exact_steps = lane->jump->exact.time / dt;
    if (steps >= JUMP_MAX_STEPS || (isfinite(exact_steps) && exact_steps > JUMP_MAX_STEPS)) {
        return frames_fail_by_count(error, JUMP_MAX_STEPS);
    }
    frames->stop_at[i] = fmin(JUMP_MAX_STEPS, lane->series ? next_sample : lane->horizon / dt);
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

static void enter_lane(Frames *frames, size_t i, SteppedLane *lane) {
    const Launch *launch = &lane->jump->launch;
    lane->flight = (Flight){.time = INFINITY};
    lane->horizon = frames_horizon(launch->gravity.parameters, lane->jump->exact.time, 0);
    frames_enter(frames, i, &launch->gravity, (Vec2){0, launch->level.height},
                 (Vec2){launch->across, launch->up});
    frames->rising[i] = 1;
}

static void fly_lanes(SteppedLane *lanes, size_t count, SimdPath simd) {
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
    SteppedLane lanes[FRAME_LANES] = {0};
    for (size_t i = 0; i < count; i++) {
        lanes[i].jump = jumps[i];
    }
    if (count > 0) {
        fly_lanes(lanes, count, simd);
    }
    for (size_t i = 0; i < count; i++) {
        flights[i] = lanes[i].flight;
    }
}

void stepped_trace(Jump *jump, SimdPath simd, const JumpSeries *series) {
    SteppedLane lane = {.jump = jump, .series = series, .sample = series->first_in_flight};
    fly_lanes(&lane, 1, simd);
}

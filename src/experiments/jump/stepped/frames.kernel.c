// The stepped integrators. For float32 each sum and product is taken in double and rounded, which
// gives the bits of float arithmetic; gravity is rounded once.
#include "experiments/jump/stepped/frames.h"
#include "numerics/lanes.h"

typedef float NarrowLanes __attribute__((vector_size(VECTOR_BYTES / 2)));

typedef struct {
    Doubles x, y;
} PlaneLanes;

typedef struct {
    PlaneLanes position, velocity;
} MotionLanes;

// One vector's worth of the lanes.
typedef struct {
    const Frames *frames;
    size_t first;
    PullKind pull;
    bool is_float32;
} FrameSlice;

LANES_INLINE Doubles rounded(FrameSlice slice, Doubles x) {
    return slice.is_float32
               ? __builtin_convertvector(__builtin_convertvector(x, NarrowLanes), Doubles)
               : x;
}

// a + factor · b
LANES_INLINE PlaneLanes add_scaled(FrameSlice slice, PlaneLanes a, PlaneLanes b, Doubles factor) {
    return (PlaneLanes){rounded(slice, a.x + rounded(slice, factor * b.x)),
                        rounded(slice, a.y + rounded(slice, factor * b.y))};
}

// Gravity over the distance from the center, for a law with no vector form.
static Doubles any_pull(FrameSlice slice, Doubles distance, Doubles height) {
    double pulls[DOUBLE_LANES] = {0};
    for (size_t i = 0; i < DOUBLE_LANES; i++) {
        if (slice.frames->time_step[slice.first + i] > 0) {
            pulls[i] = gravity_strength(slice.frames->gravity[slice.first + i],
                                        (Level){distance[i], height[i]});
        }
    }
    return doubles_load(pulls) / distance;
}

// For the single lane of a course. It returns after every step, so `steps` is up to date.
LANES_INLINE PlaneLanes habitat_pull(FrameSlice slice, MotionLanes state, double share) {
    const Frames *frames = slice.frames;
    Vec2 pull =
        habitat_acceleration(frames->habitat, (frames->steps[0] + share) * frames->time_step[0],
                             (Vec2){state.position.x[0], state.position.y[0]},
                             (Vec2){state.velocity.x[0], state.velocity.y[0]});
    return (PlaneLanes){rounded(slice, doubles_splat(pull.x)),
                        rounded(slice, doubles_splat(pull.y))};
}

// At `share` of the way through the step.
LANES_INLINE PlaneLanes acceleration(FrameSlice slice, MotionLanes state, double share) {
    if (slice.pull == PULL_HABITAT) {
        return habitat_pull(slice, state, share);
    }
    const Frames *frames = slice.frames;
    PlaneLanes at = state.position;
    Doubles radius = doubles_load(frames->radius + slice.first);
    Doubles pull = doubles_load(frames->surface_pull + slice.first);
    Doubles y = at.y - radius;
    if (slice.pull != PULL_LINEAR) {
        Doubles distance = doubles_sqrt(at.x * at.x + y * y);
        if (slice.pull == PULL_POWER) {
            pull *=
                doubles_pow(distance / radius, doubles_load(frames->exponent + slice.first) - 1);
        } else {
            pull = any_pull(slice, distance,
                            (at.y * (radius - y) - at.x * at.x) / (radius + distance));
        }
        pull = doubles_select(distance > 0, pull, (Doubles){0});
    }
    return (PlaneLanes){rounded(slice, pull * at.x), rounded(slice, pull * y)};
}

LANES_INLINE MotionLanes euler(FrameSlice slice, MotionLanes now, Doubles dt) {
    return (MotionLanes){add_scaled(slice, now.position, now.velocity, dt),
                         add_scaled(slice, now.velocity, acceleration(slice, now, 0), dt)};
}

LANES_INLINE MotionLanes semi_implicit_euler(FrameSlice slice, MotionLanes now, Doubles dt) {
    PlaneLanes velocity = add_scaled(slice, now.velocity, acceleration(slice, now, 0), dt);
    return (MotionLanes){add_scaled(slice, now.position, velocity, dt), velocity};
}

// Velocity Verlet. A force that depends on the velocity is given Euler's forecast of it, which
// keeps the method of the second order.
LANES_INLINE MotionLanes verlet(FrameSlice slice, MotionLanes now, Doubles dt) {
    PlaneLanes pull = acceleration(slice, now, 0);
    PlaneLanes midway = add_scaled(slice, now.velocity, pull, 0.5 * dt);
    MotionLanes forecast = {add_scaled(slice, now.position, midway, dt),
                            add_scaled(slice, now.velocity, pull, dt)};
    return (MotionLanes){forecast.position,
                         add_scaled(slice, midway, acceleration(slice, forecast, 1), 0.5 * dt)};
}

LANES_INLINE MotionLanes rk4(FrameSlice slice, MotionLanes now, Doubles dt) {
    static const double reaches[] = {0.5, 0.5, 1};
    static const double weights[] = {2, 2, 1};
    MotionLanes rate = {now.velocity, acceleration(slice, now, 0)};
    MotionLanes sum = rate;
    for (int stage = 0; stage < 3; stage++) {
        Doubles reach = reaches[stage] * dt;
        Doubles weight = doubles_splat(weights[stage]);
        MotionLanes trial = {add_scaled(slice, now.position, rate.position, reach),
                             add_scaled(slice, now.velocity, rate.velocity, reach)};
        rate = (MotionLanes){trial.velocity, acceleration(slice, trial, reaches[stage])};
        sum = (MotionLanes){add_scaled(slice, sum.position, rate.position, weight),
                            add_scaled(slice, sum.velocity, rate.velocity, weight)};
    }
    Doubles sixth = rounded(slice, dt / 6);
    return (MotionLanes){add_scaled(slice, now.position, sum.position, sixth),
                         add_scaled(slice, now.velocity, sum.velocity, sixth)};
}

LANES_INLINE MotionLanes load_state(const JumpFrame *frame, size_t first) {
    return (MotionLanes){{doubles_load(frame->x + first), doubles_load(frame->y + first)},
                         {doubles_load(frame->vx + first), doubles_load(frame->vy + first)}};
}

LANES_INLINE void store_state(JumpFrame *frame, size_t first, MotionLanes state) {
    doubles_store(frame->x + first, state.position.x);
    doubles_store(frame->y + first, state.position.y);
    doubles_store(frame->vx + first, state.velocity.x);
    doubles_store(frame->vy + first, state.velocity.y);
}

typedef MotionLanes FrameStep(FrameSlice slice, MotionLanes now, Doubles dt);

LANES_INLINE unsigned advance_slice(Frames *frames, FrameSlice slice, FrameStep *step) {
    size_t first = slice.first;
    Doubles dt = doubles_load(frames->time_step + first);
    Doubles radius = doubles_load(frames->radius + first);
    Doubles steps = doubles_load(frames->steps + first);
    Doubles stop_at = doubles_load(frames->stop_at + first);
    DoubleMask is_rising = doubles_load(frames->rising + first) > 0;
    unsigned flying = doubles_mask_bits(dt > 0);
    unsigned events = 0;
    MotionLanes after = load_state(&frames->after, first);
    MotionLanes before = after;
    while (flying && !events) {
        before = after;
        after = step(slice, before, dt);
        steps += 1;
        PlaneLanes at = after.position;
        PlaneLanes heading = frames_are_curved(frames->integrator)
                                 ? after.velocity
                                 : (PlaneLanes){at.x - before.position.x, at.y - before.position.y};
        DoubleMask is_airborne = at.y * (2 * radius - at.y) >= at.x * at.x; // false for NaN
        DoubleMask turns = is_rising & (heading.x * at.x + heading.y * (at.y - radius) > 0);
        events = flying & doubles_mask_bits(~is_airborne | turns | (steps >= stop_at));
    }
    store_state(&frames->before, first, before);
    store_state(&frames->after, first, after);
    doubles_store(frames->steps + first, steps);
    return events << first;
}

LANES_INLINE unsigned advance_with(Frames *frames, FrameStep *step) {
    unsigned events = 0;
    for (size_t first = 0; first < frames->count; first += DOUBLE_LANES) {
        FrameSlice slice = {frames, first, frames->pull, frames->precision == JUMP_FLOAT32};
        // The article's law gets a loop of its own, with no call to spill the registers.
        events |= slice.pull == PULL_LINEAR && !slice.is_float32
                      ? advance_slice(frames, (FrameSlice){frames, first, PULL_LINEAR, false}, step)
                      : advance_slice(frames, slice, step);
    }
    return events;
}

// A switch in place of a table, so that each step is inlined into its loop.
unsigned KERNEL(frames_advance)(Frames *frames) {
    switch (frames->integrator) {
    case JUMP_EULER:
        return advance_with(frames, euler);
    case JUMP_SEMI_IMPLICIT:
        return advance_with(frames, semi_implicit_euler);
    case JUMP_VERLET:
        return advance_with(frames, verlet);
    default:
        return advance_with(frames, rk4);
    }
}

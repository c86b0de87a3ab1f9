// The state of a few jumps that advance frame by frame, as a game would move them.
#pragma once

#include "experiments/jump/model/habitat.h"
#include "experiments/jump/model/place.h"

enum { FRAME_LANES = 8 }; // a whole number of vectors on every path

// In the axes of place.h.
typedef struct {
    double x[FRAME_LANES], y[FRAME_LANES], vx[FRAME_LANES], vy[FRAME_LANES];
} JumpFrame;

// How the kernel finds the acceleration.
typedef enum {
    PULL_LINEAR,  // in vector lanes
    PULL_POWER,   // in vector lanes
    PULL_ANY,     // from each lane's law
    PULL_HABITAT, // from `habitat`, for a single lane; it depends on the time and the velocity
} PullKind;

typedef struct {
    JumpIntegrator integrator;
    JumpPrecision precision;
    PullKind pull;
    size_t count;

    const Habitat *habitat;
    const Gravity *gravity[FRAME_LANES];
    double radius[FRAME_LANES], exponent[FRAME_LANES];
    double surface_pull[FRAME_LANES]; // g0/R
    double time_step[FRAME_LANES];    // 0 in a lane that is done

    JumpFrame before, after;     // around the latest step
    double steps[FRAME_LANES];   // taken so far
    double stop_at[FRAME_LANES]; // the step count at which to return
    double rising[FRAME_LANES];  // 1 until the apex, then 0
} Frames;

// A first-order method moves in straight lines between frames; the others follow a cubic.
static inline bool frames_are_curved(JumpIntegrator integrator) {
    return integrator == JUMP_VERLET || integrator == JUMP_RK4;
}

// Starts lane `i`, which is to return after its first step.
static inline void frames_enter(Frames *frames, size_t i, const Gravity *gravity, Vec2 place,
                                Vec2 velocity) {
    const JumpParameters *world = gravity->parameters;
    bool is_narrow = frames->precision == JUMP_FLOAT32;
    frames->gravity[i] = gravity;
    frames->radius[i] = world->radius;
    frames->surface_pull[i] = world->surface_gravity / world->radius;
    frames->exponent[i] = world->exponent;
    frames->time_step[i] = is_narrow ? (float)world->time_step : world->time_step;
    frames->after.x[i] = is_narrow ? (float)place.x : place.x;
    frames->after.y[i] = is_narrow ? (float)place.y : place.y;
    frames->after.vx[i] = is_narrow ? (float)velocity.x : velocity.x;
    frames->after.vy[i] = is_narrow ? (float)velocity.y : velocity.y;
    frames->stop_at[i] = 1;
}

// When to give up on a landing. `exact_time` is that of the exact flight, or inf, and `last_change`
// is when the world stops changing.
double frames_horizon(const JumpParameters *world, double exact_time, double last_change);

// Both set the error, and return false.
bool frames_fail_by_overflow(Error *error);
bool frames_fail_by_count(Error *error, double limit);

// Steps each vector of lanes until one of them passes its apex, the ground or `stop_at`. Returns a
// bit for each lane that did.
KERNEL_DECLARE(unsigned, frames_advance, (Frames * frames));

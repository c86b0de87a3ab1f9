// The path between two frames. Places are in the axes of place.h.
#pragma once

#include "experiments/jump/stepped/frames.h"

// One coordinate within a step, as a polynomial in the share of the step.
typedef struct {
    double constant, linear, square, cube;
} StepCubic;

typedef struct {
    StepCubic x, y;
    double radius;
} FrameArc;

static inline double cubic_value(StepCubic c, double share) {
    return c.constant + share * (c.linear + share * (c.square + share * c.cube));
}

static inline double cubic_slope(StepCubic c, double share) {
    return c.linear + share * (2 * c.square + 3 * share * c.cube);
}

// The cubic with these values and slopes at the two ends.
static inline StepCubic hermite(double from, double to, double from_slope, double to_slope) {
    double change = to - from;
    return (StepCubic){from, from_slope, 3 * change - 2 * from_slope - to_slope,
                       from_slope + to_slope - 2 * change};
}

static inline FrameArc latest_arc(const Frames *frames, size_t i) {
    const JumpFrame *a = &frames->before;
    const JumpFrame *b = &frames->after;
    double dt = frames->time_step[i];
    if (frames_are_curved(frames->integrator)) {
        return (FrameArc){hermite(a->x[i], b->x[i], dt * a->vx[i], dt * b->vx[i]),
                          hermite(a->y[i], b->y[i], dt * a->vy[i], dt * b->vy[i]),
                          frames->radius[i]};
    }
    return (FrameArc){
        {a->x[i], b->x[i] - a->x[i], 0, 0}, {a->y[i], b->y[i] - a->y[i], 0, 0}, frames->radius[i]};
}

static inline Vec2 arc_place(const FrameArc *arc, double share) {
    return (Vec2){cubic_value(arc->x, share), cubic_value(arc->y, share)};
}

// The rate at which the place moves.
static inline Vec2 arc_heading(const FrameArc *arc, double share, double time_step) {
    return (Vec2){cubic_slope(arc->x, share) / time_step, cubic_slope(arc->y, share) / time_step};
}

// The integrator's velocity, which under a first-order method is not the heading.
static inline Vec2 frame_velocity(const Frames *frames, size_t i, const FrameArc *arc,
                                  double share) {
    const JumpFrame *a = &frames->before;
    const JumpFrame *b = &frames->after;
    return frames_are_curved(frames->integrator) ? arc_heading(arc, share, frames->time_step[i])
                                                 : (Vec2){a->vx[i] + share * (b->vx[i] - a->vx[i]),
                                                          a->vy[i] + share * (b->vy[i] - a->vy[i])};
}

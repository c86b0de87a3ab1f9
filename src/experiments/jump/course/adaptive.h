// Newton's equation in a plane, by steps of the eighth order that choose their own length.
#pragma once

#include "base/error.h"
#include "numerics/vec2.h"

#include <gsl/gsl_odeiv2.h>

// The error allowed in one step, which holds a flight of thousands of them to 1e-9.
static const double ADAPTIVE_TOLERANCE = 1e-13;

typedef struct {
    double time;
    Vec2 place, velocity;
} PlaneMotion;

typedef Vec2 PlaneForce(const void *context, PlaneMotion motion);

typedef struct {
    PlaneForce *acceleration;
    const void *context;
    double tolerance;          // relative to the distance from the origin, and to the speed
    double next_step;          // to try
    PlaneMotion before, after; // around the latest step; the caller sets `after` to the start
    size_t trials;             // of steps, so far
    gsl_odeiv2_step *method;
} AdaptiveSteps;

// The caller has set the members before `trials`. Call adaptive_close if this succeeds.
bool adaptive_open(AdaptiveSteps *steps, Error *error);
void adaptive_close(AdaptiveSteps *steps);

// Takes one step, which ends no later than `limit`. False if no step is short enough to be
// accurate.
bool adaptive_advance(AdaptiveSteps *steps, double limit);

// The motion at `share` of the way through the latest step, as accurate as its end.
PlaneMotion adaptive_within(const AdaptiveSteps *steps, double share);

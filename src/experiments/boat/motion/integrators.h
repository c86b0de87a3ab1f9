// The methods that take a body through one step of time.
#pragma once

#include "experiments/boat/forces/body.h"

typedef struct {
    int stages;
    double max_phase_step; // frequency times step, past which an oscillation runs away
    double energy_slack;   // how many times the supplied energy a sound run may reach
    // `rate` is that of `state`, which the body was last immersed in.
    BodyState (*step)(Body *body, const BodyState *state, const BodyState *rate, double step);
} BoatIntegrator;

extern const BoatIntegrator boat_integrators[];
extern const char *const boat_integrator_names[];

// a + factor · b, member by member.
BodyState body_state_add_scaled(const BodyState *a, const BodyState *b, double factor);

#include "experiments/boat/motion/integrators.h"

BodyState body_state_add_scaled(const BodyState *a, const BodyState *b, double factor) {
    return (BodyState){vec3_add_scaled(a->position, b->position, factor),
                       vec3_add_scaled(a->velocity, b->velocity, factor),
                       quaternion_add_scaled(a->attitude, b->attitude, factor),
                       vec3_add_scaled(a->spin, b->spin, factor)};
}

static BodyState euler(Body *body, const BodyState *state, const BodyState *rate, double step) {
    (void)body;
    return body_state_add_scaled(state, rate, step);
}

static BodyState semi_implicit_euler(Body *body, const BodyState *state, const BodyState *rate,
                                     double step) {
    BodyState next = euler(body, state, rate, step);
    next.position = vec3_add_scaled(state->position, next.velocity, step);
    next.attitude =
        quaternion_add_scaled(state->attitude, quaternion_rate(state->attitude, next.spin), step);
    return next;
}

static BodyState rk4(Body *body, const BodyState *state, const BodyState *rate, double step) {
    static const double nodes[] = {0.5, 0.5, 1};
    static const double weights[] = {1.0 / 3, 1.0 / 3, 1.0 / 6};
    double start = body->time;
    BodyState slope = *rate;
    BodyState next = body_state_add_scaled(state, &slope, step / 6);
    for (size_t stage = 0; stage < COUNT_OF(nodes); stage++) {
        BodyState trial = body_state_add_scaled(state, &slope, nodes[stage] * step);
        body_immerse(body, &trial, start + nodes[stage] * step);
        slope = body_evaluate(body, &trial).rate;
        next = body_state_add_scaled(&next, &slope, weights[stage] * step);
    }
    return next;
}

const char *const boat_integrator_names[] = {"rk4", "euler", "semi_implicit_euler", NULL};

// An oscillation is stable up to a phase step of 2√2 with RK4, and of 2 with the semi-implicit
// method. Euler's method gains energy at any step. It is here to show that, so it gets more slack.
const BoatIntegrator boat_integrators[] = {
    {.stages = 4, .max_phase_step = 2.8, .energy_slack = 2, .step = rk4},
    {.stages = 1, .max_phase_step = 1, .energy_slack = 1000, .step = euler},
    {.stages = 1, .max_phase_step = 2, .energy_slack = 4, .step = semi_implicit_euler},
};

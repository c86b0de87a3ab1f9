// The boat as a rigid body, and the forces on it. Wrenches are in the hull's frame, about the
// center of mass.
#pragma once

#include "experiments/boat/boat.h"

typedef struct {
    Vec3 position, velocity; // of the center of mass, in the world
    Quaternion attitude;
    Vec3 spin; // in the hull's frame
} BodyState;

typedef struct {
    double throttle, steering; // degrees to port
} Helm;

typedef struct {
    const BoatParameters *parameters;
    const Hull *hull;
    SimdPath simd;
    Sea sea;
    FaceLaws laws;

    // Where body_immerse last put it.
    Pose pose;
    Immersion immersion;
    double time;

    // These hold for a whole step.
    Helm helm;
    bool afloat; // in the air there is no added mass, radiation damping, thrust or rudder
} Body;

typedef struct {
    BodyState rate;
    Wrench forces[FORCE_COUNT];
    double tow_force; // ahead
} Evaluation;

bool body_create(Body *body, const BoatParameters *parameters, const Hull *hull, SimdPath simd,
                 RandomStream random, Arena *arena, Error *error);
BodyState body_released(const BoatParameters *parameters);

void body_immerse(Body *body, const BodyState *state, double time);

// For the state that was last immersed, or one that differs from it only in its velocities.
Evaluation body_evaluate(const Body *body, const BodyState *state);
Twist body_motion(const Body *body, const BodyState *state); // in the hull's frame
Flow body_mean_flow(const Body *body);                       // in the hull's frame

// The acceleration that a wrench causes, or the change of motion that an impulse does.
Twist body_response(const Body *body, Wrench wrench);
void body_apply_impulse(const Body *body, BodyState *state, Wrench impulse);
double body_kinetic_energy(const Body *body, const BodyState *state);

// Fills in every force but slamming, which acts between steps, and the part of radiation that
// depends on the acceleration.
void body_forces(const Body *body, Twist motion, Wrench forces[FORCE_COUNT]);

// Rows hold from their time on. Before the first the engine is off; with no rows it is at full.
Helm schedule_helm(const Table *schedule, double time);

static inline Wrench wrench_at(Vec3 force, Vec3 arm) {
    return (Wrench){force, vec3_cross(arm, force)};
}

static inline Wrench wrench_add_scaled(Wrench a, Wrench b, double factor) {
    return (Wrench){vec3_add_scaled(a.force, b.force, factor),
                    vec3_add_scaled(a.torque, b.torque, factor)};
}

static inline double wrench_power(Wrench wrench, Twist motion) {
    return vec3_dot(wrench.force, motion.linear) + vec3_dot(wrench.torque, motion.angular);
}

// The velocity of the point at `arm` from the center of the motion.
static inline Vec3 twist_at(Twist motion, Vec3 arm) {
    return vec3_add(motion.linear, vec3_cross(motion.angular, arm));
}

#define NO_WRENCH ((Wrench){{0, 0, 0}, {0, 0, 0}})

// Forces and motions of a rigid body.
#pragma once

#include "numerics/vec3.h"

#include <string.h>

// The six motions, in the order of a Twist's and a Wrench's numbers. Rotations are right-handed, so
// pitch is bow down.
enum { SURGE, SWAY, HEAVE, ROLL, PITCH, YAW, MOTIONS };

typedef struct {
    Vec3 force, torque;
} Wrench;

typedef struct {
    Vec3 linear, angular;
} Twist;

#define NO_WRENCH ((Wrench){{0, 0, 0}, {0, 0, 0}})

static inline Wrench wrench_at(Vec3 force, Vec3 arm) {
    return (Wrench){force, vec3_cross(arm, force)};
}

static inline Wrench wrench_add_scaled(Wrench a, Wrench b, double factor) {
    return (Wrench){vec3_add_scaled(a.force, b.force, factor),
                    vec3_add_scaled(a.torque, b.torque, factor)};
}

static inline Wrench wrench_scale(Wrench wrench, double factor) {
    return wrench_add_scaled(NO_WRENCH, wrench, factor); // the sum turns -0 into 0
}

static inline double wrench_power(Wrench wrench, Twist motion) {
    return vec3_dot(wrench.force, motion.linear) + vec3_dot(wrench.torque, motion.angular);
}

// The velocity of the point at `arm` from the center of the motion.
static inline Vec3 twist_at(Twist motion, Vec3 arm) {
    return vec3_add(motion.linear, vec3_cross(motion.angular, arm));
}

// A matrix of inertia times a motion, which gives a momentum, or times an acceleration.
static inline Wrench inertia_times(const double *matrix, Twist twist) {
    double motions[MOTIONS];
    double products[MOTIONS] = {0};
    memcpy(motions, &twist, sizeof motions);
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            products[i] += matrix[i * MOTIONS + j] * motions[j];
        }
    }
    Wrench product;
    memcpy(&product, products, sizeof product);
    return product;
}

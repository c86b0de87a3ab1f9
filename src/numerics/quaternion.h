// Rotations, as unit quaternions and as matrices.
#pragma once

#include "numerics/portable_math.h"
#include "numerics/vec3.h"

typedef struct {
    double w;
    Vec3 v;
} Quaternion;

// The rows of a rotation matrix: the outer frame's axes, as seen in the turned frame.
typedef struct {
    Vec3 x, y, z;
} Rotation;

// Right-handed, in radians, about a unit axis.
static inline Quaternion quaternion_about(Vec3 axis, double angle) {
    return (Quaternion){portable_cos(angle / 2), vec3_scale(axis, portable_sin(angle / 2))};
}

// Turns by b, then by a.
static inline Quaternion quaternion_multiply(Quaternion a, Quaternion b) {
    Vec3 v = vec3_add_scaled(vec3_add_scaled(vec3_cross(a.v, b.v), b.v, a.w), a.v, b.w);
    return (Quaternion){a.w * b.w - vec3_dot(a.v, b.v), v};
}

// a + factor · b
static inline Quaternion quaternion_add_scaled(Quaternion a, Quaternion b, double factor) {
    return (Quaternion){a.w + factor * b.w, vec3_add_scaled(a.v, b.v, factor)};
}

static inline Quaternion quaternion_normalize(Quaternion q) {
    double scale = 1 / sqrt(q.w * q.w + vec3_dot(q.v, q.v));
    return (Quaternion){q.w * scale, vec3_scale(q.v, scale)};
}

// dq/dt for an angular velocity given in the turned frame.
static inline Quaternion quaternion_rate(Quaternion q, Vec3 spin) {
    return quaternion_multiply(q, (Quaternion){0, vec3_scale(spin, 0.5)});
}

// `q` may have any length, as it does within a Runge-Kutta step.
static inline Rotation quaternion_rotation(Quaternion q) {
    double s = 2 / (q.w * q.w + vec3_dot(q.v, q.v));
    double w = q.w;
    double x = q.v.x;
    double y = q.v.y;
    double z = q.v.z;
    return (Rotation){{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
                      {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
                      {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}};
}

// From the turned frame to the outer one.
static inline Vec3 rotation_apply(const Rotation *rotation, Vec3 a) {
    return (Vec3){vec3_dot(rotation->x, a), vec3_dot(rotation->y, a), vec3_dot(rotation->z, a)};
}

static inline Vec3 rotation_undo(const Rotation *rotation, Vec3 a) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(rotation->x, a.x), rotation->y, a.y),
                           rotation->z, a.z);
}

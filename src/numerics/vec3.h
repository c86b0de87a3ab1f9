#pragma once

#include <math.h>

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

// a + factor · b
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

// Component by component.
static inline Vec3 vec3_times(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

// The x with Σ x_k · columns[k] = right, by Cramer's rule.
static inline Vec3 vec3_solve(const Vec3 columns[3], Vec3 right) {
    Vec3 first_row = vec3_cross(columns[1], columns[2]);
    Vec3 minors = {vec3_dot(right, first_row), vec3_dot(right, vec3_cross(columns[2], columns[0])),
                   vec3_dot(right, vec3_cross(columns[0], columns[1]))};
    return vec3_scale(minors, 1 / vec3_dot(columns[0], first_row));
}

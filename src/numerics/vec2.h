#pragma once

#include <math.h>

typedef struct {
    double x, y;
} Vec2;

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 a, double factor) {
    return (Vec2){a.x * factor, a.y * factor};
}

// a + factor · b
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, double factor) {
    return vec2_add(a, vec2_scale(b, factor));
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 a) {
    return sqrt(vec2_dot(a, a));
}

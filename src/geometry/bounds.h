// Boxes whose sides lie along the axes.
#pragma once

#include "numerics/scalar.h"
#include "numerics/vec3.h"

#include <stdbool.h>

typedef struct {
    Vec3 low, high;
} Bounds;

static inline Bounds bounds_union(Bounds a, Bounds b) {
    return (Bounds){
        {lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
        {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Bounds bounds_around(const Vec3 *points, size_t count, double margin) {
    Bounds bounds = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        bounds = bounds_union(bounds, (Bounds){points[i], points[i]});
    }
    Vec3 pad = {margin, margin, margin};
    return (Bounds){vec3_subtract(bounds.low, pad), vec3_add(bounds.high, pad)};
}

static inline bool bounds_overlap(const Bounds *a, const Bounds *b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

static inline Vec3 bounds_middle(Bounds bounds) {
    return vec3_scale(vec3_add(bounds.low, bounds.high), 0.5);
}

static inline double bounds_diagonal(Bounds bounds) {
    return vec3_length(vec3_subtract(bounds.high, bounds.low));
}

static inline double longest_side(Vec3 size) {
    return greater(size.x, greater(size.y, size.z));
}

// The part of a hull that is under still water, in the panel solver's frame. That frame has the
// world's axes, and its origin in the water's surface over the middle of the wet part. Its unit of
// length is the wet part's largest extent, and both gravity and the water's density are 1.
#pragma once

#include "geometry/surface.h"
#include "numerics/quaternion.h"

// The mirror planes, as bits. A set of them names a reflection, or a motion's "oddness": the planes
// in which its flow changes sign.
enum { MIRROR_SIDES = 1, MIRROR_ENDS = 2, REFLECTIONS = 4 };

enum { WET_STATIONS = 64, WET_BUTTOCKS = 256 };

// A cut across the hull. Stations are values of x, and buttocks are values of y. Both lie in the
// middles of equal steps of the hull's extent.
typedef struct {
    double area, draft, beam;
    bool pierces[WET_BUTTOCKS]; // whether the hull fills the water's surface there
} WetSection;

typedef struct {
    double unit; // in m
    Vec3 origin; // in m, along the world's axes from the hull's origin
    Vec3 size;
    double area;
    unsigned mirrors; // in which it is symmetric
    WetSection sections[WET_STATIONS];
    Buffer triangles; // on the positive side of every mirror; the caller frees it
} WetHull;

// `axes` are the world's in the hull's frame, and `level` is the water's over the hull's origin.
// Only the mirrors in `allowed_mirrors` are looked for.
bool wet_hull_cut(WetHull *wet, const MeshSurface *surface, const Rotation *axes, double level,
                  unsigned allowed_mirrors, Error *error);

// Appends the triangle's parts to the side of a plane that they lie on. `heights` are those of its
// corners over the plane. Either buffer may be NULL.
void triangle_divide(const Triangle *triangle, const double heights[3], Buffer *above,
                     Buffer *below);

static inline double wet_station_x(const WetHull *wet, size_t station) {
    return wet->size.x * (((double)station + 0.5) / WET_STATIONS - 0.5);
}

static inline Vec3 reflected(Vec3 point, unsigned reflection) {
    return (Vec3){reflection & MIRROR_ENDS ? -point.x : point.x,
                  reflection & MIRROR_SIDES ? -point.y : point.y, point.z};
}

// The hull is this many copies of the part that is kept.
static inline size_t mirror_copies(unsigned mirrors) {
    return (size_t)(mirrors & MIRROR_SIDES ? 2 : 1) * (mirrors & MIRROR_ENDS ? 2 : 1);
}

// Whether a reflection, or an oddness, uses only these mirrors.
static inline bool mirrors_allow(unsigned mirrors, unsigned reflection) {
    return !(reflection & ~mirrors);
}

static inline Triangle *triangles_of(const Buffer *buffer, size_t *count) {
    *count = buffer->size / sizeof(Triangle);
    return (Triangle *)buffer->data;
}

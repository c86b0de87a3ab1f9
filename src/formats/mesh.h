// Triangle meshes: STL (ASCII or binary) and Wavefront OBJ, either of them gzipped.
#pragma once

#include "base/buffer.h"
#include "numerics/vec3.h"

enum { MESH_MAX_TRIANGLES = 4 * 1000 * 1000 };
#define MESH_MAX_COORDINATE 1e12

typedef struct {
    Vec3 corners[3];
} Triangle;

// Appends the file's triangles to `triangles`, as they were saved. The format is told from the
// contents, which are overwritten. `name` is for messages.
bool mesh_read(Buffer *contents, const char *name, Buffer *triangles, Error *error);

// Twice the area, along the normal.
static inline Vec3 triangle_area_vector(const Triangle *triangle) {
    const Vec3 *p = triangle->corners;
    return vec3_cross(vec3_subtract(p[1], p[0]), vec3_subtract(p[2], p[0]));
}

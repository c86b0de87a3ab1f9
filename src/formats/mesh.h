// Triangle meshes: STL, Wavefront OBJ, glTF, PLY, COLLADA, FBX, and the panels of WAMIT and Nemoh.
// Any of them may be gzipped.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "numerics/vec3.h"

enum { MESH_MAX_TRIANGLES = 4 * 1000 * 1000 };
#define MESH_MAX_COORDINATE 1e12
#define MESH_FORMAT_NAMES "STL, OBJ, glTF, PLY, COLLADA, FBX, WAMIT GDF or Nemoh"

typedef struct {
    Vec3 corners[3];
} Triangle;

// What a file says about its axes.
typedef struct {
    Vec3 up;            // zero if it does not say
    bool water_at_zero; // by the custom of panel codes, the waterline is at z = 0
} MeshFrame;

// Appends the file's triangles to `triangles`, in the file's own axes. The format is told from the
// contents, which are overwritten. `path` is for messages, and to find a glTF file's buffers.
bool mesh_read(Buffer *contents, const char *path, Buffer *triangles, MeshFrame *frame,
               Error *error);

// Appends the mirror images of the triangles, wound as they are. `flip` has −1 for the axis that
// turns round, and 1 for the others.
void triangles_mirror(Buffer *triangles, Vec3 flip);

// Twice the area, along the normal.
static inline Vec3 triangle_area_vector(const Triangle *triangle) {
    const Vec3 *p = triangle->corners;
    return vec3_cross(vec3_subtract(p[1], p[0]), vec3_subtract(p[2], p[0]));
}

// NaN if the triangle has no area.
static inline Vec3 triangle_normal(const Triangle *triangle) {
    Vec3 across = triangle_area_vector(triangle);
    return vec3_scale(across, 1 / vec3_length(across));
}

static inline double triangle_area(const Triangle *triangle) {
    return vec3_length(triangle_area_vector(triangle)) / 2;
}

static inline Vec3 triangle_middle(const Triangle *triangle) {
    const Vec3 *p = triangle->corners;
    return vec3_scale(vec3_add(vec3_add(p[0], p[1]), p[2]), 1.0 / 3);
}

// The path of the file that a glTF file names by `uri`. Fails with NULL unless that is a plain .bin
// file in the same folder.
const char *mesh_companion(const char *mesh_path, const char *uri, Arena *arena, Error *error);

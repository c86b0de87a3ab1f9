// A closed surface that faces outward, and the two ways to make one from loose triangles.
#pragma once

#include "base/arena.h"
#include "formats/mesh.h"
#include "geometry/bounds.h"

#include <stdint.h>

typedef struct {
    uint32_t corners[3];
} Face;

// What a triangle is to its surface. Results store these numbers, in `mesh_role`.
typedef enum { MESH_SKIN, MESH_LID, MESH_INSIDE } MeshRole;

// A vertex on the edge of an opening, over which water would run in.
typedef struct {
    uint32_t vertex;
    bool deck; // the opening faces up
} RimVertex;

// What was found on the way from the triangles to the surface.
typedef struct {
    size_t collapsed, repeated; // triangles that were dropped
    size_t turned, as_saved;    // triangles whose winding was reversed, and the others
    size_t shells;
    size_t patches, fittings; // small holes, and open ends of small parts, that were closed
    size_t open_decks, holes; // openings that face up, and the others
    double inside_area;       // m² that the sea does not reach
    double sheet_area;        // m² that are wet on both sides
    double bridged_area;      // m² of gaps between parts that were closed
    double guessed_area;      // m² of patches where the skin could not be traced
} MendFindings;

typedef struct {
    Vec3 *vertices;
    size_t vertex_count;
    // `lid_count` faces follow the hull's own and close its openings. They stay dry while the rim
    // does, and give the search for the floating position a closed body to work on.
    Face *faces;
    size_t face_count, lid_count;
    RimVertex *rim;
    size_t rim_count;
    Vec3 low, high; // of the whole mesh
    // What the sea does not reach, for pictures.
    const Triangle *inside;
    size_t inside_count;
    MendFindings findings;
} MeshSurface;

// For a solid whose triangles are known to be its outside, wound either way. `triangles` holds at
// least one Triangle.
bool surface_of_solid(const Buffer *triangles, MeshSurface *surface, Arena *arena, Error *error);

// Water that runs into a hull through gaps that are wider than the one asked for.
typedef struct {
    double closing_gap; // m: a wider gap that would keep it out; 0 if no leak was found
    double skin_volume; // m³ that the skin encloses as it is
} Leak;

// For any mesh: the outer skin, which the sea can reach without running over a rim or through a
// gap narrower than `gap`. The mesh may be at most SKIN_MAX_GAPS gaps long.
bool surface_of_skin(const Buffer *triangles, double gap, MeshSurface *surface, Leak *leak,
                     Arena *arena, Error *error);
enum { SKIN_MAX_GAPS = 2000 };

// Builds upright sides on the rims, and makes the lids a deck on top of them.
bool surface_raise_sides(MeshSurface *surface, double height, Arena *arena, Error *error);

static inline Triangle surface_triangle(const MeshSurface *surface, Face face) {
    const Vec3 *v = surface->vertices;
    return (Triangle){{v[face.corners[0]], v[face.corners[1]], v[face.corners[2]]}};
}

static inline Vec3 surface_middle(const MeshSurface *surface) {
    return bounds_middle((Bounds){surface->low, surface->high});
}

double surface_face_area(const MeshSurface *surface, Face face);
double surface_area(const MeshSurface *surface);   // without the lids
double surface_volume(const MeshSurface *surface); // with the lids
void triangles_bounds(const Triangle *triangles, size_t count, Vec3 *low, Vec3 *high);

// The least and greatest height of the vertices along a direction.
void surface_extent(const MeshSurface *surface, Vec3 direction, double *low, double *high);

// Half-edge 3f + k runs from corner k of face f to the next corner.
static inline uint32_t half_edge_start(const MeshSurface *surface, size_t half_edge) {
    return surface->faces[half_edge / 3].corners[half_edge % 3];
}

static inline uint32_t half_edge_end(const MeshSurface *surface, size_t half_edge) {
    return surface->faces[half_edge / 3].corners[(half_edge + 1) % 3];
}

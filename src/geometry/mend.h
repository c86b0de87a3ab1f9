// The steps that join loose triangles into closed shells. What they keep goes into `arena`.
//
// A shell is a set of faces that are joined across edges which exactly two of them share. A patch
// closes a hole for good. A lid closes an opening through which water may run in, and the opening's
// edge is its rim.
#pragma once

#include "geometry/surface.h"

// Points that are closer than this are one: a millionth of the mesh's longest side.
double surface_resolution(const MeshSurface *surface);

static inline bool face_is_collapsed(Face face) {
    const uint32_t *c = face.corners;
    return c[0] == c[1] || c[1] == c[2] || c[2] == c[0];
}

// Makes a surface of loose triangles, of which the last `lid_count` are lids. Two faces that lie
// back to back count as one that is repeated, unless `keep_backs` is set.
bool surface_weld(MeshSurface *surface, const Buffer *loose_triangles, size_t lid_count,
                  bool keep_backs, Arena *arena, Error *error);

typedef struct {
    Buffer faces, lids; // of Face
    Buffer rim;         // of RimVertex
} Additions;

// Adds them to the surface, and frees them.
bool surface_extend(MeshSurface *surface, Additions *additions, Arena *arena, Error *error);

#define NO_TWIN UINT32_MAX

// For each half-edge, the other one of its edge; NO_TWIN unless exactly two faces share it.
const uint32_t *surface_twins(const MeshSurface *surface, Arena *arena, Error *error);

// On a closed surface, as many faces run along each edge in one direction as in the other. An open
// edge is a half-edge that has no such partner.
typedef struct {
    uint32_t from, to;
    uint32_t half_edge; // as the faces stood when it was found
    bool is_free;       // no other face has this edge
} OpenEdge;

// Lists the open edges of the faces and lids for which `counted` is set, or of all if it is NULL.
bool surface_open_edges(const MeshSurface *surface, const bool *counted, Buffer *open_edges,
                        Error *error);

// Takes pairs of opposite edges out of a list.
bool open_edges_cancel(Buffer *open_edges, Error *error);

// Joins open edges that lie on each other but do not share their ends, as at T-junctions. Until the
// surface `is_wound`, only free edges count.
bool surface_stitch(MeshSurface *surface, bool is_wound, Arena *arena, Error *error);

// Lays strips of faces between open edges that are at most `width` apart, and updates their list.
bool surface_bridge(MeshSurface *surface, Buffer *open_edges, double width, Arena *arena,
                    Error *error);

typedef struct {
    size_t first, count; // among the faces, in the order that they were reached
    double area, volume;
    bool clear_inside; // it is closed, or curved enough to hold something
} Shell;

typedef struct {
    Shell *list;
    size_t count;
    uint32_t *of_face;
} Shells;

// Finds the shells of a surface that has no lids, and winds each outward.
bool surface_orient(MeshSurface *surface, Shells *shells, Arena *arena, Error *error);

// A loop of open edges, and the faces that would close it.
typedef struct {
    const Face *cover;
    size_t count;
    double area;
    double free_share; // of the loop's length, along edges that only one face has
    uint32_t face;     // one that borders it
    bool faces_up;
} Hole;

bool is_deck_normal(Vec3 normal);

// A patch becomes part of the surface; a deck or a hole gets a lid and a rim.
typedef enum { COVER_NONE, COVER_PATCH, COVER_DECK, COVER_HOLE } Cover;
typedef Cover CoverRule(void *context, const Hole *hole);

// Follows the open edges around each hole, and covers it as `rule` says.
bool surface_close(MeshSurface *surface, const Buffer *open_edges, CoverRule *rule, void *context,
                   Arena *arena, Error *error);

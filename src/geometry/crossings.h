// How the faces of a mesh run into each other.
#pragma once

#include "geometry/box_tree.h"
#include "geometry/mend.h"

typedef struct {
    const MeshSurface *surface; // its lids count as faces here
    const uint32_t *twins;
    uint32_t *parts; // by face: the number of its shell
    Vec3 *normals;   // of unit length; zero for a face that is thinner than the resolution
    BoxTree tree;
    double resolution;
    double near; // a shell that comes this close to another counts as meeting it
    bool one_part;
} Crossings;

bool crossings_create(Crossings *crossings, const MeshSurface *surface, double near, Arena *arena,
                      Error *error);

// A segment within a face, along which another meets it.
typedef struct {
    Vec3 ends[2];
} FaceTrace;

// Appends the face's traces. Returns whether another face lies on it, in the same plane.
bool crossings_trace(const Crossings *crossings, uint32_t face, Buffer *traces);

// Whether this point of a face is also on one that takes precedence over it.
bool crossings_is_repeated(const Crossings *crossings, uint32_t face, Vec3 point);

// Whether no face stands between two points.
bool crossings_is_clear(const Crossings *crossings, Vec3 from, Vec3 to);

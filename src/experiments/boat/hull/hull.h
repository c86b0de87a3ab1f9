// A hull that is ready for use: read or built, turned into the hull's frame, and cut down to its
// skin.
#pragma once

#include "experiments/boat/hull/shapes.h"
#include "experiments/experiment.h"
#include "geometry/surface.h"

enum { HULL_FROM_SHAPE, HULL_FROM_FILE };

typedef struct {
    int source;
    int shape;
    double length, beam, depth, diameter, deadrise;
    int64_t triangles;
    const InputFile *file;
    double scale;
    int forward, up; // in hull_axis_names
    bool half;
    double gap, freeboard;
} HullParameters;

extern const char *const hull_axis_names[];

enum { GROUP_FACES = 4 };

// Faces side by side, for the vector kernels. The last group is filled up with faces of no area.
typedef struct {
    double base[3][GROUP_FACES];     // the first corner
    double edges[2][3][GROUP_FACES]; // from there to the other two
    double normal[3][GROUP_FACES];
    double area[GROUP_FACES];
} FaceGroup;

// What tells one hull from another, as a key of the cache. It has no padding.
typedef struct {
    double numbers[6];
    char checksum[sizeof(Sha256) - 1]; // of the file, without its NUL; zeros for a built-in shape
} HullKey;
_Static_assert(sizeof(HullKey) == sizeof(double[6]) + sizeof(Sha256) - 1, "HullKey has padding");

// Each is 0, 1 or 2, for x, y or z of the hull's frame.
typedef struct {
    int forward, up;
} HullAxes;

typedef struct {
    HullKey key;
    MeshSurface surface;
    Vec3 size;
    double area;
    // Only for a file:
    double gap; // the width up to which gaps were closed
    Leak leak;
    HullAxes likely_axes;
    bool states_up, water_at_zero; // as in MeshFrame

    size_t group_count;
    const FaceGroup *groups;
    // Their vertex numbers. A kernel reads only these to find that a group is dry.
    const Face *group_faces;
} Hull;

// Resolves the "auto" sizes of a built-in shape, and checks the parameters against each other.
bool hull_resolve(HullParameters *parameters, Error *error);

// From the cache; give it back with cache_release.
const Hull *hull_acquire(const HullParameters *parameters, Cache *cache, Error *error);

// Guesses which way the hull lies from its shape. `stated_up` is what its file says, or zero.
HullAxes hull_likely_axes(const MeshSurface *surface, Vec3 stated_up);

// Tells the user a mesh file's size, and what was wrong with it.
void hull_report(const Hull *hull, const HullParameters *parameters, const RunContext *context);

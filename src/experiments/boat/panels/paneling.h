// The solver's panels. A panel is a patch of the hull's own surface with one potential, so the
// waterline, the chines and the volume are kept exactly, however fine or coarse the mesh is.
#pragma once

#include "experiments/boat/model/wrench.h"
#include "experiments/boat/panels/wet_hull.h"

enum { PANEL_NODES = 4 };

// A symmetric matrix: xx, yy and zz, and then yz, zx and xy.
typedef struct {
    Vec3 diagonal, across;
} Covariance;

// A patch as it looks from afar.
typedef struct {
    Vec3 center;
    double area, radius;
    double normals[MOTIONS]; // ∫ n dA and ∫ x × n dA, with n pointing into the water
    Vec3 leanings[MOTIONS];  // the same integrals, times the offset from the center
    Covariance spread;       // of that offset
} PanelNode;

typedef struct {
    PanelNode whole;
    PanelNode nodes[PANEL_NODES];
    size_t first_triangles[PANEL_NODES + 1]; // of each node, and the end of the last
} Panel;

// Only the positive side of each mirror has panels.
typedef struct {
    unsigned mirrors;
    Panel *panels;
    size_t count;
    // Points of the waterplane inside the hull. Water there would slosh at the "irregular"
    // frequencies and spoil the solution outside, so they damp it.
    PanelNode *lid;
    size_t lid_count;
    const Triangle *triangles;
} Paneling;

// With `total` panels on the whole hull, or the next fewer that its mirrors allow. The triangles
// go into `scratch`.
bool paneling_create(Paneling *paneling, const WetHull *wet, size_t total, Arena *arena,
                     Arena *scratch, Error *error);

// The side of a square with a panel's mean area.
static inline double panel_side(const WetHull *wet, size_t total) {
    return sqrt(wet->area / (double)total);
}

// Whether a real share of the panels lie so close to others behind them that their equations can
// hardly be told apart, as on the two sides of a sheet.
bool paneling_has_sheets(const Paneling *paneling);

bool lid_create(Paneling *paneling, const WetHull *wet, double spacing, Arena *arena, Error *error);

// Shorter than 1 where the patch is bent.
static inline Vec3 panel_mean_normal(const PanelNode *node) {
    return vec3_scale((Vec3){node->normals[SURGE], node->normals[SWAY], node->normals[HEAVE]},
                      1 / node->area);
}

static inline Vec3 covariance_times(const Covariance *c, Vec3 a) {
    return (Vec3){c->diagonal.x * a.x + c->across.z * a.y + c->across.y * a.z,
                  c->across.z * a.x + c->diagonal.y * a.y + c->across.x * a.z,
                  c->across.y * a.x + c->across.x * a.y + c->diagonal.z * a.z};
}

// Adds weight · a aᵀ.
static inline void covariance_add(Covariance *c, Vec3 a, double weight) {
    c->diagonal = vec3_add_scaled(c->diagonal, vec3_times(a, a), weight);
    c->across = vec3_add_scaled(c->across, (Vec3){a.y * a.z, a.z * a.x, a.x * a.y}, weight);
}

// The mirrors in which a motion is odd.
static inline unsigned motion_oddness(size_t motion) {
    static const unsigned odd[MOTIONS] = {MIRROR_ENDS,  MIRROR_SIDES, 0,
                                          MIRROR_SIDES, MIRROR_ENDS,  MIRROR_SIDES | MIRROR_ENDS};
    return odd[motion];
}

// What a reflection multiplies a field of that oddness by.
static inline int reflection_sign(unsigned reflection, unsigned oddness) {
    unsigned flips = reflection & oddness;
    return flips == MIRROR_SIDES || flips == MIRROR_ENDS ? -1 : 1;
}

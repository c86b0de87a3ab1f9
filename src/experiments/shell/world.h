// Where a probe stands in a world, and what is known there without sampling.
#pragma once

#include "experiments/shell/shell.h"

typedef enum {
    REGION_CAVITY,
    REGION_INNER_WALL,
    REGION_ROCK,
    REGION_OUTER_WALL,
    REGION_OUTSIDE
} Region;

// A place in the plane y = 0. Its two distances are taken with z stretched, that is, divided by
// world_squeeze. That makes both surfaces spheres.
typedef struct {
    double x, z;
    double from_center, from_cavity; // equal to the radius for a probe within rounding of a wall
    Region region;
} Probe;

Probe world_probe(const World *world, double x, double z);

// The polar radius over the equatorial.
static inline double world_squeeze(const World *world) {
    return 1 - world->flattening;
}

// The density is center_density plus this times the stretched radius squared.
static inline double world_density_slope(const World *world) {
    return (1 - world->center_density) / (world->outer_radius * world->outer_radius);
}

static inline double world_density(const World *world, double radius) {
    return world->center_density + world_density_slope(world) * radius * radius;
}

// Of the largest ball about the center that holds no rock. The point methods sample outside it.
double world_hollow_radius(const World *world);

// Of the shell between `inner_radius` and the outer surface.
double world_volume_beyond(const World *world, double inner_radius);

// For a density of 1 at the surface.
double world_mass(const World *world);

static inline bool probe_touches_rock(const Probe *probe) {
    return probe->region != REGION_CAVITY && probe->region != REGION_OUTSIDE;
}

// ±inf, by the sign along x, where the field diverges; else 0.
double world_field_divergence(const World *world, const Probe *probe);
bool world_potential_diverges(const World *world, const Probe *probe);

typedef struct {
    double field, potential;
} Exact;

// For a probe on the x axis. NaN where no formula is known.
Exact world_exact(const World *world, const Probe *probe);

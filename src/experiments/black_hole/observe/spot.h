// A transparent patch on the equator, with a Gaussian brightness, that goes round on a circular
// orbit and keeps its shape, so all of it has one angular velocity.
#pragma once

#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/rays.h"
#include "numerics/portable_math.h"

// It is cut off at this many widths from its center, where it has 4e-6 of its brightness.
#define SPOT_REACH 5

typedef struct {
    Scene scene; // whose disk is the ring that the spot sweeps
    double radius, width, spectral_index, angular_velocity;
    double camera_azimuth; // in radians
    double travel_time;    // that is left out of each delay
} Spot;

// What a ray sees where it crosses the ring. None of it depends on the time.
typedef struct {
    double gain; // g to the power 3 + α
    double radius;
    // The cosine and sine of the angle that the spot has turned when the camera sees it pass.
    Vec2 phase;
} SpotCrossing;

typedef struct {
    RaySet seeking; // the rays that go on
    RaySet found;   // those that have a crossing
    int order;
    SpotCrossing crossings[RAY_BATCH];
} SpotImage;

Spot spot_make(const BlackHoleParameters *parameters, const Scene *scene);

// Takes launched rays through the images of the ring:
//     for (SpotImage image = spot_images(rays); spot_next_image(spot, rays, &image);) { ... }
static inline SpotImage spot_images(const RayBatch *rays) {
    return (SpotImage){.seeking = rays->near_disk, .order = -1};
}
bool spot_next_image(const Spot *spot, RayBatch *rays, SpotImage *image);

// How far the spot is past the camera's azimuth at `time`, in radians; and that angle's cosine and
// sine.
double spot_angle(const Spot *spot, double time);
Vec2 spot_phase(const Spot *spot, double time);

// What a crossing shows when the spot is at `phase`, over the intensity of its center at rest. The
// distance from the center follows from the law of cosines.
static inline double spot_intensity(const Spot *spot, const SpotCrossing *crossing, Vec2 phase) {
    double cosine = crossing->phase.x * phase.x + crossing->phase.y * phase.y;
    double r = crossing->radius;
    double apart =
        (r * r + spot->radius * (spot->radius - 2 * r * cosine)) / (spot->width * spot->width);
    return apart < SPOT_REACH * SPOT_REACH ? crossing->gain * portable_exp(-0.5 * apart) : 0;
}

// The same for each of a batch of launched rays, summed over the images.
void spot_trace(const Spot *spot, RayBatch *rays, double time, double *intensities);

// The flux density in Jy of an area of 1 M² at that intensity. The Gaussian's area is 2π width².
static inline double spot_janskys(const SpotParameters *spot) {
    return spot->flux_density / (2 * PI * spot->width * spot->width);
}

double spot_ray_seconds(const BlackHoleParameters *parameters);

// What a picture shows in place of the disk: the cloud of observe/volume.h or the spot of
// observe/spot.h. Both are seen at one frequency, so their colors are false ones.
#pragma once

#include "experiments/black_hole/observe/spot.h"
#include "experiments/black_hole/observe/volume.h"
#include "experiments/black_hole/picture/glow_samples.h"

// All that its traces depend on besides the rays, with no padding.
typedef struct {
    double emission, cloud[6], spot[3];
} GlowKey;

typedef struct {
    Emission emission;
    Scene scene; // whose disk is where the light mostly comes from
    VolumeGas gas;
    Spot spot;
    float turns; // that the spot has made past the camera; NaN puts it all along its orbit
    double gain; // from an intensity to a brightness
} Glow;

Glow glow_make(const BlackHoleParameters *parameters, const Scene *scene);
GlowKey glow_key(const BlackHoleParameters *parameters);

double glow_ray_seconds(const BlackHoleParameters *parameters);

// Returns the launched rays that meet light. It appends a GlowLayer or SpotGroups for them, which
// hold at any time and for a camera at any azimuth.
RaySet glow_trace(const Glow *glow, RayBatch *rays, Buffer *out);

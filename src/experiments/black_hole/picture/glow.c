#include "experiments/black_hole/picture/glow.h"

// The brightness of the cloud's typical ray, and of the spot's center at rest.
#define CLOUD_BRIGHTNESS 0.6
#define SPOT_BRIGHTNESS 3

// In standard deviations of its density: where the cloud has all but faded from a picture.
#define CLOUD_RIM 3

Glow glow_make(const BlackHoleParameters *parameters, const Scene *scene) {
    Glow glow = {.emission = (Emission)parameters->emission, .scene = *scene};
    if (glow.emission == EMISSION_VOLUME) {
        glow.gas = volume_gas(parameters, scene, parameters->frequency);
        glow.gain = CLOUD_BRIGHTNESS / volume_typical_intensity(&glow.gas);
        glow.scene.inner_radius = scene->horizon;
        glow.scene.outer_radius = CLOUD_RIM * glow.gas.radius;
    } else if (glow.emission == EMISSION_SPOT) {
        glow.spot = spot_make(parameters, scene);
        glow.gain = SPOT_BRIGHTNESS;
        glow.turns = (float)remainder(spot_angle(&glow.spot, parameters->time) / (2 * PI), 1);
        glow.scene = glow.spot.scene;
    }
    return glow;
}

GlowKey glow_key(const BlackHoleParameters *parameters) {
    const SpotParameters *spot = &parameters->spot;
    const VolumeParameters *cloud = &parameters->volume;
    if (parameters->emission == EMISSION_SPOT) {
        return (GlowKey){EMISSION_SPOT, .spot = {spot->radius, spot->width, spot->spectral_index}};
    }
    if (parameters->emission == EMISSION_VOLUME) {
        return (GlowKey){EMISSION_VOLUME,
                         .cloud = {cloud->radius, cloud->flatness, cloud->angular_momentum,
                                   cloud->spectral_index, cloud->step,
                                   volume_opacity(parameters, parameters->frequency)}};
    }
    return (GlowKey){EMISSION_DISK};
}

double glow_ray_seconds(const BlackHoleParameters *parameters) {
    return parameters->emission == EMISSION_VOLUME ? volume_ray_seconds(parameters)
                                                   : spot_ray_seconds(parameters);
}

static RaySet trace_cloud(const Glow *glow, const RayBatch *rays, Buffer *out) {
    GlowLayer layer;
    RaySet met = KERNEL_FOR(glow->scene.simd, cloud_trace)(&glow->gas, glow->gain, rays, &layer);
    if (met) {
        buffer_append(out, &layer, sizeof layer);
        // A trace counts its size in whole GasGroups.
        buffer_extend(out, sizeof(GasGroup) - sizeof layer % sizeof(GasGroup));
    }
    return met;
}

// The squared distance from the spot's center is (r − R)² + 4rR sin²(θ/2).
static RaySet trace_spot(const Glow *glow, RayBatch *rays, Buffer *out) {
    _Static_assert(sizeof(SpotGroup) == sizeof(GasGroup), "a trace counts both alike");
    const Spot *spot = &glow->spot;
    RaySet met = 0;
    for (SpotImage image = spot_images(rays); spot_next_image(spot, rays, &image);) {
        met |= image.found;
        for (RaySet left = image.found; left;) {
            SpotGroup group = {.room = {{0}}};
            for (int i = 0; i < GAS_GROUP && left; i++) {
                int ray = ray_pop(&left);
                const SpotCrossing *crossing = image.crossings + ray;
                double peak = glow->gain * spot_intensity(spot, crossing, crossing->phase);
                group.crossings.peak[i] = (float)fmin(peak, MOST_BRIGHTNESS);
                group.crossings.sharpness[i] = (float)(2 * crossing->radius * spot->radius /
                                                       (spot->width * spot->width * M_LN2));
                group.crossings.turns[i] =
                    (float)(portable_atan2(crossing->phase.y, crossing->phase.x) / (2 * PI));
                group.crossings.ray[i] = (uint8_t)ray;
            }
            buffer_append(out, &group, sizeof group);
        }
    }
    return met;
}

RaySet glow_trace(const Glow *glow, RayBatch *rays, Buffer *out) {
    return glow->emission == EMISSION_VOLUME ? trace_cloud(glow, rays, out)
                                             : trace_spot(glow, rays, out);
}

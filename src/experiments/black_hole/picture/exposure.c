#include "experiments/black_hole/picture/exposure.h"

#include "numerics/portable_math.h"

enum { METER_SPOKES = RAY_BATCH, METER_RINGS = 128 };

// The meter reads the mean of log L, weighted by solid angle and by this power of the luminance L.
// So the dark around the disk counts for nothing, and a small bright part does not decide alone.
#define METER_POWER 0.8

// The exposure scales that reading to this, which is the default picture's at an exposure of 0.
#define TARGET_LUMINANCE 1.28

// A faint disk raises the exposure only until the sky's mean luminance is this.
#define BRIGHTEST_SKY 0.02

// The range of film.exposure.
#define MOST_STOPS 40

// No ray at a larger angle from the hole meets the disk. It is a wider bound than whole_sky.c's,
// but has no jump as the camera moves: the factor π allows for the arcsine, and for an orbit.
static double meter_reach(const Scene *scene) {
    return fmin(PI, PI * (scene->outer_radius + IMPACT_MARGIN) * scene->camera.u);
}

// The rings crowd toward the hole, and each spoke has its own offset along them, so that the thin
// images are met by a steady share of the rays.
static void aim_ring(const Scene *scene, int ring, RayBatch *rays, double *solid_angles) {
    for (int spoke = 0; spoke < METER_SPOKES; spoke++) {
        double x = (ring + fmod((spoke + 0.5) * GOLDEN_FRACTION, 1)) / METER_RINGS;
        double polar = meter_reach(scene) * x * x;
        double around = 360 * (spoke + fmod((ring + 0.5) * GOLDEN_FRACTION, 1)) / METER_SPOKES;
        ray_aim(rays, spoke, polar, cos_degrees(around), sin_degrees(around));
        solid_angles[spoke] = x * portable_sin(polar);
    }
}

bool exposure_meter(const PictureView *view, double *stops, Error *error) {
    const Scene *scene = view->scene;
    PictureView steady = *view; // the same at any time
    steady.look.turbulence = 0;
    steady.glow.turns = NAN;
    RayValues offsets;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        offsets[ray] = 0.5;
    }
    double weights = 0;
    double logarithms = 0;
    Buffer groups = {0};
    for (int ring = 0; ring < METER_RINGS && !groups.failed; ring++) {
        RayBatch rays;
        RayValues solid_angles;
        TileColors colors = {0};
        aim_ring(scene, ring, &rays, solid_angles);
        KERNEL_FOR(scene->simd, rays_launch)(scene, &rays);
        buffer_truncate(&groups, 0);
        view_trace_light(&steady, &rays, offsets, &groups);
        view_shade_light(&steady, (const GasGroup *)groups.data, groups.size / sizeof(GasGroup),
                         &colors);
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            double luminance = color_luminance(colors.pixels[ray]);
            if (luminance > 0) {
                double logarithm = portable_log(luminance);
                double weight = solid_angles[ray] * portable_exp(METER_POWER * logarithm);
                weights += weight;
                logarithms += weight * logarithm;
            }
        }
    }
    double gain = weights > 0 ? TARGET_LUMINANCE / portable_exp(logarithms / weights) : 1;
    gain = fmin(gain, fmax(1, BRIGHTEST_SKY / sky_mean_luminance(&view->sky)));
    *stops = fmax(fmin(portable_log(gain) / M_LN2, MOST_STOPS), -MOST_STOPS);
    bool ok = buffer_check(&groups, error);
    buffer_free(&groups);
    return ok;
}

// The sky's diffuse light, and the steps that shade all of the sky.
#include "experiments/black_hole/picture/noise.h"
#include "experiments/black_hole/picture/starlight.h"

// The galaxy's band passes close behind the hole, at a slant. Its width is in radians.
CONSTANT_TABLE float galactic_pole[3] = {0.12F, 0.5F, 0.8577F};
#define GALAXY_RIM COLOR(0.006F, 0.011F, 0.028F, 0)
#define GALAXY_CORE COLOR(0.034F, 0.028F, 0.036F, 0)
#define GALAXY_WIDTH 0.3F

// A ray that did not escape gets the zero vector, so its neighbors see a wide patch of sky, as rays
// by the shadow's edge do.
static void find_patch(const Sky *sky, const SkyEnds *ends, DEVICE_MEMORY SkyPatch *patch) {
    Floats plain_sine;
    Floats plain_cosine;
    quick_sin_cos(floats_splat(sky->look.camera_azimuth), &plain_sine, &plain_cosine);
    FOR_EACH_FLOAT_VECTOR(i) {
        FloatMask seen = float_lanes_of(ends->escaped, i);
        Floats zero = floats_splat(0);
        Vectors v = {floats_load(ends->x + i), floats_load(ends->y + i), floats_load(ends->z + i)};
        Floats twist = floats_load(ends->twist + i);
        Floats sine = plain_sine;
        Floats cosine = plain_cosine;
        if (floats_mask_bits(twist != 0)) {
            quick_sin_cos(twist + sky->look.camera_azimuth, &sine, &cosine);
        }
        floats_store(patch->directions[0] + 1 + tile_pixel(i),
                     floats_select(seen, v.x * cosine - v.y * sine, zero));
        floats_store(patch->directions[1] + 1 + tile_pixel(i),
                     floats_select(seen, v.x * sine + v.y * cosine, zero));
        floats_store(patch->directions[2] + 1 + tile_pixel(i), floats_select(seen, v.z, zero));
        floats_store(patch->seen + tile_pixel(i), floats_select(seen, floats_splat(1), zero));
        if (sky->blackbody) {
            floats_store(patch->log_shift + tile_pixel(i), floats_load(ends->log_shift + i));
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        patch->directions[axis][0] = patch->directions[axis][1 + TILE_PIXELS] = 0;
    }
}

// Clouds of starlight along a great circle, with lanes of dust in front. This is scenery: its
// numbers are not physical, and users' golden pictures depend on them.
static void add_galaxy(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch, TileColors *colors) {
    TileValues rim;
    TileValues core;
    FOR_EACH_FLOAT_VECTOR(i) {
        Vectors v = patch_directions(patch, tile_pixel(i));
        Floats latitude =
            (galactic_pole[0] * v.x + galactic_pole[1] * v.y + galactic_pole[2] * v.z) /
            GALAXY_WIDTH;
        Floats clouds = noise_fractal(4 * v.x, 4 * v.y, 4 * v.z, UINT32_MAX, sky->look.galaxy_seed,
                                      false, 6, 0.6F);
        Floats dust = noise_fractal(7 * v.x + clouds * 0.3F, 7 * v.y, 7 * v.z, UINT32_MAX,
                                    ~sky->look.galaxy_seed, false, 6, 0.62F);
        Floats squared = latitude * latitude;
        Floats clear = 1 - 0.9F * floats_smooth_step(0.55F + 0.8F * dust - 2 * squared);
        Floats light =
            sky->look.galaxy_brightness * floats_load(patch->seen + tile_pixel(i)) * clear;
        floats_store(rim + i, light * quick_exp2(0.7F * clouds) / (1 + squared * (1 + squared)));
        floats_store(core + i, light * quick_exp2(1.2F * clouds - 6 * squared));
    }
    for (int pixel = 0; pixel < RAY_BATCH; pixel++) {
        Color light = rim[pixel] * GALAXY_RIM + core[pixel] * GALAXY_CORE;
        colors->pixels[pixel] += patch_shifted(sky, patch, pixel, light, 0);
    }
}

// Of a ray's footprint. It keeps the logarithm finite.
#define LEAST_TEXELS_SQUARED 1e-6F

static void add_panorama(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch, RaySet seen,
                         TileColors *colors) {
    float texels_per_radian = (float)sky->panorama->levels[0].height / (float)PI;
    float scale = texels_per_radian / patch->spacing.per_step;
    TileValues x;
    TileValues y;
    TileValues levels;
    FOR_EACH_FLOAT_VECTOR(i) {
        Vectors v = patch_directions(patch, tile_pixel(i));
        Footprint footprint = patch_footprint(patch, tile_pixel(i));
        Floats longest = floats_max(vectors_dot(footprint.across, footprint.across),
                                    vectors_dot(footprint.down, footprint.down));
        floats_store(x + i, floats_clamp(0.5F + quick_atan2(v.y, -v.x), 0, 1));
        floats_store(y + i, 2 * quick_atan2(floats_sqrt(v.x * v.x + v.y * v.y), v.z));
        floats_store(levels + i, 0.5F * quick_log2(scale * scale * longest + LEAST_TEXELS_SQUARED));
    }
    while (seen) {
        int pixel = ray_pop(&seen);
        Color light = sky->look.panorama_brightness *
                      panorama_sample(sky->panorama, x[pixel], y[pixel], levels[pixel]);
        colors->pixels[pixel] += patch_shifted(sky, patch, pixel, light, 0);
    }
}

// `stars` is set only if the sky has some. False if nothing was added.
static bool add_sky(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                    DEVICE_MEMORY const StarPlan *stars, RaySet escaped, TileColors *colors) {
    bool has_stars = sky->stars && KERNEL(starlight_add)(sky, patch, stars, colors);
    if (sky->look.galaxy_brightness > 0) {
        add_galaxy(sky, patch, colors);
    }
    if (sky->panorama) {
        add_panorama(sky, patch, escaped, colors);
    }
    return has_stars || sky->look.galaxy_brightness > 0 || sky->panorama;
}

#ifndef ON_DEVICE // where each of the three steps is a launch
bool KERNEL(sky_shade)(const Sky *sky, const SkyEnds *ends, RaySpacing spacing,
                       TileColors *colors) {
    memset(colors, 0, sizeof *colors);
    SkyPatch patch;
    patch.spacing = spacing;
    find_patch(sky, ends, &patch);
    StarPlan stars;
    if (sky->stars) {
        KERNEL(starlight_plan)(sky, &patch, &stars);
    }
    return add_sky(sky, &patch, &stars, ends->escaped, colors);
}
#endif

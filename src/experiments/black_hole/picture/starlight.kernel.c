// Stars as points. Each is spread over a small round spot on the screen, whatever the lens does to
// the sky there, and its flux is divided by the solid angle that the spot covers. So a star keeps
// its shape, and brightens by exactly its magnification.
#include "experiments/black_hole/picture/starlight.h"

// For each pixel, the ellipse of sky that its spot covers. A star at offset d is inside it if
// (first·d)² + (second·d)² + round |d|² < 1.
typedef struct {
    TileValues first[3], second[3], round;
    TileValues peak; // radiance per unit flux
    bool found;
} Spots;

// A captured ray has the zero vector, which is 1 away from any direction. This tells such a step.
#define LONGEST_STEP_SQUARED 0.9F

// The offset d = s · across + t · down is s and t steps away on the screen. Cramer's rule gives
// them as (here × down)·d and (here × across)·d over the footprint's `area`, up to their signs, and
// the spot is s² + t² < radius². The star's own size adds `blur` to the square of each axis of that
// ellipse, so that it never collapses on a caustic.
static void find_spots(DEVICE_MEMORY const SkyPatch *patch, Spots *spots) {
    const float radius = spot_radius(patch);
    const float blur = STAR_RADIUS * STAR_RADIUS / (radius * radius);
    FOR_EACH_FLOAT_VECTOR(i) {
        Vectors here = patch_directions(patch, tile_pixel(i));
        Footprint footprint = patch_footprint(patch, tile_pixel(i));
        Vectors first = vectors_cross(here, footprint.across);
        Vectors second = vectors_cross(here, footprint.down);
        Floats area = vectors_dot(first, footprint.down);
        Floats spread = vectors_dot(first, first) + vectors_dot(second, second);
        Floats scale = 1 / (radius * floats_sqrt(area * area + blur * (spread + blur)));
        floats_store(spots->first[0] + i, scale * first.x);
        floats_store(spots->first[1] + i, scale * first.y);
        floats_store(spots->first[2] + i, scale * first.z);
        floats_store(spots->second[0] + i, scale * second.x);
        floats_store(spots->second[1] + i, scale * second.y);
        floats_store(spots->second[2] + i, scale * second.z);
        floats_store(spots->round + i, blur * scale * scale);
        // Next to a captured ray the footprint is not known, and any star is lost in it.
        FloatMask known = (vectors_dot(footprint.across, footprint.across) < LONGEST_STEP_SQUARED) &
                          (vectors_dot(footprint.down, footprint.down) < LONGEST_STEP_SQUARED);
        Floats peak = floats_load(patch->seen + tile_pixel(i)) * scale * (float)(4 / (PI * radius));
        floats_store(spots->peak + i, floats_select(known, peak, floats_splat(0)));
    }
}

LANES_INLINE Vectors load_vectors(const TileValues *values, int i) {
    return (Vectors){floats_load(values[0] + i), floats_load(values[1] + i),
                     floats_load(values[2] + i)};
}

// The spot's profile is (1 − ρ²)³, whose integral is π/4.
// `shares` is NULL, or how much of the star each pixel takes.
static void add_star(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch, const Spots *spots,
                     DEVICE_MEMORY const Star *star, const float *shares, TileColors *colors) {
    Color flux = sky->look.star_brightness * star->flux;
    Vectors place = {floats_splat(star->x), floats_splat(star->y), floats_splat(star->z)};
    TileValues weights;
    RaySet lit = 0;
    FOR_EACH_FLOAT_VECTOR(i) {
        Vectors offset = vectors_subtract(place, patch_directions(patch, tile_pixel(i)));
        Floats first = vectors_dot(load_vectors(spots->first, i), offset);
        Floats second = vectors_dot(load_vectors(spots->second, i), offset);
        Floats squared = vectors_dot(offset, offset);
        Floats inside =
            1 - first * first - second * second - floats_load(spots->round + i) * squared;
        lit |= (RaySet)floats_mask_bits((inside > 0) & (squared < 1)) << i; // not from behind
        floats_store(weights + i, inside * inside * inside * floats_load(spots->peak + i));
    }
    while (lit) {
        int pixel = ray_pop(&lit);
        float weight = shares ? shares[pixel] * weights[pixel] : weights[pixel];
        colors->pixels[pixel] += patch_shifted(sky, patch, pixel, weight * flux, star->warmth);
    }
}

static bool box_holds(const StarBox *box, DEVICE_MEMORY const Star *star) {
    return (star->x >= box->low[0]) & (star->x <= box->high[0]) & (star->y >= box->low[1]) &
           (star->y <= box->high[1]) & (star->z >= box->low[2]) & (star->z <= box->high[2]);
}

static void add_stars(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                      DEVICE_MEMORY const StarTier *tier, StarBox box, const float *shares,
                      Spots *spots, TileColors *colors) {
    int left = star_cell(tier, box.low[1]);
    int right = star_cell(tier, box.high[1]);
    for (int row = star_cell(tier, box.low[2]); row <= star_cell(tier, box.high[2]); row++) {
        DEVICE_MEMORY const int *starts =
            sky->stars->cell_starts + tier->first_cell + row * tier->side;
        for (int i = starts[left]; i < starts[right + 1]; i++) {
            if (!box_holds(&box, sky->stars->stars + i)) {
                continue;
            }
            if (!spots->found) {
                find_spots(patch, spots);
                spots->found = true;
            }
            add_star(sky, patch, spots, sky->stars->stars + i, shares, colors);
        }
    }
}

// Gives each pixel what `shares` leaves of the tier's mean; all of it if that is NULL.
static void add_glow(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                     DEVICE_MEMORY const StarTier *tier, const float *shares, TileColors *colors) {
    for (int pixel = 0; pixel < RAY_BATCH; pixel++) {
        float weight = patch->seen[tile_pixel(pixel)] * (shares ? 1 - shares[pixel] : 1);
        Color light = weight * sky->look.star_brightness * tier->mean_radiance;
        colors->pixels[pixel] += patch_shifted(sky, patch, pixel, light, 0);
    }
}

static void add_blended(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                        DEVICE_MEMORY const StarTier *tier, DEVICE_MEMORY const TierPlan *plan,
                        Spots *spots, TileColors *colors) {
    TileValues shares;
    FOR_EACH_FLOAT_VECTOR(i) {
        Floats reach = spot_reach(patch, tile_pixel(i));
        floats_store(shares + i, floats_smooth_step(2 - 2 * reach / plan->reach_limit));
    }
    add_stars(sky, patch, tier, plan->box, shares, spots, colors);
    add_glow(sky, patch, tier, shares, colors);
}

bool KERNEL(starlight_add)(const Sky *sky, DEVICE_MEMORY const SkyPatch *patch,
                           DEVICE_MEMORY const StarPlan *plan, TileColors *colors) {
    Spots spots;
    spots.found = false;
    bool has_glow = false;
    for (int k = 0; k < STAR_TIERS; k++) {
        DEVICE_MEMORY const StarTier *tier = sky->stars->tiers + k;
        if (plan->tiers[k].form == TIER_AS_POINTS) {
            add_stars(sky, patch, tier, plan->tiers[k].box, NULL, &spots, colors);
        } else if (plan->tiers[k].form == TIER_AS_MEAN) {
            add_glow(sky, patch, tier, NULL, colors);
        } else {
            add_blended(sky, patch, tier, plan->tiers + k, &spots, colors);
        }
        has_glow |= plan->tiers[k].form != TIER_AS_POINTS;
    }
    return has_glow || spots.found;
}

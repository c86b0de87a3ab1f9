#include "experiments/black_hole/picture/stars.h"

#include "numerics/portable_math.h"

enum { STAR_COLORS = 32 };

// The star of rank k has the flux BRIGHTEST · k^FLUX_SLOPE. Like the galaxy, this is scenery.
#define BRIGHTEST 2.5e-4
#define FLUX_SLOPE (-0.8)
#define COOLEST_KELVIN 3500
#define HOTTEST_KELVIN 16000

static const int tier_counts[STAR_TIERS] = {BRIGHT_STARS, MIDDLING_STARS, FAINT_STARS};

typedef struct {
    Color colors[STAR_COLORS];
    float warmths[STAR_COLORS];
} StarPalette;

static Star draw_star(RandomStream stream, int rank, const StarPalette *palette) {
    RandomBlock bits = random_block(stream, (uint64_t)rank);
    // A place is even over the sphere if its z and its azimuth are even.
    double z = (bits.words[0] + 0.5) * 0x1p-31 - 1;
    double azimuth = 2 * PI * 0x1p-32 * bits.words[1];
    double across = sqrt(1 - z * z);
    float flux = (float)(BRIGHTEST * portable_exp(FLUX_SLOPE * portable_log(rank)));
    uint32_t color = bits.words[2] % STAR_COLORS;
    return (Star){(float)(across * portable_cos(azimuth)), (float)(across * portable_sin(azimuth)),
                  (float)z, palette->warmths[color], flux * palette->colors[color]};
}

static int cell_of(const StarTier *tier, const Star *star) {
    return star_cell(tier, star->z) * tier->side + star_cell(tier, star->y);
}

// A counting sort of `drawn` into the tier's grid, and into the field's stars from `first` on.
static void sort_stars(StarField *field, StarTier *tier, int first, const Star *drawn) {
    int *starts = field->cell_starts + tier->first_cell;
    starts[0] = first;
    for (int i = 0; i < tier->count; i++) {
        starts[cell_of(tier, drawn + i)]++;
        tier->mean_radiance += drawn[i].flux / (float)(4 * PI);
    }
    for (int cell = 0; cell < tier->side * tier->side; cell++) {
        starts[cell + 1] += starts[cell];
    }
    for (int i = 0; i < tier->count; i++) {
        field->stars[--starts[cell_of(tier, drawn + i)]] = drawn[i];
    }
}

static void *build_field(const void *context, Arena *arena, Error *error) {
    const RandomStream *stream = context;
    StarField *field = ARENA_NEW(arena, StarField, 1, error);
    Star *drawn = ARENA_NEW(arena, Star, (size_t)tier_counts[STAR_TIERS - 1], error);
    if (!field || !drawn) {
        return NULL;
    }
    StarPalette palette;
    for (int i = 0; i < STAR_COLORS; i++) {
        double ratio = (double)HOTTEST_KELVIN / COOLEST_KELVIN;
        double kelvin = COOLEST_KELVIN * portable_pow(ratio, i / (STAR_COLORS - 1.0));
        palette.colors[i] = blackbody_color(kelvin);
        palette.warmths[i] = (float)(portable_log(kelvin / SKY_KELVIN) / M_LN2);
    }
    int rank = 0;
    int cells = 0;
    for (int t = 0; t < STAR_TIERS; t++) {
        StarTier *tier = field->tiers + t;
        tier->count = tier_counts[t];
        tier->side = (int)(STAR_GRID_FINENESS * sqrt(tier->count));
        tier->first_cell = cells;
        cells += tier->side * tier->side + 1;
        for (int i = 0; i < tier->count; i++) {
            drawn[i] = draw_star(*stream, ++rank, &palette);
        }
        sort_stars(field, tier, rank - tier->count, drawn);
    }
    return field;
}

const StarField *stars_acquire(RandomStream stream, Cache *cache, Error *error) {
    return cache_acquire(cache, build_field, &stream, sizeof stream, &stream, error);
}

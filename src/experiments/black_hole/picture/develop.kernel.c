#include "experiments/black_hole/picture/develop.h"

#include "numerics/quick_math.h"

enum { SPAN_PIXELS = 128, SPAN_VALUES = 3 * SPAN_PIXELS };

// Narkowicz's fit to the ACES curve.
LANES_INLINE Floats filmic(Floats x) {
    x = 0.6F * floats_min(x, floats_splat(100));
    return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
}

// From 0 to 255. The power 1/2.4 is a polynomial in the fourth root, good to 0.03 of a level.
LANES_INLINE Floats encode_srgb(Floats x) {
    x = floats_clamp(x, 0, 1);
    Floats square_root = floats_sqrt(x);
    Floats root = floats_sqrt(square_root);
    Floats curve =
        (-16.6329F + 51.1263F * root) + square_root * (283.578F - 82.8367F * root) + 19.7787F * x;
    return floats_select(x < 0.0031308F, (255 * 12.92F) * x, curve);
}

// The glow of the pixels from `first` on, with three values each, and room for one more.
static void interpolate_glow(const Darkroom *darkroom, int row, int first, int count, float *out) {
    const BloomLevel *glow = darkroom->glow;
    int below = (row + BLOOM_CELL / 2) / BLOOM_CELL;
    float down = ((float)((row + BLOOM_CELL / 2) % BLOOM_CELL) + 0.5F) / BLOOM_CELL;
    const Color *upper = glow->cells + (size_t)(below > 0 ? below - 1 : 0) * (size_t)glow->width;
    const Color *lower =
        glow->cells + (size_t)(below < glow->height ? below : below - 1) * (size_t)glow->width;
    float upper_gain = darkroom->glow_gain * (1 - down);
    float lower_gain = darkroom->glow_gain * down;
    int cell = first / BLOOM_CELL;
    int previous = cell > 0 ? cell - 1 : 0;
    Color here = upper_gain * upper[cell] + lower_gain * lower[cell];
    Color rise = here - (upper_gain * upper[previous] + lower_gain * lower[previous]);
    for (int pixel = 0; pixel < count; pixel += BLOOM_CELL, out += 3 * BLOOM_CELL) {
        cell += cell + 1 < glow->width;
        Color after = upper_gain * upper[cell] + lower_gain * lower[cell];
        Color next_rise = after - here;
        *(Color *)out = here - 0.375F * rise;
        *(Color *)(out + 3) = here - 0.125F * rise;
        *(Color *)(out + 6) = here + 0.125F * next_rise;
        *(Color *)(out + 9) = here + 0.375F * next_rise;
        here = after;
        rise = next_rise;
    }
}

static void develop_span(const Darkroom *darkroom, const float *restrict radiance,
                         const float *restrict glow, uint8_t *restrict pixels) {
    float values[SPAN_VALUES];
    for (int i = 0; i < SPAN_VALUES; i += FLOAT_LANES) {
        Floats x = darkroom->direct_gain * floats_load(radiance + i) + floats_load(glow + i);
        floats_store(values + i, darkroom->filmic ? filmic(x) : x);
    }
    for (int i = 0; i < SPAN_VALUES; i += FLOAT_LANES) {
        floats_store(values + i, encode_srgb(floats_load(values + i)) + 0.5F);
    }
    for (int i = 0; i < SPAN_VALUES; i++) {
        pixels[i] = (uint8_t)(int)values[i];
    }
}

void KERNEL(develop_row)(const Darkroom *darkroom, int row, const float *radiance,
                         uint8_t *pixels) {
    float glow[SPAN_VALUES + 1] = {0};
    for (int first = 0; first < darkroom->width; first += SPAN_PIXELS) {
        int count = darkroom->width - first < SPAN_PIXELS ? darkroom->width - first : SPAN_PIXELS;
        if (darkroom->glow) {
            interpolate_glow(darkroom, row, first, count, glow);
        }
        if (count == SPAN_PIXELS) {
            develop_span(darkroom, radiance + 3 * first, glow, pixels + 3 * first);
        } else {
            float padded[SPAN_VALUES] = {0};
            uint8_t developed[SPAN_VALUES];
            memcpy(padded, radiance + 3 * first, 3 * (size_t)count * sizeof *padded);
            develop_span(darkroom, padded, glow, developed);
            memcpy(pixels + 3 * first, developed, 3 * (size_t)count);
        }
    }
}

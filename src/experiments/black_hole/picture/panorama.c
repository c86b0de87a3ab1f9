#include "experiments/black_hole/picture/panorama.h"

#include "formats/jpeg_read.h"
#include "formats/png_read.h"
#include "numerics/portable_math.h"

#include <string.h>

// Sets the levels' sizes and places, and the count of their values.
static void plan_levels(Panorama *panorama, int width, int height) {
    for (;; width = (width + 1) / 2, height = (height + 1) / 2) {
        panorama->levels[panorama->level_count++] =
            (PanoramaLevel){width, height, panorama->value_count};
        panorama->value_count += 3 * (uint32_t)width * (uint32_t)height;
        if (width == 1 && height == 1) {
            return;
        }
    }
}

// The share of texel `index` that lies between two places.
static float overlap(int index, double from, double to) {
    return (float)(fmin(index + 1, to) - fmax(index, from));
}

// Each coarse texel is the mean over exactly its area, also where a side is odd.
static void shrink(Panorama *panorama, int level) {
    const PanoramaLevel *coarse = panorama->levels + level;
    const PanoramaLevel *fine = coarse - 1;
    uint16_t *out = (uint16_t *)(panorama + 1) + coarse->first;
    for (int row = 0; row < coarse->height; row++) {
        double top = (double)row * fine->height / coarse->height;
        double bottom = (row + 1.0) * fine->height / coarse->height;
        for (int column = 0; column < coarse->width; column++) {
            double left = (double)column * fine->width / coarse->width;
            double right = (column + 1.0) * fine->width / coarse->width;
            Color sum = {0};
            for (int y = (int)top; y < bottom; y++) {
                for (int x = (int)left; x < right; x++) {
                    sum += overlap(x, left, right) * overlap(y, top, bottom) *
                           panorama_texel(panorama, fine, x, y);
                }
            }
            sum /= (float)((right - left) * (bottom - top));
            for (int channel = 0; channel < 3; channel++) {
                *out++ = (uint16_t)fminf(sum[channel] + 0.5F, UINT16_MAX);
            }
        }
    }
}

Panorama *panorama_create(const RgbImage *image, Arena *arena, Error *error) {
    Panorama plan = {0};
    plan_levels(&plan, (int)image->width, (int)image->height);
    Panorama *panorama = arena_alloc(arena, 1, panorama_bytes(&plan), error);
    if (!panorama) {
        return NULL;
    }
    *panorama = plan;
    uint16_t *texels = (uint16_t *)(panorama + 1);
    uint16_t linear[UINT8_MAX + 1];
    for (int code = 0; code <= UINT8_MAX; code++) {
        double x = (double)code / UINT8_MAX;
        // The inverse of the sRGB curve in develop_lanes.h.
        double value = x <= 0.04045 ? x / 12.92 : portable_pow((x + 0.055) / 1.055, 2.4);
        linear[code] = (uint16_t)round(value * UINT16_MAX);
    }
    for (size_t i = 0; i < 3 * image->width * image->height; i++) {
        texels[i] = linear[image->pixels[i]];
    }
    for (int level = 1; level < plan.level_count; level++) {
        shrink(panorama, level);
    }
    return panorama;
}

bool panorama_decode(const Buffer *file, const char *name, size_t max_pixels, Arena *arena,
                     RgbImage *image, Error *error) {
    if (strncmp(buffer_text(file), "\x89PNG", 4) == 0) {
        return png_decode(file, name, max_pixels, arena, image, error);
    }
    if (strncmp(buffer_text(file), "\xff\xd8", 2) == 0) {
        return jpeg_decode(file, name, max_pixels, arena, image, error);
    }
    return FAIL_INPUT(error, "%s: it is neither a PNG nor a JPEG image; save it as one", name);
}

static void *build_panorama(const void *context, Arena *arena, Error *error) {
    const InputFile *file = context;
    Buffer contents = {0};
    Arena temporary = {0};
    RgbImage image;
    bool read =
        input_file_read(file, &contents, error) &&
        panorama_decode(&contents, file->path, PANORAMA_MAX_PIXELS, &temporary, &image, error);
    buffer_free(&contents);
    Panorama *panorama = read ? panorama_create(&image, arena, error) : NULL;
    arena_free(&temporary);
    return panorama;
}

const Panorama *panorama_acquire(const InputFile *file, Cache *cache, Error *error) {
    return cache_acquire(cache, build_panorama, &file->checksum, sizeof file->checksum, file,
                         error);
}

#pragma once

#include "formats/png_write.h"

enum { PALETTE_COLORS = 256 };

typedef struct {
    uint8_t colors[PALETTE_COLORS][3];
} Palette;

// Picks the colors that suit the image, and the index of one for each of its pixels.
bool palette_reduce(const RgbImage *image, Palette *palette, uint8_t *indices, Error *error);

#pragma once

#include "base/buffer.h"

#include <stdint.h>

// 8-bit sRGB, row by row from the top.
typedef struct {
    size_t width, height;
    uint8_t *pixels; // red, green, blue
} RgbImage;

// Appends the image as a PNG file, compressed for speed. Safe on any thread.
bool png_encode(const RgbImage *image, Buffer *out, Error *error);

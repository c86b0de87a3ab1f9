// PNG (ISO/IEC 15948) around libdeflate, which packs a film's frames several times faster than the
// zlib inside libpng.
#include "formats/png_write.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, FILTER_UP = 2, COLOR_TYPE_RGB = 2, FASTEST = 1, MAX_CHUNK_BYTES = 1 << 30 };

static void put_big_endian(uint8_t *bytes, size_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void append_chunk(Buffer *out, const char *type, const void *data, size_t size) {
    uint8_t word[4];
    put_big_endian(word, size);
    buffer_append(out, word, 4);
    buffer_append(out, type, 4);
    buffer_append(out, data, size);
    put_big_endian(word, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    buffer_append(out, word, 4);
}

// Sixteen bytes at a time, which the compiler makes one instruction.
static void subtract(uint8_t *restrict out, const uint8_t *a, const uint8_t *b, size_t count) {
    size_t i = 0;
    for (; i + 16 <= count; i += 16) {
        for (size_t lane = 0; lane < 16; lane++) {
            out[i + lane] = (uint8_t)(a[i + lane] - b[i + lane]);
        }
    }
    for (; i < count; i++) {
        out[i] = (uint8_t)(a[i] - b[i]);
    }
}

// Each row becomes its difference from the row above.
static void filter_rows(const RgbImage *image, uint8_t *filtered) {
    size_t row_bytes = image->width * CHANNELS;
    for (size_t row = 0; row < image->height; row++) {
        const uint8_t *pixels = image->pixels + row * row_bytes;
        uint8_t *out = filtered + row * (row_bytes + 1);
        out[0] = FILTER_UP;
        if (row == 0) {
            memcpy(out + 1, pixels, row_bytes);
        } else {
            subtract(out + 1, pixels, pixels - row_bytes, row_bytes);
        }
    }
}

static void append_file(const RgbImage *image, const uint8_t *packed, size_t size, Buffer *out) {
    uint8_t header[13] = {[8] = 8, [9] = COLOR_TYPE_RGB};
    put_big_endian(header, image->width);
    put_big_endian(header + 4, image->height);
    const uint8_t perceptual_intent = 0;
    buffer_append(out, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(out, "IHDR", header, sizeof header);
    append_chunk(out, "sRGB", &perceptual_intent, 1);
    for (size_t done = 0; done < size; done += MAX_CHUNK_BYTES) {
        append_chunk(out, "IDAT", packed + done,
                     size - done < MAX_CHUNK_BYTES ? size - done : MAX_CHUNK_BYTES);
    }
    append_chunk(out, "IEND", "", 0);
}

bool png_encode(const RgbImage *image, Buffer *out, Error *error) {
    size_t size = image->height * (image->width * CHANNELS + 1);
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST);
    uint8_t *filtered = malloc(size + bound);
    bool ok = compressor && filtered;
    if (ok) {
        uint8_t *packed = filtered + size;
        filter_rows(image, filtered);
        append_file(image, packed,
                    libdeflate_zlib_compress(compressor, filtered, size, packed, bound), out);
    }
    free(filtered);
    libdeflate_free_compressor(compressor);
    return ok ? buffer_check(out, error) : FAIL_MEMORY(error);
}

#include "formats/png_read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MAX_PIXELS = 1 << 16 };
    Arena arena = {0};
    Buffer file = {0};
    RgbImage image;
    Error error;
    buffer_append(&file, data, size);
    png_decode(&file, "fuzz.png", MAX_PIXELS, &arena, &image, &error);
    buffer_free(&file);
    arena_free(&arena);
    return 0;
}

#include "formats/gif_write.h"

#include "base/shared_library.h"
#include "formats/palette.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

// clang-format off
#define GIF_FUNCTIONS(F)                                                                           \
    F(EGifOpen) F(EGifGCBToExtension) F(EGifPutExtension) F(EGifPutImageDesc) F(EGifPutLine)       \
    F(EGifCloseFile)
// clang-format on
SHARED_LIBRARY(Giflib, giflib_load, SONAME_gif, GIF_FUNCTIONS)

static void append_word(Buffer *out, size_t value) {
    buffer_append(out, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

void gif_append_header(Buffer *out, size_t width, size_t height) {
    // The rest of the screen descriptor: 8 bits a primary, and no background or aspect ratio.
    static const char no_global_palette[] = {0x70, 0, 0};
    static const char loop_for_ever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00";
    buffer_print(out, "GIF89a");
    append_word(out, width);
    append_word(out, height);
    buffer_append(out, no_global_palette, sizeof no_global_palette);
    buffer_append(out, loop_for_ever, sizeof loop_for_ever);
}

// Delays are whole hundredths of a second. Rounding the clock, not each delay, keeps the mean rate.
static int frame_delay(size_t frame, double frame_rate) {
    return (int)(round(100 * (double)(frame + 1) / frame_rate) -
                 round(100 * (double)frame / frame_rate));
}

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int count) {
    buffer_append(gif->UserData, bytes, (size_t)count);
    return count;
}

// Into memory, giflib can fail only for lack of it.
static bool append_indexed(const Giflib *lib, Buffer *out, const RgbImage *image, Palette *palette,
                           uint8_t *indices, int delay) {
    GifFileType *gif = lib->EGifOpen(out, append_bytes, NULL);
    if (!gif) {
        return false;
    }
    GraphicsControlBlock timing = {DISPOSE_DO_NOT, false, delay, NO_TRANSPARENT_COLOR};
    GifByteType control[4];
    int control_size = (int)lib->EGifGCBToExtension(&timing, control);
    ColorMapObject colors = {PALETTE_COLORS, PALETTE_BITS, false, (GifColorType *)palette->colors};
    int width = (int)image->width;
    bool ok = lib->EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, control_size, control) &&
              lib->EGifPutImageDesc(gif, 0, 0, width, (int)image->height, false, &colors);
    for (size_t row = 0; ok && row < image->height; row++) {
        ok = lib->EGifPutLine(gif, indices + row * image->width, width);
    }
    size_t before_trailer = out->size; // closing writes one, but more frames follow
    lib->EGifCloseFile(gif, NULL);
    buffer_truncate(out, before_trailer);
    return ok;
}

bool gif_append_frame(Buffer *out, const RgbImage *image, size_t frame, double frame_rate,
                      Error *error) {
    Giflib lib;
    Palette palette;
    uint8_t *indices = malloc(image->width * image->height);
    bool ok =
        (indices || FAIL_MEMORY(error)) && giflib_load(&lib, "write GIF", error) &&
        palette_reduce(image, &palette, indices, error) &&
        (append_indexed(&lib, out, image, &palette, indices, frame_delay(frame, frame_rate)) ||
         FAIL_MEMORY(error));
    free(indices);
    return ok && buffer_check(out, error);
}

void gif_append_trailer(Buffer *out) {
    buffer_print(out, ";");
}

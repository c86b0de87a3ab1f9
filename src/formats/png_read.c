#include "formats/png_read.h"

#include <png.h>

static bool not_readable(const png_image *png, const char *name, Error *error) {
    return FAIL_INPUT(error, "%s: cannot read it as a PNG image: %s; save it as PNG again", name,
                      png->message);
}

static bool read_pixels(png_image *png, const char *name, size_t max_pixels, Arena *arena,
                        RgbImage *image, Error *error) {
    *image = (RgbImage){.width = png->width, .height = png->height};
    if (image->width * image->height > max_pixels) {
        return FAIL_INPUT(error, "%s: %zu by %zu pixels is over the limit of %zu; scale it down",
                          name, image->width, image->height, max_pixels);
    }
    png->format = PNG_FORMAT_RGB;
    png->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // else libpng takes 16-bit samples to be linear
    image->pixels = arena_alloc(arena, image->width * image->height, 3, error);
    return image->pixels && (png_image_finish_read(png, NULL, image->pixels, 0, NULL) ||
                             not_readable(png, name, error));
}

bool png_decode(const Buffer *file, const char *name, size_t max_pixels, Arena *arena,
                RgbImage *image, Error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool ok = png_image_begin_read_from_memory(&png, buffer_text(file), file->size)
                  ? read_pixels(&png, name, max_pixels, arena, image, error)
                  : not_readable(&png, name, error);
    png_image_free(&png);
    return ok;
}

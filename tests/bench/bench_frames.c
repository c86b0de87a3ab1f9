// A 1080p film from its result to files, by `gedanken plot`; and one frame's PNG against libpng.
#include "base/file.h"
#include "formats/png_read.h"
#include "support/bench.h"
#include "support/child.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRAMES = 48, FRAME_PIXELS = 1920 * 1080 };

static const char config[] =
    "{\"experiment\": \"black_hole\", \"outputs\": [\"image\"], \"plots\": [\"image\"],"
    " \"parameters\": {\"camera\": {\"width\": 1920, \"height\": 1080, \"supersampling\": 1}},"
    " \"sweep\": {\"time\": {\"from\": 0, \"to\": 47, \"count\": 48}}}";

typedef struct {
    RgbImage image;
    size_t bytes;
} Frame;

static void encode_ours(void *context) {
    Frame *frame = context;
    Buffer file = {0};
    Error error;
    frame->bytes = png_encode(&frame->image, &file, &error) ? file.size : 0;
    buffer_free(&file);
}

static void encode_with_libpng(void *context) {
    Frame *frame = context;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)frame->image.width,
                     .height = (png_uint_32)frame->image.height,
                     .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *file = malloc(size);
    bool ok = file && png_image_write_to_memory(&png, file, &size, 0, frame->image.pixels, 0, NULL);
    frame->bytes = ok ? size : 0;
    free(file);
}

static bool compare_encoders(const char *path) {
    Arena arena = {0};
    Buffer file = {0};
    Error error;
    Frame ours = {0};
    bool ok = file_read(path, SIZE_MAX, &file, &error) &&
              png_decode(&file, path, FRAME_PIXELS, &arena, &ours.image, &error);
    if (ok) {
        Frame peer = ours;
        double peer_seconds = bench_seconds(encode_with_libpng, &peer, 3);
        bench_figure("PNG encoding, against libpng's defaults",
                     peer_seconds / bench_seconds(encode_ours, &ours, 5), "x");
        bench_figure("PNG size, against libpng's defaults", (double)ours.bytes / (double)peer.bytes,
                     "x");
    }
    buffer_free(&file);
    arena_free(&arena);
    return ok;
}

static bool time_plot(const char *program, const char *result, const char *format,
                      const char *what) {
    ChildCost cost;
    bool ok =
        child_run((const char *[]){program, "plot", result, "--format", format, "-q", NULL}, &cost);
    if (ok) {
        bench_figure(what, FRAMES / cost.wall_seconds, "frames/s");
        bench_figure("  CPU time for each", 1e3 * cost.cpu_seconds / FRAMES, "ms");
    }
    return ok;
}

int main(void) {
    const char *program = getenv("GEDANKEN");
    program = program ? program : "build/gedanken";
    ChildFiles files;
    ChildCost cost;
    bool ok =
        child_files_create(&files, "film.json", config, "film.h5") &&
        child_run((const char *[]){program, "run", files.input, "-o", files.output, "-q", NULL},
                  &cost) &&
        time_plot(program, files.output, "png", "1080p result to PNG frames, all cores") &&
        time_plot(program, files.output, "gif", "1080p result to GIF, all cores");
    char path[sizeof files.folder + 32];
    for (int frame = 0; frame < FRAMES; frame++) {
        snprintf(path, sizeof path, "%s/film_image_%04d.png", files.folder, frame);
        ok = ok && (frame > 0 || compare_encoders(path));
        unlink(path);
    }
    snprintf(path, sizeof path, "%s/film_image.gif", files.folder);
    unlink(path);
    child_files_remove(&files);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include "plot/film.h"

#include "report/image.h"
#include "result/read/finished.h"

#include <pthread.h>

typedef struct {
    const Selection *selection;
    const Dataset *dataset;
    AxisList axes;
    bool crop;
    pthread_mutex_t reading;
    Choice frames;
    PictureFormat format;
} Reel;

static void narrow_to_8_bits(RgbImage *image) {
    enum { RATIO = UINT16_MAX / UINT8_MAX };
    const uint16_t *wide = (const uint16_t *)image->pixels;
    for (size_t i = 0; i < 3 * image->width * image->height; i++) {
        image->pixels[i] = (uint8_t)((wide[i] + RATIO / 2) / RATIO);
    }
    image->has_16_bits = false;
}

static bool read_frame(void *context, size_t frame, Arena *arena, RgbImage *image, Error *error) {
    Reel *reel = context;
    Position position = selection_start(reel->selection);
    selection_locate(reel->selection, &reel->axes, choice_at(reel->frames, frame), &position);
    bool ok = image_read(reel->selection->result, reel->dataset, &position, reel->crop,
                         &reel->reading, arena, image, error);
    if (ok && image->has_16_bits && picture_format_is_film(reel->format)) {
        narrow_to_8_bits(image);
    }
    return ok;
}

static bool note_black_frames(PlotPicture *picture, const Reel *reel, Arena *arena, Error *error) {
    size_t failed = 0;
    if (!images_count_failed(reel->selection, &reel->axes, reel->frames, &failed, error)) {
        return false;
    }
    if (failed > 0) {
        picture->notes = arena_format(
            arena, error,
            "black frames: %zu of %zu, where a point failed; 'gedanken show' says why\n", failed,
            reel->frames.count);
    }
    return failed == 0 || picture->notes;
}

bool film_write(PlotPicture *picture, const Selection *selection, const Dataset *dataset,
                Arena *arena, Error *error) {
    Reel reel = {.selection = selection,
                 .dataset = dataset,
                 .reading = PTHREAD_MUTEX_INITIALIZER,
                 .format = picture->format};
    for (size_t d = 0; d < dataset->rank && dataset->axes[d]->swept; d++) {
        axis_list_add(&reel.axes, dataset->axes[d]);
    }
    if (!selection_finished(selection, &reel.axes, arena, &reel.frames, error) ||
        !note_black_frames(picture, &reel, arena, error)) {
        return false;
    }
    picture->frame_count = reel.frames.count;
    // All frames of a film have one size, so they keep their padding.
    reel.crop = !picture_format_is_film(picture->format) || picture->frame_count == 1;
    Workers *workers = workers_create(workers_available_cpus(), error);
    if (!workers) {
        return false;
    }
    bool ok = picture_write_frames(picture, read_frame, &reel, workers, error);
    workers_destroy(workers);
    return ok;
}

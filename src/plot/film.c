#include "plot/film.h"

#include "result/image.h"

#include <pthread.h>

typedef struct {
    const Selection *selection;
    const Dataset *dataset;
    AxisList axes;
    bool crop;
    pthread_mutex_t reading; // HDF5 serves one thread at a time; the others compress meanwhile
} Reel;

static bool read_frame(void *context, size_t frame, Arena *arena, RgbImage *image, Error *error) {
    Reel *reel = context;
    Position position = selection_start(reel->selection);
    selection_locate(reel->selection, &reel->axes, frame, &position);
    pthread_mutex_lock(&reel->reading);
    bool ok = image_read(reel->selection->result, reel->dataset, &position, reel->crop, arena,
                         image, error);
    pthread_mutex_unlock(&reel->reading);
    return ok;
}

bool film_write(Picture *picture, const Selection *selection, const Dataset *dataset,
                Workers *workers, Error *error) {
    Reel reel = {selection, dataset, {{0}, 0}, true, PTHREAD_MUTEX_INITIALIZER};
    for (size_t d = 0; d < dataset->rank && dataset->axes[d]->swept; d++) {
        axis_list_add(&reel.axes, dataset->axes[d]);
    }
    picture->frame_count = selection_count(selection, &reel.axes);
    reel.crop = picture->format != FORMAT_GIF || picture->frame_count == 1; // a GIF has one size
    return picture_write_frames(picture, read_frame, &reel, workers, error);
}

#include "report/image.h"

#include "result/library.h"
#include "result/read/column.h"
#include "result/read/failures.h"

#include <math.h>
#include <string.h>

enum { CHANNELS = 3 };

static bool has_16_bits(const Dataset *dataset) {
    return strcmp(dataset->type, "uint16") == 0;
}

const char *image_usual_name(const Result *result) {
    return !result_dataset(result, "image") && result_dataset(result, "image16") ? "image16"
                                                                                 : "image";
}

bool dataset_is_image(const Dataset *dataset) {
    size_t rank = dataset->rank;
    return rank >= IMAGE_RANK && (strcmp(dataset->type, "uint8") == 0 || has_16_bits(dataset)) &&
           dataset->count > 0 && dataset->shape[rank - 1] == CHANNELS &&
           !dataset->axes[rank - IMAGE_RANK]->swept;
}

bool images_count_failed(const Selection *selection, const AxisList *axes, Choice points,
                         size_t *count, Error *error) {
    Failures failures;
    Position position = selection_start(selection);
    bool ok = failures_open(&failures, selection->result, error);
    *count = 0;
    for (size_t i = 0; ok && failures.count > 0 && i < points.count; i++) {
        selection_locate(selection, axes, choice_at(points, i), &position);
        const char *reason = failures_reason_at(&failures, &position, error);
        ok = reason != NULL;
        *count += ok && reason[0];
    }
    failures_close(&failures);
    return ok;
}

// Padding is black in an image, but NaN in the coordinates along its sides.
static bool crop_side(const Result *result, const ResultAxis *axis, Position position,
                      size_t *length, Error *error) {
    AxisList order = {{axis}, 1};
    Column column = {.dataset = axis_coordinate(result, axis), .order = &order};
    bool ok = true;
    for (size_t kept = axis->length; ok && kept > 0; kept--) {
        Cell cell;
        position.along[axis->id] = kept - 1;
        ok = column_get(&column, &position, &cell, error);
        if (!isnan(cell.real)) {
            *length = kept;
            break;
        }
    }
    column_close(&column);
    return ok;
}

static bool fetch(const Result *result, const Dataset *dataset, const Position *position, bool crop,
                  Arena *arena, RgbImage *image, Fetched *fetched, Error *error) {
    size_t rows = dataset->rank - IMAGE_RANK;
    Box box = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        box.start[d] = d < rows ? position->along[dataset->axes[d]->id] : 0;
        box.count[d] = d < rows ? 1 : dataset->shape[d];
    }
    for (size_t d = rows; crop && d < rows + 2; d++) {
        if (!crop_side(result, dataset->axes[d], *position, &box.count[d], error)) {
            return false;
        }
    }
    image->height = box.count[rows];
    image->width = box.count[rows + 1];
    image->has_16_bits = has_16_bits(dataset);
    if (image->has_16_bits) {
        fetched->bytes =
            arena_alloc(arena, image->height * image->width, CHANNELS * sizeof(uint16_t), error);
        return fetched->bytes && dataset_read(dataset, &box, READ_UINT16, fetched->bytes, error);
    }
    return dataset_fetch(dataset, &box, rows, arena, fetched, error);
}

bool image_read(const Result *result, const Dataset *dataset, const Position *position, bool crop,
                pthread_mutex_t *lock, Arena *arena, RgbImage *image, Error *error) {
    if (!dataset_is_image(dataset)) {
        return FAIL_INPUT(error, "%s: %s is not an image; draw it with 'gedanken plot --y %s'",
                          result->path, dataset->name, dataset->name);
    }
    Fetched fetched = {0};
    if (lock) {
        pthread_mutex_lock(lock);
        result_library_enter();
    }
    bool ok = fetch(result, dataset, position, crop, arena, image, &fetched, error);
    if (lock) {
        pthread_mutex_unlock(lock);
    }
    image->pixels = fetched.bytes;
    return ok && fetched_unpack(&fetched, error);
}

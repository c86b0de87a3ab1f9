// Rendered images in a result.
#pragma once

#include "formats/png_write.h"
#include "result/read/selection.h"

#include <pthread.h>

enum { IMAGE_RANK = 3 }; // row, column and channel

// Whether it is uint8 or uint16 by [sweep axes..., row, column, channel], with three channels.
bool dataset_is_image(const Dataset *dataset);

// The image to take when none is named: the 16-bit one only if it is alone.
const char *image_usual_name(const Result *result);

// How many of these points have failed, and so have an image that is all black. `points` are
// numbered along `axes`, as for selection_locate.
bool images_count_failed(const Selection *selection, const AxisList *axes, Choice points,
                         size_t *count, Error *error);

// The image at one sweep point. `crop` leaves out the padding of one that is smaller than others.
// Threads that read at once share a `lock`, which is held only while HDF5 works; else it is NULL.
bool image_read(const Result *result, const Dataset *dataset, const Position *position, bool crop,
                pthread_mutex_t *lock, Arena *arena, RgbImage *image, Error *error);

// Rendered images in a result.
#pragma once

#include "formats/png_write.h"
#include "result/selection.h"

// Whether it is uint8[sweep axes..., row, column, channel], with three channels.
bool dataset_is_image(const Dataset *dataset);

// The image at one sweep point. `crop` leaves out the padding of one that is smaller than others.
bool image_read(const Result *result, const Dataset *dataset, const Position *position, bool crop,
                Arena *arena, RgbImage *image, Error *error);

// Rendered images at their exact size: one, or a frame for each finished point.
#pragma once

#include "plot/picture.h"
#include "result/read/selection.h"

// Sets the picture's `frame_count`, and writes its files. Its notes go into `arena`.
bool film_write(PlotPicture *picture, const Selection *selection, const Dataset *dataset,
                Arena *arena, Error *error);

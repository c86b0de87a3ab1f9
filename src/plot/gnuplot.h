// Runs gnuplot, without a shell, on figures that have been exported.
#pragma once

#include "plot/picture.h"

// Draws each picture that has a workshop and no error yet, and puts its files in their place. A
// failure goes into that picture, and gnuplot's warnings into its notes. Returns false only if
// gnuplot cannot be started.
bool gnuplot_draw_all(PlotPicture *first, Arena *arena, Error *error);

// Finds gnuplot scripts: first in the folder that GEDANKEN_PLOTS names, then among those that come
// with the program.
#pragma once

#include "base/arena.h"

// The one picture that needs no script.
#define IMAGE_PLOT "image"

// Letters, digits, '_' and '-': nothing that could lead out of a folder.
bool plot_name_is_valid(const char *name);

// The path of NAME.gp. Fails with an input error, which names the nearest script, if there is
// none; with a system error if the bundled scripts are not where they belong.
const char *plot_script_find(const char *name, Arena *arena, Error *error);

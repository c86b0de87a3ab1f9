// Without spin, how long a ray lasts depends only on its angle ψ from the hole. So each camera
// distance gets a table of cubics.
//
// The time grows as a logarithm toward the shadow's edge. The table's variable is therefore the
// distance of the versine, 1 − cos ψ, from its value there, scaled to reach 1 straight in and
// straight out. Each power of two has equal cells, so a double's leading bits name its cell.
#pragma once

#include "base/cache.h"
#include "experiments/black_hole/rays/rays.h"

enum { END_CELL_BITS = 5, END_FRACTION_BITS = 52 - END_CELL_BITS };

typedef struct {
    double coefficients[4]; // of a cubic in the place within the cell, from 0 to 1
} EndCell;

typedef struct {
    double scale; // from the versine's distance to the table's variable
    double least; // of the variable; a ray nearer the edge than this counts as this near
    int first_cell;
} EndSide;

typedef struct EndTimes {
    double edge_versine;
    EndSide captured, escaping;
    int cell_count; // they follow it in memory
} EndTimes;

static inline DEVICE_MEMORY const EndCell *end_cells(DEVICE_MEMORY const EndTimes *table) {
    return (DEVICE_MEMORY const EndCell *)(table + 1);
}

#ifndef ON_DEVICE
// From the cache, for a scene without spin.
const EndTimes *end_times_acquire(const Scene *scene, Cache *cache, Error *error);
#endif

// When a ball in free flight next meets something.
#pragma once

#include "experiments/billiards/ball_grid.h"
#include "experiments/billiards/event_queue.h"

// The first thing that the ball would meet if no disc changed course, at `now` or later. Of several
// at once it is the lowest disc, then an edge along x, then one along y.
Event billiards_predict(const BallGrid *grid, uint32_t ball, double now);

// Along one axis: the coordinate at which a ball moving up it, or down it, leaves its cell.
static inline double cell_edge(double origin, double cell_size, int32_t cell, bool rising) {
    return origin + cell_size * (cell + rising);
}

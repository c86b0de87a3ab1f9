// Evaluates points, wherever they come from and wherever their values go.
#pragma once

#include "engine/batch.h"
#include "engine/points.h"

typedef enum {
    RECALLED_NOTHING,
    RECALLED_SOURCES, // the experiment's own outputs, from which the rest are yet to be derived
    RECALLED_ALL,
} Recalled;

// What an earlier run has left of the points. Each takes a point's index among them.
typedef struct PointHistory {
    // Fills in the outputs of a planned point. If it sets the point's error, it says RECALLED_ALL.
    Recalled (*recall)(struct PointHistory *history, size_t index, Point *point);
    // Asked just before a point runs. The keeper serves until the next call.
    StateKeeper *(*keeper)(struct PointHistory *history, size_t index);
} PointHistory;

// Appends the points' values to `values` as a batch; its size must be a multiple of 8. A point that
// fails is noted in the batch. False means that the whole run must stop, and `*culprit` then gets
// the index of the point at fault. `history` may be NULL. Safe on any thread.
bool evaluate(const RunContext *context, const Points *points, const OutputSet *outputs,
              PointHistory *history, Buffer *values, size_t *culprit, Error *error);

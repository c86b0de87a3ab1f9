// A part of a result: the places that are kept along each of its axes.
#pragma once

#include "config/plots.h"
#include "result/read/reader.h"

// An index along each axis, by the axis's id.
typedef struct {
    size_t along[RESULT_MAX_AXES];
} Position;

typedef struct {
    const ResultAxis *items[RESULT_MAX_AXES];
    size_t count;
} AxisList;

bool axis_list_has(const AxisList *list, const ResultAxis *axis);
// Neither adds an axis twice.
void axis_list_add(AxisList *list, const ResultAxis *axis);
void axis_list_extend(AxisList *list, const AxisList *more);
AxisList dataset_axes(const Dataset *dataset);
AxisList result_sweep_axes(const Result *result);

// The places that are kept along one axis.
typedef struct {
    const size_t *indices; // NULL for 0, 1, 2...
    size_t count;
} Choice;

static inline size_t choice_at(Choice choice, size_t step) {
    return choice.indices ? choice.indices[step] : step;
}

typedef struct {
    const Result *result;
    Choice choices[RESULT_MAX_AXES]; // by axis id
} Selection;

Selection selection_of_all(const Result *result);

// Keeps the places where each key has one of the values given for it. A key is an axis, or any
// dataset along one axis. A number matches exactly, or failing that to one part in 1e9. If a
// value is nowhere, the message lists the choices.
bool selection_narrow(Selection *selection, const AxisValue *values, size_t count, Arena *arena,
                      Error *error);

// Keeps `count` places along the axis, evenly spread and with both ends.
bool selection_thin(Selection *selection, const ResultAxis *axis, size_t count, Arena *arena,
                    Error *error);
// The index of pick number `i`, when `count` picks are spread in that way over `total` things.
size_t evenly_spread(size_t i, size_t count, size_t total);

size_t selection_length(const Selection *selection, const ResultAxis *axis);
size_t selection_index(const Selection *selection, const ResultAxis *axis, size_t step);

// The combinations of kept places along these axes; SIZE_MAX if there are more.
size_t selection_count(const Selection *selection, const AxisList *axes);
// Moves `position` along these axes to one such combination, numbered with the last axis fastest.
void selection_locate(const Selection *selection, const AxisList *axes, size_t number,
                      Position *position);
// The first kept place along every axis.
Position selection_start(const Selection *selection);

#include "result/read/selection.h"

#include <math.h>

bool axis_list_has(const AxisList *list, const ResultAxis *axis) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == axis) {
            return true;
        }
    }
    return false;
}

void axis_list_add(AxisList *list, const ResultAxis *axis) {
    if (!axis_list_has(list, axis)) {
        list->items[list->count++] = axis;
    }
}

void axis_list_extend(AxisList *list, const AxisList *more) {
    for (size_t i = 0; i < more->count; i++) {
        axis_list_add(list, more->items[i]);
    }
}

AxisList dataset_axes(const Dataset *dataset) {
    AxisList list = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        axis_list_add(&list, dataset->axes[d]);
    }
    return list;
}

AxisList result_sweep_axes(const Result *result) {
    AxisList list = {0};
    for (size_t i = 0; i < result->sweep_rank; i++) {
        axis_list_add(&list, &result->axes[i]);
    }
    return list;
}

Selection selection_of_all(const Result *result) {
    Selection selection = {.result = result};
    for (size_t i = 0; i < result->axis_count; i++) {
        selection.choices[i].count = result->axes[i].length;
    }
    return selection;
}

size_t selection_length(const Selection *selection, const ResultAxis *axis) {
    return selection->choices[axis->id].count;
}

size_t selection_index(const Selection *selection, const ResultAxis *axis, size_t step) {
    return choice_at(selection->choices[axis->id], step);
}

size_t selection_count(const Selection *selection, const AxisList *axes) {
    size_t count = 1;
    for (size_t i = 0; i < axes->count; i++) {
        if (__builtin_mul_overflow(count, selection_length(selection, axes->items[i]), &count)) {
            count = SIZE_MAX;
        }
    }
    return count;
}

void selection_locate(const Selection *selection, const AxisList *axes, size_t number,
                      Position *position) {
    for (size_t i = axes->count; i-- > 0;) {
        const ResultAxis *axis = axes->items[i];
        size_t length = selection_length(selection, axis);
        position->along[axis->id] = selection_index(selection, axis, number % length);
        number /= length;
    }
}

Position selection_start(const Selection *selection) {
    Position position = {0};
    for (size_t i = 0; i < selection->result->axis_count; i++) {
        position.along[i] = selection_index(selection, &selection->result->axes[i], 0);
    }
    return position;
}

size_t evenly_spread(size_t i, size_t count, size_t total) {
    return count < 2 ? 0 : (size_t)round((double)i * (double)(total - 1) / (double)(count - 1));
}

bool selection_thin(Selection *selection, const ResultAxis *axis, size_t count, Arena *arena,
                    Error *error) {
    size_t length = selection_length(selection, axis);
    size_t *indices = ARENA_NEW(arena, size_t, count, error);
    if (!indices) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        indices[i] = selection_index(selection, axis, evenly_spread(i, count, length));
    }
    selection->choices[axis->id] = (Choice){indices, count};
    return true;
}

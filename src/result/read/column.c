#include "result/read/column.h"

#include "base/suggestion.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// The most elements that a column holds at once: 4 MB of numbers, or a few thousand texts.
enum { WINDOW_NUMBERS = 1 << 19, WINDOW_TEXTS = 1 << 12 };

NumberText cell_number_text(const Cell *cell) {
    if (!cell->is_integer) {
        return number_text(cell->real);
    }
    NumberText number;
    snprintf(number.text, sizeof number.text, "%" PRId64, cell->integer);
    return number;
}

bool cell_from_json(const Json *value, Cell *cell) {
    *cell = (Cell){.real = NAN};
    if (value && value->type == JSON_NUMBER) {
        cell->real = value->number;
    } else if (value && value->type == JSON_STRING) {
        cell->text = value->string;
    } else if (value && value->type == JSON_BOOLEAN) {
        cell->text = value->boolean ? "true" : "false";
    }
    return cell->text || !isnan(cell->real);
}

bool result_lacks(const Result *result, const char *name, Error *error) {
    if (result_dataset(result, name) || result_parameter(result, name)) {
        return FAIL_INPUT(error, "%s: %.100s does not vary here; sweep it, or pick another",
                          result->path, name);
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < result->dataset_count; i++) {
        suggestion_consider(&suggestion, result->datasets[i].name);
    }
    return FAIL_INPUT(error,
                      "%s: it has no dataset '%.100s'%s; check the name, or "
                      "list it in the config's \"outputs\"",
                      result->path, name, suggestion_hint(&suggestion, "'").text);
}

static size_t index_along(const Column *column, size_t dimension, const Position *position) {
    const ResultAxis *axis = column->dataset->axes[dimension];
    return axis == column->pinned_axis ? column->pinned_index : position->along[axis->id];
}

// The box around `position` that holds the most of the reads to come.
static Box window_around(const Column *column, const Position *position) {
    const Dataset *dataset = column->dataset;
    Box box = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        box.start[d] = index_along(column, d, position);
        box.count[d] = 1;
    }
    size_t room = dataset->content == HOLDS_TEXT ? WINDOW_TEXTS : WINDOW_NUMBERS;
    for (size_t i = column->order ? column->order->count : 0; i-- > 0;) {
        for (size_t d = 0; d < dataset->rank; d++) {
            const ResultAxis *axis = dataset->axes[d];
            if (axis != column->order->items[i] || axis == column->pinned_axis) {
                continue;
            }
            size_t span = axis->length < room ? axis->length : room;
            if (span < 2) {
                continue;
            }
            box.start[d] -= box.start[d] % span;
            size_t rest = axis->length - box.start[d];
            box.count[d] = span < rest ? span : rest;
            room /= span;
        }
    }
    return box;
}

static bool move_window(Column *column, const Position *position, Error *error) {
    const Dataset *dataset = column->dataset;
    column_close(column);
    column->window = window_around(column, position);
    size_t count = box_element_count(&column->window, dataset->rank);
    void *values = arena_alloc(&column->memory, count, sizeof(double), error);
    ReadType type = dataset->content == HOLDS_REALS ? READ_DOUBLE : READ_INT64;
    bool ok =
        values && (dataset->content == HOLDS_TEXT
                       ? dataset_read_text(dataset, &column->window, &column->memory, values, error)
                       : dataset_read(dataset, &column->window, type, values, error));
    column->values = ok ? values : NULL;
    return ok;
}

static bool find_in_window(const Column *column, const Position *position, size_t *offset) {
    *offset = 0;
    for (size_t d = 0; d < column->dataset->rank; d++) {
        size_t step = index_along(column, d, position) - column->window.start[d];
        if (step >= column->window.count[d]) {
            return false;
        }
        *offset = *offset * column->window.count[d] + step;
    }
    return column->values != NULL;
}

static Cell cell_in_window(const Column *column, size_t offset) {
    const Dataset *dataset = column->dataset;
    Cell cell = {.real = NAN};
    if (dataset->content == HOLDS_TEXT) {
        cell.text = ((const char **)column->values)[offset];
    } else if (dataset->content == HOLDS_REALS) {
        cell.real = ((const double *)column->values)[offset];
    } else {
        cell.integer = ((const int64_t *)column->values)[offset];
        cell.is_integer = cell.integer != dataset->fill;
        cell.real = cell.is_integer ? (double)cell.integer : NAN;
    }
    return cell;
}

bool column_get(Column *column, const Position *position, Cell *cell, Error *error) {
    const Dataset *dataset = column->dataset;
    *cell = dataset ? (Cell){.real = NAN} : column->constant;
    if (!dataset || dataset->count == 0) {
        return true;
    }
    size_t offset = 0;
    if (!find_in_window(column, position, &offset)) {
        if (!move_window(column, position, error)) {
            return false;
        }
        find_in_window(column, position, &offset);
    }
    *cell = cell_in_window(column, offset);
    return true;
}

void column_close(Column *column) {
    arena_free(&column->memory);
    column->values = NULL;
}

Position dataset_position(const Dataset *dataset, size_t flat) {
    Position position = {0};
    for (size_t d = dataset->rank; d-- > 0 && dataset->count > 0;) {
        position.along[dataset->axes[d]->id] = flat % dataset->shape[d];
        flat /= dataset->shape[d];
    }
    return position;
}

Scan scan_of(const Dataset *dataset) {
    return (Scan){.column = {.dataset = dataset}, .order = dataset_axes(dataset)};
}

bool scan_next(Scan *scan, Error *error) {
    Column *column = &scan->column;
    column->order = &scan->order;
    scan->first += scan->count;
    Position position = dataset_position(column->dataset, scan->first);
    bool more = scan->first < column->dataset->count;
    scan->failed = more && !move_window(column, &position, error);
    if (!more || scan->failed) {
        scan_stop(scan);
        return false;
    }
    scan->count = box_element_count(&column->window, column->dataset->rank);
    return true;
}

Cell scan_cell(const Scan *scan, size_t index) {
    return cell_in_window(&scan->column, index);
}

void scan_stop(Scan *scan) {
    column_close(&scan->column);
}

bool dataset_verify(const Dataset *dataset, Error *error) {
    Scan scan = scan_of(dataset);
    while (scan_next(&scan, error)) {
    }
    return !scan.failed;
}

bool dataset_get(const Dataset *dataset, const Position *position, Arena *arena, Cell *cell,
                 Error *error) {
    Column column = {.dataset = dataset};
    bool ok = column_get(&column, position, cell, error);
    if (ok && cell->text) {
        cell->text = arena_copy(arena, cell->text, strlen(cell->text), error);
        ok = cell->text != NULL;
    }
    column_close(&column);
    return ok;
}

#include "result/column.h"

#include "base/suggestion.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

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

const Json *result_parameter(const Result *result, const char *key) {
    return json_get(json_get(result->config, "parameters"), key);
}

bool result_lacks(const Result *result, const char *name, Error *error) {
    if (result_dataset(result, name) || result_parameter(result, name)) {
        return FAIL_INPUT(error, "%s: %.100s does not vary here; sweep it, or pick another",
                          result->path, name);
    }
    Suggestion suggestion = {.typed = name, .nearest = "status", .distance = SIZE_MAX};
    for (size_t i = 0; i < result->dataset_count; i++) {
        suggestion_consider(&suggestion, result->datasets[i].name);
    }
    return FAIL_INPUT(error,
                      "%s: it has no dataset '%.100s' (the nearest is '%s'); check the name, or "
                      "list it in the config's \"outputs\"",
                      result->path, name, suggestion.nearest);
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
    if (dataset->content == HOLDS_TEXT) {
        cell->text = ((const char **)column->values)[offset];
    } else if (dataset->content == HOLDS_REALS) {
        cell->real = ((const double *)column->values)[offset];
    } else {
        cell->integer = ((const int64_t *)column->values)[offset];
        cell->is_integer = !dataset->has_fill || cell->integer != dataset->fill;
        cell->real = cell->is_integer ? (double)cell->integer : NAN;
    }
    return true;
}

void column_close(Column *column) {
    arena_free(&column->memory);
    column->values = NULL;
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

void append_as_words(Buffer *out, const char *name) {
    for (; *name; name++) {
        buffer_append(out, *name == '_' || *name == '.' ? " " : name, 1);
    }
}

typedef struct {
    const Position *position;
    Wording wording;
    Buffer *out;
    size_t start; // of the description in `out`
    Arena arena;
} Description;

static void append_legend(Buffer *out, const Dataset *dataset, const Cell *cell) {
    if (!cell->text || strcmp(dataset->name, "case") != 0) {
        append_as_words(out, dataset->name);
        buffer_print(out, " = ");
    }
    if (cell->text || cell->is_integer) {
        buffer_print(out, "%s", CELL_TEXT(cell));
    } else {
        buffer_print(out, "%.5g", cell->real);
    }
    buffer_print(out, "%s%s", dataset->units[0] && !cell->text ? " " : "",
                 cell->text ? "" : dataset->units);
}

static bool describe_value(Description *description, const Dataset *dataset, Error *error) {
    Cell cell;
    if (!dataset_get(dataset, description->position, &description->arena, &cell, error)) {
        return false;
    }
    if (dataset->role == ROLE_PARAMETER && (cell.text ? !cell.text[0] : isnan(cell.real))) {
        return true; // not in force in this case
    }
    Buffer *out = description->out;
    buffer_print(out, "%s", out->size > description->start ? ", " : "");
    if (description->wording == WORDING_EXACT) {
        buffer_print(out, "%s=%s", dataset->name, CELL_TEXT(&cell));
    } else {
        append_legend(out, dataset, &cell);
    }
    return true;
}

static bool describe_axis(Description *description, const Result *result, const ResultAxis *axis,
                          Error *error) {
    Buffer *out = description->out;
    if (!axis->scale) {
        buffer_print(out, "%s%s=%zu", out->size > description->start ? ", " : "", axis->name,
                     description->position->along[axis->id]);
        return true;
    }
    size_t before = out->size;
    bool exact = description->wording == WORDING_EXACT;
    bool ok = !exact || describe_value(description, axis->scale, error);
    for (size_t i = 0; ok && axis->scale->content != HOLDS_TEXT && i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset->role == ROLE_PARAMETER && dataset->rank == 1 && dataset->axes[0] == axis) {
            ok = describe_value(description, dataset, error);
        }
    }
    return ok && (out->size > before || describe_value(description, axis->scale, error));
}

bool position_describe(const Result *result, const AxisList *axes, const Position *position,
                       Wording wording, Buffer *out, Error *error) {
    Description description = {position, wording, out, out->size, {0}};
    bool ok = true;
    for (size_t i = 0; ok && i < axes->count; i++) {
        ok = describe_axis(&description, result, axes->items[i], error);
    }
    arena_free(&description.arena);
    return ok && buffer_check(out, error);
}

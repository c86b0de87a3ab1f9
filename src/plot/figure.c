#include "plot/figure.h"

#include "base/file.h"
#include "result/read/finished.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Past these, places are left out evenly: no picture has the pixels to show them.
enum { MAX_TABLE_ROWS = 2 * 1000 * 1000, MAX_MAP_CELLS = 10 * 1000 * 1000, MAX_FRAMES = 2000 };
enum { MAX_NAMED_ROWS = 2000 };   // gnuplot's time grows as the square of their number
enum { MAX_SORTED = 100 * 1000 }; // reading a longer axis out of order would be slow

// The higher, the better a curve runs along it.
static int curve_merit(const Selection *selection, const ResultAxis *axis) {
    enum { UNFIT, ONE_PLACE, REPLICATES, LABELS, NUMBERS, OWN };
    if (axis_is_named(axis)) {
        return UNFIT;
    }
    if (selection_length(selection, axis) < 2) {
        return ONE_PLACE;
    }
    if (!axis->swept) {
        return OWN;
    }
    if (axis->kind == ALONG_REPLICATES) {
        return REPLICATES;
    }
    return axis->scale->content == HOLDS_TEXT ? LABELS : NUMBERS;
}

const ResultAxis *curve_axis(const Selection *selection, const Dataset *dataset) {
    const ResultAxis *best = dataset->rank > 0 ? dataset->axes[0] : NULL;
    for (size_t d = 1; d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        int gain = curve_merit(selection, axis) - curve_merit(selection, best);
        bool longer = selection_length(selection, axis) > selection_length(selection, best);
        // Among the output's own axes a tie goes to the first, so to `sample` before `ball`. Among
        // the sweep's it goes to the longest.
        best = gain > 0 || (gain == 0 && (axis->swept ? longer : best->swept)) ? axis : best;
    }
    return best;
}

typedef struct {
    double value;
    size_t index;
} SortKey;

static int compare_keys(const void *a, const void *b) {
    const SortKey *first = a;
    const SortKey *second = b;
    if (first->value != second->value) {
        return first->value < second->value ? -1 : 1;
    }
    return first->index < second->index ? -1 : 1;
}

// A config may list a key's values in any order, so they are sorted. If one repeats, as in cases,
// no line should join the points.
static bool sort_along(Figure *figure, const Dataset *dataset, Error *error) {
    const ResultAxis *axis = dataset->axes[0];
    size_t count = selection_length(&figure->selection, axis);
    SortKey *keys = ARENA_NEW(figure->arena, SortKey, count, error);
    size_t *indices = ARENA_NEW(figure->arena, size_t, count, error);
    AxisList order = dataset_axes(dataset);
    Column column = {.dataset = dataset, .order = &order};
    bool ok = keys && indices;
    for (size_t step = 0; ok && step < count; step++) {
        Position position;
        Cell cell;
        selection_locate(&figure->selection, &order, step, &position);
        ok = column_get(&column, &position, &cell, error);
        keys[step] = (SortKey){isnan(cell.real) ? INFINITY : cell.real, position.along[axis->id]};
    }
    column_close(&column);
    if (!ok) {
        return false;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t step = 0; step < count; step++) {
        indices[step] = keys[step].index;
        figure->scattered |= step > 0 && keys[step].value == keys[step - 1].value;
    }
    figure->selection.choices[axis->id].indices = indices;
    return true;
}

// Adds the axis that `word` varies along to `axes`.
static bool add_axis_of(Figure *figure, const char *word, AxisList *axes, Error *error) {
    const char *name = figure_name_of(figure, word, error);
    if (!name) {
        return false;
    }
    const Dataset *dataset = result_dataset(figure->selection.result, name);
    const ResultAxis *axis = dataset ? curve_axis(&figure->selection, dataset) : NULL;
    if (!axis) {
        return strchr(word, '?') || figure_lacks(figure, name, error);
    }
    axis_list_add(axes, axis);
    if (axes != &figure->along || !axis->swept || dataset->content == HOLDS_TEXT) {
        return true;
    }
    if (axis_is_random(axis)) {
        figure->scattered = true;
        return true;
    }
    return dataset->rank != 1 || selection_length(&figure->selection, axis) > MAX_SORTED ||
           sort_along(figure, dataset, error);
}

static bool find_script_axes(Figure *figure, Error *error) {
    const Script *script = figure->script;
    for (size_t i = 0; i < script->along.count; i++) {
        if (!add_axis_of(figure, script->along.items[i], &figure->along, error)) {
            return false;
        }
    }
    if (script->animate && !add_axis_of(figure, script->animate, &figure->animated, error)) {
        return false;
    }
    for (size_t i = 0; i < script->need_count; i++) {
        if (script->needs[i].kind == NEED_SENSITIVITY) {
            if (!saltelli_design_find(&figure->selection, &figure->design, error)) {
                return false;
            }
            axis_list_add(&figure->along, figure->design.axis);
        }
    }
    const Result *result = figure->selection.result;
    for (const ResultAxis *axis = result->axes; axis < result->axes + result->sweep_rank; axis++) {
        if (axis_list_has(&figure->along, axis) || axis_list_has(&figure->animated, axis)) {
            continue;
        }
        if (script->average && axis->kind == ALONG_REPLICATES) {
            figure->averaged = axis;
        } else {
            axis_list_add(&figure->blocks, axis);
        }
    }
    return true;
}

// Decides for each axis of a column whether it makes frames, blocks or rows.
static void sort_field_axes(Figure *figure, Sheet *sheet, const Column *column) {
    for (size_t d = 0; column->dataset && d < column->dataset->rank; d++) {
        const ResultAxis *axis = column->dataset->axes[d];
        bool along = axis_list_has(&figure->along, axis);
        if (axis_list_has(&figure->animated, axis)) {
            sheet->moves = true;
        } else if (axis == column->pinned_axis || (axis->swept && !along)) {
            continue;
        } else if (figure->script->split && !along) {
            axis_list_add(&figure->blocks, axis);
        } else if (sheet->need->kind == NEED_TABLE &&
                   selection_length(&figure->selection, axis) != 1) {
            axis_list_add(&sheet->rows, axis);
        }
    }
}

// The last two fields of a map are its x and y. Its rows run along y, then x.
static bool find_map_axes(Figure *figure, Sheet *sheet, Error *error) {
    for (size_t i = sheet->field_count; i-- > sheet->field_count - 2 && sheet->field_count > 2;) {
        const Dataset *dataset = sheet->fields[i].column.dataset;
        const ResultAxis *axis = dataset ? curve_axis(&figure->selection, dataset) : NULL;
        if (axis && !sheet->fields[i].is_text && selection_length(&figure->selection, axis) > 1 &&
            !axis_list_has(&figure->blocks, axis)) {
            axis_list_add(&sheet->rows, axis);
        }
    }
    figure->unsuited = sheet->rows.count != 2 && !sheet->fields[0].missing;
    return !figure->unsuited ||
           FAIL_INPUT(error,
                      "%s: a map needs two numeric keys that vary along two axes; give both with "
                      "--x, or draw curves",
                      figure->selection.result->path);
}

static bool thin_axes(Figure *figure, const AxisList *axes, size_t limit, Error *error) {
    Selection *selection = &figure->selection;
    size_t total = selection_count(selection, axes);
    while (selection_count(selection, axes) > limit) {
        const ResultAxis *longest = axes->items[0];
        for (size_t i = 1; i < axes->count; i++) {
            if (selection_length(selection, axes->items[i]) >
                selection_length(selection, longest)) {
                longest = axes->items[i];
            }
        }
        size_t half = (selection_length(selection, longest) + 1) / 2;
        if (!selection_thin(selection, longest, half < limit ? half : limit, figure->arena,
                            error)) {
            return false;
        }
    }
    if (total > limit) {
        buffer_print(&figure->notes, "drew %zu of %zu places along %s, evenly spread\n",
                     selection_count(selection, axes), total,
                     axes->count == 1 ? axes->items[0]->name : "the axes");
    }
    return true;
}

static size_t row_limit(const Figure *figure, const Sheet *sheet) {
    if (sheet->need->kind == NEED_MAP) {
        return MAX_MAP_CELLS;
    }
    const Field *first = sheet->fields;
    bool is_by_name = figure->along.count > 0 && first->is_text && strcmp(first->name, "x") == 0;
    return is_by_name ? MAX_NAMED_ROWS : MAX_TABLE_ROWS;
}

static bool resolve_sheet(Figure *figure, Sheet *sheet, Error *error) {
    if (!figure_add_fields(figure, sheet, error)) {
        return false;
    }
    sheet->moves = figure->script->each;
    for (size_t i = 0; i < sheet->field_count; i++) {
        sort_field_axes(figure, sheet, &sheet->fields[i].column);
    }
    bool is_map = sheet->need->kind == NEED_MAP;
    return (!is_map || find_map_axes(figure, sheet, error)) &&
           thin_axes(figure, &sheet->rows, row_limit(figure, sheet), error);
}

static bool block_failed(Figure *figure, size_t number, bool *failed, Error *error) {
    const Dataset *status = result_dataset(figure->selection.result, "status");
    *failed = false;
    for (size_t d = 0; status && d < status->rank; d++) {
        if (!axis_list_has(&figure->blocks, status->axes[d])) {
            return true; // the block is more than one point
        }
    }
    Position position = selection_start(&figure->selection);
    selection_locate(&figure->selection, &figure->blocks, number, &position);
    Cell cell = {0};
    bool ok = !status || dataset_get(status, &position, figure->arena, &cell, error);
    *failed = cell.integer != 0;
    return ok;
}

static bool choose_blocks(Figure *figure, Error *error) {
    Choice finished;
    if (!selection_finished(&figure->selection, &figure->blocks, figure->arena, &finished, error)) {
        return false;
    }
    size_t total = finished.count;
    size_t count = total < figure->max_blocks ? total : figure->max_blocks;
    figure->block_numbers = ARENA_NEW(figure->arena, size_t, count, error);
    if (!figure->block_numbers) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t number =
            choice_at(finished, evenly_spread(i, count, total < INT64_MAX ? total : INT64_MAX));
        bool failed = false;
        if (!block_failed(figure, number, &failed, error)) {
            return false;
        }
        figure->block_numbers[figure->chosen_blocks] = number;
        figure->chosen_blocks += !failed;
    }
    if (count < total) {
        buffer_print(&figure->notes, "drew %zu of %zu, evenly spread; pick others with --at\n",
                     figure->chosen_blocks, total);
    }
    size_t steps = selection_count(&figure->selection, &figure->animated);
    figure->block_count = figure->script->each ? 1 : figure->chosen_blocks;
    figure->frame_count = figure->script->each ? figure->chosen_blocks * steps : steps;
    figure->unsuited = figure->chosen_blocks == 0 || steps == 0;
    return !figure->unsuited ||
           FAIL_INPUT(error,
                      "%s: there is no good point to draw; 'gedanken show' lists the failures",
                      figure->selection.result->path);
}

static void set_reading_order(const Figure *figure, Sheet *sheet) {
    bool each = figure->script->each;
    axis_list_extend(&sheet->order, each ? &figure->blocks : &figure->animated);
    axis_list_extend(&sheet->order, each ? &figure->animated : &figure->blocks);
    axis_list_extend(&sheet->order, &sheet->rows);
    if (sheet->need->kind == NEED_SENSITIVITY) {
        axis_list_add(&sheet->order, figure->design.axis);
    }
    if (figure->averaged) {
        axis_list_add(&sheet->order, figure->averaged);
    }
}

bool figure_resolve(Figure *figure, const Result *result, Error *error) {
    const Script *script = figure->script;
    figure->selection = selection_of_all(result);
    figure->sheets = ARENA_NEW(figure->arena, Sheet, script->need_count, error);
    bool ok =
        figure->sheets &&
        selection_narrow(&figure->selection, figure->entry->at, figure->entry->at_count,
                         figure->arena, error) &&
        find_script_axes(figure, error) &&
        selection_drop_unfinished(&figure->selection, &figure->animated, figure->arena, error) &&
        thin_axes(figure, &figure->animated, MAX_FRAMES, error);
    for (size_t i = 0; ok && i < script->need_count; i++) {
        figure->sheets[i].need = &script->needs[i];
        ok = resolve_sheet(figure, &figure->sheets[i], error);
    }
    for (size_t i = 0; ok && i < script->need_count; i++) {
        set_reading_order(figure, &figure->sheets[i]);
    }
    return ok && choose_blocks(figure, error);
}

void figure_close(Figure *figure) {
    for (size_t i = 0; figure->sheets && i < figure->script->need_count; i++) {
        for (size_t j = 0; j < figure->sheets[i].field_count; j++) {
            column_close(&figure->sheets[i].fields[j].column);
            column_close(&figure->sheets[i].fields[j].errors);
            column_close(&figure->sheets[i].fields[j].soundness);
        }
    }
    buffer_free(&figure->notes);
}

bool figure_is_averaged(const Figure *figure) {
    return figure->averaged && selection_length(&figure->selection, figure->averaged) > 1;
}

Position figure_position(const Figure *figure, size_t frame, size_t block) {
    const Selection *selection = &figure->selection;
    size_t steps = selection_count(selection, &figure->animated);
    Position position = selection_start(selection);
    selection_locate(selection, &figure->animated, frame % steps, &position);
    selection_locate(selection, &figure->blocks,
                     figure->block_numbers[figure->script->each ? frame / steps : block],
                     &position);
    return position;
}

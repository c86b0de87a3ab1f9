// Lays a result out as the rows that a table of it would have.
#include "compare/tables.h"

#include "compare/column_names.h"

#include <math.h>
#include <string.h>

typedef struct {
    Review *review;
    const Result *result;
    ColumnNames known;
    Csv *csv;
    TableSide *table, *grid_side;
    ResultRows grid;
    Error *error;
} JoinedLayout;

// NULL for a column that is unknown or ignored, or that holds remarks.
static const ColumnMeaning *meaning_at(const JoinedLayout *layout, size_t column) {
    size_t index = layout->csv->columns[column].meaning;
    const ColumnMeaning *meaning =
        index < layout->known.count ? &layout->known.meanings[index] : NULL;
    return meaning && !review_ignores(layout->review, layout->known.names[index].name) &&
                   !(meaning->dataset && (meaning->dataset->role == ROLE_FAILURE ||
                                          review_ignores(layout->review, meaning->dataset->name)))
               ? meaning
               : NULL;
}

static const Dataset *dataset_at(const JoinedLayout *layout, size_t column) {
    const ColumnMeaning *meaning = meaning_at(layout, column);
    return meaning ? meaning->dataset : NULL;
}

static bool has_column(const JoinedLayout *layout, const Dataset *dataset) {
    for (size_t i = 0; dataset && i < layout->csv->column_count; i++) {
        if (dataset_at(layout, i) == dataset) {
            return true;
        }
    }
    return false;
}

// Axes and parameters are keys. So is a coordinate, if the table has another output along its axis.
// But if the axis has a column too, then a coordinate other than `time` is compared as a value.
static bool is_key(const JoinedLayout *layout, const Dataset *dataset) {
    if (dataset->role != ROLE_OUTPUT) {
        return dataset->role != ROLE_STATUS;
    }
    if (!dataset_is_coordinate(layout->result, dataset)) {
        return false;
    }
    const ResultAxis *axis = dataset->axes[dataset->rank - 1];
    if (has_column(layout, axis->scale) && strcmp(dataset->name, "time") != 0) {
        return false;
    }
    for (size_t i = 0; i < layout->csv->column_count; i++) {
        const Dataset *other = dataset_at(layout, i);
        if (other && other != dataset && other->role == ROLE_OUTPUT &&
            dataset_has_axis(other, axis)) {
            return true;
        }
    }
    return false;
}

static bool is_pooled(const JoinedLayout *layout, const ResultAxis *axis) {
    return axis->kind == ALONG_REPLICATES && review_weighs_errors(layout->review);
}

static void find_axes(JoinedLayout *layout) {
    AxisList used = {0};
    for (size_t i = 0; i < layout->csv->column_count; i++) {
        const ColumnMeaning *meaning = meaning_at(layout, i);
        for (size_t d = 0; meaning && meaning->dataset && d < meaning->dataset->rank; d++) {
            bool is_pinned = false;
            for (size_t p = 0; p < meaning->pinned_count; p++) {
                is_pinned |= meaning->pinned[p] == meaning->dataset->axes[d];
            }
            if (!is_pinned) {
                axis_list_add(&used, meaning->dataset->axes[d]);
            }
        }
    }
    for (size_t i = 0; i < layout->result->axis_count; i++) { // the sweep's come first
        if (axis_list_has(&used, &layout->result->axes[i]) && layout->result->axes[i].swept) {
            axis_list_add(&layout->grid.axes, &layout->result->axes[i]);
        }
    }
    axis_list_extend(&layout->grid.axes, &used);
}

// Every row must say where it lies along each axis, unless the rules lump those places together.
static bool check_axis(JoinedLayout *layout, const ResultAxis *axis, TablePair *pair) {
    const Dataset *coordinate = axis_coordinate(layout->result, axis);
    bool is_told = has_column(layout, axis->scale) ||
                   (has_column(layout, coordinate) && is_key(layout, coordinate));
    bool is_ignored = review_ignores(layout->review, axis->name);
    for (size_t i = 0; i < axis->key_count; i++) {
        is_told |= has_column(layout, axis->keys[i]);
        is_ignored |= review_ignores(layout->review, axis->keys[i]->name);
    }
    if (is_pooled(layout, axis)) {
        pair->twins = TWINS_POOLED;
    } else if (is_ignored && pair->twins != TWINS_POOLED) {
        pair->twins = TWINS_REUSED;
    }
    if (is_told || is_ignored || is_pooled(layout, axis) || axis->length < 2) {
        return true;
    }
    const Dataset *wanted = axis->leading_key ? axis->leading_key : coordinate;
    REVIEW_FAIL(layout->review,
                "%s has no column %s, to say which of the %zu places along %s a row is at\n",
                layout->csv->name, wanted ? wanted->name : axis->name, axis->length, axis->name);
    return false;
}

static bool add_key(JoinedLayout *layout, size_t column) {
    const ColumnMeaning *meaning = meaning_at(layout, column);
    const CsvName *name = &layout->known.names[layout->csv->columns[column].meaning];
    Arena *arena = &layout->review->arena;
    RowField *own = &layout->table->rows.keys[layout->table->rows.key_count++];
    RowField *other = &layout->grid_side->rows.keys[layout->grid_side->rows.key_count++];
    own->name = other->name = name->name;
    bool as_text = name->use == CSV_TEXT;
    return (as_text ? table_texts : table_numbers)(layout->csv, column, arena, own,
                                                   layout->error) &&
           (meaning->dataset
                ? row_field_read(meaning->dataset, &layout->grid, arena, other, layout->error)
                : row_field_repeat(meaning->constant, as_text, layout->grid.count, arena, other,
                                   layout->error));
}

static KeyRound key_round(const JoinedLayout *layout, size_t column) {
    const ColumnMeaning *meaning = meaning_at(layout, column);
    const Dataset *dataset = meaning ? meaning->dataset : NULL;
    if (!dataset) {
        return meaning && meaning->constant ? SWEEP_KEY : NO_KEY;
    }
    if (!is_key(layout, dataset) || dataset->rank == 0 ||
        (dataset->role == ROLE_AXIS && is_pooled(layout, dataset->axes[0]))) {
        return NO_KEY;
    }
    // Under --common the number of a sample means nothing, if its time is there to go by.
    const Dataset *coordinate = axis_coordinate(layout->result, dataset->axes[0]);
    if (dataset->role == ROLE_AXIS && layout->review->rules->common && coordinate != dataset &&
        has_column(layout, coordinate) && is_key(layout, coordinate)) {
        return NO_KEY;
    }
    return dataset->role == ROLE_OUTPUT ? COORDINATE_KEY
           : dataset->axes[0]->swept    ? SWEEP_KEY
                                        : AXIS_KEY;
}

static ResultRows part_of(const JoinedLayout *layout, const ColumnMeaning *meaning) {
    ResultRows part = {.axes = layout->grid.axes, .count = layout->grid.count};
    for (size_t p = 0; p < meaning->pinned_count; p++) {
        axis_list_add(&part.pinned, meaning->pinned[p]);
        part.start.along[meaning->pinned[p]->id] = meaning->pinned_at[p];
    }
    return part;
}

static const double *read_part(JoinedLayout *layout, const ResultRows *part,
                               const Dataset *dataset) {
    RowField field = {0};
    return row_field_read(dataset, part, &layout->review->arena, &field, layout->error)
               ? field.reals
               : NULL;
}

static bool add_column(JoinedLayout *layout, size_t index, TablePair *pair) {
    Review *review = layout->review;
    const ColumnMeaning *meaning = meaning_at(layout, index);
    const Dataset *dataset = meaning->dataset;
    ResultRows *part = ARENA_NEW(&review->arena, ResultRows, 1, layout->error);
    if (!part) {
        return false;
    }
    *part = part_of(layout, meaning);
    ComparedColumn *column = &pair->columns[pair->column_count++];
    *column = (ComparedColumn){layout->known.names[layout->csv->columns[index].meaning].name,
                               dataset->name, dataset, part};
    ColumnSide *own = review->golden.result ? &column->actual : &column->golden;
    ColumnSide *other = review->golden.result ? &column->golden : &column->actual;
    const Dataset *errors = review_standard_errors(review, layout->result, dataset);
    other->values = read_part(layout, part, dataset);
    other->standard_errors = errors && other->values ? read_part(layout, part, errors) : NULL;
    return other->values && (!errors || other->standard_errors) &&
           read_column_side(review, layout->csv, layout->known.names, layout->known.count, index,
                            own, layout->error);
}

// Marks the rows that `export` would leave out: those where a coordinate and every array are NaN.
static bool find_padding(JoinedLayout *layout, const TablePair *pair) {
    bool *is_padding = ARENA_NEW(&layout->review->arena, bool, layout->grid.count, layout->error);
    for (size_t i = 0; is_padding && i < layout->grid.axes.count; i++) {
        const Dataset *coordinate = axis_coordinate(layout->result, layout->grid.axes.items[i]);
        if (!coordinate || coordinate->content == HOLDS_TEXT || coordinate->role != ROLE_OUTPUT) {
            continue;
        }
        const double *places = read_part(layout, &layout->grid, coordinate);
        if (!places) {
            return false;
        }
        for (size_t row = 0; row < layout->grid.count; row++) {
            is_padding[row] |= isnan(places[row]) != 0;
        }
    }
    for (const ComparedColumn *column = pair->columns;
         is_padding && column < pair->columns + pair->column_count; column++) {
        const double *values =
            (layout->review->golden.result ? column->golden : column->actual).values;
        for (size_t row = 0;
             column->dataset->rank > layout->result->sweep_rank && row < layout->grid.count;
             row++) {
            is_padding[row] &= isnan(values[row]) != 0;
        }
    }
    layout->grid_side->is_padding = is_padding;
    return is_padding != NULL;
}

static bool read_rows(JoinedLayout *layout, TablePair *pair) {
    const Csv *csv = layout->csv;
    Arena *arena = &layout->review->arena;
    layout->table->rows =
        (RowSet){csv->row_count, ARENA_NEW(arena, RowField, csv->column_count, layout->error)};
    layout->grid_side->rows =
        (RowSet){layout->grid.count, ARENA_NEW(arena, RowField, csv->column_count, layout->error)};
    bool ok = layout->table->rows.keys && layout->grid_side->rows.keys;
    for (KeyRound round = SWEEP_KEY; round <= COORDINATE_KEY; round++) {
        for (size_t i = 0; ok && i < csv->column_count; i++) {
            ok = key_round(layout, i) != round || add_key(layout, i);
        }
    }
    for (size_t i = 0; ok && i < csv->column_count; i++) {
        const Dataset *dataset = dataset_at(layout, i);
        ok = !dataset || is_key(layout, dataset) || dataset->content == HOLDS_TEXT ||
             add_column(layout, i, pair);
    }
    return ok && find_padding(layout, pair);
}

static bool lay_out(JoinedLayout *layout, TablePair *pair) {
    Review *review = layout->review;
    if (!column_names_of(layout->result, &review->arena, &layout->known, layout->error) ||
        !table_file_read(layout->table->path, layout->known.names, layout->known.count,
                         &review->arena, layout->csv, &review->comparison->notes, layout->error)) {
        return false;
    }
    for (size_t i = 0; i < layout->csv->column_count; i++) {
        const ColumnMeaning *meaning = meaning_at(layout, i);
        const char *name = layout->csv->columns[i].name;
        if (layout->csv->columns[i].meaning == CSV_UNKNOWN) {
            report_unknown_column(review, layout->csv, i, layout->known.names, layout->known.count);
        } else if (meaning && !meaning->dataset && !review_weighs_errors(review) &&
                   name_is_of_standard_errors(name)) {
            REVIEW_NOTE(review, "the column %s is used only by --sigma\n", name);
        }
    }
    find_axes(layout);
    bool is_placed = true;
    for (size_t i = 0; i < layout->grid.axes.count; i++) {
        is_placed &= check_axis(layout, layout->grid.axes.items[i], pair);
    }
    return !is_placed || (result_rows_count(layout->result, &layout->grid, layout->error) &&
                          read_rows(layout, pair));
}

bool lay_out_table_and_result(Review *review, TablePair *pair, Error *error) {
    bool golden_is_result = review->golden.result != NULL;
    JoinedLayout layout = {
        .review = review,
        .result = golden_is_result ? review->golden.result : review->actual.result,
        .csv = ARENA_NEW(&review->arena, Csv, 1, error),
        .table = golden_is_result ? &pair->actual : &pair->golden,
        .grid_side = golden_is_result ? &pair->golden : &pair->actual,
        .error = error,
    };
    layout.table->csv = layout.csv;
    return layout.csv && lay_out(&layout, pair);
}

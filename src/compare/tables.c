// Judges the columns of two sides that have been laid out as rows.
#include "compare/tables.h"

#include "compare/sketch.h"

#include <string.h>

bool read_column_side(Review *review, const Csv *csv, const CsvName *names, size_t name_count,
                      size_t column, ColumnSide *side, Error *error) {
    const char *name = names[csv->columns[column].meaning].name;
    size_t length = strlen(name);
    RowField values = {0};
    RowField errors = {0};
    bool ok = table_numbers(csv, column, &review->arena, &values, error);
    for (size_t i = 0; ok && review_weighs_errors(review) && i < csv->column_count; i++) {
        size_t meaning = csv->columns[i].meaning;
        if (meaning < name_count && strncmp(names[meaning].name, name, length) == 0 &&
            strcmp(names[meaning].name + length, STANDARD_ERROR_SUFFIX) == 0) {
            ok = table_numbers(csv, i, &review->arena, &errors, error);
        }
    }
    *side = (ColumnSide){values.reals, errors.reals};
    return ok;
}

typedef struct {
    Review *review;
    const TablePair *pair;
    RowJoin join;
    const ComparedColumn *column;
    const Result *result; // NULL between two tables
    uint32_t *points;     // between two tables: the point that each golden row belongs to
    Judge judge;
    const RowMatch *worst;
} ColumnReview;

static ReplicatePool pool_of(ColumnSide side, RowSpan span) {
    ReplicatePool pool = {0};
    for (size_t i = 0; i < span.count; i++) {
        size_t row = span.rows[i];
        replicates_add(&pool, &(Cell){.real = side.values[row]},
                       side.standard_errors ? side.standard_errors[row] : 0);
    }
    return pool;
}

static void read_match(const ComparedColumn *column, const RowMatch *match,
                       ValueWithError *expected, ValueWithError *found) {
    ReplicatePool golden = pool_of(column->golden, match->golden);
    ReplicatePool actual = pool_of(column->actual, match->actual);
    replicates_estimate(&golden, &actual, expected, found);
}

static size_t point_of(const ColumnReview *state, const RowMatch *match) {
    if (!state->result) {
        return state->points[match->golden.rows[0]];
    }
    Position position = state->column->rows->start;
    RowSpan span = state->review->golden.result ? match->golden : match->actual;
    result_rows_locate(state->column->rows, span.rows[0], &position);
    return point_number(state->result, &position);
}

static bool number_points(ColumnReview *state, Error *error) {
    const RowSet *rows = &state->pair->golden.rows;
    const uint32_t *order = state->join.golden_order;
    state->points = ARENA_NEW(&state->review->arena, uint32_t, rows->count, error);
    for (size_t i = 1; state->points && i < rows->count; i++) {
        bool same = true;
        for (size_t k = 0; k < state->pair->sweep_key_count; k++) {
            same &= rows_share(&rows->keys[k], order[i], order[i - 1]);
        }
        state->points[order[i]] = state->points[order[i - 1]] + !same;
    }
    return state->points != NULL;
}

// The last key that is a number and varies, which is `time` in a series; or the number of keys.
static size_t key_for_a_curve(const RowSet *rows) {
    for (size_t k = rows->key_count; k-- > 0;) {
        for (size_t row = 1; rows->keys[k].reals && row < rows->count; row++) {
            if (!rows_share(&rows->keys[k], 0, row)) {
                return k;
            }
        }
    }
    return rows->key_count;
}

static bool is_on_curve(const RowSet *fixed, const RowMatch *match, const RowMatch *worst) {
    bool is_on = true;
    for (size_t k = 0; is_on && k < fixed->key_count; k++) {
        is_on = rows_share(&fixed->keys[k], match->golden.rows[0], worst->golden.rows[0]);
    }
    return is_on;
}

static void label_sketch(const ColumnReview *state, const RowField *x, const RowSet *fixed,
                         Sketch *sketch) {
    const Dataset *places = x && state->result ? result_dataset(state->result, x->name) : NULL;
    Buffer place = {0};
    row_describe(fixed, state->worst->golden.rows[0], &place);
    sketch_set_text(sketch->name, state->column->name);
    sketch_set_text(sketch->unit, state->column->dataset ? state->column->dataset->units : "");
    sketch_set_text(sketch->x_name, x ? x->name : "row");
    sketch_set_text(sketch->x_unit, places ? places->units : "");
    sketch_set_text(sketch->place, buffer_text(&place));
    buffer_free(&place);
}

static bool sketch_column(ColumnReview *state, Error *error) {
    const RowSet *rows = &state->pair->golden.rows;
    const RowJoin *join = &state->join;
    size_t across = key_for_a_curve(rows);
    RowField keys[CSV_MAX_COLUMNS];
    RowSet fixed = {rows->count, keys};
    for (size_t k = 0; across < rows->key_count && k < rows->key_count; k++) {
        // `sample` and `draw` change along the curve, so they are not held fixed.
        const char *name = rows->keys[k].name;
        if (k != across && strcmp(name, "sample") != 0 && strcmp(name, "draw") != 0) {
            keys[fixed.key_count++] = rows->keys[k];
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < join->match_count; i++) {
        count += is_on_curve(&fixed, &join->matches[i], state->worst);
    }
    Sketch *sketch = sketch_start(&state->review->comparison->sketches, false, count, 1, 1);
    if (!sketch) {
        return FAIL_MEMORY(error);
    }
    const RowField *x = across < rows->key_count ? &rows->keys[across] : NULL;
    label_sketch(state, x, &fixed, sketch);
    for (size_t i = 0, drawn = 0; i < join->match_count; i++) {
        const RowMatch *match = &join->matches[i];
        if (is_on_curve(&fixed, match, state->worst)) {
            ValueWithError expected;
            ValueWithError found;
            read_match(state->column, match, &expected, &found);
            SketchPlace place = {drawn++, .x = x ? x->reals[match->golden.rows[0]] : (double)i};
            sketch_add(sketch, place, &expected, &found,
                       judge_weigh(&state->judge, &expected, &found, point_of(state, match)));
        }
    }
    sketch_finish(sketch);
    return !state->judge.broken;
}

static bool report_column(ColumnReview *state, Error *error) {
    const TablePair *pair = state->pair;
    Buffer place = {0};
    if (pair->actual.csv) {
        table_side_describe(&pair->actual, state->worst->actual.rows[0], &place);
    } else {
        table_side_describe(&pair->golden, state->worst->golden.rows[0], &place);
    }
    judge_report(&state->judge, buffer_text(&place));
    buffer_free(&place);
    return !state->review->rules->wants_sketches || sketch_column(state, error);
}

static bool compare_column(ColumnReview *state, const ComparedColumn *column, Error *error) {
    Review *review = state->review;
    bool is_status = strcmp(column->name, "status") == 0;
    bool has_errors = column->golden.standard_errors || column->actual.standard_errors;
    if (!is_status && review_leaves_to_chance(review, column->output,
                                              has_errors || state->pair->twins == TWINS_POOLED)) {
        return true;
    }
    state->column = column;
    state->judge = is_status ? (Judge){.review = review}
                             : judge_of_output(review, column->output, state->result,
                                               column->dataset, has_errors, error);
    state->judge.name = column->name;
    if (!state->result && state->judge.limits.atol_is_declared) {
        state->judge.atols =
            atol_from_values(review, column->golden.values, state->points,
                             state->pair->golden.rows.count, state->judge.limits.declared, error);
        if (!state->judge.atols) {
            return false;
        }
    }
    for (const RowMatch *match = state->join.matches;
         match < state->join.matches + state->join.match_count; match++) {
        ValueWithError expected;
        ValueWithError found;
        read_match(column, match, &expected, &found);
        size_t point = expected.cell.real == found.cell.real ? 0 : point_of(state, match);
        state->worst = judge_add(&state->judge, &expected, &found, point) ? match : state->worst;
    }
    review->values_compared += is_status ? 0 : state->judge.total;
    return !state->judge.broken && (state->judge.failures == 0 || report_column(state, error));
}

bool compare_tables(Review *review, Error *error) {
    TablePair *pair = ARENA_NEW(&review->arena, TablePair, 1, error);
    if (!pair) {
        return false;
    }
    *pair = (TablePair){{review->golden.path}, {review->actual.path}};
    ColumnReview state = {review, pair,
                          .result = review->golden.result ? review->golden.result
                                                          : review->actual.result};
    // A table does not record its seed or its parameters, so both may differ.
    review->other_seed = review->other_parameters = true;
    if (!(state.result ? lay_out_table_and_result : lay_out_two_tables)(review, pair, error)) {
        return false;
    }
    if (pair->column_count == 0) {
        return true;
    }
    bool ok = rows_join(&pair->golden.rows, &pair->actual.rows, pair->twins, &review->arena,
                        &state.join, error) &&
              report_unmatched_rows(review, pair, &state.join, error) &&
              (state.result || number_points(&state, error));
    for (size_t i = 0; ok && i < pair->column_count; i++) {
        ok = compare_column(&state, &pair->columns[i], error);
    }
    return ok;
}

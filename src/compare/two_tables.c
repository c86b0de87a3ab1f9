// Lays out two tables. With no result to ask, the golden's header shows which experiment they are
// of, and that tells the keys from the values.
#include "compare/tables.h"

#include <string.h>

typedef struct {
    Review *review;
    CsvName names[CSV_MAX_COLUMNS]; // the golden's columns
    size_t name_count;
    Csv *golden, *actual;
    Error *error;
} TwoTables;

static bool read_both(TwoTables *tables) {
    Review *review = tables->review;
    Csv *golden = tables->golden;
    if (!table_file_peek(review->golden.path, &review->arena, golden, &review->experiment,
                         tables->error)) {
        return false;
    }
    for (const CsvColumn *column = golden->columns; column < golden->columns + golden->column_count;
         column++) {
        if (column->meaning != CSV_REMARKS && column->meaning != CSV_UNNAMED) {
            tables->names[tables->name_count++] =
                (CsvName){column->name, column->unit[0] ? column->unit : NULL};
        }
    }
    Buffer *notes = &review->comparison->notes;
    return table_file_read(review->golden.path, tables->names, tables->name_count, &review->arena,
                           golden, notes, tables->error) &&
           table_file_read(review->actual.path, tables->names, tables->name_count, &review->arena,
                           tables->actual, notes, tables->error);
}

static bool golden_has(const TwoTables *tables, const char *name) {
    for (size_t i = 0; i < tables->name_count; i++) {
        if (strcmp(tables->names[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static KeyRound key_round(const TwoTables *tables, const char *name) {
    const Experiment *experiment = tables->review->experiment;
    if (strcmp(name, "time") == 0) {
        return COORDINATE_KEY;
    }
    for (size_t i = 0; experiment && i < experiment->axis_count; i++) {
        const Axis *axis = &experiment->axes[i];
        if (strcmp(axis->name, name) == 0) {
            return AXIS_KEY;
        }
        if (axis->coordinate && strcmp(axis->coordinate, name) == 0 &&
            !golden_has(tables, axis->name)) {
            return COORDINATE_KEY;
        }
    }
    return column_names_a_place(experiment, name) && !column_output(experiment, name) ? SWEEP_KEY
                                                                                      : NO_KEY;
}

static bool add_key(TwoTables *tables, size_t name, TablePair *pair) {
    Arena *arena = &tables->review->arena;
    size_t first = csv_column_of(tables->golden, name);
    size_t second = csv_column_of(tables->actual, name);
    RowField *expected = &pair->golden.rows.keys[pair->golden.rows.key_count++];
    RowField *found = &pair->actual.rows.keys[pair->actual.rows.key_count++];
    expected->name = found->name = tables->names[name].name;
    if (table_column_has_text(tables->golden, first)) {
        return table_texts(tables->golden, first, arena, expected, tables->error) &&
               table_texts(tables->actual, second, arena, found, tables->error);
    }
    return table_numbers(tables->golden, first, arena, expected, tables->error) &&
           table_numbers(tables->actual, second, arena, found, tables->error);
}

static bool add_column(TwoTables *tables, size_t name, TablePair *pair) {
    Review *review = tables->review;
    const char *text = tables->names[name].name;
    const Output *output = column_output(review->experiment, text);
    ComparedColumn *column = &pair->columns[pair->column_count++];
    *column = (ComparedColumn){text, output ? output->name : text};
    return read_column_side(review, tables->golden, tables->names, tables->name_count,
                            csv_column_of(tables->golden, name), &column->golden, tables->error) &&
           read_column_side(review, tables->actual, tables->names, tables->name_count,
                            csv_column_of(tables->actual, name), &column->actual, tables->error);
}

// Whether the golden's column takes part. Reports it if the actual lacks it.
static bool takes_part(TwoTables *tables, size_t index, TablePair *pair) {
    Review *review = tables->review;
    const char *name = tables->names[index].name;
    const Output *output = column_output(review->experiment, name);
    bool is_key = key_round(tables, name) != NO_KEY;
    if (review_weighs_errors(review) && strcmp(name, "replicate") == 0) {
        pair->twins = TWINS_POOLED;
        return false;
    }
    if (review_ignores(review, name) || (output && review_ignores(review, output->name))) {
        pair->twins = is_key && pair->twins != TWINS_POOLED ? TWINS_REUSED : pair->twins;
        return false;
    }
    // What `export` adds of its own accord need not be in a table from another program.
    bool is_optional = strcmp(name, "status") == 0 ||
                       (strcmp(name, "sample") == 0 && golden_has(tables, "time")) ||
                       (review_weighs_errors(review) && name_is_of_standard_errors(name));
    bool is_there = csv_column_of(tables->actual, index) < tables->actual->column_count;
    if (strcmp(name, "failure_reason") == 0 || (is_optional && is_key && review->rules->common)) {
        return false;
    }
    if (!is_there && !is_optional) {
        REVIEW_FAIL(review, "%s: the column is missing from %s\n", name, tables->actual->name);
    }
    return is_there;
}

static void report_additions(TwoTables *tables) {
    const Csv *actual = tables->actual;
    for (size_t i = 0; i < actual->column_count; i++) {
        const char *name = actual->columns[i].name;
        bool is_harmless = column_output(tables->review->experiment, name) ||
                           strcmp(name, "status") == 0 || strcmp(name, "sample") == 0 ||
                           strcmp(name, "failure_reason") == 0;
        if (actual->columns[i].meaning == CSV_UNKNOWN && is_harmless) {
            REVIEW_NOTE(tables->review, "%s is not in the golden, and was not compared\n", name);
        } else if (actual->columns[i].meaning == CSV_UNKNOWN) {
            report_unknown_column(tables->review, actual, i, tables->names, tables->name_count);
        }
    }
}

static bool read_rows(TwoTables *tables, TablePair *pair) {
    Arena *arena = &tables->review->arena;
    pair->golden.rows = (RowSet){tables->golden->row_count,
                                 ARENA_NEW(arena, RowField, tables->name_count, tables->error)};
    pair->actual.rows = (RowSet){tables->actual->row_count,
                                 ARENA_NEW(arena, RowField, tables->name_count, tables->error)};
    bool ok = pair->golden.rows.keys && pair->actual.rows.keys;
    for (KeyRound round = NO_KEY; round <= COORDINATE_KEY; round++) {
        for (size_t i = 0; ok && i < tables->name_count; i++) {
            if (key_round(tables, tables->names[i].name) == round && takes_part(tables, i, pair)) {
                ok = (round == NO_KEY ? add_column : add_key)(tables, i, pair);
            }
        }
        pair->sweep_key_count =
            round == SWEEP_KEY ? pair->golden.rows.key_count : pair->sweep_key_count;
    }
    return ok;
}

bool lay_out_two_tables(Review *review, TablePair *pair, Error *error) {
    TwoTables tables = {.review = review,
                        .golden = ARENA_NEW(&review->arena, Csv, 1, error),
                        .actual = ARENA_NEW(&review->arena, Csv, 1, error),
                        .error = error};
    pair->golden.csv = tables.golden;
    pair->actual.csv = tables.actual;
    if (!tables.golden || !tables.actual || !read_both(&tables)) {
        return false;
    }
    report_additions(&tables);
    return read_rows(&tables, pair);
}

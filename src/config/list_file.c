#include "config/list_file.h"

#include "formats/csv.h"

#include <stdlib.h>

// Far more than a list may hold: an export repeats each time for every point, ball and component.
enum { MAX_ROWS = 20000000 };

static int compare_reals(const void *a, const void *b) {
    double one = *(const double *)a;
    double other = *(const double *)b;
    return (one > other) - (one < other);
}

// Sorts `values`, drops those that repeat, and returns how many are left.
static size_t sort_distinct(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_reals);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || values[i] != values[kept - 1]) {
            values[kept++] = values[i];
        }
    }
    return kept;
}

static bool read_column(const Parameter *parameter, const Csv *csv, double *values, Error *error) {
    size_t column = csv_column_of(csv, 0);
    if (column == csv->column_count) {
        return FAIL_INPUT(error, "%s:%zu: %s needs a column named \"%s\"; add it to the header",
                          csv->name, csv->header_line, parameter->key, parameter->file_column);
    }
    for (size_t row = 0; row < csv->row_count; row++) {
        Place place = {csv->name, (int)csv->lines[row], 0};
        if (!csv_number(csv, row, column, &values[row], error) ||
            !range_check(parameter->range, parameter->file_column, values[row], place, error)) {
            return false;
        }
    }
    return true;
}

static bool read_text(const ConfigReader *reader, const Parameter *parameter, const char *text,
                      const char *path, Arena *scratch, RealList *list) {
    Error *error = reader->error;
    CsvName name = {parameter->file_column, parameter->unit, CSV_NUMBERS, .admits_others = true};
    WarningList unheeded = {.arena = scratch}; // other columns are expected
    Csv *csv = ARENA_NEW(scratch, Csv, 1, error);
    if (!csv ||
        !csv_read(text, path, &(CsvFormat){&name, 1, MAX_ROWS}, scratch, csv, &unheeded, error)) {
        return false;
    }
    double *values = ARENA_NEW(scratch, double, csv->row_count, error);
    if (!values || !read_column(parameter, csv, values, error)) {
        return false;
    }
    list->count = sort_distinct(values, csv->row_count);
    if (list->count < parameter->min_count || list->count > parameter->max_count) {
        return FAIL_INPUT(error, "%s: %s takes %zu to %zu values, and this file has %zu", path,
                          parameter->key, parameter->min_count, parameter->max_count, list->count);
    }
    double *kept = ARENA_NEW(reader->arena, double, list->count, error);
    for (size_t i = 0; kept && i < list->count; i++) {
        kept[i] = values[i];
    }
    list->values = kept;
    return kept != NULL;
}

bool list_file_read(const ConfigReader *reader, const Parameter *parameter, const Json *name,
                    RealList *list) {
    const Input *input = inputs_add(reader->inputs, name, reader->arena, reader->error);
    if (!input || reader->inputs->search.detached_cases) {
        return input != NULL;
    }
    Buffer text = {0};
    Arena scratch = {0};
    bool ok = input_read_text(&input->file, &text, reader->error) &&
              read_text(reader, parameter, buffer_text(&text), input->file.path, &scratch, list);
    arena_free(&scratch);
    buffer_free(&text);
    return ok;
}

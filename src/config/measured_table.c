#include "config/measured_table.h"

#include "config/value.h"
#include "numerics/average.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    double keys[MAX_MEASURED_KEYS];
    double time;
    size_t row;
} MeasuredRow;

typedef struct {
    const Csv *csv;
    const MeasuredColumns *columns;
    Measurements *data;
    MeasuredRow *rows;
    size_t row_count;
    Measurement *items;
    double *times; // room for those of the runs still to come
    Error *error;
} MeasuredTable;

static int compare_keys(const MeasuredRow *a, const MeasuredRow *b) {
    for (size_t i = 0; i < MAX_MEASURED_KEYS; i++) {
        if (a->keys[i] != b->keys[i]) {
            return a->keys[i] < b->keys[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_rows(const void *left, const void *right) {
    const MeasuredRow *a = left;
    const MeasuredRow *b = right;
    int order = compare_keys(a, b);
    order = order != 0 ? order : (a->time > b->time) - (a->time < b->time);
    return order != 0 ? order : (a->row > b->row) - (a->row < b->row);
}

bool measured_is_missing(const Csv *csv, size_t row, size_t column) {
    const char *cell = csv_cell(csv, row, column);
    return !*cell || strcasecmp(cell, "nan") == 0;
}

static bool read_key(const MeasuredTable *table, size_t row, size_t index, double *value) {
    const Csv *csv = table->csv;
    const Parameter *key = table->data->keys[index];
    if (!csv_number(csv, row, table->columns->keys[index], value, table->error)) {
        return false;
    }
    if (value_allows_number(key, *value)) {
        return true;
    }
    Buffer allowed = {0};
    value_write_allowed(&allowed, key);
    (void)FAIL_INPUT(table->error, "%s:%u: %s must be %s, not %.10g", csv->name, csv->lines[row],
                     key->key, buffer_text(&allowed), *value);
    buffer_free(&allowed);
    return false;
}

// An instrument keeps some rows from before its trigger, and the model has nothing for those.
static bool read_rows(MeasuredTable *table, WarningList *warnings) {
    const Csv *csv = table->csv;
    for (size_t row = 0; row < csv->row_count; row++) {
        MeasuredRow read = {.row = row};
        for (size_t i = 0; i < table->data->key_count; i++) {
            if (!read_key(table, row, i, &read.keys[i])) {
                return false;
            }
        }
        if (table->data->times &&
            !csv_number(csv, row, table->columns->time, &read.time, table->error)) {
            return false;
        }
        if (read.time >= 0) {
            table->rows[table->row_count++] = read;
        }
    }
    qsort(table->rows, table->row_count, sizeof *table->rows, compare_rows);
    return table->row_count == csv->row_count ||
           warning_add(warnings, table->error,
                       "note: %s: %zu rows from before time 0 are passed over", csv->name,
                       csv->row_count - table->row_count);
}

static bool read_measurement(const MeasuredTable *table, size_t row, Measurement *item) {
    const Csv *csv = table->csv;
    size_t error_column = table->columns->errors[item->quantity];
    double standard_error = 1;
    if (!csv_number(csv, row, table->columns->values[item->quantity], &item->value, table->error) ||
        (error_column < csv->column_count &&
         !csv_number(csv, row, error_column, &standard_error, table->error))) {
        return false;
    }
    item->weight = 1 / standard_error;
    return (standard_error > 0 && isfinite(item->weight)) ||
           FAIL_INPUT(table->error, "%s:%u: %s must be above 0, not %.10g", csv->name,
                      csv->lines[row], csv->columns[error_column].name, standard_error);
}

// A run is the rows that share their keys. They are sorted by time, and rows of one time share a
// sample.
static bool read_run(MeasuredTable *table, const MeasuredRow *first, const MeasuredRow *end,
                     MeasuredRun *run) {
    Measurements *data = table->data;
    *run = (MeasuredRun){.times.values = table->times, .first = data->count};
    memcpy(run->key_values, first->keys, sizeof run->key_values);
    for (size_t quantity = 0; quantity < table->columns->quantity_count; quantity++) {
        size_t sample = 0;
        for (const MeasuredRow *row = first; row < end; row++) {
            sample += row > first && row->time != row[-1].time;
            table->times[sample] = row->time;
            if (measured_is_missing(table->csv, row->row, table->columns->values[quantity])) {
                continue;
            }
            double position = data->times           ? row->time
                              : data->key_count > 0 ? row->keys[0]
                                                    : (double)row->row;
            Measurement *item = &table->items[data->count++];
            *item =
                (Measurement){quantity, table->columns->is_series[quantity] ? sample : 0, position};
            if (!read_measurement(table, row->row, item)) {
                return false;
            }
        }
        run->times.count = sample + 1;
    }
    table->times += run->times.count;
    run->count = data->count - run->first;
    return true;
}

// With no stated errors, each column is weighted by one over its standard deviation, so that units
// do not matter. A constant column uses its mean instead.
static void weigh_by_spread(const MeasuredTable *table, size_t quantity) {
    RunningMean column = {0};
    Measurement *end = table->items + table->data->count;
    for (const Measurement *item = table->items; item < end; item++) {
        if (item->quantity == quantity) {
            running_mean_add(&column, item->value);
        }
    }
    double spread =
        column.squares > 0 ? sqrt(column.squares / (double)column.count) : fabs(column.mean);
    for (Measurement *item = table->items; item < end; item++) {
        item->weight = item->quantity == quantity && spread > 0 ? 1 / spread : item->weight;
    }
}

static bool read_runs(MeasuredTable *table, Arena *arena) {
    Measurements *data = table->data;
    const MeasuredRow *end = table->rows + table->row_count;
    size_t most_runs = 1;
    for (size_t i = 1; i < table->row_count; i++) {
        most_runs += compare_keys(&table->rows[i - 1], &table->rows[i]) != 0;
    }
    MeasuredRun *runs = ARENA_NEW(arena, MeasuredRun, most_runs, table->error);
    data->runs = runs;
    for (const MeasuredRow *first = table->rows, *next = first; runs && first < end; first = next) {
        while (next < end && compare_keys(first, next) == 0) {
            next++;
        }
        if (!read_run(table, first, next, &runs[data->run_count])) {
            return false;
        }
        data->run_count += runs[data->run_count].count > 0;
    }
    return runs != NULL;
}

bool measured_table_read(const Csv *csv, const MeasuredColumns *columns, Arena *arena,
                         Measurements *data, WarningList *warnings, Error *error) {
    Arena scratch = {0};
    MeasuredTable table = {
        csv,
        columns,
        data,
        ARENA_NEW(&scratch, MeasuredRow, csv->row_count, error),
        .items = ARENA_NEW(arena, Measurement, columns->quantity_count * csv->row_count, error),
        .times = ARENA_NEW(arena, double, csv->row_count, error),
        .error = error};
    data->items = table.items;
    bool ok = table.rows && table.items && table.times && read_rows(&table, warnings) &&
              read_runs(&table, arena);
    for (size_t i = 0; ok && !data->has_errors && i < columns->quantity_count; i++) {
        weigh_by_spread(&table, i);
    }
    arena_free(&scratch);
    return ok;
}

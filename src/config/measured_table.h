// The rows of a fit's table, sorted into runs.
#pragma once

#include "engine/search/search.h"
#include "formats/csv.h"

// What the table's columns are. Each is an index in the file, or `column_count` for none.
typedef struct {
    size_t time;
    size_t keys[MAX_MEASURED_KEYS];
    size_t values[MAX_QUANTITIES], errors[MAX_QUANTITIES];
    size_t quantity_count;
    bool is_series[MAX_QUANTITIES];
} MeasuredColumns;

// Whether the cell is empty or "nan", which stand for a value that was not measured.
bool measured_is_missing(const Csv *csv, size_t row, size_t column);

// `data` comes with its keys and `times` set.
bool measured_table_read(const Csv *csv, const MeasuredColumns *columns, Arena *arena,
                         Measurements *data, WarningList *warnings, Error *error);

// Tables as spreadsheets save them: split by commas, semicolons, tabs, bars or spaces, with quotes,
// title rows, empty rows, and headers in any case and order.
#pragma once

#include "base/arena.h"
#include "formats/csv_number.h"

#include <stdint.h>

enum { CSV_MAX_COLUMNS = 256 };

typedef struct {
    const char *name; // for messages
    size_t column_count, row_count;
    size_t meanings[CSV_MAX_COLUMNS]; // for each column, its header's index among the known ones
    size_t header_line;
    const char **cells; // row by row, trimmed
    uint32_t *lines;
    char delimiter;
    DecimalMarks marks;
} Csv;

// `text` is decoded. `headers` lists the names that a column may have, and ends with NULL.
bool csv_parse(const char *text, const char *name, const char *const *headers, size_t max_rows,
               Arena *arena, Csv *csv, Error *error);

static inline const char *csv_cell(const Csv *csv, size_t row, size_t column) {
    return csv->cells[row * csv->column_count + column];
}

// Learns from a column of numbers which decimal mark the file uses. Call it for each such column
// before the first csv_number.
void csv_survey_numbers(Csv *csv, size_t column);

// `label` names the column in messages.
bool csv_number(const Csv *csv, size_t row, size_t column, const char *label, double *value,
                Error *error);

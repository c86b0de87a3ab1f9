// Tables as spreadsheets and scripts save them. docs/tables.md has the rules.
#pragma once

#include "base/warning_list.h"
#include "formats/csv_number.h"

#include <stdint.h>

enum { CSV_MAX_COLUMNS = 256 };

// The meaning of a column whose name is not among those of the CsvFormat.
#define CSV_UNKNOWN SIZE_MAX
#define CSV_REMARKS (SIZE_MAX - 1) // for people: "notes" and the like
#define CSV_UNNAMED (SIZE_MAX - 2) // empty, or the rows' numbers

typedef enum { CSV_NUMBERS, CSV_TEXT, CSV_PASSED_OVER } CsvUse;

// A name that a column may have. If two match a column, the first counts.
typedef struct {
    const char *name;
    const char *unit; // that a header may state: "" for none, NULL for any
    CsvUse use;
    bool admits_others; // beside this column, unknown ones are passed over, not refused
} CsvName;

typedef struct {
    const CsvName *names; // at least one; the header is found by them
    size_t name_count;
    size_t max_rows;
    bool rows_may_be_split; // a row may take two lines, so twice `max_rows` are allowed
} CsvFormat;

typedef struct {
    const char *name, *unit; // as the header has them; the unit is "" if it states none
    size_t meaning;          // an index in the format's names, or one of the three above
} CsvColumn;

typedef struct {
    const char *name; // for messages
    CsvColumn columns[CSV_MAX_COLUMNS];
    size_t column_count, row_count;
    size_t header_line;
    const char *text;      // the cells, trimmed, each with a NUL after it
    const uint32_t *cells; // where each starts, row by row
    const uint32_t *lines; // of each row
    bool passes_over;      // whether some column is not used; a note among the warnings names it
    char delimiter;
    DecimalMarks marks;
} Csv;

// `text` has been through text_decode. All that `csv` points to is allocated in `arena`.
bool csv_read(const char *text, const char *name, const CsvFormat *format, Arena *arena, Csv *csv,
              WarningList *warnings, Error *error);

// The column with this index in the format's names; `column_count` if there is none.
size_t csv_column_of(const Csv *csv, size_t meaning);

static inline const char *csv_cell(const Csv *csv, size_t row, size_t column) {
    return csv->text + csv->cells[row * csv->column_count + column];
}

// Reads a finite number. An empty cell or "nan" is an error, so a caller that allows those checks
// for them first.
bool csv_number(const Csv *csv, size_t row, size_t column, double *value, Error *error);

// A spreadsheet takes a cell that starts with one of these for a formula, even inside quotes, so
// `export` puts an apostrophe first.
#define CSV_FORMULA_STARTS "=+-@"

// The cell without that apostrophe.
const char *csv_unguarded(const char *cell);

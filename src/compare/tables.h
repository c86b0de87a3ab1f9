// Two sides laid out as rows with the same keys and columns, ready to be joined.
#pragma once

#include "compare/review.h"
#include "compare/table_file.h"

// Rows are joined on their keys in this order: the sweep's, the outputs' own axes, their
// coordinates.
typedef enum { NO_KEY, SWEEP_KEY, AXIS_KEY, COORDINATE_KEY } KeyRound;

typedef struct {
    const char *path;
    const Csv *csv; // NULL for a result
    RowSet rows;
    const bool *is_padding; // by row, or NULL; such a row need not be in the other side
} TableSide;

typedef struct {
    const double *values, *standard_errors; // the second may be NULL
} ColumnSide;

typedef struct {
    const char *name;       // position_x
    const char *output;     // position
    const Dataset *dataset; // NULL between two tables
    const ResultRows *rows; // where its values lie in the dataset
    ColumnSide golden, actual;
} ComparedColumn;

typedef struct {
    TableSide golden, actual;
    size_t sweep_key_count; // between two tables: so many of the first keys tell the points apart
    TwinRule twins;
    ComparedColumn columns[CSV_MAX_COLUMNS];
    size_t column_count; // 0 if the report says why the two cannot be joined
} TablePair;

// Each reads its files, and reports the columns that cannot be compared.
bool lay_out_table_and_result(Review *review, TablePair *pair, Error *error);
bool lay_out_two_tables(Review *review, TablePair *pair, Error *error);

// Reads a column of values, and under --sigma the column of its standard errors, if there is one.
// The table was read with these names.
bool read_column_side(Review *review, const Csv *csv, const CsvName *names, size_t name_count,
                      size_t column, ColumnSide *side, Error *error);

void report_unknown_column(Review *review, const Csv *csv, size_t column, const CsvName *names,
                           size_t name_count);

// Reports the rows that have no match. Fails if a table is a series at other times than its golden.
bool report_unmatched_rows(Review *review, const TablePair *pair, const RowJoin *join,
                           Error *error);

// Appends "line 12 of mine.csv, radius=10, time=0.5", or only the keys for a row of a result.
void table_side_describe(const TableSide *side, size_t row, Buffer *out);

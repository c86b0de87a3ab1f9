// The values of a dataset, one at a time, through a window of bounded size.
#pragma once

#include "base/number.h"
#include "result/read/selection.h"

typedef struct {
    const char *text; // NULL for a number; lasts until the column's next read
    double real;      // NaN for text, and for an integer's fill value
    int64_t integer;
    bool is_integer;
} Cell;

// A number as text that reads back exactly. CELL_TEXT lasts to the end of its statement.
NumberText cell_number_text(const Cell *cell);
#define CELL_TEXT(cell) ((cell)->text ? (cell)->text : cell_number_text(cell).text)

// False unless the value is a number, text or a boolean.
bool cell_from_json(const Json *value, Cell *cell);

// Sets an error that says why the result has no varying dataset of this name, and returns false.
bool result_lacks(const Result *result, const char *name, Error *error);

// Set the members before `window`, and leave the rest zero.
typedef struct {
    const Dataset *dataset; // NULL for a constant
    const AxisList *order;  // the axes that reads will move along, the fastest last
    Cell constant;
    const ResultAxis *pinned_axis; // if set, every read is at `pinned_index` along it
    size_t pinned_index;

    Box window;
    void *values;
    Arena memory;
} Column;

bool column_get(Column *column, const Position *position, Cell *cell, Error *error);
void column_close(Column *column);

// Reads a whole dataset in row-major order, a run of elements at a time:
//     for (Scan scan = scan_of(dataset); scan_next(&scan, error);) { ...scan_cell(&scan, i)... }
// It frees its memory at the end; call scan_stop to leave earlier.
typedef struct {
    Column column;
    AxisList order;
    size_t first, count; // of the present run
    bool failed;
} Scan;

Scan scan_of(const Dataset *dataset);
bool scan_next(Scan *scan, Error *error);
Cell scan_cell(const Scan *scan, size_t index);
void scan_stop(Scan *scan);

// Reads every value, so that its checksums are checked.
bool dataset_verify(const Dataset *dataset, Error *error);

// Where element number `flat` lies.
Position dataset_position(const Dataset *dataset, size_t flat);

// For a single read. Text goes into `arena`.
bool dataset_get(const Dataset *dataset, const Position *position, Arena *arena, Cell *cell,
                 Error *error);

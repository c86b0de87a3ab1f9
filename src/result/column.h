// The values of a dataset, one at a time, through a window of bounded size.
#pragma once

#include "base/number.h"
#include "result/selection.h"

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

// A parameter of the stored config, or NULL.
const Json *result_parameter(const Result *result, const char *key);

// Fails with what to do about a name that has no dataset, or none that varies.
bool result_lacks(const Result *result, const char *name, Error *error);

// Set the first members and leave the rest zero.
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

// For a single read. Text goes into `arena`.
bool dataset_get(const Dataset *dataset, const Position *position, Arena *arena, Cell *cell,
                 Error *error);

typedef enum {
    WORDING_EXACT,  // "launch_speed=3.3333333333333335, case=2", as --at takes them
    WORDING_LEGEND, // "launch speed = 3.333 m/s", with what a case sets in place of its number
} Wording;

// Appends where `position` lies along these axes.
bool position_describe(const Result *result, const AxisList *axes, const Position *position,
                       Wording wording, Buffer *out, Error *error);

// Appends a name with spaces for its dots and underscores.
void append_as_words(Buffer *out, const char *name);

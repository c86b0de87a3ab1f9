// Rows with keys, and how those of two sides are joined. A table's rows, the points of a sweep and
// the samples of a series all go through this.
#pragma once

#include "result/read/column.h"

#include <math.h>

enum { MAX_JOINED_ROWS = 20 * 1000 * 1000 };

// One column. It has either numbers or texts.
typedef struct {
    const char *name;
    double *reals;
    const char **texts;
} RowField;

typedef struct {
    size_t count;
    RowField *keys; // the same, in name and kind, on both sides of a join
    size_t key_count;
} RowSet;

// The rows of a result: every combination of places along some axes, the last the fastest.
typedef struct {
    AxisList axes;
    AxisList pinned; // every row is at `start` along these
    Position start;
    size_t count;
} ResultRows;

// Fails if there are more than MAX_JOINED_ROWS.
bool result_rows_count(const Result *result, ResultRows *rows, Error *error);
// Which point of the sweep a position is in, in row-major order.
size_t point_number(const Result *result, const Position *position);
void result_rows_locate(const ResultRows *rows, size_t row, Position *position);

// Each fills a field, whose name is set, with a value for each row.
bool row_field_read(const Dataset *dataset, const ResultRows *rows, Arena *arena, RowField *field,
                    Error *error);
// `value` is a parameter of a config, or NULL if it is not set.
bool row_field_repeat(const Json *value, bool as_text, size_t count, Arena *arena, RowField *field,
                      Error *error);

// Appends "radius=10, time=0.5".
void row_describe(const RowSet *rows, size_t row, Buffer *out);
// As for qsort. NaN sorts last, and equals itself.
static inline int order_of_reals(double a, double b) {
    return isnan(a) || isnan(b) ? (isnan(a) != 0) - (isnan(b) != 0) : (a > b) - (a < b);
}

// Whether two rows have the very same value of a key.
bool rows_share(const RowField *key, size_t first, size_t second);

// What becomes of rows that have the same keys.
typedef enum {
    TWINS_IN_ORDER, // the first goes with the first, and so on
    TWINS_REUSED,   // the same, but the side with fewer starts again; for a key that is ignored
    TWINS_POOLED,   // all go with all, as replicates do
} TwinRule;

typedef struct {
    const uint32_t *rows;
    size_t count;
} RowSpan;

typedef struct {
    RowSpan golden, actual; // one row each, unless they are pooled
} RowMatch;

typedef struct {
    RowMatch *matches; // in the order of the golden's rows
    size_t match_count;
    const uint32_t *golden_order; // its rows, sorted by their keys
    bool *golden_met, *actual_met;
    uint16_t *keys_found; // for each actual row, how many of its first keys some golden row has
} RowJoin;

// Two numbers count as the same key if they agree to one part in 1e9. Of several, the nearest wins.
bool rows_join(const RowSet *golden, const RowSet *actual, TwinRule twins, Arena *arena,
               RowJoin *join, Error *error);

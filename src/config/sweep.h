// A sweep is a grid of axes, and an axis sets one or more parameters at each of its places.
#pragma once

#include "config/number_range.h"
#include "config/overrides.h"

enum {
    MAX_SWEEP_AXES = 24, // HDF5 allows 32 dimensions, and outputs have some of their own
    MAX_POINTS = 1000000000,
    MAX_CASES = 1000000,
    MAX_DRAWS = 10000000,
};

// One parameter's values along an axis.
typedef struct {
    Assignment source;
    Selections selections;
    size_t value_size;
    char *values; // NULL for a range too long to keep, whose values are worked out as needed
    NumberRange range;
    bool *given; // whether each case gives it; NULL unless the cases may omit it
} SweepColumn;

typedef enum { SWEEP_GRID, SWEEP_CASES, SWEEP_DRAWS, SWEEP_REPLICATES } SweepKind;

typedef struct {
    SweepKind kind;
    const char *name;
    const Json *json;
    size_t length;
    SweepColumn *columns;
    size_t column_count;
    const char **labels;   // of cases, or NULL
    const InputFile *file; // the CSV file that the stored config can name, or NULL
    bool overridden;       // --set has taken a column away
} SweepAxis;

typedef struct {
    SweepAxis axes[MAX_SWEEP_AXES];
    size_t axis_count;
    uint64_t point_count;
} Sweep;

// `json` may be NULL, for a single point. What `overrides` displace is left out of the sweep, and
// the axes of --sweep come last.
bool sweep_read(const ConfigReader *reader, const Json *json, const Overrides *overrides,
                uint64_t seed, Sweep *sweep);

// Sets the parameters that the axis has at `index`. Lists that it makes go into `arena`.
bool sweep_axis_apply(const SweepAxis *axis, size_t index, void *parameters, Arena *arena,
                      Error *error);

// Whether the column sets one real member of the parameters, at every place.
bool sweep_column_is_plain_real(const SweepColumn *column);
// Gives `count` values of such a column, starting at `first`.
void sweep_column_reals(const SweepColumn *column, size_t first, size_t count, double *values);

// The CSV file that the stored config names for its cases, or NULL.
const InputFile *sweep_cases_file(const Sweep *sweep);

// The place of a point along each axis; the last axis varies fastest.
void sweep_indices(const Sweep *sweep, uint64_t point, size_t indices[MAX_SWEEP_AXES]);

// Appends "radius = 10, case = \"slow\"".
void sweep_write_point(Buffer *out, const Sweep *sweep, uint64_t point);

// The column that varies a parameter, or NULL; `axis` receives its axis.
const SweepColumn *sweep_column_of(const Sweep *sweep, const Parameter *parameter,
                                   const SweepAxis **axis);

// A parameter of the sweep that clashes with this one, or NULL.
const Parameter *sweep_clash(const Sweep *sweep, const Experiment *experiment,
                             const Parameter *parameter);

// For the readers of each kind of axis:

// Starts a column with room for `length` values, or for none.
bool sweep_column_start(const ConfigReader *reader, const Assignment *source, size_t length,
                        SweepColumn *column);

// Reads a list or a range into a column, and gives its length.
bool sweep_column_read(const ConfigReader *reader, const Assignment *source, SweepColumn *column,
                       size_t *length);

// Checks that a range suits a parameter: a number, with both ends allowed.
bool sweep_check_range(const ConfigReader *reader, const Assignment *source,
                       const NumberRange *range);

// Writes the value at `index` as a member of the parameters holds it.
void sweep_column_value(const SweepColumn *column, size_t index, void *member);

// Each fills in an axis from its `json`.
bool cases_read(const ConfigReader *reader, SweepAxis *axis);
bool draws_read(const ConfigReader *reader, const Assignments *overrides, uint64_t seed,
                SweepAxis *axis);

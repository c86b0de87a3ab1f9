// How an experiment declares its outputs and their axes.
#pragma once

#include "experiments/parameter.h"

enum { MAX_OUTPUTS = 256, MAX_AXES = 32, MAX_OUTPUT_RANK = 4, MAX_COMPANIONS = 3 };

// An element that the experiment leaves unset keeps the value on the right.
typedef enum {
    OUTPUT_REAL,    // double     NaN
    OUTPUT_FLOAT,   // float      NaN
    OUTPUT_INTEGER, // int64_t    OUTPUT_INTEGER_FILL
    OUTPUT_SMALL,   // int8_t     OUTPUT_SMALL_FILL; for flags and maps of small numbers
    OUTPUT_PIXEL,   // uint8_t    0
    OUTPUT_PIXEL16, // uint16_t   0
} OutputType;

#define OUTPUT_INTEGER_FILL (-INT64_MAX + 1) // netCDF's defaults
#define OUTPUT_SMALL_FILL (-127)

typedef struct {
    const char *name;
    const char *help;
    const char *const *labels; // names along the axis, ending with NULL; they fix its length
    const char *coordinate;    // the output that places each element, as `time` does for `sample`
    const char *scale_key;     // a list parameter whose values replace the count from 0
    // A log is an axis that a point may end before its planned length. It must be the first axis of
    // each output that has it, and at least one wanted output must have a value in its last entry.
    bool is_log;
} Axis;

// The labels of a `component` axis.
extern const char *const components_xy[], *const components_xyz[];

// Whether another seed may change an output, in a run that draws random numbers.
typedef enum {
    SEED_AS_USUAL, // as the experiment's Randomness.reaches_most says
    SEED_MATTERS,
    SEED_HAS_NO_EFFECT,
} SeedEffect;

typedef struct {
    const char *name;
    OutputType type;
    const char *axes[MAX_OUTPUT_RANK]; // names; none for a scalar
    const char *unit;                  // a symbol; NULL for none
    const char *help;       // a short phrase: the dataset's long_name, and a plot's label
    double rtol, atol;      // for `compare`
    bool on_request;        // it is written only if the config names it
    const Condition *when;  // NULL if every point has it
    const char *sound_flag; // an output that is 0 where this one means nothing; NULL for none
    const char *brings[MAX_COMPANIONS]; // outputs that are written whenever it is
    bool set_at_end;                    // it is set last, so a saved state need not hold it
    SeedEffect seed;                    // for `compare --sigma`
} Output;

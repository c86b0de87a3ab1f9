// An experiment is one constant descriptor. docs/architecture.md shows how to add one.
#pragma once

#include "base/cache.h"
#include "base/workers.h"
#include "experiments/output.h"
#include "experiments/parameter.h"
#include "numerics/kernel.h"
#include "numerics/random.h"
#include "numerics/vec2.h"
#include "numerics/vec3.h"

// What the driver lends to every point of a run.
typedef struct {
    SimdPath simd;
    Workers *workers;   // to split a costly point into fixed blocks; may be NULL
    Cache *cache;       // for work that points share
    const bool *wanted; // by output index; what is not wanted need not be computed

    struct Device *device; // of --device opencl, or NULL; it never changes a result

    // Either may be NULL. Call them through run_note and point_progress.
    void (*note)(void *listener, const char *text);
    void (*progress)(void *listener, double points_gained);
    void *listener;
} RunContext;

// Work that points share through the cache, so that `check` does not count it for each of them.
typedef struct {
    uint32_t key;   // a hash; points of one replicate with the same key share the work
    double seconds; // the part of the plan's `seconds` that it takes; 0 if there is none
    int payers;     // how many of those points do it before the rest find it done
} SharedWork;

// What one point will need, stated before it runs.
typedef struct {
    size_t lengths[MAX_AXES]; // by axis index; axes with labels are already set
    double memory_bytes;      // besides the outputs
    double seconds; // on one core, to within a factor of 3; it sizes batches, and `check` gives it
    bool time_is_unsure; // `seconds` may be further off, so `check` says that it cannot tell
    bool set_up_is_slow; // `check` then calls `set_up` with no output wanted
    SharedWork shared;
} Plan;

typedef struct StateKeeper StateKeeper;

typedef struct {
    const void *parameters; // planned and set up
    uint64_t seed;
    uint32_t replicate;
    // By output index: a dense row-major array of the planned shape; NULL if not wanted.
    void **outputs;
    // The planned lengths. For a log, the plan gives the most entries, and `run` lowers that here.
    size_t *lengths;
    Arena *scratch;      // freed once the point is done
    Error *error;        // a failure goes here
    double *progress;    // the share reported so far; for point_progress
    StateKeeper *keeper; // for saved_state.h; may be NULL
} Point;

// The values of one real parameter.
typedef struct {
    size_t offset; // in the struct of parameters
    const double *values;
} RealColumn;

// Points that differ only in real parameters.
typedef struct {
    size_t count;
    const void *shared; // the first point's parameters, not planned
    const RealColumn *columns;
    size_t column_count;
} PointColumns;

// NULL if the points all have the shared value.
static inline const double *point_column(const PointColumns *points, size_t offset) {
    for (size_t i = 0; i < points->column_count; i++) {
        if (points->columns[i].offset == offset) {
            return points->columns[i].values;
        }
    }
    return NULL;
}

// It is on while its parameter is in force and has this value.
typedef struct {
    const char *key;
    const char *value; // a choice, or "true"; NULL stands for any
} RandomSwitch;

enum { MAX_RANDOM_SWITCHES = 2 };

// When an experiment draws random numbers, and what they reach. `compare --sigma` needs to know.
typedef struct {
    bool reaches_most; // its outputs depend on the seed, unless their `seed` says otherwise
    // If any are given, numbers are drawn only while one of them is on.
    RandomSwitch switches[MAX_RANDOM_SWITCHES];
} Randomness;

typedef struct {
    const char *name;
    const char *summary;
    const char *article; // the title of its source

    const Parameter *parameters;
    size_t parameter_count;
    size_t parameters_size;
    const Alternatives *alternatives;
    size_t alternatives_count;
    const Axis *axes;
    size_t axis_count;
    const Output *outputs;
    size_t output_count;

    Randomness randomness;
    // Its outputs keep their relative accuracy however small they are. Otherwise a small value may
    // be what round-off leaves of a zero, such as the roll of a boat in a head sea.
    bool resolves_small_values;

    // Its natural pictures, by script name, ending with NULL. Those whose datasets a result lacks
    // are passed over.
    const char *const *plots;
    // The keys that `new` puts in a starter config, ending with NULL. KEY=JSON gives one another
    // value than its default.
    const char *const *starter_keys;

    // Checks the parameters against each other and against limits, resolves the "auto" values that
    // are cheap, and fills in the plan. Called for every point before anything runs, and again just
    // before the point does, so it must be quick and repeatable. Lists that it makes go into
    // `arena`. FAIL_PARAMETER fails this point alone; FAIL_INPUT, for a bad file, stops the run.
    bool (*plan)(void *parameters, const RunContext *context, Arena *arena, Plan *plan,
                 Error *error);

    // The costly part of the preparation, or NULL. It follows `plan`, only for the points that do
    // run, and fails as `plan` does. It keeps what points share in the cache, and changes no length
    // or condition.
    bool (*set_up)(void *parameters, const RunContext *context, Arena *arena, Error *error);

    // Set one of these two. `run` returns false with the point's error set: FAIL_POINT lets the
    // sweep go on. `run_batch`, for points so cheap that vector lanes should run across them, sets
    // the error of each point that fails.
    bool (*run)(Point *point, const RunContext *context);
    void (*run_batch)(Point *points, size_t count, const RunContext *context);

    // Set both or neither. They are a way round `plan` and `run` for points that cost less than
    // their bookkeeping. `takes_columns` says yes only if the wanted outputs are all scalars, no
    // point can fail, and the first point's plan and conditions hold for them all. `run_columns`
    // then sets every element of each output that is not NULL, to the bits that `run` would give,
    // with NAN as its only NaN.
    bool (*takes_columns)(const PointColumns *points, const RunContext *context);
    void (*run_columns)(const PointColumns *points, void *const *outputs,
                        const RunContext *context);

    // NULL in an experiment's own descriptor. A config with "derived" or "search" makes a copy that
    // has more outputs; see engine/additions.h.
    const struct ExperimentAdditions *additions;
} Experiment;

// Tells the user something, once however many points say it. Safe on any thread. --quiet
// hides the text, unless it starts with "warning: ".
void run_note(const RunContext *context, const char *format, ...) PRINTF_LIKE(2);

// Adds `share` (of 1) to what a long point has done, for the ETA. Safe on any thread.
void point_progress(Point *point, const RunContext *context, double share);

static inline RandomStream point_random(const Point *point, uint32_t purpose) {
    return (RandomStream){point->seed, point->replicate, purpose};
}

// Each sets one element of an output, if that output is wanted; `index` is 0 for a scalar.
static inline void point_set_real(Point *point, size_t output, size_t index, double value) {
    if (point->outputs[output]) {
        ((double *)point->outputs[output])[index] = value;
    }
}

static inline void point_set_integer(Point *point, size_t output, size_t index, int64_t value) {
    if (point->outputs[output]) {
        ((int64_t *)point->outputs[output])[index] = value;
    }
}

static inline void point_set_small(Point *point, size_t output, size_t index, int value) {
    if (point->outputs[output]) {
        ((int8_t *)point->outputs[output])[index] = (int8_t)value;
    }
}

static inline void point_set_float(Point *point, size_t output, size_t index, double value) {
    if (point->outputs[output]) {
        ((float *)point->outputs[output])[index] = (float)value;
    }
}

// For an output whose last axis is `component`; `index` counts vectors.
static inline void point_set_vec2(Point *point, size_t output, size_t index, Vec2 value) {
    if (point->outputs[output]) {
        ((Vec2 *)point->outputs[output])[index] = value;
    }
}

static inline void point_set_vec3(Point *point, size_t output, size_t index, Vec3 value) {
    if (point->outputs[output]) {
        ((Vec3 *)point->outputs[output])[index] = value;
    }
}

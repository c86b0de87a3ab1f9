// A search inside each point: it varies some parameters to meet an aim, and gives the outputs at
// the place that it finds. docs/search.md describes the methods.
#pragma once

#include "engine/additions.h"

enum { MAX_VARIED = 16, MAX_QUANTITIES = 16, MAX_MEASURED_KEYS = 8, MAX_SPREAD = 10000 };

typedef struct {
    const Parameter *key;
    double low, high;
    bool log;
    size_t value_output, error_output; // indices among the outputs; only a fit has the second
} Varied;

// One number of a fit's data.
typedef struct {
    size_t quantity, sample; // which value of its run; `sample` is 0 for a scalar
    double position;         // its time, or the value of the first of the keys
    double value, weight;
} Measurement;

// The measurements that share their parameters, and so come from one run.
typedef struct {
    double key_values[MAX_MEASURED_KEYS];
    RealList times;
    size_t first, count;
} MeasuredRun;

typedef struct {
    const Parameter *keys[MAX_MEASURED_KEYS];
    size_t key_count;
    const Parameter *times; // `output_times`, if the data has times
    const MeasuredRun *runs;
    size_t run_count;
    const Measurement *items; // by run, then quantity, then time
    size_t count;
    bool has_errors; // the weights are one over the standard errors
} Measurements;

typedef enum { AIM_MINIMIZE, AIM_MAXIMIZE, AIM_SOLVE, AIM_FIT } SearchAim;

// Indices among the outputs. Those from `rms_error` on exist only in a fit.
typedef struct {
    size_t evaluations, converged, on_bound;
    size_t rms_error, position, column, measured, model, residual;
    size_t measurement_axis;
} SearchOutputs;

typedef struct Search {
    SearchAim aim;
    Varied varied[MAX_VARIED];
    size_t varied_count;
    size_t spread; // how many places it tries before it starts a local method

    // What runs at each place: the same experiment and formulas, and after them an output for each
    // quantity that the aim is about.
    const Experiment *trial;
    size_t first_quantity, quantity_count;
    double targets[MAX_QUANTITIES]; // of `solve`
    Measurements data;              // of `fit`
    SearchOutputs outputs;
} Search;

// A searched point has two structs of parameters. The first is planned at a typical place of the
// search, so that the Conditions can be tested on it. The second stays as the config gave it.
static inline size_t search_parameters_size(const Experiment *own) {
    return 2 * own->parameters_size;
}

// They stand in for the experiment's `plan` and `run`.
bool search_plan(const Search *search, void *parameters, const RunContext *context, Arena *arena,
                 Plan *plan, Error *error);
bool search_run(const Search *search, Point *point, const RunContext *context);

// A search at one point, as its methods see it: a cost, or residuals, over the unit cube.
//
// A "share" says how far along its range a varied key is, from 0 to 1, and a "place" is a share for
// each key. Steps and tolerances are given in "unit shares", so that they are relative to the
// key's value and not to the width of its bounds.
#pragma once

#include "engine/batch.h"
#include "engine/search/search.h"

#include <pthread.h>

typedef struct {
    double shares[MAX_VARIED];
    double cost; // to be made least; INFINITY where the run failed or gave NaN
} SearchPlace;

typedef struct {
    const Search *search;
    const void *given; // the point's parameters, not planned
    Point *point;
    const RunContext *context;
    OutputSet quantities;
    size_t value_count;            // of the quantities, or of the measurements
    double scales[MAX_QUANTITIES]; // for `solve`: what a miss is measured against

    size_t evaluations;
    pthread_mutex_t lock;
    Error fault; // one that must stop the whole run
} Problem;

void problem_start(Problem *problem, const Search *search, Point *point, const RunContext *context);

double varied_value(const Varied *varied, double share);
double varied_share(const Varied *varied, double value);
// One unit share: the step that changes the key's value by about its own size. It is at most 1.
double varied_unit_share(const Varied *varied, double share);

// Sets the varied keys in a struct of parameters.
bool search_place_apply(const Search *search, const double *shares, void *parameters, Arena *arena,
                        Error *error);

// How many evaluations a search of this kind takes, roughly.
double search_usual_evaluations(const Search *search);

// One run of the experiment at a place. Set the members before `batch`, and free that afterwards.
typedef struct {
    const double *shares;
    const OutputSet *outputs;
    const MeasuredRun *run; // a fit's times and measured parameters, or NULL
    bool gives_notes;       // notes about a place that is only passed on the way would mislead

    Buffer batch;
    BatchView view;
} Trial;

// If the run fails, so does this, with the run's reason.
bool problem_run(const Problem *problem, Trial *trial, Error *error);

static inline const void *trial_values(const Trial *trial, size_t slot) {
    return trial->batch.data + trial->view.sections[slot];
}

// Runs the experiment, for `value_count` values. False if it fails or one is not finite, and then
// `reason`, which may be NULL, says why. Safe on any thread.
bool problem_values(Problem *problem, const double *shares, double *values, Error *reason);

// Turns values into weighted misses, in place, and returns their cost.
double problem_residuals(const Problem *problem, double *values);

// problem_values and then problem_residuals; INFINITY on failure. `residuals` has room for
// `value_count`.
double problem_cost(Problem *problem, const double *shares, double *residuals);

// The slopes of the residuals along each free key, as rows of `value_count`, by differences over
// `step` unit shares. `at` holds the residuals at `shares`, for one-sided differences; with NULL
// they are central. A slope that cannot be found is zero.
bool problem_slopes(Problem *problem, const double *shares, const bool *is_free, const double *at,
                    double step, double *slopes);

// Ends the search, for an error that is worse than a failed run. It keeps the first such error, and
// returns false.
bool problem_stop(Problem *problem, const Error *error);
bool problem_is_stopped(Problem *problem);
bool problem_stop_for_memory(Problem *problem);

// Prepares every point before anything runs, to learn whether the sweep is sound and what it needs.
#pragma once

#include "result/layout.h"

// Each distinct Condition in the experiment's tables that matters to this config.
typedef struct {
    const Condition *items[MAX_PARAMETERS + MAX_OUTPUTS];
    size_t count;
} Conditions;

// What some of the points have shown.
typedef struct {
    size_t longest[MAX_AXES];
    double most_memory, most_seconds, total_seconds;
    bool holds[MAX_PARAMETERS + MAX_OUTPUTS]; // by index in Conditions
    uint64_t refused_points, first_refused;
    Error refusal; // of that first one
} Findings;

typedef struct {
    Conditions conditions;
    Findings findings;
    Layout layout;
    double result_bytes; // before compression
    double batch_memory; // what one thread needs
} Survey;

// Fails if no point can run, or if the result and its checkpoint would not fit in `free_disk`
// bytes. Points that the experiment refuses while others can run are only counted.
bool survey_sweep(const Config *config, RunContext context, double free_disk, Survey *survey,
                  Error *error);

// Whether a parameter's or an output's condition, which may be NULL, holds at any point.
bool survey_holds(const Survey *survey, const Condition *condition);

// Bytes of memory for the whole run.
double survey_memory(const Survey *survey, int thread_count);

// Turns the experiment's complaint about a point into a message that names its place in the config.
void survey_locate(const Config *config, uint64_t point, Error *error);

// Plans every point before anything runs, to learn whether the sweep is sound and what it needs.
#pragma once

#include "store/layout.h"

// Each distinct Condition in the experiment's tables that matters to this config.
typedef struct {
    const Condition *items[MAX_PARAMETERS + MAX_OUTPUTS];
    size_t count;
} Conditions;

// What some of the points have shown.
typedef struct {
    size_t longest[MAX_AXES];
    double most_memory, most_seconds, total_seconds;
    bool has_unknown_time;
    bool has_points_apart;                    // some points cannot go as columns
    bool holds[MAX_PARAMETERS + MAX_OUTPUTS]; // by index in Conditions
    uint64_t refused_points, first_refused;
    Error refusal; // of that first one
} SurveyFindings;

typedef struct {
    Conditions conditions;
    SurveyFindings findings;
    Layout layout;
    double result_bytes; // before compression
    double disk_bytes;   // with the checkpoint
    double batch_memory; // what one thread needs
} Survey;

// Fails if no point can run, or if the result and its checkpoint would not fit in `free_disk`
// bytes. Points that the experiment refuses while others can run are only counted. `text_bytes`
// is the size of the texts that the result will store.
bool survey_sweep(const Config *config, RunContext context, double text_bytes, double free_disk,
                  Survey *survey, Error *error);

// Whether a parameter's or an output's condition, which may be NULL, holds at any point.
bool survey_holds(const Survey *survey, const Condition *condition);

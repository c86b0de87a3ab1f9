// The names that the columns of a fit's table may have.
#pragma once

#include "config/json.h"
#include "experiments/experiment.h"
#include "formats/csv.h"

typedef enum { FIT_TIME, FIT_KEY, FIT_VALUE, FIT_ERROR } FitRole;

typedef struct {
    const char *name, *unit;
    FitRole role;
    const Parameter *key; // of FIT_KEY
    const char *formula;  // of the output that FIT_VALUE measures, or FIT_ERROR is about
} FitName;

typedef struct {
    const FitName *items;
    size_t count;
} FitNames;

bool fit_names_list(const Experiment *experiment, Arena *arena, FitNames *names, Error *error);

// NULL, with an error that suggests the nearest, if there is no such name.
const FitName *fit_names_require(const FitNames *names, const Json *name, Error *error);

// The format for reading the table, with the names in the same order. If some are `chosen`, the
// others are passed over. On failure the format's `names` is NULL.
CsvFormat fit_names_format(const FitNames *names, const FitName *const *chosen, size_t chosen_count,
                           size_t max_rows, Arena *arena, Error *error);

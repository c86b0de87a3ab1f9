// Sobol's indices of an output, from draws in Saltelli's design. docs/sensitivity.md explains them.
#pragma once

#include "config/draws.h"
#include "result/read/column.h"

typedef struct {
    const ResultAxis *axis;
    const char *keys[SALTELLI_MAX_KEYS];
    size_t key_count, group_size, group_count;
} SaltelliDesign;

typedef struct {
    double value, standard_error;
} SobolIndex;

// The indices are NaN if the output does not vary, or if too few groups are whole.
typedef struct {
    SobolIndex first_order[SALTELLI_MAX_KEYS], total[SALTELLI_MAX_KEYS]; // by key
    size_t groups_left_out; // because a point of theirs has no finite and sound value
} Sensitivity;

bool result_has_saltelli_design(const Result *result);

// Fails unless the result has the design, and the selection keeps all of its draws.
bool saltelli_design_find(const Selection *selection, SaltelliDesign *design, Error *error);

// Of the column's values along the draws, at `position` along its other axes. `soundness` is
// from soundness_of.
bool sensitivity_estimate(const SaltelliDesign *design, Column *column, Column *soundness,
                          Position position, Sensitivity *sensitivity, Error *error);

// A printf format for the warning. It takes the number of groups left out, then that of all groups.
#define SENSITIVITY_GAPS                                                                           \
    "%zu of %zu groups of draws were left out, as a point had failed or had no finite and sound "  \
    "value; that can bias the indices, so narrow the ranges until every point has one"

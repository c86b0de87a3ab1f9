// The tolerance of an output, and how its declared atol shrinks with the problem.
#pragma once

#include "compare/review.h"

typedef struct {
    Tolerance tolerance;
    Tolerance declared;    // the output's own, before any flag or config overrides it
    bool atol_is_declared; // so it shrinks with the problem; an atol from the user never does
} OutputTolerance;

// `dataset` is the output in a result, or NULL if both sides are tables.
OutputTolerance tolerance_of(const Review *review, const char *output, const Dataset *dataset);

// The declared atol at each point of the result's sweep, in row-major order. NULL on failure.
const double *atol_at_points(Review *review, const Result *result, const Dataset *dataset,
                             Tolerance declared, Error *error);

// The same for a golden table, where only its values can show the size of the problem. Value number
// `row` belongs to the point `points[row]`, which is below `count`.
const double *atol_from_values(Review *review, const double *values, const uint32_t *points,
                               size_t count, Tolerance declared, Error *error);

// Says so if the actual result's config asks for other tolerances than those that hold.
void note_other_tolerances(Review *review);

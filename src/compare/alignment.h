// Which point of one result goes with which of another, when their sweeps may differ.
#pragma once

#include "compare/review.h"
#include "compare/rows.h"

typedef struct {
    ResultRows points;
    const ResultAxis *replicates; // the axis that is averaged, or NULL
} AlignedSweep;

typedef struct {
    AlignedSweep golden, actual;
    const RowMatch *matches; // NULL if the sweeps are the same
    size_t match_count;
} Alignment;

// Whether the rules let the sweeps differ.
bool review_aligns_points(const Review *review);

// Matches the points by their parameters, and reports those that have no match.
bool alignment_find(Review *review, Alignment *alignment, Error *error);

// For two results on one grid.
Alignment alignment_of_same_sweeps(const Review *review);

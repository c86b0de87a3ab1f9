// The state of one comparison of two files, and the functions that carry it out.
#pragma once

#include "compare/chance.h"
#include "compare/compare.h"
#include "experiments/registry.h"
#include "report/datasets.h"

typedef struct {
    ComparedFile golden, actual;
    const Experiment *experiment; // NULL if it is not known
    const CompareRules *rules;
    Comparison *comparison;
    bool other_seed;       // the seeds differ, or one is not known
    bool other_parameters; // some differ, and the rules allow that
    size_t values_compared;
    TestCounts tests;
    Buffer left_to_chance; // the names of the outputs that --sigma could not compare
    Arena arena;
} Review;

// Each adds a line to the comparison.
#define REVIEW_FAIL(review, ...) buffer_print(&(review)->comparison->differences, __VA_ARGS__)
#define REVIEW_NOTE(review, ...) buffer_print(&(review)->comparison->notes, __VA_ARGS__)

// Whether no tolerance at all is allowed, as with --exact.
bool review_is_exact(const Review *review);

// Whether --sigma is given, so that standard errors count and replicates are averaged.
bool review_weighs_errors(const Review *review);

// Whether --ignore names this, or the group of parameters that it is in.
bool review_ignores(const Review *review, const char *name);

// Whether --sigma skips this output, because it depends on the seed and nothing says how much it
// scatters. If so, it is listed for the report.
bool review_leaves_to_chance(Review *review, const char *output, bool has_spread);

// The dataset that holds the standard errors of this one, if --sigma is to use any.
const Dataset *review_standard_errors(const Review *review, const Result *result,
                                      const Dataset *dataset);

// For two results: the seed, the parameters and the input files.
void compare_settings(Review *review);
// For two results: their settings, and then their datasets.
bool compare_results(Review *review, Error *error);
// For a table on one side or on both.
bool compare_tables(Review *review, Error *error);

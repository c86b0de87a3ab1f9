// Weighs the values of one output, pair by pair, and keeps the worst.
#pragma once

#include "compare/tolerance.h"
#include "report/mean.h"
#include "result/read/column.h"

// A value and its random error.
typedef struct {
    Cell cell;
    double variance; // of the value; 0 if it is exact
    double freedom;  // the degrees of freedom of that variance
    double runs;     // how many runs the value is the mean of
} ValueWithError;

// Gathers replicates into one estimate. A zeroed pool is empty.
typedef struct {
    Cell first;
    size_t count;
    ValueTally values;
    double error_squares; // the sum of the variances that the runs with a finite value state
} ReplicatePool;

// `standard_error` is 0 if the run states none.
void replicates_add(ReplicatePool *pool, const Cell *cell, double standard_error);

// The mean of each side. A NaN or an infinity among the replicates becomes that side's mean, unless
// the other side has the like; then the finite values are compared, so that they do not go
// unchecked.
void replicates_estimate(const ReplicatePool *golden, const ReplicatePool *actual,
                         ValueWithError *expected, ValueWithError *found);

typedef struct {
    double gap, allowed;
    double excess;         // the gap over what is allowed; a value fails above 1
    double standard_error; // of the gap
    double freedom;
} Weighing;

enum { LONGEST_QUOTE = 200, QUOTE_BYTES = LONGEST_QUOTE + sizeof "\"\"" };

typedef struct {
    Review *review;
    const char *name;
    OutputTolerance limits;
    bool is_estimate; // under --sigma, it has standard errors or follows the seed
    // The atol at each point. If NULL, it is worked out from `dataset` when a value first needs it.
    const double *atols;
    const Result *result;
    const Dataset *dataset;
    Error *error;
    bool broken; // `error` says why

    size_t total, failures;
    Weighing worst;
    char worst_golden[QUOTE_BYTES], worst_actual[QUOTE_BYTES];
} Judge;

// `dataset` is the output in `result`. Both are NULL between two tables.
Judge judge_of_output(Review *review, const char *output, const Result *result,
                      const Dataset *dataset, bool has_errors, Error *error);

// `point` is the pair's place in the sweep of the judge's result.
Weighing judge_weigh(Judge *judge, const ValueWithError *expected, const ValueWithError *found,
                     size_t point);

// Weighs a pair and counts it. True if it is the worst failure so far.
bool judge_add(Judge *judge, const ValueWithError *expected, const ValueWithError *found,
               size_t point);

// Writes the finding on an output that failed. `place` is that of the worst value, and may be
// empty.
void judge_report(const Judge *judge, const char *place);

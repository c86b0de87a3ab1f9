#include "compare/judge.h"

#include "compare/ranges.h"
#include "compare/rows.h"
#include "compare/traits.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A run's own standard error comes from 16 or more blocks or scrambles.
#define STATED_ERROR_FREEDOM 15
// A fault that scatters the values widens their error bars too, and must not hide behind them. So
// the actual's variance counts for at most this many times the golden's, if the golden's is known
// to WELL_KNOWN_FREEDOM degrees of freedom. Sound runs of one config do not differ so much.
#define MOST_VARIANCE_RATIO 100
#define WELL_KNOWN_FREEDOM 7

void replicates_add(ReplicatePool *pool, const Cell *cell, double standard_error) {
    if (pool->count++ == 0) {
        pool->first = *cell;
    }
    value_tally_add(&pool->values, cell->real);
    if (isfinite(cell->real) && isfinite(standard_error)) {
        pool->error_squares += standard_error * standard_error;
    }
}

// What the values that are not finite add up to; 0 if there are none.
static double irregular_sum(const ValueTally *values) {
    return values->undefined > 0 ? NAN : values->infinite_sum;
}

// The mean of n runs has the variance s^2 / n by their scatter s, and the sum of their stated
// variances over n^2 by their own account. The larger counts.
static ValueWithError mean_of(const ReplicatePool *pool, bool finite_only) {
    const RunningMean *values = &pool->values.finite;
    if (!finite_only && values->count < pool->count) {
        return (ValueWithError){pool->count == 1 ? pool->first
                                                 : (Cell){.real = irregular_sum(&pool->values)}};
    }
    double n = (double)values->count;
    double stated = pool->error_squares / (n * n);
    double seen = n > 1 && isfinite(values->squares) ? values->squares / (n - 1) / n : 0;
    return (ValueWithError){pool->count == 1 ? pool->first : (Cell){.real = values->mean},
                            fmax(stated, seen), stated > 0 ? n * STATED_ERROR_FREEDOM : n - 1, n};
}

void replicates_estimate(const ReplicatePool *golden, const ReplicatePool *actual,
                         ValueWithError *expected, ValueWithError *found) {
    bool finite_only =
        golden->values.finite.count > 0 && actual->values.finite.count > 0 &&
        order_of_reals(irregular_sum(&golden->values), irregular_sum(&actual->values)) == 0;
    *expected = mean_of(golden, finite_only);
    *found = mean_of(actual, finite_only);
}

Judge judge_of_output(Review *review, const char *output, const Result *result,
                      const Dataset *dataset, bool has_errors, Error *error) {
    return (Judge){.review = review,
                   .name = output,
                   .limits = tolerance_of(review, output, dataset),
                   .is_estimate = has_errors || output_follows_seed(review, output),
                   .result = result,
                   .dataset = dataset,
                   .error = error};
}

// How far `found` is from `expected`: 0 if they are the same, and infinite where no tolerance could
// bridge them.
static double distance(const Cell *expected, const Cell *found) {
    if (expected->text || found->text) {
        return expected->text && found->text && strcmp(expected->text, found->text) == 0 ? 0
                                                                                         : INFINITY;
    }
    if (expected->is_integer && found->is_integer) { // doubles would round large ones together
        uint64_t step = (uint64_t)found->integer - (uint64_t)expected->integer;
        return (double)(found->integer < expected->integer ? -step : step);
    }
    if (expected->real == found->real || (isnan(expected->real) && isnan(found->real))) {
        return 0;
    }
    double gap = fabs(found->real - expected->real);
    return isfinite(gap) ? gap : INFINITY;
}

static double atol_at(Judge *judge, size_t point) {
    const OutputTolerance *limits = &judge->limits;
    if (limits->atol_is_declared && !judge->atols && judge->result && !judge->broken) {
        judge->atols = atol_at_points(judge->review, judge->result, judge->dataset,
                                      limits->declared, judge->error);
        judge->broken = !judge->atols;
    }
    return judge->atols ? judge->atols[point] : limits->tolerance.atol;
}

// A single run that states no error is taken to scatter like each of the other side's n replicates.
// If their mean has the variance v, one run has n v, and so the difference has (n + 1) v.
static bool borrows_spread(ComparedFile side, const ValueWithError *own,
                           const ValueWithError *other) {
    return side.result && own->variance == 0 && own->runs == 1 && other->runs > 1;
}

static void add_standard_error(const Judge *judge, const ValueWithError *expected,
                               const ValueWithError *found, Weighing *weighing) {
    const Review *review = judge->review;
    double first = expected->variance;
    double second = found->variance;
    if (first + second == 0 || (!judge->is_estimate && first == 0)) {
        return;
    }
    if (borrows_spread(review->golden, expected, found)) {
        second *= found->runs + 1;
    } else if (borrows_spread(review->actual, found, expected)) {
        first *= expected->runs + 1;
    } else if (first > 0 && expected->freedom >= WELL_KNOWN_FREEDOM && !review->other_parameters) {
        second = fmin(second, MOST_VARIANCE_RATIO * first * expected->runs / found->runs);
    }
    // The Welch-Satterthwaite formula for the degrees of freedom f of a sum of two variances:
    //     (v1 + v2)^2 / f = v1^2 / f1 + v2^2 / f2
    double share = first / (first + second);
    weighing->freedom = 1 / (share * share / fmax(expected->freedom, 1) +
                             (1 - share) * (1 - share) / fmax(found->freedom, 1));
    weighing->standard_error = sqrt(first + second);
}

Weighing judge_weigh(Judge *judge, const ValueWithError *expected, const ValueWithError *found,
                     size_t point) {
    const Cell *golden = &expected->cell;
    const Cell *actual = &found->cell;
    double rtol = judge->limits.tolerance.rtol;
    Weighing weighing = {.gap = distance(golden, actual)};
    if (isinf(weighing.gap)) {
        bool same = golden->text && actual->text && rtol > 0 &&
                    same_range_texts(golden->text, actual->text);
        return same ? (Weighing){0} : (Weighing){.gap = INFINITY, .excess = INFINITY};
    }
    if (!isfinite(golden->real)) {
        return weighing;
    }
    add_standard_error(judge, expected, found, &weighing);
    weighing.allowed =
        rtol * fabs(golden->real) + judge->review->rules->sigma * weighing.standard_error;
    // Scaling a declared atol reads the whole result, so that waits until some value needs it.
    if (weighing.gap > weighing.allowed || judge->atols || !judge->limits.atol_is_declared) {
        weighing.allowed += atol_at(judge, point);
    }
    weighing.excess = weighing.gap == 0 ? 0 : weighing.gap / weighing.allowed;
    return weighing;
}

static void quote(char *out, size_t size, const Cell *cell) {
    const char *mark = cell->text ? "\"" : "";
    snprintf(out, size, "%s%.*s%s", mark, LONGEST_QUOTE, CELL_TEXT(cell), mark);
}

bool judge_add(Judge *judge, const ValueWithError *expected, const ValueWithError *found,
               size_t point) {
    Weighing weighing = judge_weigh(judge, expected, found, point);
    judge->total++;
    if (weighing.standard_error > 0) {
        chance_count(&judge->review->tests, weighing.freedom);
    }
    if (weighing.gap <= weighing.allowed) {
        return false;
    }
    const Weighing *worst = &judge->worst;
    bool is_worst = judge->failures++ == 0 || weighing.excess > worst->excess ||
                    (weighing.excess == worst->excess && weighing.gap > worst->gap);
    if (is_worst) {
        judge->worst = weighing;
        quote(judge->worst_golden, sizeof judge->worst_golden, &expected->cell);
        quote(judge->worst_actual, sizeof judge->worst_actual, &found->cell);
    }
    return is_worst;
}

void judge_report(const Judge *judge, const char *place) {
    Review *review = judge->review;
    const Weighing *worst = &judge->worst;
    REVIEW_FAIL(review, "%s: %zu of %zu value%s differ%s%s%s: golden %s, actual %s", judge->name,
                judge->failures, judge->total, judge->total == 1 ? "" : "s",
                judge->failures == 1 ? "s" : "", place[0] ? "; worst at " : "", place,
                judge->worst_golden, judge->worst_actual);
    if (worst->standard_error > 0) {
        REVIEW_FAIL(review, " (off by %.3g, which is %.3g standard errors; allowed %.3g)",
                    worst->gap, worst->gap / worst->standard_error, worst->allowed);
    } else if (isfinite(worst->gap)) {
        REVIEW_FAIL(review, " (off by %.3g, allowed %.3g)", worst->gap, worst->allowed);
    }
    REVIEW_FAIL(review, "\n");
}

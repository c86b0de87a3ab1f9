// Two results: which of their datasets are compared, and whether each can be.
#include "compare/review.h"

#include "compare/ranges.h"
#include "compare/traits.h"
#include "compare/values.h"
#include "report/wording.h"

#include <string.h>

typedef struct {
    Review *review;
    Alignment alignment;
    bool axis_counts[RESULT_MAX_AXES]; // by id in the golden: some compared output runs along it
} ResultPair;

static AxisList axes_that_must_agree(const ResultPair *pair, const Dataset *dataset) {
    AxisList axes = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        if (!pair->alignment.matches || !dataset->axes[d]->swept) {
            axis_list_add(&axes, dataset->axes[d]);
        }
    }
    return axes;
}

// Under --common an axis with coordinates may have any length, and so may a log that is padded.
static bool shapes_agree(const ResultPair *pair, const Dataset *expected, const Dataset *found) {
    AxisList golden = axes_that_must_agree(pair, expected);
    AxisList actual = axes_that_must_agree(pair, found);
    bool same = golden.count == actual.count;
    for (size_t i = 0; same && i < golden.count; i++) {
        const ResultAxis *first = golden.items[i];
        const ResultAxis *second = actual.items[i];
        bool named = first->scale && second->scale;
        same = (first->length == second->length || (named && pair->review->rules->common)) &&
               (!named || strcmp(first->name, second->name) == 0);
    }
    return same;
}

static bool can_be_compared(const ResultPair *pair, const Dataset *expected, const Dataset *found) {
    Buffer *out = &pair->review->comparison->differences;
    size_t before = out->size;
    if (!found) {
        buffer_print(out, "%s: the dataset is missing\n", expected->name);
    } else if (!shapes_agree(pair, expected, found)) {
        buffer_print(out, "%s: another shape: golden ", expected->name);
        append_shape(out, expected);
        buffer_print(out, ", actual ");
        append_shape(out, found);
        buffer_print(out, "\n");
    } else if (strcmp(expected->type, found->type) != 0) {
        buffer_print(out, "%s: another type: golden %s, actual %s\n", expected->name,
                     expected->type, found->type);
    } else if (strcmp(expected->units, found->units) != 0) {
        buffer_print(out, "%s: other units: golden '%.40s', actual '%.40s'\n", expected->name,
                     expected->units, found->units);
    }
    return found && !out->failed && out->size == before;
}

static bool is_averaged(const AlignedSweep *sweep) {
    return sweep->replicates && sweep->replicates->length > 1;
}

// Whether the actual may lack this output: it exists only under some condition, the actual was
// allowed other parameters, and its config did not ask for the output by name.
static bool is_excused(const Review *review, const Dataset *expected) {
    const Output *output =
        review->experiment ? experiment_output(review->experiment, expected->name) : NULL;
    const Json *asked = json_get(review->actual.result->config, "outputs");
    for (size_t i = 0; asked && asked->type == JSON_LIST && i < asked->count; i++) {
        if (asked->items[i].string && strcmp(asked->items[i].string, expected->name) == 0) {
            return false;
        }
    }
    return (review->other_parameters || review->rules->common) && output && output->when;
}

static bool compare_output(ResultPair *pair, const Dataset *expected, Error *error) {
    Review *review = pair->review;
    const Result *golden = review->golden.result;
    const Dataset *found = result_dataset(review->actual.result, expected->name);
    if (review_ignores(review, expected->name)) {
        return true;
    }
    if (!found && is_excused(review, expected)) {
        REVIEW_NOTE(review, "%s is only in the golden, and was not compared\n", expected->name);
        return true;
    }
    bool has_errors = review_standard_errors(review, golden, expected) ||
                      (found && review_standard_errors(review, review->actual.result, found));
    bool has_replicates =
        is_averaged(&pair->alignment.golden) || is_averaged(&pair->alignment.actual);
    // The length of an event log depends on the seed too. If the two differ, no mean can be
    // compared.
    if (found && review_leaves_to_chance(
                     review, expected->name,
                     has_errors || (has_replicates && shapes_agree(pair, expected, found)))) {
        return true;
    }
    for (size_t d = 0; d < expected->rank; d++) {
        pair->axis_counts[expected->axes[d]->id] = true;
    }
    if (!can_be_compared(pair, expected, found) || !found) {
        return true;
    }
    DatasetPair values = {
        expected, found, &pair->alignment,
        judge_of_output(review, expected->name, golden, expected, has_errors, error)};
    bool ok = compare_values(&values, error);
    if (!review->rules->common || !dataset_is_coordinate(golden, expected)) {
        review->values_compared += values.judge.total;
    } else if (values.judge.total == 0 && expected->count > 0) {
        REVIEW_FAIL(review, "%s: no value is in common\n", expected->name);
    } else if (expected->shape[expected->rank - 1] != found->shape[found->rank - 1] ||
               values.judge.total <
                   pair->alignment.match_count * expected->shape[expected->rank - 1]) {
        REVIEW_NOTE(review, "%s: %zu values in common\n", expected->name, values.judge.total);
    }
    return ok;
}

// Axes, parameters and the status say what was run, so they take no tolerance from the user.
static bool compare_record(ResultPair *pair, const Dataset *expected, Error *error) {
    Review *review = pair->review;
    const Dataset *found = result_dataset(review->actual.result, expected->name);
    // A later release may word a reason for a failure better.
    if (!can_be_compared(pair, expected, found) || expected->role == ROLE_FAILURE) {
        return true;
    }
    Alignment same_places = alignment_of_same_sweeps(review);
    DatasetPair values = {expected,
                          found,
                          expected->role == ROLE_STATUS ? &pair->alignment : &same_places,
                          {.review = review, .name = expected->name}};
    return (review_is_exact(review) ||
            range_tolerance(expected, &values.judge.limits.tolerance, error)) &&
           compare_values(&values, error);
}

// Whether an axis, a swept parameter, the status or the list of failures is to be compared.
static bool record_counts(const ResultPair *pair, const Dataset *dataset) {
    const Review *review = pair->review;
    const ResultAxis *axis = dataset->rank == 1 ? dataset->axes[0] : NULL;
    if (dataset->role == ROLE_STATUS || !axis) {
        return true;
    }
    bool lists_failures = strcmp(axis->name, "failure") == 0;
    if (axis->swept || lists_failures) {
        return !pair->alignment.matches; // an alignment has already compared the swept keys
    }
    bool has_names = dataset->content == HOLDS_TEXT;
    bool leaves_some_out = review->rules->ignored_count > 0 || pair->alignment.matches;
    return (!leaves_some_out || pair->axis_counts[axis->id]) &&
           (has_names || !review->rules->common);
}

static void compare_additions(const ResultPair *pair) {
    Review *review = pair->review;
    const Result *actual = review->actual.result;
    for (size_t i = 0; i < actual->dataset_count; i++) {
        const Dataset *dataset = &actual->datasets[i];
        const ResultAxis *axis = result_axis(actual, dataset->name);
        if (result_dataset(review->golden.result, dataset->name) ||
            review_ignores(review, dataset->name)) {
            continue;
        }
        if (dataset->role == ROLE_OUTPUT) {
            REVIEW_NOTE(review, "%s is not in the golden, and was not compared\n", dataset->name);
        } else if (!pair->alignment.matches &&
                   (dataset->role == ROLE_PARAMETER || (axis && axis->swept))) {
            REVIEW_FAIL(review, "%s: swept, but not in the golden\n", dataset->name);
        }
    }
}

static bool note_doubtful_errors(Review *review, const Result *result, bool *noted, Error *error) {
    for (size_t i = 0; !*noted && i < result->dataset_count; i++) {
        const Dataset *flag = &result->datasets[i];
        Scan scan = scan_of(flag);
        while (output_doubts_errors(flag->name) && scan_next(&scan, error)) {
            for (size_t j = 0; j < scan.count; j++) {
                *noted |= scan_cell(&scan, j).real == 1;
            }
        }
        if (scan.failed) {
            return false;
        }
        if (*noted) {
            REVIEW_NOTE(review,
                        "%s is 1 in places, where the standard errors may be too small and a false "
                        "alarm is likelier than stated\n",
                        flag->name);
        }
    }
    return true;
}

static bool compare_datasets(ResultPair *pair, Error *error) {
    const Result *golden = pair->review->golden.result;
    bool ok = true;
    for (size_t i = 0; ok && i < golden->dataset_count; i++) {
        const Dataset *dataset = &golden->datasets[i];
        ok = dataset->role != ROLE_OUTPUT || compare_output(pair, dataset, error);
    }
    for (size_t i = 0; ok && i < golden->dataset_count; i++) {
        const Dataset *dataset = &golden->datasets[i];
        ok = dataset->role == ROLE_OUTPUT || !record_counts(pair, dataset) ||
             compare_record(pair, dataset, error);
    }
    return ok;
}

bool compare_results(Review *review, Error *error) {
    const Result *golden = review->golden.result;
    const Result *actual = review->actual.result;
    const char *expected = result_attribute(golden, "experiment");
    const char *found = result_attribute(actual, "experiment");
    if (strcmp(expected, found) != 0) {
        REVIEW_FAIL(review, "experiment: golden %.100s, actual %.100s\n", expected, found);
        return true;
    }
    compare_settings(review);
    ResultPair pair = {review, alignment_of_same_sweeps(review)};
    if (review_aligns_points(review) && !alignment_find(review, &pair.alignment, error)) {
        return false;
    }
    if (pair.alignment.matches && pair.alignment.match_count == 0) {
        return true;
    }
    if (!compare_datasets(&pair, error)) {
        return false;
    }
    compare_additions(&pair);
    note_other_tolerances(review);
    bool noted = !review_weighs_errors(review);
    return note_doubtful_errors(review, golden, &noted, error) &&
           note_doubtful_errors(review, actual, &noted, error);
}

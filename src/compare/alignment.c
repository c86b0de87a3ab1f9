#include "compare/alignment.h"

#include <string.h>

static bool ignores_a_swept_key(const Review *review, const Result *result) {
    for (size_t i = 0; i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset_is_swept_key(dataset) && review_ignores(review, dataset->name)) {
            return true;
        }
    }
    return false;
}

bool review_aligns_points(const Review *review) {
    return review->rules->common || review_weighs_errors(review) ||
           ignores_a_swept_key(review, review->golden.result) ||
           ignores_a_swept_key(review, review->actual.result);
}

Alignment alignment_of_same_sweeps(const Review *review) {
    Alignment alignment = {.golden.points.axes = result_sweep_axes(review->golden.result),
                           .actual.points.axes = result_sweep_axes(review->actual.result)};
    Selection all = selection_of_all(review->golden.result);
    alignment.match_count = selection_count(&all, &alignment.golden.points.axes);
    return alignment;
}

static bool list_points(const Review *review, const Result *result, AlignedSweep *sweep,
                        Error *error) {
    for (const ResultAxis *axis = result->axes; axis < result->axes + result->sweep_rank; axis++) {
        if (axis->kind == ALONG_REPLICATES && review_weighs_errors(review)) {
            sweep->replicates = axis;
        } else {
            axis_list_add(&sweep->points.axes, axis);
        }
    }
    return result_rows_count(result, &sweep->points, error);
}

static bool tells_points_apart(const Review *review, const Dataset *dataset) {
    return dataset &&
           (dataset_is_swept_key(dataset) ||
            (dataset->role == ROLE_AXIS && dataset->rank == 1 &&
             dataset->axes[0]->kind == ALONG_REPLICATES && !review_weighs_errors(review)));
}

// A side that does not sweep the key has its config's value at every point, or the first replicate.
static bool add_key(Review *review, const Result *result, const AlignedSweep *sweep,
                    const Dataset *model, RowSet *rows, Error *error) {
    static const Json first_replicate = {.type = JSON_NUMBER};
    RowField *key = &rows->keys[rows->key_count++];
    key->name = model->name;
    const Dataset *own = result_dataset(result, model->name);
    bool as_text = model->content == HOLDS_TEXT;
    if (tells_points_apart(review, own) && (own->content == HOLDS_TEXT) == as_text) {
        return row_field_read(own, &sweep->points, &review->arena, key, error);
    }
    const Json *value =
        dataset_is_swept_key(model) ? result_parameter(result, model->name) : &first_replicate;
    return row_field_repeat(value, as_text, rows->count, &review->arena, key, error);
}

static bool read_keys(Review *review, const Alignment *alignment, RowSet *expected, RowSet *found,
                      Error *error) {
    const Result *golden = review->golden.result;
    const Result *actual = review->actual.result;
    size_t most = golden->dataset_count + actual->dataset_count;
    *expected =
        (RowSet){alignment->golden.points.count, ARENA_NEW(&review->arena, RowField, most, error)};
    *found =
        (RowSet){alignment->actual.points.count, ARENA_NEW(&review->arena, RowField, most, error)};
    bool ok = expected->keys && found->keys;
    for (size_t i = 0; ok && i < most; i++) {
        bool is_golden = i < golden->dataset_count;
        const Dataset *model =
            is_golden ? &golden->datasets[i] : &actual->datasets[i - golden->dataset_count];
        if (tells_points_apart(review, model) && !review_ignores(review, model->name) &&
            (is_golden || !tells_points_apart(review, result_dataset(golden, model->name)))) {
            ok = add_key(review, golden, &alignment->golden, model, expected, error) &&
                 add_key(review, actual, &alignment->actual, model, found, error);
        }
    }
    return ok;
}

static size_t count_met(const bool *met, size_t count) {
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += met[i];
    }
    return sum;
}

static void report_unmet(Review *review, const RowSet *rows, const bool *met, const char *side,
                         const char *other) {
    const bool *first = memchr(met, false, rows->count);
    if (first) {
        REVIEW_FAIL(review, "the %s lacks %zu of the %s's %zu points, such as ", other,
                    rows->count - count_met(met, rows->count), side, rows->count);
        row_describe(rows, (size_t)(first - met), &review->comparison->differences);
        REVIEW_FAIL(review, "; --common compares the points that both hold\n");
    }
}

bool alignment_find(Review *review, Alignment *alignment, Error *error) {
    const Result *golden = review->golden.result;
    const Result *actual = review->actual.result;
    *alignment = (Alignment){0};
    bool ignores_key = ignores_a_swept_key(review, golden) || ignores_a_swept_key(review, actual);
    RowSet expected;
    RowSet found;
    RowJoin join;
    if (!list_points(review, golden, &alignment->golden, error) ||
        !list_points(review, actual, &alignment->actual, error) ||
        !read_keys(review, alignment, &expected, &found, error) ||
        !rows_join(&expected, &found, ignores_key ? TWINS_REUSED : TWINS_IN_ORDER, &review->arena,
                   &join, error)) {
        return false;
    }
    alignment->matches = join.matches;
    alignment->match_count = join.match_count;
    if (!review->rules->common) {
        report_unmet(review, &expected, join.golden_met, "golden", "actual");
        report_unmet(review, &found, join.actual_met, "actual", "golden");
    } else if (join.match_count == 0) {
        REVIEW_FAIL(review, "no point is in common: the golden has %zu and the actual %zu\n",
                    expected.count, found.count);
    } else {
        size_t common = count_met(join.golden_met, expected.count);
        REVIEW_NOTE(review, "%zu point%s in common, of the golden's %zu and the actual's %zu\n",
                    common, common == 1 ? "" : "s", expected.count, found.count);
    }
    return true;
}

#include "compare/values.h"

#include "report/wording.h"

// Nearly all values are the very same, and need no judge.
static void judge_run(DatasetPair *pair, const Scan *first, const Scan *second, size_t *worst) {
    size_t in_each = dataset_values_per_point(pair->golden);
    for (size_t i = 0; i < first->count; i++) {
        ValueWithError expected = {scan_cell(first, i)};
        ValueWithError found = {scan_cell(second, i)};
        if (expected.cell.real == found.cell.real && expected.cell.integer == found.cell.integer) {
            pair->judge.total++;
        } else if (judge_add(&pair->judge, &expected, &found, (first->first + i) / in_each)) {
            *worst = first->first + i;
        }
    }
}

static bool judge_in_order(DatasetPair *pair, Error *error) {
    Scan first = scan_of(pair->golden);
    Scan second = scan_of(pair->actual);
    size_t worst = 0;
    while (scan_next(&first, error) && scan_next(&second, error)) {
        judge_run(pair, &first, &second, &worst);
    }
    scan_stop(&first);
    scan_stop(&second);
    pair->worst = dataset_position(pair->golden, worst);
    return !first.failed && !second.failed;
}

static bool judge_visited(void *context, const ValuePair *values, Error *error) {
    (void)error;
    DatasetPair *pair = context;
    if (judge_add(&pair->judge, &values->expected, &values->found, values->point)) {
        pair->worst = values->golden;
        pair->worst_actual = values->actual;
    }
    return true;
}

static bool describe_worst(const DatasetPair *pair, Buffer *place, Error *error) {
    const Dataset *dataset = pair->golden;
    if (dataset->role == ROLE_AXIS && dataset->rank == 1) {
        buffer_print(place, "index %zu", pair->worst.along[dataset->axes[0]->id]);
        return true;
    }
    AxisList axes = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        if (dataset->axes[d] != pair->alignment->golden.replicates) {
            axis_list_add(&axes, dataset->axes[d]);
        }
    }
    // Where the actual sweeps a key that the golden does not, that key says which point failed.
    AxisList more = {0};
    const AxisList *actual_axes = &pair->alignment->actual.points.axes;
    for (size_t i = 0; pair->alignment->matches && i < actual_axes->count; i++) {
        if (!result_axis(pair->judge.review->golden.result, actual_axes->items[i]->name)) {
            axis_list_add(&more, actual_axes->items[i]);
        }
    }
    bool ok = position_describe(&more, &pair->worst_actual, WORDING_EXACT, place, error);
    buffer_print(place, "%s", more.count > 0 && axes.count > 0 ? ", " : "");
    return ok && position_describe(&axes, &pair->worst, WORDING_EXACT, place, error);
}

bool compare_values(DatasetPair *pair, Error *error) {
    Judge *judge = &pair->judge;
    bool ok = (pair->alignment->matches ? walk_values(pair, NULL, judge_visited, pair, error)
                                        : judge_in_order(pair, error)) &&
              !judge->broken;
    if (!ok || judge->failures == 0) {
        return ok;
    }
    Buffer place = {0};
    ok = describe_worst(pair, &place, error);
    judge_report(judge, buffer_text(&place));
    buffer_free(&place);
    return ok && (!judge->review->rules->wants_sketches || pair->golden->content == HOLDS_TEXT ||
                  sketch_dataset(pair, error));
}

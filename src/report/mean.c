#include "report/mean.h"

#include "result/read/soundness.h"

#include <math.h>

void value_tally_add(ValueTally *tally, double value) {
    if (isnan(value)) {
        tally->undefined++;
    } else if (isinf(value)) {
        tally->infinite++;
        tally->infinite_sum += value;
    } else {
        running_mean_add(&tally->finite, value);
    }
}

bool column_mean(Column *column, Column *soundness, const Selection *selection,
                 const AxisList *axes, Position *position, ColumnMean *mean, Error *error) {
    AxisList own;
    own.count = 0; // zeroing all of it would cost more than a short mean
    for (size_t i = 0; i < axes->count; i++) {
        if (dataset_has_axis(column->dataset, axes->items[i])) {
            axis_list_add(&own, axes->items[i]);
        }
    }
    ValueTally tally = {0};
    size_t unsound_count = 0;
    for (size_t i = 0, count = selection_count(selection, &own); i < count; i++) {
        Cell cell;
        bool unsound = false;
        selection_locate(selection, &own, i, position);
        if (!column_get(column, position, &cell, error) ||
            !soundness_apply(soundness, position, &cell, &unsound, error)) {
            return false;
        }
        value_tally_add(&tally, cell.real);
        unsound_count += unsound;
    }
    const RunningMean *finite = &tally.finite;
    *mean = (ColumnMean){NAN, NAN, finite->count + tally.infinite, tally.undefined, unsound_count};
    if (tally.infinite > 0) {
        mean->mean = tally.infinite_sum;
    } else if (finite->count > 0) {
        mean->mean = finite->mean;
        mean->deviation =
            finite->count > 1 ? sqrt(finite->squares / (double)(finite->count - 1)) : NAN;
    }
    return true;
}

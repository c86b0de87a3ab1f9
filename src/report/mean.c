#include "report/mean.h"

#include <math.h>

// Welford's method, which unlike a sum of squares does not cancel when the mean is large. With m
// the mean before the n-th value x, and m' the mean after it:
//     m' = m + (x - m) / n,    squares' = squares + (x - m) (x - m')
void running_mean_add(RunningMean *running, double value) {
    if (isnan(value)) {
        running->undefined++;
    } else if (isinf(value)) {
        running->infinite++;
        running->infinite_sum += value;
    } else {
        double change = value - running->mean;
        running->mean += change / (double)++running->count;
        running->squares += change * (value - running->mean);
    }
}

bool column_mean(Column *column, const Selection *selection, const AxisList *axes,
                 Position *position, ColumnMean *mean, Error *error) {
    AxisList own;
    own.count = 0; // zeroing all of it would cost more than a short mean
    for (size_t i = 0; i < axes->count; i++) {
        if (dataset_has_axis(column->dataset, axes->items[i])) {
            axis_list_add(&own, axes->items[i]);
        }
    }
    RunningMean running = {0};
    for (size_t i = 0, count = selection_count(selection, &own); i < count; i++) {
        Cell cell;
        selection_locate(selection, &own, i, position);
        if (!column_get(column, position, &cell, error)) {
            return false;
        }
        running_mean_add(&running, cell.real);
    }
    *mean = (ColumnMean){NAN, NAN, running.count + running.infinite, running.undefined};
    if (running.infinite > 0) {
        mean->mean = running.infinite_sum;
    } else if (running.count > 0) {
        mean->mean = running.mean;
        mean->deviation =
            running.count > 1 ? sqrt(running.squares / (double)(running.count - 1)) : NAN;
    }
    return true;
}

// The mean of a column along some axes, and the scatter about it.
#pragma once

#include "result/read/column.h"

// A mean that is kept up as values come. A zeroed one is empty.
typedef struct {
    size_t count; // of the finite values, which are all that the next two take in
    double mean;
    double squares;             // the sum of their squared distances from the mean
    size_t infinite, undefined; // how many were infinite, and how many NaN
    double infinite_sum;        // inf, -inf, or NaN if there were both
} RunningMean;

void running_mean_add(RunningMean *running, double value);

typedef struct {
    double mean;      // NaN if no value is defined
    double deviation; // the sample's standard deviation; NaN for fewer than two values
    size_t count;
    size_t undefined; // NaN, which is left out; so are failed points and padding
} ColumnMean;

// Over the kept places along those of `axes` that the column has. It moves `position` along them.
bool column_mean(Column *column, const Selection *selection, const AxisList *axes,
                 Position *position, ColumnMean *mean, Error *error);

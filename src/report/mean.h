// The mean of a column along some axes, and the scatter about it.
#pragma once

#include "numerics/average.h"
#include "result/read/column.h"

// A running mean that counts apart the values that are not finite. A zeroed one is empty.
typedef struct {
    RunningMean finite;
    size_t infinite, undefined; // how many were infinite, and how many NaN
    double infinite_sum;        // inf, -inf, or NaN if there were both
} ValueTally;

void value_tally_add(ValueTally *tally, double value);

typedef struct {
    double mean;      // NaN if no value is defined
    double deviation; // the sample's standard deviation; NaN for fewer than two values
    size_t count;
    size_t undefined; // NaN, which is left out; so are failed points and padding
    size_t unsound;   // how many of those are numbers that are flagged as unsound
} ColumnMean;

// Over the kept places along those of `axes` that the column has. It moves `position` along them.
// `soundness` is from soundness_of.
bool column_mean(Column *column, Column *soundness, const Selection *selection,
                 const AxisList *axes, Position *position, ColumnMean *mean, Error *error);

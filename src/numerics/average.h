#pragma once

#include <stddef.h>

typedef struct {
    double mean, standard_error;
} Average;

// Of at least two independent values. It adds them in order, so the bits are the same everywhere.
Average average_of(const double *values, size_t count);

// A mean that is kept up as values come. A zeroed one is empty.
typedef struct {
    size_t count;
    double mean;
    double squares; // the sum of the values' squared distances from the mean
} RunningMean;

void running_mean_add(RunningMean *running, double value);

#pragma once

#include <stddef.h>

typedef struct {
    double mean, standard_error;
} Average;

// Of at least two independent values. It adds them in order, so the bits are the same everywhere.
Average average_of(const double *values, size_t count);

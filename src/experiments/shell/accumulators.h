// Sums that have the same bits on every kernel path: element i always goes to accumulator i mod 4.
#pragma once

#include "numerics/lanes.h"

enum { ACCUMULATORS = MAX_DOUBLE_LANES };

static inline double accumulated(const double parts[ACCUMULATORS]) {
    return (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

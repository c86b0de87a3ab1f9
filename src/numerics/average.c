#include "numerics/average.h"

#include <math.h>

Average average_of(const double *values, size_t count) {
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        mean += values[i] / (double)count;
    }
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - mean) * (values[i] - mean);
    }
    return (Average){mean, sqrt(squares / (double)(count - 1) / (double)count)};
}

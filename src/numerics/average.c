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

// Welford's method, which unlike a sum of squares does not cancel when the mean is large. With m
// the mean before the n-th value x, and m' the mean after it:
//     m' = m + (x - m) / n,    squares' = squares + (x - m) (x - m')
void running_mean_add(RunningMean *running, double value) {
    double change = value - running->mean;
    running->mean += change / (double)++running->count;
    running->squares += change * (value - running->mean);
}

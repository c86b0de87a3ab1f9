// A panel's nodes in vector lanes, for panel.kernel.c.
#pragma once

#include "experiments/shell/accumulators.h"
#include "numerics/gauss.h"

enum { NODE_VECTORS = GAUSS_POINTS / DOUBLE_LANES };

// On a ring the integrand is even + odd · cos φ. `size` is the sum of its terms' magnitudes, which
// sets its rounding error.
typedef struct {
    Doubles even, odd, size;
} RingTerms;

typedef struct {
    Doubles cosine, sine;       // of θ
    Doubles cosine_rate;        // d(cos θ)/du
    RingTerms field, potential; // the integrals along the ray, times that rate
    RingTerms mass;             // the factor of ln L in the potential, for p = 1
} Nodes;

// Σ weights × values, with the same bits on every path.
LANES_INLINE double weighted_sum(const double weights[GAUSS_POINTS],
                                 const Doubles values[NODE_VECTORS]) {
    double parts[ACCUMULATORS];
    for (size_t lane = 0; lane < ACCUMULATORS; lane += DOUBLE_LANES) {
        Doubles sum = {0};
#pragma GCC unroll 4
        for (size_t i = lane; i < GAUSS_POINTS; i += ACCUMULATORS) {
            sum += doubles_load(weights + i) * values[i / DOUBLE_LANES];
        }
        doubles_store(parts + lane, sum);
    }
    return accumulated(parts);
}

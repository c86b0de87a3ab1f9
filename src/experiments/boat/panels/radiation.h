// The flow around a hull that oscillates in each of its motions, at one frequency.
#pragma once

#include "experiments/boat/panels/green.h"
#include "experiments/boat/panels/rankine.h"
#include "numerics/kernel.h"

#include <complex.h>

#ifndef CMPLX // glibc defines these of C11 for gcc alone
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#endif

// The force in motion i is -added_mass[i][j] times the acceleration in motion j, and likewise for
// the damping and the velocity.
typedef struct {
    double frequency;
    double added_mass[MOTIONS][MOTIONS], damping[MOTIONS][MOTIONS];
    float complex (*potentials)[MOTIONS]; // on each panel, for a unit velocity
} Radiation;

// |A + iB/ω| of one motion.
static inline double radiation_size(const Radiation *at, size_t m) {
    double lagging = at->damping[m][m] / at->frequency;
    return sqrt(at->added_mass[m][m] * at->added_mass[m][m] + lagging * lagging);
}

// The largest size of a - b in any motion, over that motion's entry in `sizes`. NaN if any is.
static inline double radiation_difference(const Radiation *a, const Radiation *b,
                                          const double sizes[MOTIONS]) {
    Radiation difference = {a->frequency};
    double largest = 0;
    for (size_t m = 0; m < MOTIONS; m++) {
        difference.added_mass[m][m] = a->added_mass[m][m] - b->added_mass[m][m];
        difference.damping[m][m] = a->damping[m][m] - b->damping[m][m];
        double share = radiation_size(&difference, m) / sizes[m];
        largest = share > largest || isnan(share) ? share : largest;
    }
    return largest;
}

typedef struct {
    const Paneling *paneling;
    const GreenTable *green;
    Rankine rankine;
    SimdPath simd;
    // If it is not NULL, this is called with `listener` after each frequency, on any thread.
    void (*on_solved)(void *listener);
    void *listener;
} RadiationSolver;

// Fills in `count` results whose frequencies are set; one may be INFINITY.
bool radiation_solve(const RadiationSolver *solver, Radiation *results, size_t count,
                     Workers *workers, Arena *arena, Error *error);

// The most memory that this many panels take, on a hull with no symmetry.
double radiation_memory_bytes(size_t panels, int threads);

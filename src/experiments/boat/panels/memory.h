// The memory of the radiated waves, as a bank of damped oscillators that the velocity drives:
//     q'' + width q' + frequency² q = width · velocity,        force = -Σ strength q'.
// It stands for Cummins's convolution, but needs no history and takes steps of any length.
#pragma once

#include "experiments/boat/panels/radiation.h"

enum { MEMORY_FREQUENCIES = 40, MEMORY_TAIL = 8, MEMORY_POLES = MEMORY_FREQUENCIES + MEMORY_TAIL };

typedef struct {
    double frequency, width;
    double strength[MOTIONS][MOTIONS];
} MemoryPole;

// `added_mass` is the part that acts at once. It is fitted too, and differs by a percent or two
// from the added mass at infinite frequency, since the panels cannot resolve the highest
// frequencies.
typedef struct {
    double added_mass[MOTIONS][MOTIONS];
    MemoryPole poles[MEMORY_POLES];
} WaveMemory;

// The frequencies at which the fit needs the flow. The last is `highest`.
double memory_frequency(size_t index, double highest);

// Fits the damping B and the added mass A, such that the memory takes energy from every motion at
// every frequency. Each motion's errors are measured against its entry in `sizes`.
void memory_fit(WaveMemory *memory, const Radiation solved[MEMORY_FREQUENCIES],
                const double sizes[MOTIONS]);

// The added mass and damping of the fit.
Radiation memory_radiation(const WaveMemory *memory, double frequency);

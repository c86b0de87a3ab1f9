// When the balls are compared with their earlier selves, for the measures of transport.
//
// The time after the warmup is cut into windows as long as `max_lag`, and each window into ticks,
// which are shorter than a mean free time. Level 0 has a time origin every 16 ticks, and the lags
// 0 to 16 ticks. Each further level has origins twice as far apart, and adds the next octave of
// lags in 8 steps; the last has one origin for each window. A level keeps only its latest origin,
// so the memory does not depend on the duration, and all levels together cost twice the first.
#pragma once

#include "experiments/billiards/billiards.h"

enum {
    STEPS_PER_ORIGIN = 16,
    STEPS_PER_OCTAVE = STEPS_PER_ORIGIN / 2,
    MIN_LAG_LEVELS = 2, // so that the last octave is a level of its own
    MAX_LAG_LEVELS = 20,
    MAX_LAGS = 1 + STEPS_PER_OCTAVE * (MAX_LAG_LEVELS + 1),
    LEAST_WINDOWS = 8, // with this many, two standard errors cover 91% (Student's t)
};

// Resolves `max_lag`, and fills in `lags`.
bool billiards_plan_lags(BilliardsParameters *parameters, Error *error);

static inline size_t lag_count(const LagPlan *lags) {
    return 1 + STEPS_PER_OCTAVE * ((size_t)lags->levels + 1);
}

static inline int64_t ticks_per_window(const LagPlan *lags) {
    return (int64_t)STEPS_PER_ORIGIN << (lags->levels - 1);
}

// The index of the lag that is this many of a level's steps long.
static inline size_t lag_index(int level, int steps) {
    return (size_t)level * STEPS_PER_OCTAVE + (size_t)steps;
}

static inline int lag_level(size_t index) {
    return index <= STEPS_PER_ORIGIN ? 0 : (int)((index - 1) / STEPS_PER_OCTAVE) - 1;
}

static inline double lag_time(const BilliardsParameters *parameters, size_t index) {
    int level = lag_level(index);
    int64_t ticks = (int64_t)(index - lag_index(level, 0)) << level;
    return parameters->max_lag * (double)ticks / (double)ticks_per_window(&parameters->lags);
}

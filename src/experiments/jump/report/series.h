// The times of a point's series, and the writing of its samples.
#pragma once

#include "experiments/jump/exact/orbit.h"
#include "numerics/scalar.h"

// Times count from the start of the run-up, if there is one.
typedef struct {
    Point *point;
    size_t count;
    const double *given_times; // NULL if they are even, over `duration`
    double duration;
    size_t first_in_flight; // the samples before this one are on foot
    double takeoff_time;
    double flight_time; // inf if the flight has no end
} JumpSeries;

// Writes `time`. If the config leaves the length open and the flight has no end, the series covers
// one `period` of it, unless that is NaN.
JumpSeries series_begin(Point *point, double takeoff_time, double flight_time, double period);

static inline double series_time(const JumpSeries *series, size_t sample) {
    return series->given_times ? series->given_times[sample]
                               : evenly_spaced(0, series->duration, sample, series->count);
}

// Since the takeoff. A sample at the landing gives the flight time to the bit.
static inline double series_time_in_flight(const JumpSeries *series, size_t sample) {
    double time = series_time(series, sample);
    return time == series->takeoff_time + series->flight_time ? series->flight_time
                                                              : time - series->takeoff_time;
}

// One sample of the integrator's own flight, all but `local_gravity`.
void series_write(const JumpSeries *series, size_t sample, Bearing bearing);

// The same with the gravity of a world that does not change.
void series_write_steady(const JumpSeries *series, size_t sample, const Gravity *gravity,
                         Bearing bearing);

// One sample of a walk or a run. `across` is the speed along the ground.
void series_write_on_foot(const JumpSeries *series, size_t sample, const Gravity *gravity,
                          Level level, double angle, double outward, double across);

// Writes `height_exact`, and with the exact integrator the other series too. `orbit` may be NULL
// for the article's law.
void series_write_exact(const JumpSeries *series, const Jump *jump, Orbit *orbit);

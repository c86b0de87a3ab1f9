// Sums and extremes over the balls at the start, and what kinetic theory expects of them. Planning
// works from these, since it cannot afford to place the balls.
#pragma once

#include "experiments/billiards/table/ball.h"

typedef struct {
    double count, diameters, area, squared_speeds, energy, inverse_masses;
    double least_radius, largest_radius, next_largest_radius;
} BallCensus;

// Counts `count` balls that are like this one.
void census_add(BallCensus *census, const Ball *ball, double count);

static inline double census_mean_diameter(const BallCensus *census) {
    return census->diameters / census->count;
}

static inline double census_rms_speed(const BallCensus *census) {
    return sqrt(census->squared_speeds / census->count);
}

// The rms speed once the balls share their energy equally. Each then has the mean v² = 2kT/m, where
// kT is the energy over the count.
static inline double census_thermal_speed(const BallCensus *census) {
    return sqrt(2 * census->energy * census->inverse_masses) / census->count;
}

// The share of the table that the balls cover.
static inline double census_packing(const BallCensus *census, Vec2 table_size) {
    return census->area / (table_size.x * table_size.y);
}

// Roughly how many discs a ball meets in each meter that it moves against them, if they are spread
// evenly over the table. An obstacle counts as one more ball.
double census_collisions_per_length(const BallCensus *census, size_t obstacle_count,
                                    Vec2 table_size);

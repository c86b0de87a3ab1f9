// What a point takes, for its plan and its progress.
#pragma once

#include "experiments/boat/model/parameters.h"

typedef struct {
    // In seconds on one core. `flow` is solved in `set_up`; `curves` is the further solution that
    // the curves by frequency may need.
    double floating, flow, righting_arms, figures, curves, steps, pictures;
    double memory_bytes;
} BoatCost;

// The steps must have been counted if the boat `moves`.
BoatCost boat_cost(const BoatParameters *p, const Hull *hull, const RunContext *context,
                   bool moves);

static inline double boat_seconds(const BoatCost *cost) {
    return cost->floating + cost->flow + cost->righting_arms + cost->figures + cost->curves +
           cost->steps + cost->pictures;
}

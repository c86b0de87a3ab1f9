// The exact motion under any law: the flight that no kernel solves, and every path in time.
#pragma once

#include "experiments/jump/exact/leg.h"

typedef struct Orbit Orbit;

struct Orbit {
    const Launch *launch;
    Flight flight;
    double rock_time, period; // of a shaft; NaN where there is none
    double lowest_height;
    bool wants_velocity; // in its bearings; under some laws that costs more than the rest
    Bearing (*bearing)(const Orbit *orbit, double time); // up to the landing

    // For `bearing`.
    RadialLeg inner, outer; // from the apex, and from the turn in the rock if there is one
    LegPlace start;         // the launch, counted from the apex
    bool passes_center;
};

// Call orbit_free whether or not it succeeds.
bool orbit_solve(Orbit *orbit, const Launch *launch, Error *error);
void orbit_free(Orbit *orbit);

// The closed form for the article's law, which needs no Orbit.
Bearing orbit_linear_bearing(const Launch *launch, double time);

// A leg is a stretch of motion in one direction along the radius. It starts at its anchor, where it
// is slowest. The conservation laws give the radial speed at each level, so time and angle are
// plain integrals over the distance from the anchor.
#pragma once

#include "base/buffer.h"
#include "experiments/jump/model/flight.h"

typedef struct {
    const Gravity *gravity;
    double momentum; // angular, for unit mass
    Level anchor;
    double anchor_speed2; // radial speed squared; 0 at a turning point
    double sense;         // 1 outward, −1 inward
    double length;
    double mark; // a panel ends at this distance, so that its time keeps its digits however small

    // Set by leg_integrate.
    double time, angle;
    Buffer panels;
} RadialLeg;

// Fails if the integrals do not converge. Call leg_free either way.
bool leg_integrate(RadialLeg *leg, Error *error);
void leg_free(RadialLeg *leg);

typedef struct {
    double distance, time, angle; // all from the anchor
} LegPlace;

// The radial speed at `distance` from the anchor.
double leg_speed(const RadialLeg *leg, double distance);

// Both stop at the leg's ends.
LegPlace leg_at_distance(const RadialLeg *leg, double distance);
LegPlace leg_at_time(const RadialLeg *leg, double time);

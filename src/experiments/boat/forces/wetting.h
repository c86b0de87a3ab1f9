// What both models of impact share: the water that a newly wet bottom sets in motion.
#pragma once

#include "experiments/boat/forces/body.h"

// The added mass 8ρA²/(3πP) of a flat plate of area A and perimeter P that lies on the water. It is
// exact for a disc (4ρr³/3), and 8% over for a long strip of half-width c (πρc²/2 for each meter).
static inline double plate_added_mass(double density, double area, double perimeter) {
    return 8 * density * area * area / (3 * PI * perimeter);
}

// The point at level offsets (x, y) from the center of mass rises at the speed (1, x, y) · this.
Vec3 rising_motion(const Rotation *axes, Twist motion);

// Water of this mass for each unit of the newly wet area is brought to the hull's speed there, as
// in a collision that does not rebound.
Wrench wetting_impulse(const Body *body, const BodyState *state, const Wetting *wetting,
                       double per_area);

// Facts about the Kerr metric, in Boyer–Lindquist coordinates with G = c = M = 1. Orbits are
// equatorial and counterclockwise, so a negative spin makes them retrograde. The formulas are those
// of Bardeen, Press and Teukolsky (1972, ApJ 178, 347).
#pragma once

#include <stdbool.h>

// How near a radius may come to the horizon or to the photon orbit, as a share of it.
#define LEAST_MARGIN 1e-7

// At any spin, a ray that comes within the radius r has an impact parameter below r plus this.
#define IMPACT_MARGIN 6

// An observer of zero angular momentum (without spin, one at rest), or one that moves past it.
typedef struct {
    double u; // 1/r
    double cos_polar, sin_polar;
    double lapse;      // its proper time over coordinate time
    double frame_drag; // its angular velocity
    // From a unit direction in its frame to the rates of u and of θ in Mino time, and to L / sin θ.
    double radial_scale, polar_scale, azimuthal_scale;
    // The rate of a ray's twist is singular at a horizon. A ray takes at least about twice this
    // many radians of its motion to get there, which limits its first steps; see
    // kerr_advance.kernel.c.
    double clearance;

    // Speeds past the observer of zero angular momentum; at most one is not 0. Inside the horizon
    // that observer does not exist, and `fall_speed` is above 1. With a fall, `lapse` and
    // `radial_scale` include the Lorentz factor, which keeps them finite there.
    double orbit_speed, fall_speed;
    double fall_twist; // its ingoing azimuth, less the one it had far away, in radians
} Observer;

static inline bool observer_moves(const Observer *observer) {
    return observer->orbit_speed != 0 || observer->fall_speed != 0;
}

double spacetime_horizon(double spin);
double spacetime_inner_horizon(double spin);
double spacetime_photon_orbit(double spin);
double spacetime_innermost_stable_orbit(double spin);

// `inclination` is in degrees.
Observer spacetime_observer(double spin, double radius, double inclination);

// One that goes east on a geodesic of constant radius. There is none if its speed is not below 1.
Observer spacetime_orbiting_observer(double spin, double radius, double inclination);

// One that has fallen from rest far away, with no angular momentum. Its `fall_twist` is left 0.
Observer spacetime_falling_observer(double spin, double radius, double inclination);

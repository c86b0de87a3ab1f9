// Facts about the Kerr metric, in Boyer–Lindquist coordinates with G = c = M = 1. Orbits are
// equatorial and counterclockwise, so a negative spin makes them retrograde. The formulas are those
// of Bardeen, Press and Teukolsky (1972).
#pragma once

// An observer of zero angular momentum; without spin, one at rest.
typedef struct {
    double u; // 1/r
    double cos_polar, sin_polar;
    double lapse;      // its proper time over coordinate time
    double frame_drag; // its angular velocity
    // From a unit direction in its frame to rates in Mino time: of u, of θ, and of φ sin θ.
    double radial_scale, polar_scale, azimuthal_scale;
} Observer;

double spacetime_horizon(double spin);
double spacetime_photon_orbit(double spin);
double spacetime_innermost_stable_orbit(double spin);

// `inclination` is in degrees.
Observer spacetime_observer(double spin, double radius, double inclination);

// The exact pull of a uniform solid ball, with Gρ = 1 and a force of 1/s^p at distance s. Inside
// the ball the field for p >= 3 is a principal value.
#pragma once

typedef struct {
    double radius;
    double distance; // of the probe from the ball's center
    double gap;      // |distance − radius|, which the caller may know to more digits
} BallProbe;

// Along the direction away from the center, so it is negative. −inf on the surface for p >= 3.
double ball_field(BallProbe probe, double p);

// The integral of s^(1−p)/(1−p), or of ln s for p = 1. Inside the ball for p >= 4 it leaves out an
// infinite constant, which cancels in a cavity.
double ball_potential(BallProbe probe, double p);

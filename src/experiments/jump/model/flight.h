// A jump's outcome, and its state at one time.
#pragma once

#include "experiments/jump/model/launch.h"
#include "numerics/portable_math.h"

// Angles are in radians. A flight that never lands has an infinite time; its landing means nothing.
typedef struct {
    Level apex;
    double apex_time, time, landing_angle;
    double impact_down, impact_across;
} Flight;

// Where the jumper is at one time. The angle is at the center, from the launch.
typedef struct {
    Level level;
    double angle;
    Vec2 velocity; // along the axes of `position`; it may be left out if no output needs it
} Bearing;

// From the speeds away from the center and along the ground.
static inline Vec2 polar_velocity(double angle, double outward, double across) {
    double sine = angle == PI ? 0 : portable_sin(angle);
    double cosine = portable_cos(angle);
    return (Vec2){across * cosine + outward * sine, across * sine - outward * cosine};
}

typedef struct {
    Point *point;
    Launch launch;
    double takeoff_time; // how long the run-up takes
    Flight exact;
    bool solved; // whether `exact` is set
} Jump;

// Returns false.
static inline bool flight_fail_by_rounding(Error *error) {
    return FAIL_POINT(error, "the flight is beyond double precision: it all but stops where there "
                             "is no gravity; change the launch speed");
}

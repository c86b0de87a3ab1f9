// A jump's start and its outcome, and the vector kernels that lead from one to the other.
#pragma once

#include "experiments/jump/gravity.h"

typedef struct {
    Gravity gravity;
    Level level;
    double up, across;   // speeds toward the center and along the ground
    double center_speed; // the vertical speed that just reaches the center
    double shortfall;    // center_speed − up, which keeps its digits when the ratio is given
} Launch;

// Angles are in radians. A flight that never lands has an infinite time, and NaN for its landing.
typedef struct {
    Level apex;
    double apex_time, time, landing_angle;
    double impact_down, impact_across;
} Flight;

// Where the jumper is at one time. The angle is at the center, from the launch.
typedef struct {
    Level level;
    double angle;
} Bearing;

typedef struct {
    Point *point;
    Launch launch;
    Flight exact;
    bool solved; // whether `exact` is set
} Jump;

// Closed forms for the article's law, without a shaft. Solves every jump.
KERNEL_DECLARE(void, jump_solve_linear, (Jump *const *jumps, size_t count));

// One Gauss rule for any power law, without a shaft. Leaves unsolved the jumps that come so near
// the center that the rule would miss 1e-10.
KERNEL_DECLARE(void, jump_solve_power, (Jump *const *jumps, size_t count));

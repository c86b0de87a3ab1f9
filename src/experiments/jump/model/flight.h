// A jump's start and its outcome, and the vector kernels that lead from one to the other.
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
    double takeoff_time; // the length of the run-up
    Flight exact;
    bool solved; // whether `exact` is set
} Jump;

// Closed forms for the article's law, without a shaft. Solves every jump.
KERNEL_DECLARE(void, jump_solve_linear, (Jump *const *jumps, size_t count));

// Vertical jumps under any power law from −1/2 up, without a shaft. Leaves unsolved those within
// about 0.05% of the speed to the center.
KERNEL_DECLARE(void, jump_solve_vertical, (Jump *const *jumps, size_t count));

// The same laws with a horizontal speed. Leaves unsolved those that all but hit the center.
KERNEL_DECLARE(void, jump_solve_running, (Jump *const *jumps, size_t count));

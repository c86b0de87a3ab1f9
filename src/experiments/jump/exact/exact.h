// Picks the quickest exact method for each jump.
#pragma once

#include "experiments/jump/model/flight.h"

enum { JUMP_GROUP = 64 }; // enough to fill the lanes of each kernel, and few enough for the stack

// Sets `exact` and `solved` for each of at most JUMP_GROUP jumps, or its point's error.
void jump_solve_exact(Jump *const *jumps, size_t count, SimdPath simd);

// Whether a vector kernel below takes such jumps. Any other jump, and any that its kernel leaves
// unsolved, goes to orbit.h. The kernels divide by n + 1, so they keep well clear of n = −1.
static inline bool jump_has_kernel(const JumpParameters *world) {
    return world->law == JUMP_LAW_POWER && !world->shaft && world->exponent >= -0.5;
}

// Closed forms for the article's law. Solves every jump.
KERNEL_DECLARE(void, jump_solve_linear, (Jump *const *jumps, size_t count));

// Vertical jumps under the other power laws. Leaves unsolved those within
// about 0.05% of the speed to the center.
KERNEL_DECLARE(void, jump_solve_vertical, (Jump *const *jumps, size_t count));

// The same laws with a horizontal speed. Leaves unsolved those that all but hit the center.
KERNEL_DECLARE(void, jump_solve_running, (Jump *const *jumps, size_t count));

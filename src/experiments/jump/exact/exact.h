// Picks the quickest exact method for each jump.
#pragma once

#include "experiments/jump/model/flight.h"

enum { JUMP_GROUP = 64 };

// Sets `exact` and `solved` for each of at most JUMP_GROUP jumps, or its point's error.
void jump_solve_exact(Jump *const *jumps, size_t count, SimdPath simd);

// Jumps under the article's law that come as columns of parameters: an array for each swept key.
// Such a jump costs less than a Point's bookkeeping, so large sweeps go this way.
#pragma once

#include "experiments/jump/jump.h"

typedef struct {
    const double *values; // NULL if every jump has `shared`
    double shared;
} JumpColumn;

typedef struct {
    size_t count;
    JumpColumn radius, gravity, height, across;
    JumpColumn launch; // the speed, or its ratio to the speed to the center
    bool is_by_ratio;
} JumpColumns;

// Sets the outputs that are not NULL. False if a jump never lands.
KERNEL_DECLARE(bool, jump_solve_columns, (const JumpColumns *jumps, void *const *outputs));

#pragma once

#include "base/error.h"
#include "experiments/billiards/ball.h"

// Moves the balls until none overlaps another, an obstacle or a cushion; fails if they jam first.
bool billiards_relax(Playfield *field, Error *error);

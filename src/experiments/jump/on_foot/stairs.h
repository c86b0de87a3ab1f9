// A walk down a spiral stair, from the ground through the rock to the outer surface.
#pragma once

#include "experiments/jump/model/launch.h"

// Writes all the outputs of such a walk.
void stairs_walk(Point *point, const Launch *launch, const RunContext *context);

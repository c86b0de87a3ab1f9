// The designer's inverse question: which launch speed meets the target?
#pragma once

#include "experiments/jump/model/flight.h"
#include "experiments/jump/model/habitat.h"

// Sets the launch to the least such speed. `habitat` is NULL unless the flight is a course.
bool jump_aim(Jump *jump, const Habitat *habitat, SimdPath simd);

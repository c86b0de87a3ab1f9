// Runs jumps through a stepped integrator, and measures them between its frames.
#pragma once

#include "experiments/jump/report/series.h"

// Whether two jumps can share the kernel's lanes.
bool stepped_are_alike(const Jump *a, const Jump *b);

// Fills in the flights of at most FRAME_LANES jumps that are alike and have their exact solutions.
// A jump that fails has its point's error set.
void stepped_fly(Jump *const *jumps, size_t count, SimdPath simd, Flight *flights);

// Flies one jump again, and writes its series.
void stepped_trace(Jump *jump, SimdPath simd, const JumpSeries *series);

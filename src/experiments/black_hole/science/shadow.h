// The edge of the hole's shadow, as the camera would see it without the disk.
#pragma once

#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/rays.h"

// For a batch of position angles, in degrees counterclockwise from the right: the angle in radians
// from the hole's center to the edge.
void shadow_edge(const BlackHoleParameters *parameters, SimdPath simd,
                 const double *position_angles, double *edges);

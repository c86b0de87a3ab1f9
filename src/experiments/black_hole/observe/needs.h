// What the observations need of a point's parameters.
#pragma once

#include "experiments/black_hole/parameters.h"

// Resolves the observations' "auto" values, and refuses a point that lacks a unit that its outputs
// need, or whose other keys do not suit them. It comes before black_hole_resolve.
bool observation_resolve(BlackHoleParameters *parameters, const RunContext *context, Arena *arena,
                         Error *error);

// Adds their axes' lengths and their memory to a plan. It comes after black_hole_resolve, and
// refuses a camera that cannot make them.
bool observation_plan(const BlackHoleParameters *parameters, const RunContext *context, Plan *plan,
                      Error *error);

// From parameters to a Scene.
#pragma once

#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/rays.h"

// A scene that needs nothing from the cache. Without spin, its closed form is the slower general
// one, which is good to rounding at every distance.
Scene scene_make(const BlackHoleParameters *parameters, SimdPath simd);

// The same with the fastest closed form that applies.
bool scene_open(Scene *scene, const BlackHoleParameters *parameters, const RunContext *context,
                Error *error);
void scene_close(Scene *scene, const RunContext *context);

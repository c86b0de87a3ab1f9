// The boat's mass, its floating position and its stiffness there.
#pragma once

#include "experiments/boat/model/parameters.h"

// Resolves the mass and the inertia, and fills in the floating position and the stiffness of
// `p->model`. Points that share a hull and a loading float it once.
bool boat_float(BoatParameters *p, const Hull *hull, Cache *cache, Arena *arena, Error *error);

// The same from the hull's size alone: good only for estimating a point's cost.
bool boat_guess_floating(BoatParameters *p, const Hull *hull, Arena *arena, Error *error);

// Warns if figures of stability are wanted of a boat whose center of mass is not given.
void boat_note_loading(const BoatParameters *p, const RunContext *context);

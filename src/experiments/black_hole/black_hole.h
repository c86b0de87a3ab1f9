// Light around a black hole: pictures of its disk, per-pixel maps, and the usual observables.
#pragma once

#include "experiments/black_hole/rays.h"
#include "experiments/experiment.h"

extern const Experiment black_hole_experiment;

// Runs a point in a scene of the caller's making, such as one with another tracer.
bool black_hole_run_in(const Scene *scene, Point *point, const RunContext *context);

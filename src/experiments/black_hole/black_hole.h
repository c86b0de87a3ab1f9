// Light around a black hole: pictures of its disk, per-pixel maps, and the usual observables.
//
//     rays/      the camera, and the tracers that move its rays
//     picture/   gas, sky and film
//     science/   the maps, the line, the shadow and the beam
//     observe/   physical units, glowing gas, the hot spot, spectra and the telescope
//     device/    pictures and maps on an OpenCL device
#pragma once

#include "experiments/black_hole/rays/rays.h"
#include "experiments/experiment.h"

extern const Experiment black_hole_experiment;

// Runs a point in a scene of the caller's making, such as one with another tracer.
bool black_hole_run_in(const Scene *scene, Point *point, const RunContext *context);

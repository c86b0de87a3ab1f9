// A rigid boat on water, after Jacques Kerner's "Water interaction model for boats in video games".
//
// Each folder includes only those before it: hull, sea, model, statics, panels, underway, forces,
// motion, analysis. The files beside this one tie them together. To add
//   a parameter: a member in model/parameters.h, and a row in the .def file of its folder;
//   an output:   a row in a file of model/outputs/;
//   a force:     see forces/laws.h.
#pragma once

#include "experiments/experiment.h"

bool boat_plan(void *parameters, const RunContext *context, Arena *arena, Plan *plan, Error *error);
bool boat_set_up(void *parameters, const RunContext *context, Arena *arena, Error *error);
bool boat_run(Point *point, const RunContext *context);

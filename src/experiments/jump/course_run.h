// Runs a point whose flight is a course, from its launch to its outputs.
#pragma once

#include "experiments/jump/course/course.h"

// A failure sets the point's error.
void course_run(Jump *jump, const Habitat *habitat, const RunContext *context);

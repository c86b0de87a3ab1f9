// A JSON Schema (draft 7, which editors know best) for configs. It serves completion and catches
// most slips; `check` has the last word.
#pragma once

#include "base/buffer.h"
#include "experiments/experiment.h"

// For one experiment, or for all of them if it is NULL.
void schema_write(Buffer *out, const Experiment *only);

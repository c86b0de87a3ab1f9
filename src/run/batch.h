// Runs one batch of points, and packs their outputs as a record.
#pragma once

#include "result/record.h"

// A point that fails is noted in the record; false means that the whole run must stop.
bool batch_run(const Layout *layout, const RunContext *context, uint64_t index, Buffer *record,
               Error *error);

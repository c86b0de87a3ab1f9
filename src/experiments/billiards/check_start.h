#pragma once

#include "experiments/billiards/billiards.h"

// Refuses balls that overlap, lie off the table, or are too large or too small for it. Takes
// parameters whose starter has prepared them.
bool billiards_check_start(const BilliardsParameters *parameters, const RunContext *context,
                           Error *error);

// What a game will cost in time and memory, estimated before its balls are placed.
#pragma once

#include "experiments/billiards/billiards.h"

// The impacts and cell crossings that the balls would have as an even gas.
double billiards_expected_events(const BilliardsParameters *parameters);

// Fills in the time and the memory of a plan that has its lengths. Fails if the work is too much.
bool billiards_plan_cost(const BilliardsParameters *parameters, const RunContext *context,
                         Plan *plan, Error *error);

// The coefficients of the flow, and the linear response to a regular wave, by frequency.
#pragma once

#include "experiments/boat/model/parameters.h"

// `share` is their part of the point's work.
bool boat_write_curves(Point *point, const Hull *hull, const RunContext *context, double share);

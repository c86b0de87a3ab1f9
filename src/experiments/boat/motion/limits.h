// Each check refuses a motion that is past a limit, and warns of one that would be crude.
#pragma once

#include "experiments/boat/model/parameters.h"

// These two need no floating position.
void boat_resolve_waves(BoatParameters *p, const Hull *hull);
bool boat_check_waves(const BoatParameters *p, const Hull *hull, const RunContext *context,
                      Error *error);

// These two are for a boat that floats. The second includes the first.
bool boat_check_depth(const BoatParameters *p, Error *error);
bool boat_check_motion(const BoatParameters *p, const RunContext *context, Error *error);

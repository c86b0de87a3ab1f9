// The engine, the rudder, and the orders that they follow.
#pragma once

#include "experiments/boat/model/parameters.h"

#define RUDDER_LIFT_SLOPE 3.0 // per radian: a foil about twice as deep as it is long

typedef struct {
    double throttle; // from -1 to 1
    double steering; // in degrees to port
} Helm;

bool boat_check_drive(const BoatParameters *p, Error *error);

// Resolves the thrust, its place and the rudder's area, for a boat that floats.
bool boat_resolve_drive(BoatParameters *p, const Hull *hull, Arena *arena, Error *error);

// Rows hold from their time on. Before the first the engine is off; with no rows it is at full.
Helm schedule_helm(const Table *schedule, double time);

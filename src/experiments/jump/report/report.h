// Writes a jump's outputs other than its series, in the units of the result.
#pragma once

#include "experiments/jump/exact/orbit.h"

static const double DEGREES_PER_RADIAN = 180 / PI;

// A flight that keeps its energy, and ends on the floor.
void report_flight(const Jump *jump, const Flight *flight);

// The parts of report_flight that hold for any flight. `radius` is the landing's distance from the
// center, and `ground_radius` that of the ground beneath it.
void report_apex_and_time(const Jump *jump, const Flight *flight);
void report_landing(const Jump *jump, const Flight *flight, double radius, double ground_radius);

void report_position(Point *point, size_t output, size_t index, double radius, double angle);
void report_endless_flight(const RunContext *context);
void report_shaft(const Jump *jump, const Orbit *orbit);
void report_gravity_table(Point *point, const Launch *launch);

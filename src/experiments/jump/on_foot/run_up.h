// The run from rest to the takeoff, with the greatest push that friction allows.
#pragma once

#include "experiments/jump/report/series.h"

// Sets the launch's speed along the ground and `*time`, and reports both.
bool run_up_solve(Point *point, Launch *launch, double *time);

// Writes the samples before the takeoff, if there are any.
void run_up_trace(const JumpSeries *series, const Launch *launch);

// The speed at the takeoff, on flat ground and with no air.
double run_up_rough_speed(const JumpParameters *world);

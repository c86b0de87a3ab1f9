// The article's law, for jumps that come one by one.
#include "experiments/jump/exact/linear_lanes.h"

static inline FlightLanes solve(const LaunchLanes *launch) {
    FlightLanes flight;
    linear_solve(launch, 1, &flight);
    return flight;
}

void KERNEL(jump_solve_linear)(Jump *const *jumps, size_t count) {
    solve_in_lanes(jumps, count, solve);
}

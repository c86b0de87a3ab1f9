#include "experiments/jump/stepped/frames.h"

// A stepped flight may linger near the center far longer than the exact one does.
static const double MOST_LINGERING = 20;

// Rounding makes most jumps that should never land fall within JUMP_PATIENCE.
double frames_horizon(const JumpParameters *world, double exact_time, double last_change) {
    return isfinite(exact_time) ? MOST_LINGERING * exact_time + JUMP_PATIENCE * world->time_step
                                : last_change + JUMP_PATIENCE * habitat_unit_time(world);
}

bool frames_fail_by_overflow(Error *error) {
    return FAIL_PARAMETER(error, "time_step", "the integrator overflows; lower time_step");
}

bool frames_fail_by_count(Error *error, double limit) {
    return FAIL_PARAMETER(error, "time_step",
                          "the jump takes more than the limit of %g steps; raise time_step", limit);
}

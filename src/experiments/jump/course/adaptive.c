// The method is GSL's Prince-Dormand pair. The control of the step is here, as GSL's goes through
// libm's pow, whose bits differ between machines, and takes a NaN for a success.
#include "experiments/jump/course/adaptive.h"

#include <float.h>
#include <gsl/gsl_errno.h>

enum { DIMENSION = 4 };

// A step shorter than this share of the elapsed time would be lost in rounding. So that one is
// taken if its error is within LAST_RESORT times the tolerance, which gets past a jump in the
// force.
static const double LEAST_STEP = 8 * DBL_EPSILON;
static const double LAST_RESORT = 1000;

static int rates_of(double time, const double state[], double rates[], void *context) {
    const AdaptiveSteps *steps = context;
    PlaneMotion motion = {time, {state[0], state[1]}, {state[2], state[3]}};
    Vec2 acceleration = steps->acceleration(steps->context, motion);
    rates[0] = motion.velocity.x;
    rates[1] = motion.velocity.y;
    rates[2] = acceleration.x;
    rates[3] = acceleration.y;
    return GSL_SUCCESS;
}

static PlaneMotion stride(const AdaptiveSteps *steps, double length, double errors[DIMENSION]) {
    PlaneMotion from = steps->before;
    gsl_odeiv2_system system = {rates_of, NULL, DIMENSION, (void *)steps};
    double state[DIMENSION] = {from.place.x, from.place.y, from.velocity.x, from.velocity.y};
    gsl_odeiv2_step_apply(steps->method, from.time, length, state, errors, NULL, NULL, &system);
    return (PlaneMotion){from.time + length, {state[0], state[1]}, {state[2], state[3]}};
}

static double relative_error(const double error[2], Vec2 before, Vec2 after) {
    double size = fabs(error[0]) + fabs(error[1]);
    return size == 0 ? 0 : size / (vec2_length(before) + vec2_length(after));
}

bool adaptive_open(AdaptiveSteps *steps, Error *error) {
    steps->method = gsl_odeiv2_step_alloc(gsl_odeiv2_step_rk8pd, DIMENSION);
    return steps->method || FAIL_MEMORY(error);
}

void adaptive_close(AdaptiveSteps *steps) {
    gsl_odeiv2_step_free(steps->method);
}

// The error goes as the eighth power of the step. A step changes by at most a factor of 5, and aims
// a little short so that the next is seldom rejected.
static double step_factor(double excess) {
    const double least = 0.2, most = 5, safety = 0.8;
    return isfinite(excess) ? fmin(most, fmax(least, safety / sqrt(sqrt(sqrt(excess))))) : least;
}

bool adaptive_advance(AdaptiveSteps *steps, double limit) {
    PlaneMotion before = steps->before = steps->after;
    double least = fmax(LEAST_STEP * before.time, DBL_MIN);
    for (;;) {
        bool is_least = steps->next_step <= least;
        double end = fmin(before.time + fmax(steps->next_step, least), limit);
        double errors[DIMENSION];
        PlaneMotion after = stride(steps, end - before.time, errors);
        double excess = (relative_error(errors, before.place, after.place) +
                         relative_error(errors + 2, before.velocity, after.velocity)) /
                        steps->tolerance;
        if (!isfinite(vec2_length(after.place) + vec2_length(after.velocity))) {
            excess = INFINITY;
        }
        steps->trials++;
        steps->next_step = (end - before.time) * step_factor(excess);
        if (excess <= (is_least ? LAST_RESORT : 1)) {
            steps->after = after;
            steps->after.time = end;
            return true;
        }
        if (is_least) {
            return false;
        }
    }
}

PlaneMotion adaptive_within(const AdaptiveSteps *steps, double share) {
    if (share <= 0 || share >= 1) {
        return share <= 0 ? steps->before : steps->after;
    }
    double errors[DIMENSION];
    return stride(steps, share * (steps->after.time - steps->before.time), errors);
}

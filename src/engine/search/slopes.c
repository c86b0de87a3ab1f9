// The slopes of a search's residuals, by finite differences.
#include "engine/search/problem.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Problem *problem;
    const double *shares, *at;
    const bool *is_free;
    double step;
    double *slopes;
} Differences;

// Finds the residuals with one key moved by `step`, or as far as its bounds allow. Returns the
// key's share there, or NaN if the run fails.
static double step_aside(const Differences *differences, size_t key, double step,
                         double *residuals) {
    double shares[MAX_VARIED];
    memcpy(shares, differences->shares, sizeof shares);
    shares[key] = fmin(fmax(shares[key] + step, 0), 1);
    return isfinite(problem_cost(differences->problem, shares, residuals)) ? shares[key] : NAN;
}

// Fills `behind` and `ahead` with the residuals at two places, and returns their distance as a
// share. If one side cannot be run, the difference is taken on the other. If neither can, the
// distance is 0 or NaN.
static double straddle(const Differences *differences, size_t key, double *behind, double *ahead) {
    Problem *problem = differences->problem;
    double share = differences->shares[key];
    double step = differences->step * varied_unit_share(&problem->search->varied[key], share);
    step = share + step <= 1 ? step : -step;
    double to = step_aside(differences, key, step, ahead);
    if (differences->at) {
        memcpy(behind, differences->at, problem->value_count * sizeof *behind);
        return (isnan(to) ? step_aside(differences, key, -step, ahead) : to) - share;
    }
    double from = step_aside(differences, key, -step, behind);
    return (isnan(to) ? step_aside(differences, key, 0, ahead) : to) -
           (isnan(from) ? step_aside(differences, key, 0, behind) : from);
}

static void find_slope(void *context, size_t key) {
    const Differences *differences = context;
    size_t count = differences->problem->value_count;
    double *slope = differences->slopes + key * count;
    double *behind = calloc(count, sizeof *behind);
    if (!behind) {
        problem_stop_for_memory(differences->problem);
        return;
    }
    double span = differences->is_free[key] ? straddle(differences, key, behind, slope) : NAN;
    for (size_t i = 0; i < count; i++) {
        slope[i] = fabs(span) > 0 ? (slope[i] - behind[i]) / span : 0;
    }
    free(behind);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the blocks fill `slopes` in
bool problem_slopes(Problem *problem, const double *shares, const bool *is_free, const double *at,
                    double step, double *slopes) {
    Differences differences = {problem, shares, at, is_free, step, slopes};
    workers_run(problem->context->workers, problem->search->varied_count, find_slope, &differences);
    return !problem_is_stopped(problem);
}

// One key and one target, by Brent's method in GSL.
#include "engine/search/methods.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>

enum { MAX_ROOT_STEPS = 100 };
#define ROOT_TOLERANCE 1e-11 // it stops when the scaled miss, or the bracket, is this small

typedef struct {
    Problem *problem;
    SearchPlace *best;
    double at_bounds[2];
} Bracket;

static void run_bound(void *context, size_t end) {
    Bracket *bracket = context;
    double shares[MAX_VARIED] = {(double)end};
    if (!problem_values(bracket->problem, shares, &bracket->at_bounds[end], NULL)) {
        bracket->at_bounds[end] = NAN;
    }
}

static double miss_at(double share, void *context) {
    Bracket *bracket = context;
    SearchPlace place = {{share}};
    double miss = bracket->at_bounds[share > 0];
    place.cost = share <= 0 || share >= 1 ? problem_residuals(bracket->problem, &miss)
                                          : problem_cost(bracket->problem, place.shares, &miss);
    if (place.cost < bracket->best->cost) {
        *bracket->best = place;
    }
    return isfinite(place.cost) ? miss : NAN; // GSL gives up on NaN
}

void root_between_bounds(Problem *problem, SearchPlace *place) {
    Bracket bracket = {problem, place};
    workers_run(problem->context->workers, 2, run_bound, &bracket);
    solve_set_scales(problem, bracket.at_bounds, 2);
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    if (!solver) {
        problem_stop_for_memory(problem);
        return;
    }
    gsl_function function = {miss_at, &bracket};
    int status = gsl_root_fsolver_set(solver, &function, 0, 1);
    for (int step = 0; status == GSL_SUCCESS && step < MAX_ROOT_STEPS; step++) {
        if (sqrt(place->cost) <= ROOT_TOLERANCE ||
            gsl_root_test_interval(gsl_root_fsolver_x_lower(solver),
                                   gsl_root_fsolver_x_upper(solver), 0,
                                   ROOT_TOLERANCE) != GSL_CONTINUE) {
            break;
        }
        status = gsl_root_fsolver_iterate(solver);
    }
    gsl_root_fsolver_free(solver);
}

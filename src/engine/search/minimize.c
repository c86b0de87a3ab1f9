// The least cost near a place, by NLopt. Powell's BOBYQA (2009) goes first. It fits parabolas to
// the cost, which fails where some places cannot be run, so Nelder and Mead's simplex then follows
// it.
#include "base/shared_library.h"
#include "engine/search/methods.h"

#include <nlopt.h>
#include <string.h>

// clang-format off
#define NLOPT_FUNCTIONS(F) \
    F(nlopt_create) F(nlopt_destroy) F(nlopt_set_min_objective) F(nlopt_set_lower_bounds1) \
    F(nlopt_set_upper_bounds1) F(nlopt_set_initial_step1) F(nlopt_set_xtol_abs1) \
    F(nlopt_set_maxeval) F(nlopt_optimize)
// clang-format on
SHARED_LIBRARY(Nlopt, nlopt_load, SONAME_nlopt, NLOPT_FUNCTIONS)

enum { MOST_EVALUATIONS_FOR_EACH_KEY = 500 };
#define FIRST_STEP 0.05 // of each range; small enough to stay in the valley that the spread found
#define LAST_STEP 1e-7  // in unit shares; near a smooth optimum the cost changes by its square

typedef struct {
    Problem *problem;
    SearchPlace *best;
    double worst;
    bool met_failure;
} Descent;

// NOLINTNEXTLINE(readability-non-const-parameter): NLopt's signature
static double cost_at(unsigned count, const double *shares, double *gradient, void *context) {
    (void)gradient;
    Descent *descent = context;
    if (memcmp(shares, descent->best->shares, count * sizeof *shares) == 0) {
        return descent->best->cost;
    }
    SearchPlace place = {0};
    memcpy(place.shares, shares, count * sizeof *shares);
    double value = 0;
    place.cost = problem_cost(descent->problem, place.shares, &value);
    if (!isfinite(place.cost)) {
        descent->met_failure = true;
        // NLopt needs a finite cost, so give one that is clearly worse than any so far.
        return descent->worst + fmax(fabs(descent->worst), descent->worst - descent->best->cost);
    }
    descent->worst = fmax(descent->worst, place.cost);
    if (place.cost < descent->best->cost) {
        *descent->best = place;
    }
    return place.cost;
}

static bool descend(const Nlopt *nlopt, nlopt_algorithm algorithm, Descent *descent) {
    const Search *search = descent->problem->search;
    nlopt_opt method = nlopt->nlopt_create(algorithm, (unsigned)search->varied_count);
    if (!method) {
        return problem_stop_for_memory(descent->problem);
    }
    SearchPlace place = *descent->best;
    double unit = 1;
    for (size_t key = 0; key < search->varied_count; key++) {
        unit = fmin(unit, varied_unit_share(&search->varied[key], place.shares[key]));
    }
    nlopt->nlopt_set_min_objective(method, cost_at, descent);
    nlopt->nlopt_set_lower_bounds1(method, 0);
    nlopt->nlopt_set_upper_bounds1(method, 1);
    nlopt->nlopt_set_initial_step1(method, FIRST_STEP);
    nlopt->nlopt_set_xtol_abs1(method, LAST_STEP * unit);
    nlopt->nlopt_set_maxeval(method, (int)search->varied_count * MOST_EVALUATIONS_FOR_EACH_KEY);
    nlopt_result outcome = nlopt->nlopt_optimize(method, place.shares, &place.cost);
    nlopt->nlopt_destroy(method);
    return outcome == NLOPT_ROUNDOFF_LIMITED || (outcome > 0 && outcome != NLOPT_MAXEVAL_REACHED);
}

bool minimize_from(Problem *problem, SearchPlace *place) {
    Nlopt nlopt;
    Error error;
    if (!nlopt_load(&nlopt, "search for an optimum", &error)) {
        return problem_stop(problem, &error);
    }
    Descent descent = {problem, place, place->cost};
    bool converged = descend(&nlopt, NLOPT_LN_BOBYQA, &descent);
    return (converged && !descent.met_failure) || descend(&nlopt, NLOPT_LN_NELDERMEAD, &descent);
}

// The least sum of squares near a place, by Levenberg and Marquardt's method in GSL.
//
// That method has no bounds, so it moves an angle u for each key, with share = (1 + sin u) / 2, as
// MINUIT does. A bound is then reached only in the limit, so a key that comes near one is tried on
// it, and stays there if that is no worse.
#include "engine/search/methods.h"
#include "numerics/portable_math.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SQUARES_STEPS = 100 };
#define NEAR_BOUND 1e-3    // a share; a key this near to a bound is tried on it
#define SLOPE_STEP 1e-6    // in unit shares
#define LEAST_MOVE 1e-10   // in unit shares; it stops when the next place is this near to the best
#define LEAST_GAIN 1e-9    // it stops when a step lowers the cost by less than this part of it
#define FAILED_FACTOR 10.0 // a place that cannot be run counts as this many times further off

typedef struct {
    Problem *problem;
    SearchPlace *best;
    bool is_free[MAX_VARIED];
    double *residuals, *slopes;
    bool has_started;
} Squares;

static SearchPlace place_at(const Squares *squares, const gsl_vector *angles) {
    SearchPlace place = *squares->best;
    for (size_t key = 0; key < angles->size; key++) {
        if (squares->is_free[key]) {
            place.shares[key] = (1 + portable_sin(gsl_vector_get(angles, key))) / 2;
        }
    }
    return place;
}

static bool has_moved(const Squares *squares, const SearchPlace *place) {
    const Search *search = squares->problem->search;
    bool moved = false;
    for (size_t key = 0; key < search->varied_count; key++) {
        moved |= fabs(place->shares[key] - squares->best->shares[key]) >
                 LEAST_MOVE * varied_unit_share(&search->varied[key], place->shares[key]);
    }
    return moved;
}

static int residuals_at(const gsl_vector *angles, void *context, gsl_vector *residuals) {
    Squares *squares = context;
    SearchPlace place = place_at(squares, angles);
    if (squares->has_started && !has_moved(squares, &place)) {
        return GSL_ENOPROG;
    }
    place.cost = problem_cost(squares->problem, place.shares, residuals->data);
    if (!isfinite(place.cost)) {
        gsl_vector_set_all(residuals, FAILED_FACTOR * sqrt(squares->best->cost));
        return squares->has_started ? GSL_SUCCESS : GSL_EBADFUNC;
    }
    if (place.cost < squares->best->cost) {
        *squares->best = place;
    }
    memcpy(squares->residuals, residuals->data, residuals->size * sizeof(double));
    squares->has_started = true;
    return GSL_SUCCESS;
}

// GSL asks for the slopes just after the residuals at the same place.
static int slopes_at(const gsl_vector *angles, void *context, gsl_matrix *jacobian) {
    Squares *squares = context;
    SearchPlace place = place_at(squares, angles);
    if (!problem_slopes(squares->problem, place.shares, squares->is_free, squares->residuals,
                        SLOPE_STEP, squares->slopes)) {
        return GSL_EBADFUNC;
    }
    for (size_t key = 0; key < jacobian->size2; key++) {
        double share_per_angle = portable_cos(gsl_vector_get(angles, key)) / 2;
        for (size_t i = 0; i < jacobian->size1; i++) {
            gsl_matrix_set(jacobian, i, key,
                           squares->slopes[key * jacobian->size1 + i] * share_per_angle);
        }
    }
    return GSL_SUCCESS;
}

static void iterate(Squares *squares, gsl_multifit_nlinear_workspace *workspace) {
    size_t key_count = squares->problem->search->varied_count;
    double angles[MAX_VARIED];
    for (size_t key = 0; key < key_count; key++) { // on a bound, the slope in u would be zero
        double share = squares->best->shares[key];
        share = share <= 0 ? NEAR_BOUND : share >= 1 ? 1 - NEAR_BOUND : share;
        angles[key] = portable_asin(2 * share - 1);
    }
    gsl_vector_view start = gsl_vector_view_array(angles, key_count);
    gsl_multifit_nlinear_fdf functions = {.f = residuals_at,
                                          .df = slopes_at,
                                          .n = squares->problem->value_count,
                                          .p = key_count,
                                          .params = squares};
    squares->has_started = false;
    int status = gsl_multifit_nlinear_init(&start.vector, &functions, workspace);
    double cost = INFINITY;
    for (int step = 0; status == GSL_SUCCESS && step < MAX_SQUARES_STEPS; step++) {
        status = gsl_multifit_nlinear_iterate(workspace);
        double length = gsl_blas_dnrm2(gsl_multifit_nlinear_residual(workspace));
        if (length * length >= cost * (1 - LEAST_GAIN)) {
            break;
        }
        cost = length * length;
    }
}

// True if it has put a key on a bound, and some key is still free.
static bool try_bounds(Squares *squares) {
    bool any_fixed = false;
    bool any_free = false;
    for (size_t key = 0; key < squares->problem->search->varied_count; key++) {
        SearchPlace place = *squares->best;
        place.shares[key] = round(place.shares[key]);
        double distance = fabs(place.shares[key] - squares->best->shares[key]);
        if (squares->is_free[key] && distance <= NEAR_BOUND) {
            place.cost = problem_cost(squares->problem, place.shares, squares->residuals);
            if (place.cost <= squares->best->cost) {
                *squares->best = place;
                squares->is_free[key] = false;
                any_fixed = true;
            }
        }
        any_free |= squares->is_free[key];
    }
    return any_fixed && any_free;
}

void least_squares_from(Problem *problem, SearchPlace *place) {
    size_t key_count = problem->search->varied_count;
    size_t count = problem->value_count;
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    settings.scale = gsl_multifit_nlinear_scale_levenberg; // the angles are all alike
    gsl_multifit_nlinear_workspace *workspace =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, count, key_count);
    Squares squares = {problem, place,
                       .residuals = malloc((1 + key_count) * count * sizeof(double))};
    if (!workspace || !squares.residuals) {
        problem_stop_for_memory(problem);
    } else if (place->cost > 0) {
        squares.slopes = squares.residuals + count;
        memset(squares.is_free, true, sizeof squares.is_free);
        do {
            iterate(&squares, workspace);
        } while (try_bounds(&squares));
    }
    free(squares.residuals);
    if (workspace) {
        gsl_multifit_nlinear_free(workspace);
    }
}

// With J the slopes of the weighted residuals r, the keys' covariance is s^2 (J'J)^-1, where s^2 is
// the variance of one residual, and the step that remains to the optimum is -(J'J)^-1 J'r. Both
// come from the singular values of J with its columns scaled to unit length; a value near zero
// marks keys that the data cannot tell apart.
#include "engine/search/fit_report.h"

#include "numerics/portable_math.h"

#include <gsl/gsl_linalg.h>
#include <string.h>

#define CENTRAL_STEP 1e-4 // of the slopes' differences, in unit shares

// A direction whose singular value is below this is "unseen" by the data. The limit lies above the
// error of the slopes.
#define LEAST_SINGULAR 1e-5
#define LEAST_PART 0.01     // a key with a larger component along such a direction is unseen too
#define NEARLY_ALIKE 0.9999 // two keys with a higher correlation earn a note

// A fit has converged if the step that remains is under one of these.
#define CONVERGED_SHARE 1e-6  // in unit shares
#define CONVERGED_ERRORS 0.05 // in standard errors

typedef struct {
    double inverse[MAX_VARIED][MAX_VARIED]; // of J'J, within the directions that the data sees
    bool is_unseen[MAX_VARIED];
} Curvature;

typedef struct {
    Problem *problem;
    const SearchPlace *place;
    size_t count, key_count;
    double *residuals, *slopes, *work;
} FitReport;

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

// With the scaled J D = U S V', (J'J)^-1 = D V S^-2 V' D. The sum leaves out the unseen directions.
static Curvature find_curvature(const FitReport *fit, const bool *is_free) {
    size_t keys = fit->key_count;
    double scales[MAX_VARIED];
    for (size_t key = 0; key < keys; key++) {
        const double *slope = fit->slopes + key * fit->count;
        double length = sqrt(dot(slope, slope, fit->count));
        scales[key] = is_free[key] && length > 0 ? 1 / length : 0;
        for (size_t i = 0; i < fit->count; i++) {
            fit->work[i * keys + key] = slope[i] * scales[key];
        }
    }
    double directions[MAX_VARIED * MAX_VARIED];
    double singular[MAX_VARIED];
    gsl_matrix_view matrix = gsl_matrix_view_array(fit->work, fit->count, keys);
    gsl_matrix_view right = gsl_matrix_view_array(directions, keys, keys);
    gsl_vector_view values = gsl_vector_view_array(singular, keys);
    gsl_linalg_SV_decomp_jacobi(&matrix.matrix, &right.matrix, &values.vector);
    Curvature curvature = {0};
    for (size_t k = 0; k < keys; k++) {
        bool is_seen = singular[k] > LEAST_SINGULAR;
        for (size_t a = 0; a < keys; a++) {
            curvature.is_unseen[a] |= !is_seen && fabs(directions[a * keys + k]) > LEAST_PART;
            for (size_t b = 0; is_seen && b < keys; b++) {
                curvature.inverse[a][b] += directions[a * keys + k] * scales[a] / singular[k] *
                                           directions[b * keys + k] * scales[b] / singular[k];
            }
        }
    }
    return curvature;
}

// By how much the variance grows if each residual has a correlation rho with the one before it in
// time. In a first-order autoregression the correlation at lag k is rho^|k|, and the variance of a
// long mean grows by the sum of that over all k, which is (1 + rho) / (1 - rho). For n independent
// residuals the estimate of rho scatters by 1 / sqrt(n), so a smaller one is taken for chance.
static double serial_factor(const FitReport *fit) {
    const double significant = 3; // standard deviations of the rho of independent residuals
    const Measurement *items = fit->problem->search->data.items;
    double products = 0;
    for (size_t i = 1; i < fit->count; i++) {
        bool follows =
            items[i].quantity == items[i - 1].quantity && items[i].sample > items[i - 1].sample;
        products += follows ? fit->residuals[i] * fit->residuals[i - 1] : 0;
    }
    double count = (double)fit->count;
    double rho = products / fit->place->cost;
    return rho > significant / sqrt(count) ? fmin((1 + rho) / (1 - rho), count) : 1;
}

// Stated errors are believed unless the data scatters more than they allow.
static double residual_variance(const FitReport *fit) {
    double seen = fit->count > fit->key_count
                      ? fit->place->cost / (double)(fit->count - fit->key_count)
                      : NAN;
    return fit->problem->search->data.has_errors ? fmax(seen, 1) : seen;
}

static void note_unseen(const FitReport *fit, const Curvature *curvature) {
    const Varied *varied = fit->problem->search->varied;
    const RunContext *context = fit->problem->context;
    for (size_t a = 0; a < fit->key_count; a++) {
        const double *slope = fit->slopes + a * fit->count;
        if (dot(slope, slope, fit->count) == 0) {
            run_note(context, "the data cannot tell %s, as the fitted values do not change with it",
                     varied[a].key->key);
            continue;
        }
        for (size_t b = 0; b < a; b++) {
            const double *other = fit->slopes + b * fit->count;
            bool unseen = curvature->is_unseen[a] && curvature->is_unseen[b] &&
                          dot(other, other, fit->count) > 0;
            double limit = NEARLY_ALIKE * sqrt(curvature->inverse[a][a] * curvature->inverse[b][b]);
            if (unseen || fabs(curvature->inverse[a][b]) > limit) {
                run_note(context,
                         "the data %s tell %s from %s: a change in one makes up for the other; fix "
                         "one of them, or measure something more",
                         unseen ? "cannot" : "can hardly", varied[b].key->key, varied[a].key->key);
            }
        }
    }
}

static void report_errors(const FitReport *fit, const Curvature *curvature, double variance) {
    for (size_t key = 0; key < fit->key_count; key++) {
        const Varied *varied = &fit->problem->search->varied[key];
        double value_per_share = varied->log ? varied_value(varied, fit->place->shares[key]) *
                                                   portable_log(varied->high / varied->low)
                                             : varied->high - varied->low;
        point_set_real(fit->problem->point, varied->error_output, 0,
                       curvature->is_unseen[key]
                           ? INFINITY
                           : value_per_share * sqrt(variance * curvature->inverse[key][key]));
    }
}

// A key that presses against its bound is held there.
static bool has_converged(const FitReport *fit, double variance) {
    const double *shares = fit->place->shares;
    double gradient[MAX_VARIED];
    bool is_free[MAX_VARIED];
    for (size_t key = 0; key < fit->key_count; key++) {
        gradient[key] = dot(fit->slopes + key * fit->count, fit->residuals, fit->count);
        is_free[key] =
            !(shares[key] <= 0 && gradient[key] > 0) && !(shares[key] >= 1 && gradient[key] < 0);
    }
    Curvature curvature = find_curvature(fit, is_free);
    bool converged = true;
    for (size_t key = 0; key < fit->key_count; key++) {
        double unit = varied_unit_share(&fit->problem->search->varied[key], shares[key]);
        converged &= fabs(dot(curvature.inverse[key], gradient, fit->key_count)) <=
                     fmax(CONVERGED_SHARE * unit,
                          CONVERGED_ERRORS * sqrt(variance * curvature.inverse[key][key]));
    }
    return converged;
}

static void report_model(const FitReport *fit, const double *model) {
    const Search *search = fit->problem->search;
    const SearchOutputs *outputs = &search->outputs;
    Point *point = fit->problem->point;
    double squares = 0;
    for (size_t i = 0; i < fit->count; i++) {
        const Measurement *measured = &search->data.items[i];
        double residual = measured->value - model[i];
        point_set_real(point, outputs->position, i, measured->position);
        point_set_small(point, outputs->column, i, (int)measured->quantity);
        point_set_real(point, outputs->measured, i, measured->value);
        point_set_real(point, outputs->model, i, model[i]);
        point_set_real(point, outputs->residual, i, residual);
        squares += residual * residual;
    }
    point_set_real(point, outputs->rms_error, 0, sqrt(squares / (double)fit->count));
}

bool fit_report(Problem *problem, const SearchPlace *place, bool *converged, Error *error) {
    const double least_misfit = 1e-6; // in units of the data's own spread; less is rounding
    FitReport fit = {problem, place, problem->value_count, problem->search->varied_count};
    fit.residuals =
        ARENA_NEW(problem->point->scratch, double, fit.count *(1 + 2 * fit.key_count), error);
    if (!fit.residuals || !problem_values(problem, place->shares, fit.residuals, error)) {
        return false;
    }
    fit.slopes = fit.residuals + fit.count;
    fit.work = fit.slopes + fit.count * fit.key_count;
    report_model(&fit, fit.residuals);
    problem_residuals(problem, fit.residuals);
    bool all[MAX_VARIED];
    memset(all, true, sizeof all);
    if (!problem_slopes(problem, place->shares, all, NULL, CENTRAL_STEP, fit.slopes)) {
        return FAIL_POINT(error, "the search was stopped");
    }
    double factor = serial_factor(&fit);
    if (factor > 1 && sqrt(place->cost / (double)fit.count) > least_misfit) {
        run_note(problem->context,
                 "the fit's residuals follow a pattern in time, so the model misses something or "
                 "the noise is filtered; the standard errors are widened for that");
    }
    double variance = residual_variance(&fit) * factor;
    Curvature curvature = find_curvature(&fit, all);
    note_unseen(&fit, &curvature);
    report_errors(&fit, &curvature, variance);
    *converged = has_converged(&fit, variance);
    return true;
}

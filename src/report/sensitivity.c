// With f(A), f(B) and f(AB) the output at a group's two points and at the mixed point of one key,
// and V the variance of the output:
//     first order = mean of f(B) (f(AB) - f(A)) / V     (Saltelli et al. 2010)
//     total       = mean of (f(AB) - f(A))^2 / 2 V      (Jansen 1999)
// Both are given in Saltelli et al., "Variance based sensitivity analysis of model output. Design
// and estimator for the total sensitivity index", Computer Physics Communications 181, 259 (2010).
// The output's mean is taken off first, or a large one would swamp the first estimate with noise.
#include "report/sensitivity.h"

#include "result/read/soundness.h"

#include <math.h>
#include <string.h>

// A spread this far below the mean is rounding, which no key accounts for.
#define LEAST_RELATIVE_SPREAD 1e-14

static const Json *draws_of(const Result *result) {
    return json_get(json_get(result->config, "sweep"), "draws");
}

bool result_has_saltelli_design(const Result *result) {
    const Json *design = json_get(draws_of(result), "design");
    return design && design->type == JSON_STRING && strcmp(design->string, SALTELLI_DESIGN) == 0;
}

bool saltelli_design_find(const Selection *selection, SaltelliDesign *design, Error *error) {
    const Result *result = selection->result;
    const Json *ranges = json_get(draws_of(result), "ranges");
    const Json *count = json_get(draws_of(result), "count");
    const ResultAxis *axis = result_axis(result, "draw");
    if (!result_has_saltelli_design(result) || !axis || !count || !ranges ||
        ranges->type != JSON_OBJECT || ranges->count > SALTELLI_MAX_KEYS) {
        return FAIL_INPUT(error,
                          "%s: sensitivities need a sweep of \"draws\" with \"design\": "
                          "\"saltelli\"; run the config with that",
                          result->path);
    }
    *design = (SaltelliDesign){.axis = axis,
                               .key_count = ranges->count,
                               .group_size = SALTELLI_FIRST_MIXED + ranges->count};
    design->group_count = axis->length / design->group_size;
    for (size_t i = 0; i < ranges->count; i++) {
        design->keys[i] = ranges->items[i].key;
    }
    bool is_whole =
        result->sweep_is_cut || (double)axis->length == count->number * (double)design->group_size;
    return (is_whole && selection_length(selection, axis) == axis->length) ||
           FAIL_INPUT(error, "%s: sensitivities need all of the draws, so none may be picked out",
                      result->path);
}

typedef struct {
    const SaltelliDesign *design;
    double *values; // of the whole groups, one after another, less their mean
    size_t count;   // of those groups
    double variance;
} DrawGroups;

static bool read_groups(DrawGroups *groups, Column *column, Column *soundness, Position *position,
                        Error *error) {
    const SaltelliDesign *design = groups->design;
    for (size_t group = 0; group < design->group_count; group++) {
        double *values = groups->values + groups->count * design->group_size;
        bool is_whole = true;
        for (size_t i = 0; i < design->group_size; i++) {
            Cell cell;
            bool unsound = false;
            position->along[design->axis->id] = group * design->group_size + i;
            if (!column_get(column, position, &cell, error) ||
                !soundness_apply(soundness, position, &cell, &unsound, error)) {
                return false;
            }
            values[i] = cell.real;
            is_whole &= isfinite(cell.real) != 0;
        }
        groups->count += is_whole;
    }
    return true;
}

static double variance_term(const double *f) {
    return (f[SALTELLI_A] * f[SALTELLI_A] + f[SALTELLI_B] * f[SALTELLI_B]) / 2;
}

// Takes the mean off every value, and finds the variance. Only A and B are independent draws, so
// only they count toward either.
static void center(DrawGroups *groups) {
    size_t size = groups->design->group_size;
    double count = (double)groups->count;
    double origin = groups->values[0]; // so that a constant has no variance at all
    double offset = 0;
    for (const double *f = groups->values; f < groups->values + groups->count * size; f += size) {
        offset += ((f[SALTELLI_A] - origin) + (f[SALTELLI_B] - origin)) / (2 * count);
    }
    for (size_t i = 0; i < groups->count * size; i++) {
        groups->values[i] = groups->values[i] - origin - offset;
    }
    for (size_t group = 0; group < groups->count; group++) {
        groups->variance += variance_term(groups->values + group * size) / count;
    }
    if (sqrt(groups->variance) <= LEAST_RELATIVE_SPREAD * fabs(origin)) {
        groups->variance = 0;
    }
}

typedef double IndexTerm(const double *f, size_t key);

static double first_order_term(const double *f, size_t key) {
    return f[SALTELLI_B] * (f[SALTELLI_FIRST_MIXED + key] - f[SALTELLI_A]);
}

static double total_term(const double *f, size_t key) {
    double change = f[SALTELLI_FIRST_MIXED + key] - f[SALTELLI_A];
    return change * change / 2;
}

// An index is a ratio of two means over the groups, S = mean(t) / mean(v), where t is `term` and v
// is variance_term. Small errors in the two means move it by (d mean(t) - S d mean(v)) / mean(v),
// so its standard error is that of the mean of (t - S v) / mean(v). This is the delta method.
static SobolIndex index_of(const DrawGroups *groups, IndexTerm *term, size_t key) {
    if (groups->count < SALTELLI_MIN_GROUPS || !(groups->variance > 0)) {
        return (SobolIndex){NAN, NAN};
    }
    size_t size = groups->design->group_size;
    const double *end = groups->values + groups->count * size;
    double count = (double)groups->count;
    double index = 0;
    for (const double *f = groups->values; f < end; f += size) {
        index += term(f, key) / groups->variance / count;
    }
    double squares = 0;
    for (const double *f = groups->values; f < end; f += size) {
        double influence = (term(f, key) - index * variance_term(f)) / groups->variance;
        squares += influence * influence;
    }
    return (SobolIndex){index, sqrt(squares / (count - 1) / count)};
}

bool sensitivity_estimate(const SaltelliDesign *design, Column *column, Column *soundness,
                          Position position, Sensitivity *sensitivity, Error *error) {
    Arena arena = {0};
    DrawGroups groups = {design, ARENA_NEW(&arena, double, design->axis->length + 1, error)};
    bool ok = groups.values && read_groups(&groups, column, soundness, &position, error);
    if (ok) {
        center(&groups);
        sensitivity->groups_left_out = design->group_count - groups.count;
        for (size_t key = 0; key < design->key_count; key++) {
            sensitivity->first_order[key] = index_of(&groups, first_order_term, key);
            sensitivity->total[key] = index_of(&groups, total_term, key);
        }
    }
    arena_free(&arena);
    return ok;
}

#include "compare/tolerance.h"

#include "compare/traits.h"
#include "result/read/column.h"

#include <math.h>
#include <string.h>

// The atol is at most this many times rtol * size. Round-off in the largest values leaves errors of
// about rtol * size in those that should be zero.
#define ZERO_MARGIN 100
// A problem between these lengths, in m, is a miniature, whose forces and energies are truly small.
// A smaller length is taken for round-off itself.
#define LEAST_LENGTH 1e-7
#define EVERYDAY_LENGTH 0.5
// For a column that is no experiment's output; most outputs declare the same.
#define UNDECLARED_RTOL 1e-9

static const Json *stored_tolerances(const Result *result) {
    return result ? json_get(result->config, "tolerances") : NULL;
}

static double number_or(const Json *stored, double otherwise) {
    return stored && stored->type == JSON_NUMBER ? stored->number : otherwise;
}

static Tolerance declared_tolerance(const Review *review, const char *name,
                                    const Dataset *dataset) {
    const Output *output = review->experiment ? experiment_output(review->experiment, name) : NULL;
    Tolerance declared = output    ? (Tolerance){output->rtol, output->atol}
                         : dataset ? (Tolerance){0, 0}
                                   : (Tolerance){UNDECLARED_RTOL, 0};
    if (dataset) {
        declared.rtol = isfinite(dataset->rtol) ? dataset->rtol : declared.rtol;
        declared.atol = isfinite(dataset->atol) ? dataset->atol : declared.atol;
    }
    return declared;
}

OutputTolerance tolerance_of(const Review *review, const char *output, const Dataset *dataset) {
    // A table has no config, so against one the result's own tolerances hold.
    const Result *keeper = review->golden.result ? review->golden.result : review->actual.result;
    const Json *stored = json_get(stored_tolerances(keeper), output);
    Tolerance given = review->rules->tolerance;
    Tolerance declared = declared_tolerance(review, output, dataset);
    double rtol = isnan(given.rtol) ? number_or(json_get(stored, "rtol"), NAN) : given.rtol;
    double atol = isnan(given.atol) ? number_or(json_get(stored, "atol"), NAN) : given.atol;
    return (OutputTolerance){
        {isnan(rtol) ? declared.rtol : rtol, isnan(atol) ? declared.atol : atol},
        .atol_is_declared = isnan(atol) && declared.atol > 0 && declared.rtol > 0,
        .declared = declared};
}

// The atol for a problem whose values of this kind reach `size`. A size of 0 stands for unknown.
static double atol_at_size(Tolerance declared, double size) {
    return size > 0 ? fmin(declared.atol, ZERO_MARGIN * declared.rtol * size) : declared.atol;
}

typedef struct {
    const Result *result;
    size_t point_count;
    double *sizes; // the largest finite magnitude at each point
} PointSizes;

static void widen_size(double *size, double value) {
    *size = isfinite(value) ? fmax(*size, fabs(value)) : *size;
}

static bool widen_by_output(PointSizes *sizes, const Dataset *output, Error *error) {
    size_t in_each = output->count / sizes->point_count;
    if (in_each == 0 || output->count % sizes->point_count != 0) {
        return true;
    }
    Scan scan = scan_of(output);
    while (scan_next(&scan, error)) {
        for (size_t i = 0; i < scan.count; i++) {
            widen_size(&sizes->sizes[(scan.first + i) / in_each], scan_cell(&scan, i).real);
        }
    }
    return !scan.failed;
}

static bool widen_by_swept_key(PointSizes *sizes, const Dataset *key, Error *error) {
    Selection all = selection_of_all(sizes->result);
    AxisList sweep = result_sweep_axes(sizes->result);
    Column column = {.dataset = key, .order = &sweep};
    Position position = {0};
    bool ok = true;
    for (size_t point = 0; ok && point < sizes->point_count; point++) {
        Cell cell;
        selection_locate(&all, &sweep, point, &position);
        ok = column_get(&column, &position, &cell, error);
        widen_size(&sizes->sizes[point], cell.real);
    }
    column_close(&column);
    return ok;
}

// The largest parameter in this unit that is not at its default. A default may have no effect on
// the run, as a sphere's diameter has none on a box.
static double largest_parameter(const Review *review, const Result *result, const char *unit) {
    const Json *parameters = json_get(result->config, "parameters");
    double size = 0;
    for (size_t i = 0; review->experiment && i < review->experiment->parameter_count; i++) {
        const Parameter *parameter = &review->experiment->parameters[i];
        double value = number_or(json_get(parameters, parameter->key), 0);
        double standard = 0;
        bool is_default = parameter->default_text &&
                          number_parse(parameter->default_text, &standard) && value == standard;
        if (parameter->unit && strcmp(parameter->unit, unit) == 0 && !is_default) {
            widen_size(&size, value);
        }
    }
    return size;
}

// Round-off comes from the largest quantities of its kind: the outputs and parameters in its unit.
static bool widen_by_kin(PointSizes *sizes, const char *unit, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < sizes->result->dataset_count; i++) {
        const Dataset *kin = &sizes->result->datasets[i];
        if (strcmp(kin->units, unit) != 0) {
            continue;
        }
        if (kin->role == ROLE_OUTPUT) {
            ok = widen_by_output(sizes, kin, error);
        } else if (kin->rank == 1 && kin->axes[0]->swept) {
            ok = widen_by_swept_key(sizes, kin, error);
        }
    }
    return ok;
}

static bool sizes_start(Review *review, const Result *result, PointSizes *sizes, Error *error) {
    Selection all = selection_of_all(result);
    AxisList sweep = result_sweep_axes(result);
    *sizes = (PointSizes){result, selection_count(&all, &sweep)};
    sizes->sizes = ARENA_NEW(&review->arena, double, sizes->point_count, error);
    return sizes->sizes != NULL;
}

// Finds the size of the problem at each point, in this unit. Where every value in the unit may be
// mere round-off, the size is unknown and is left at 0.
static bool measure_problem(Review *review, const char *unit, double atol, PointSizes *sizes,
                            Error *error) {
    PointSizes lengths;
    if (!widen_by_kin(sizes, unit, error) || !sizes_start(review, sizes->result, &lengths, error) ||
        !widen_by_kin(&lengths, "m", error)) {
        return false;
    }
    double stated = largest_parameter(review, sizes->result, unit);
    double stated_length = largest_parameter(review, sizes->result, "m");
    for (size_t point = 0; point < sizes->point_count; point++) {
        double size = fmax(sizes->sizes[point], stated);
        double length = fmax(lengths.sizes[point], stated_length);
        bool is_miniature = length > LEAST_LENGTH && length < EVERYDAY_LENGTH;
        sizes->sizes[point] = stated > 0 || size > atol || is_miniature ? size : 0;
    }
    return true;
}

const double *atol_at_points(Review *review, const Result *result, const Dataset *dataset,
                             Tolerance declared, Error *error) {
    const char *unit = dataset->units;
    bool by_itself = experiment_resolves_small_values(review->experiment);
    // An angle or a ratio is of order one in a problem of any size.
    bool has_scale = strcmp(unit, "deg") != 0 && (by_itself || unit[0]);
    PointSizes sizes;
    bool ok =
        sizes_start(review, result, &sizes, error) &&
        (!has_scale || (by_itself ? widen_by_output(&sizes, dataset, error)
                                  : measure_problem(review, unit, declared.atol, &sizes, error)));
    for (size_t point = 0; ok && point < sizes.point_count; point++) {
        sizes.sizes[point] = atol_at_size(declared, sizes.sizes[point]);
    }
    return ok ? sizes.sizes : NULL;
}

const double *atol_from_values(Review *review, const double *values, const uint32_t *points,
                               size_t count, Tolerance declared, Error *error) {
    double *sizes = ARENA_NEW(&review->arena, double, count, error);
    for (size_t row = 0; sizes && row < count; row++) {
        widen_size(&sizes[points[row]], values[row]);
    }
    bool by_itself = experiment_resolves_small_values(review->experiment);
    for (size_t point = 0; sizes && point < count; point++) {
        bool may_be_round_off = !by_itself && sizes[point] <= declared.atol;
        sizes[point] = atol_at_size(declared, may_be_round_off ? 0 : sizes[point]);
    }
    return sizes;
}

static void list_changed(const Json *from, const Json *to, bool only_absent, Buffer *names) {
    for (size_t i = 0; from && from->type == JSON_OBJECT && i < from->count; i++) {
        const Json *entry = &from->items[i];
        const Json *other = json_get(to, entry->key);
        bool same =
            number_or(json_get(entry, "rtol"), -1) == number_or(json_get(other, "rtol"), -1) &&
            number_or(json_get(entry, "atol"), -1) == number_or(json_get(other, "atol"), -1);
        if (!same && !(only_absent && other)) {
            buffer_print(names, "%s%.100s", names->size ? ", " : "", entry->key);
        }
    }
}

void note_other_tolerances(Review *review) {
    const Json *golden = stored_tolerances(review->golden.result);
    const Json *actual = stored_tolerances(review->actual.result);
    Buffer names = {0};
    list_changed(actual, golden, false, &names);
    list_changed(golden, actual, true, &names);
    if (names.size > 0) {
        REVIEW_NOTE(review,
                    "the tolerances of %s differ from the golden's, which are the ones that hold; "
                    "to adopt them, copy %s over the golden\n",
                    buffer_text(&names), review->actual.path);
    }
    buffer_free(&names);
}

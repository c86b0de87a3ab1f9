// The lines that `fit` lays through a figure's curves, by least squares. A power law is a straight
// line in the logarithms, so there each point counts by its relative miss.
#include "plot/figure_export.h"

#include "numerics/portable_math.h"
#include "plot/assignment.h"
#include "plot/workshop.h"

#include <gsl/gsl_fit.h>
#include <string.h>

enum { TREND_SAMPLES = 65 }; // of the drawn line, which curves if the axes are not its own
enum { LINE_UNKNOWNS = 2 };
#define LEAST_ERROR_SHOWN 0.001 // so that none reads as zero

typedef struct {
    bool is_power;
    double *x, *y; // of the points that count; their logarithms for a power law
    size_t count, unusable;
    double low, high; // of x
    double intercept, slope, slope_error;
} Trend;

static bool is_in_range(const Json *range, double x) {
    if (!range) {
        return true;
    }
    double first = range->items[0].number; // a range may run either way
    double second = range->items[1].number;
    return x >= fmin(first, second) && x <= fmax(first, second);
}

static bool gather_points(Figure *figure, Sheet *sheet, Field *y, size_t block, Trend *trend,
                          Error *error) {
    Position position = figure_position(figure, 0, block);
    for (size_t row = 0; row < selection_count(&figure->selection, &sheet->rows); row++) {
        Cell across;
        Cell up;
        double spread = 0;
        selection_locate(&figure->selection, &sheet->rows, row, &position);
        if (!field_get(figure, sheet->fields, &position, &across, &spread, error) ||
            !field_get(figure, y, &position, &up, &spread, error)) {
            return false;
        }
        if (!is_in_range(figure->entry->x_range, across.real) || isnan(across.real)) {
            continue;
        }
        double x = trend->x[trend->count] =
            trend->is_power ? portable_log(across.real) : across.real;
        trend->y[trend->count] = trend->is_power ? portable_log(up.real) : up.real;
        if (isfinite(x) && isfinite(trend->y[trend->count])) {
            trend->low = fmin(trend->low, x);
            trend->high = fmax(trend->high, x);
            trend->count++;
        } else {
            trend->unusable++;
        }
    }
    return true;
}

// GSL takes the variance of the slope from the scatter about the line, as
// (sum of squared misses) / (n - 2) / sum of (x - mean x)^2. So two points give no error.
static bool fit_line(Trend *trend) {
    double unused[3];
    double variance = 0;
    if (!(trend->high > trend->low)) {
        return false;
    }
    gsl_fit_linear(trend->x, 1, trend->y, 1, trend->count, &trend->intercept, &trend->slope,
                   &unused[0], &unused[1], &variance, &unused[2]);
    trend->slope_error = trend->count > LINE_UNKNOWNS ? sqrt(variance) : NAN;
    return isfinite(trend->slope);
}

// An order gets two decimals, or three if its error is below 0.01.
static void describe_trend(const Trend *trend, Buffer *out) {
    enum { LEAST_DECIMALS = 2, MOST_DECIMALS = 3 };
    double error = trend->slope_error;
    if (trend->is_power) {
        double wanted = error > 0 ? -floor(portable_log10(error)) : LEAST_DECIMALS;
        int decimals = (int)fmin(fmax(wanted, LEAST_DECIMALS), MOST_DECIMALS);
        buffer_print(out, "order %.*f", decimals, trend->slope);
        if (isfinite(error)) {
            buffer_print(out, " ± %.*f", decimals, fmax(error, LEAST_ERROR_SHOWN));
        }
        return;
    }
    buffer_print(out, "slope %.5g", trend->slope);
    if (isfinite(error)) {
        buffer_print(out, " ± %.2g", error);
    }
}

static void append_line(const Trend *trend, Buffer *table) {
    for (size_t i = 0; i < TREND_SAMPLES; i++) {
        double x = trend->low + (trend->high - trend->low) * (double)i / (TREND_SAMPLES - 1);
        double y = trend->intercept + trend->slope * x;
        buffer_print(table, "%.17g\t%.17g\n", trend->is_power ? portable_exp(x) : x,
                     trend->is_power ? portable_exp(y) : y);
    }
}

static void note_trend(Buffer *notes, const Trend *trend, const char *words) {
    buffer_print(notes, "%s", words[0] ? words : "no fit, which needs two different values of x");
    if (words[0]) {
        buffer_print(notes, trend->is_power ? ", factor %.6g" : ", intercept %.6g",
                     trend->is_power ? portable_exp(trend->intercept) : trend->intercept);
    }
    buffer_print(notes, " (%zu points", trend->count);
    if (trend->unusable > 0) {
        buffer_print(notes, "; left out %zu that are not %s", trend->unusable,
                     trend->is_power ? "positive and finite" : "finite");
    }
    buffer_print(notes, ")\n");
}

// `number` counts the curves of the whole picture from 0.
static bool export_trend(Trend *trend, size_t number, const char *folder, Buffer *notes,
                         Buffer *out, Error *error) {
    Buffer words = {0};
    Buffer table = {0};
    if (fit_line(trend)) {
        describe_trend(trend, &words);
        append_line(trend, &table);
    } else {
        buffer_print(&table, "NaN\tNaN\n");
    }
    assign_element(out, "trend_label", number, &(Cell){.text = buffer_text(&words)});
    note_trend(notes, trend, buffer_text(&words));
    bool ok = workshop_write(folder, &table, error, "trend_%zu.tsv", number + 1);
    buffer_free(&words);
    buffer_free(&table);
    return ok;
}

static bool export_figure_trends(Figure *figure, size_t *number, const char *folder, Buffer *notes,
                                 Buffer *out, Error *error) {
    Sheet *sheet = figure->sheets;
    size_t rows = selection_count(&figure->selection, &sheet->rows);
    double *points = ARENA_NEW(figure->arena, double, 2 * rows, error);
    bool ok = points != NULL;
    for (size_t block = 0; ok && block < figure->block_count; block++) {
        for (size_t k = 1; ok && k < sheet->field_count; k++) {
            Field *y = &sheet->fields[k];
            Trend trend = {strcmp(figure->entry->look.fit, "power") == 0, points, points + rows,
                           .low = INFINITY, .high = -INFINITY};
            size_t start = notes->size;
            ok = figure_describe_block(figure, 0, block, notes, error);
            buffer_print(notes, "%s%s%s%s: ", notes->size > start ? ": " : "", y->title,
                         y->component ? ", " : "", y->component ? y->component : "");
            ok = ok && gather_points(figure, sheet, y, block, &trend, error) &&
                 export_trend(&trend, (*number)++, folder, notes, out, error);
        }
    }
    return ok;
}

bool figure_export_trends(Figure *first, const char *folder, Buffer *out, Error *error) {
    const Sheet *sheet = first->sheets;
    const char *path = first->selection.result->path;
    buffer_print(out, "has_trend = %d\n", first->entry->look.fit != NULL);
    if (!first->entry->look.fit) {
        return true;
    }
    if (!first->script->trend || first->script->need_count == 0 || first->frame_count > 1) {
        return FAIL_INPUT(error,
                          "%s: a fit goes through curves, which this picture is not; give "
                          "--y and one --x",
                          path);
    }
    if (sheet->fields->is_text) {
        return FAIL_INPUT(error,
                          "%s: a fit needs numbers for x, and %s holds text; give another --x",
                          path, sheet->fields->title);
    }
    buffer_print(out,
                 "trend(curve_) = sprintf(\"trend_%%d.tsv\", curve_)\narray trend_label[%zu]\n",
                 figure_total_blocks(first) * sheet->field_count);
    size_t number = 0;
    bool ok = true;
    for (Figure *figure = first; ok && figure; figure = figure->next) {
        ok = export_figure_trends(figure, &number, folder, &first->notes, out, error);
    }
    return ok;
}

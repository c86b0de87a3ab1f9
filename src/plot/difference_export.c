#include "plot/difference_export.h"

#include "base/file.h"
#include "config/plot_scripts.h"
#include "plot/assignment.h"
#include "plot/script.h"
#include "plot/workshop.h"
#include "report/wording.h"

#include <math.h>

#define HUGE_TO_DRAW 1e300    // gnuplot's ranges overflow beyond this
#define NARROWEST_RANGE 1e-14 // as a share of the values; below it their digits run out

typedef struct {
    double low, high;
} DrawnRange;

static double drawable(double value) {
    return fabs(value) < HUGE_TO_DRAW ? value : NAN;
}

static void include_value(DrawnRange *range, double value) {
    range->low = fmin(range->low, drawable(value));
    range->high = fmax(range->high, drawable(value));
}

// gnuplot refuses an empty range, so that is widened by a tenth of its value each way.
static void define_range(Buffer *out, const char *name, DrawnRange range) {
    double middle = range.low <= range.high ? range.low : 0;
    double half = middle == 0 ? 1 : fabs(middle) / 10;
    bool is_empty = !(range.high - range.low > NARROWEST_RANGE * fabs(middle));
    assign_real(out, name, "_low", is_empty ? middle - half : range.low);
    assign_real(out, name, "_high", is_empty ? middle + half : range.high);
}

static void define_label(Buffer *out, const char *variable, const char *name, const char *unit) {
    Buffer label = {0};
    append_as_words(&label, name);
    buffer_print(&label, "%s", unit[0] ? " (" : "");
    append_unit(&label, unit);
    buffer_print(&label, "%s", unit[0] ? ")" : "");
    assign_text(out, variable, "_label", buffer_text(&label));
    buffer_free(&label);
}

static double difference_at(const SketchCell *cell) {
    return drawable(cell->actual - cell->golden);
}

static void define_variables(const Sketch *sketch, const char *file_name, Buffer *out) {
    DrawnRange places = {INFINITY, -INFINITY};
    DrawnRange values = places;
    DrawnRange gaps = {0, 0};
    size_t failures = 0;
    for (const SketchCell *cell = sketch->cells; cell < sketch->cells + sketch_cell_count(sketch);
         cell++) {
        failures += cell->excess > 1;
        include_value(&places, cell->x);
        include_value(&values, cell->golden);
        include_value(&values, cell->actual);
        include_value(&gaps, difference_at(cell));
        // A map's colors are even about zero, and a curve shows its allowed band.
        include_value(&gaps, sketch->is_map ? -difference_at(cell) : cell->allowed);
        include_value(&gaps, sketch->is_map ? 0 : -cell->allowed);
    }
    Buffer title = {0};
    buffer_print(&title, "%s: %s%s%s", file_name, sketch->name, sketch->place[0] ? " at " : "",
                 sketch->place);
    assign_text(out, "figure_title", "", buffer_text(&title));
    buffer_free(&title);
    define_label(out, "x", sketch->x_name, sketch->x_unit);
    define_label(out, "value", sketch->name, sketch->unit);
    define_range(out, "x", places);
    define_range(out, "value", values);
    define_range(out, "gap", gaps);
    buffer_print(out, "failures = %zu\n", failures);
    buffer_print(out, "is_map = %d\nis_image = %d\ncolumns = %zu\nrows = %zu\nstride = %zu\n",
                 sketch->is_map, sketch->layers == SKETCH_COLORS, sketch->width, sketch->height,
                 sketch->stride);
}

// A line for each place: x, y, golden, actual, difference, allowed, and 1 if it fails. For an image
// those are of its worst color, and the golden's and the actual's colors follow.
static void append_place(const Sketch *sketch, size_t place, Buffer *out) {
    const SketchCell *layers = &sketch->cells[place * sketch->layers];
    const SketchCell *worst = layers;
    for (size_t i = 1; i < sketch->layers; i++) {
        worst = layers[i].excess > worst->excess ? &layers[i] : worst;
    }
    if (!sketch->is_map && (worst->excess < 0 || isnan(drawable(worst->x)))) {
        return;
    }
    size_t row = place / sketch->width * sketch->stride;
    double x = sketch->is_map ? (double)(place % sketch->width * sketch->stride) : worst->x;
    buffer_print(out, "%.17g %zu %.17g %.17g %.6g %.6g %d", x, row, drawable(worst->golden),
                 drawable(worst->actual), difference_at(worst), drawable(worst->allowed),
                 worst->excess > 1);
    for (size_t i = 0; sketch->layers == SKETCH_COLORS && i < 2 * (size_t)SKETCH_COLORS; i++) {
        double color = i < SKETCH_COLORS ? layers[i].golden : layers[i - SKETCH_COLORS].actual;
        buffer_print(out, " %g", isfinite(color) ? color : 0);
    }
    buffer_print(out, "\n");
}

bool difference_export(const Sketch *sketch, const char *file_name, const char *folder,
                       Error *error) {
    Arena arena = {0};
    Buffer text = {0};
    const char *script = plot_script_find("compare_difference", &arena, error);
    bool ok = script && file_read(script, SCRIPT_MAX_BYTES, &text, error) &&
              workshop_write(folder, &text, error, "draw.gp");
    define_variables(sketch, file_name, &text);
    ok = ok && workshop_write(folder, &text, error, "data.gp");
    for (size_t place = 0; ok && place < sketch->width * sketch->height; place++) {
        append_place(sketch, place, &text);
    }
    ok = ok && workshop_write(folder, &text, error, "values.txt");
    buffer_free(&text);
    arena_free(&arena);
    return ok;
}

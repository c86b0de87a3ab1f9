#include "report/summary.h"

#include "report/datasets.h"
#include "report/wording.h"
#include "result/read/failures.h"
#include "result/read/finished.h"
#include "result/read/soundness.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { VALUES_LISTED = 6, FAILURES_LISTED = 20, DIGITS = 6, LONE_VALUE_DIGITS = 10 };

static void append_cell(Buffer *out, const Cell *cell, int digits) {
    buffer_print(out, "%.200s", cell->text ? cell->text : cell_number_rounded(cell, digits).text);
}

// A swept key is shown in full, as --at takes it, so that close values differ.
static int digits_of(const Dataset *dataset) {
    bool swept = dataset->role != ROLE_OUTPUT && dataset->rank == 1 && dataset->axes[0]->swept;
    return swept ? DBL_DECIMAL_DIG : dataset->count == 1 ? LONE_VALUE_DIGITS : DIGITS;
}

typedef struct {
    Cell low, high;
    size_t low_at, high_at; // the first elements that have them
    size_t undefined, unsound;
} Extent;

static void widen(Extent *extent, const Cell *cell, size_t element) {
    if (isnan(cell->real)) {
        extent->undefined += !cell->text;
        return;
    }
    if (!(cell->real >= extent->low.real)) {
        extent->low = *cell;
        extent->low_at = element;
    }
    if (!(cell->real <= extent->high.real)) {
        extent->high = *cell;
        extent->high_at = element;
    }
}

static bool hide_unsound(Column *soundness, const Scan *scan, size_t index, Cell *cell,
                         Extent *extent, Error *error) {
    if (!soundness->dataset) {
        return true;
    }
    Position position = dataset_position(scan->column.dataset, scan->first + index);
    bool unsound = false;
    soundness->order = &scan->order;
    bool ok = soundness_apply(soundness, &position, cell, &unsound, error);
    cell->text = unsound ? "unsound" : cell->text;
    extent->unsound += unsound;
    return ok;
}

// Lists the values if there are few. Otherwise it gives the first texts, or the range of the
// numbers. Of an output, only the points in `finished` count.
static bool append_values(Buffer *out, const Result *result, const Dataset *dataset,
                          Choice finished, Extent *found, Error *error) {
    bool sifted = finished.indices && dataset->role == ROLE_OUTPUT;
    size_t per_point = dataset_values_per_point(dataset);
    size_t count = sifted ? finished.count * per_point : dataset->count;
    bool listed = count <= VALUES_LISTED || dataset->content == HOLDS_TEXT;
    Extent extent = {.low.real = NAN, .high.real = NAN};
    size_t seen = 0;
    Scan scan = scan_of(dataset);
    Column soundness = soundness_of(result, dataset);
    bool ok = true;
    while (ok && scan_next(&scan, error)) {
        for (size_t i = 0; ok && i < scan.count && seen < count; i++) {
            if (sifted && (scan.first + i) / per_point != finished.indices[seen / per_point]) {
                continue;
            }
            Cell cell = scan_cell(&scan, i);
            ok = hide_unsound(&soundness, &scan, i, &cell, &extent, error);
            widen(&extent, &cell, scan.first + i);
            if (listed && seen < VALUES_LISTED) {
                buffer_print(out, "%s", seen ? ", " : "");
                append_cell(out, &cell, digits_of(dataset));
            }
            seen++;
        }
    }
    scan_stop(&scan);
    column_close(&soundness);
    if (listed) {
        buffer_print(out, "%s", count > VALUES_LISTED ? ", ..." : "");
    } else {
        append_cell(out, &extent.low, digits_of(dataset));
    }
    if (!listed && extent.high.real > extent.low.real) {
        buffer_print(out, " to ");
        append_cell(out, &extent.high, digits_of(dataset));
    }
    if (dataset->units[0] && extent.undefined + extent.unsound < count &&
        dataset->content != HOLDS_TEXT) {
        buffer_print(out, " %s", dataset->units);
    }
    if (!listed && extent.undefined > 0) {
        buffer_print(out, " (%zu of %zu undefined)", extent.undefined, count);
    }
    if (!listed && extent.unsound > 0) {
        buffer_print(out, " (%zu of %zu unsound)", extent.unsound, count);
    }
    *found = extent;
    return ok && !scan.failed;
}

static int longest_name(const Result *result) {
    size_t longest = 0;
    for (size_t i = 0; i < result->dataset_count; i++) {
        size_t length = strlen(result->datasets[i].name);
        longest = length > longest ? length : longest;
    }
    return (int)longest;
}

// Appends where an element lies, in the form that --at takes. A place in a series also gets its
// time.
static bool append_place(Buffer *out, const Result *result, const Dataset *dataset, size_t element,
                         Error *error) {
    Position position = dataset_position(dataset, element);
    AxisList axes = dataset_axes(dataset);
    const ResultAxis *last = axes.items[axes.count - 1];
    const Dataset *coordinate = last->swept ? NULL : axis_coordinate(result, last);
    bool ok = position_describe(&axes, &position, WORDING_EXACT, out, error);
    if (ok && coordinate && coordinate != last->scale && coordinate->content != HOLDS_TEXT) {
        Cell cell;
        ok = dataset_get(coordinate, &position, NULL, &cell, error);
        buffer_print(out, " (%s %s%s%s)", coordinate->name, cell_number_rounded(&cell, DIGITS).text,
                     coordinate->units[0] ? " " : "", coordinate->units);
    }
    return ok;
}

// Says where a scalar or a series is least and greatest. Larger arrays are left out, for brevity.
static bool append_extremes(Buffer *out, const Result *result, const Dataset *dataset,
                            const Extent *extent, Error *error) {
    if (!(extent->high.real > extent->low.real) || dataset->rank > result->sweep_rank + 1 ||
        dataset_is_coordinate(result, dataset)) {
        return true;
    }
    bool ok = true;
    for (int is_high = 0; ok && is_high <= 1; is_high++) {
        buffer_print(out, "  %-*s  %s ", longest_name(result), is_high ? "" : dataset->name,
                     is_high ? "greatest" : "least   ");
        append_cell(out, is_high ? &extent->high : &extent->low, DIGITS);
        buffer_print(out, "%s%s at ", dataset->units[0] ? " " : "", dataset->units);
        ok = append_place(out, result, dataset, is_high ? extent->high_at : extent->low_at, error);
        buffer_print(out, "\n");
    }
    return ok;
}

// `extremes` may be NULL.
static bool append_dataset(Buffer *out, const Result *result, const Dataset *dataset,
                           Choice finished, Buffer *extremes, Error *error) {
    buffer_print(out, "  %-*s  ", longest_name(result), dataset->name);
    Extent extent;
    bool ok = append_values(out, result, dataset, finished, &extent, error) &&
              (!extremes || append_extremes(extremes, result, dataset, &extent, error));
    if (dataset->role == ROLE_AXIS) {
        buffer_print(out, "  [%zu]", dataset->count);
    } else if (dataset->rank > 0) {
        buffer_print(out, "  ");
        append_shape(out, dataset);
    }
    buffer_print(out, "\n");
    return ok;
}

static bool append_role(Buffer *out, const Result *result, DatasetRole role, Choice finished,
                        Error *error) {
    Buffer extremes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < result->dataset_count; i++) {
        ok = result->datasets[i].role != role ||
             append_dataset(out, result, &result->datasets[i], finished,
                            role == ROLE_OUTPUT ? &extremes : NULL, error);
    }
    buffer_print(out, "%s%s", extremes.size ? "\nLeast and greatest\n" : "",
                 buffer_text(&extremes));
    ok = ok && buffer_check(&extremes, error);
    buffer_free(&extremes);
    return ok;
}

// The outputs are read as they are summarized. This reads the rest, to check their checksums too.
static bool check_unlisted(const Result *result, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < result->dataset_count; i++) {
        ok = result->datasets[i].role == ROLE_OUTPUT || dataset_verify(&result->datasets[i], error);
    }
    return ok;
}

static bool append_failures(Buffer *out, const Result *result, Failures *failures, size_t points,
                            Error *error) {
    AxisList axes = result_sweep_axes(result);
    buffer_print(out, "\nFailed: %zu of %zu\n", failures->count, points);
    for (size_t i = 0; i < failures->count && i < FAILURES_LISTED; i++) {
        Position position = dataset_position(failures->status, (size_t)failures->points[i]);
        const char *reason = failures_reason(failures, i, error);
        buffer_print(out, "  ");
        if (!reason || !position_describe(&axes, &position, WORDING_EXACT, out, error)) {
            return false;
        }
        buffer_print(out, "%s%s\n", axes.count ? ": " : "", reason);
    }
    if (failures->count > FAILURES_LISTED) {
        buffer_print(out, "  and %zu more; 'gedanken export' gives the reason for each\n",
                     failures->count - FAILURES_LISTED);
    }
    return true;
}

static void append_heading(Buffer *out, const Result *result) {
    const char *title = result_attribute_or_empty(result, "title");
    const Json *description = json_get(result->config, "description");
    const Json *seed = json_get(result->config, "seed");
    buffer_print(out, "%s%s%s\n", result_attribute_or_empty(result, "experiment"),
                 title[0] ? ": " : "", title);
    if (description && description->type == JSON_STRING) {
        buffer_print(out, "%s\n", description->string);
    }
    buffer_print(out, "Written by gedanken %s (%s)", result_attribute_or_empty(result, "version"),
                 result_attribute_or_empty(result, "commit"));
    if (seed && seed->type == JSON_NUMBER) {
        buffer_print(out, " with seed %.0f", seed->number);
    }
    buffer_print(out, "\n");
    if (result->partial) {
        buffer_print(out, "Partial: %s have finished, and only their outputs are summarized\n",
                     result->partial);
    }
    const char *inputs = result_attribute_or_empty(result, "inputs");
    buffer_print(out, "%s", inputs[0] ? "\nInput files\n" : "");
    while (*inputs) {
        size_t length = strcspn(inputs, "\n");
        buffer_print(out, "  %.*s\n", (int)length, inputs);
        inputs += length + (inputs[length] == '\n');
    }
}

static bool append_sweep(Buffer *out, const Result *result, Error *error) {
    Selection all = selection_of_all(result);
    AxisList axes = result_sweep_axes(result);
    size_t points = selection_count(&all, &axes);
    buffer_print(out, "\nSweep of %zu point%s%s\n", points, points == 1 ? "" : "s",
                 result->sweep_is_cut ? ", as far as the run has reached" : "");
    bool ok = true;
    for (size_t i = 0; ok && i < axes.count; i++) {
        ok = append_dataset(out, result, axes.items[i]->scale, (Choice){0}, NULL, error);
    }
    return ok && append_role(out, result, ROLE_PARAMETER, (Choice){0}, error);
}

bool summary_write(const Result *result, Buffer *out, Error *error) {
    append_heading(out, result);
    Selection all = selection_of_all(result);
    AxisList axes = result_sweep_axes(result);
    Arena arena = {0};
    Choice finished;
    Failures failures;
    bool ok = failures_open(&failures, result, error) && check_unlisted(result, error) &&
              selection_finished(&all, &axes, &arena, &finished, error) &&
              (result->sweep_rank == 0 || append_sweep(out, result, error));
    buffer_print(out, "\nOutputs\n");
    ok = ok && append_role(out, result, ROLE_OUTPUT, finished, error) &&
         (failures.count == 0 || append_failures(out, result, &failures, finished.count, error));
    failures_close(&failures);
    arena_free(&arena);
    return ok && buffer_check(out, error);
}

// Fills in what a picture's entry leaves open.
#include "plot/choose.h"

#include "base/file.h"
#include "config/plot_scripts.h"
#include "plot/figure.h"
#include "report/datasets.h"
#include "report/image.h"

#include <string.h>

enum { MAX_CURVES = 12 }; // a larger family reads better as a map

// What to write along an axis: `time` for `sample`, a parameter for cases without labels.
static const char *name_along(const Result *result, const ResultAxis *axis, const Dataset *y) {
    bool numbered = axis->swept && axis->scale->content == HOLDS_INTEGERS;
    const Dataset *along = numbered ? axis->leading_key : axis_coordinate(result, axis);
    return along && along != y ? along->name : axis->name;
}

// The axes of y that could be a side of a map: its own, or if it has none, the sweep's.
static AxisList map_sides(const Selection *selection, const Dataset *y) {
    AxisList sides = {0};
    bool is_scalar = !dataset_has_own_axes(y);
    for (size_t d = 0; d < y->rank; d++) {
        const ResultAxis *axis = y->axes[d];
        if (axis->swept == is_scalar && selection_length(selection, axis) > 1 && axis->scale &&
            axis->scale->content != HOLDS_TEXT && !axis_is_random(axis)) {
            axis_list_add(&sides, axis);
        }
    }
    return sides;
}

static bool suits_a_map(const Selection *selection, const Dataset *y, const AxisList *sides) {
    return sides->count == 2 && !axis_is_named(y->axes[y->rank - 1]) &&
           selection_length(selection, sides->items[0]) > MAX_CURVES &&
           selection_length(selection, sides->items[1]) > MAX_CURVES;
}

static void choose_map_keys(const Result *result, const Dataset *y, const AxisList *sides,
                            PlotEntry *entry) {
    for (size_t i = 0; i < sides->count && entry->x_count < PLOT_MAX_X; i++) {
        // A sweep's first key runs across; an array's last axis does.
        const ResultAxis *side = sides->items[sides->items[0]->swept ? i : sides->count - 1 - i];
        const char *name = name_along(result, side, y);
        if (entry->x_count == 0 || strcmp(entry->x[0], name) != 0) {
            entry->x[entry->x_count++] = name;
        }
    }
}

static bool choose_keys(const Selection *selection, const Dataset *y, PlotEntry *entry,
                        Error *error) {
    const Result *result = selection->result;
    AxisList sides = map_sides(selection, y);
    if (!entry->script) {
        bool map = entry->x_count == 2 || (entry->x_count == 0 && entry->y_count == 1 &&
                                           !entry->look.fit && suits_a_map(selection, y, &sides));
        entry->script = dataset_is_image(y) ? IMAGE_PLOT : map ? "map" : "curves";
    }
    const ResultAxis *axis = curve_axis(selection, y);
    if (strcmp(entry->script, "map") == 0) {
        choose_map_keys(result, y, &sides, entry);
    } else if (entry->x_count == 0 && axis) {
        entry->x[entry->x_count++] = name_along(result, axis, y);
    }
    return y->rank > 0 || entry->x_count > 0 || strcmp(entry->script, "curves") != 0 ||
           FAIL_INPUT(error,
                      "%s: %s is one number, as there is no sweep to draw it against; 'gedanken "
                      "show' prints it",
                      result->path, y->name);
}

static bool is_swept_by_ratios(const Result *result, const char *key) {
    const Dataset *dataset = result_dataset(result, key);
    return dataset && dataset->swept_by_ratios;
}

static void choose_log(const Result *result, PlotEntry *entry) {
    bool x = entry->x_count > 0 && is_swept_by_ratios(result, entry->x[0]);
    bool y = entry->x_count > 1 && is_swept_by_ratios(result, entry->x[1]);
    if (entry->look.fit) { // so that the line is straight
        x = y = strcmp(entry->look.fit, "power") == 0;
    }
    entry->log = x && y ? "xy" : x ? "x" : y ? "y" : "";
}

static const char *default_name(const Result *result, const PlotEntry *entry, Arena *arena,
                                Error *error) {
    bool generic = strcmp(entry->script, "curves") == 0 || strcmp(entry->script, "map") == 0;
    if (generic && entry->y_count > 0) {
        return entry->y[0];
    }
    if (strcmp(entry->script, "sensitivity") == 0 && entry->y_count > 0) {
        return arena_format(arena, error, "%s_sensitivity", entry->y[0]);
    }
    const char *name = path_stem(arena, entry->script, error);
    const char *experiment = result_attribute(result, "experiment");
    size_t length = strlen(experiment);
    return name && strncmp(name, experiment, length) == 0 && name[length] == '_' ? name + length + 1
                                                                                 : name;
}

bool choose_overlay(Result *const *results, size_t count, PlotEntry *entry, Arena *arena,
                    Error *error) {
    if (!entry->script && entry->y_count == 0) {
        return FAIL_INPUT(error,
                          "--overlay needs to know what to draw; give --y OUTPUT, or --script");
    }
    const Dataset *y = entry->y_count > 0 ? result_dataset(results[0], entry->y[0]) : NULL;
    if (!entry->script && entry->x_count < PLOT_MAX_X && !(y && dataset_is_image(y))) {
        entry->script = "curves";
    }
    const char *title = result_attribute(results[0], "title");
    for (size_t i = 1; title && i < count; i++) {
        const char *other = result_attribute(results[i], "title");
        entry->title = other && strcmp(other, title) == 0 ? entry->title : "";
    }
    const char *name = entry->script ? default_name(results[0], entry, arena, error) : entry->y[0];
    entry->name = name ? arena_format(arena, error, "%s_overlay", name) : NULL;
    return entry->name != NULL;
}

bool choose_details(const Result *result, PlotEntry *entry, Arena *arena, Error *error) {
    Selection selection = selection_of_all(result);
    const Dataset *y = entry->y_count > 0 ? result_dataset(result, entry->y[0]) : NULL;
    if (!selection_narrow(&selection, entry->at, entry->at_count, arena, error) ||
        (y && !choose_keys(&selection, y, entry, error))) {
        return false;
    }
    if (entry->y_count > 0 && !y) {
        return result_lacks(result, entry->y[0], error);
    }
    if (!entry->log) {
        choose_log(result, entry);
    }
    entry->title = entry->title ? entry->title : result_attribute(result, "title");
    if (result->partial) {
        const char *title = entry->title ? entry->title : "";
        entry->title = arena_format(arena, error, title[0] ? "%s (partial: %s)" : "%sPartial: %s",
                                    title, result->partial);
        if (!entry->title) {
            return false;
        }
    }
    entry->name = entry->name ? entry->name : default_name(result, entry, arena, error);
    return entry->name != NULL;
}

#include "plot/choose.h"

#include "experiments/registry.h"
#include "plot/added_output.h"
#include "report/datasets.h"
#include "report/sensitivity.h"

#include <math.h>
#include <string.h>

#define ROUNDING 1e-12 // values that agree to this share count as one constant

static void add_pick(PickList *picks, PlotEntry entry, bool optional) {
    if (picks->count < MAX_PLOTS) {
        picks->items[picks->count++] = (Pick){entry, optional};
    }
}

static bool is_scalar_output(const Dataset *dataset) {
    return dataset->role == ROLE_OUTPUT && dataset->content != HOLDS_TEXT && dataset->rank > 0 &&
           !dataset_has_own_axes(dataset);
}

// Whether the values differ by more than rounding. One that cannot be read fails when it is drawn.
static bool varies(const Dataset *dataset) {
    double low = INFINITY;
    double high = -INFINITY;
    Error ignored;
    Scan scan = scan_of(dataset);
    while (scan_next(&scan, &ignored)) {
        for (size_t i = 0; i < scan.count; i++) {
            double value = scan_cell(&scan, i).real;
            low = isfinite(value) ? fmin(low, value) : low;
            high = isfinite(value) ? fmax(high, value) : high;
        }
        if (high - low > ROUNDING * fabs(high)) {
            scan_stop(&scan);
            return true;
        }
    }
    return scan.failed;
}

static const ResultAxis *axis_of_draws(const Result *result) {
    for (size_t i = 0; i < result->sweep_rank; i++) {
        if (result->axes[i].kind == ALONG_DRAWS) {
            return &result->axes[i];
        }
    }
    return NULL;
}

// Random draws vary several parameters at once, so the output gets a scatter against each of them.
// With Saltelli's design it gets its sensitivities to them instead.
static bool add_scalar(const Result *result, const Dataset *y, const PlotEntry *flags, Arena *arena,
                       PickList *picks, Error *error) {
    PlotEntry entry = {.y = {y->name}, .y_count = 1};
    const ResultAxis *draws = flags->x_count ? NULL : axis_of_draws(result);
    if (draws && result_has_saltelli_design(result) && !flags->look.fit) {
        entry.script = "sensitivity";
        add_pick(picks, entry, true);
        return true;
    }
    for (size_t i = 0; draws && i < draws->key_count; i++) {
        if (draws->keys[i]->content != HOLDS_TEXT) {
            entry.x[0] = draws->keys[i]->name;
            entry.x_count = 1;
            entry.name = arena_format(arena, error, "%s_%s", y->name, entry.x[0]);
            if (!entry.name) {
                return false;
            }
            add_pick(picks, entry, true);
        }
    }
    if (entry.x_count == 0) {
        add_pick(picks, entry, true);
    }
    return true;
}

static bool is_drawable_array(const Result *result, const Dataset *dataset) {
    return dataset->role == ROLE_OUTPUT && dataset->rank > result->sweep_rank &&
           axis_coordinate(result, dataset->axes[result->sweep_rank]) != dataset;
}

typedef enum { SORT_NOTHING, SORT_VARYING, SORT_CONSTANT, SORT_ARRAY } OutputSort;

typedef struct {
    const Result *result;
    const PlotEntry *flags;
    OutputSort *sorts; // by dataset
    Arena *arena;
    PickList *picks;
} DefaultPicks;

static OutputSort sort_of(const Result *result, const Dataset *dataset) {
    if (is_scalar_output(dataset)) {
        return varies(dataset) ? SORT_VARYING : SORT_CONSTANT;
    }
    return is_drawable_array(result, dataset) ? SORT_ARRAY : SORT_NOTHING;
}

static bool add_outputs(const DefaultPicks *defaults, AddedOutput kind, OutputSort sort,
                        Error *error) {
    const Result *result = defaults->result;
    bool ok = true;
    for (size_t i = 0; ok && i < result->dataset_count; i++) {
        const Dataset *y = &result->datasets[i];
        if (defaults->sorts[i] != sort || added_output_kind(result, y) != kind) {
            continue;
        }
        if (sort == SORT_ARRAY) {
            add_pick(defaults->picks, (PlotEntry){.y = {y->name}, .y_count = 1}, true);
        } else {
            ok = add_scalar(result, y, defaults->flags, defaults->arena, defaults->picks, error);
        }
    }
    return ok;
}

// In order: what the config's search and formulas added, the experiment's own pictures, and its
// scalars that vary. The constants and the arrays follow as spares.
static bool add_defaults(const Result *result, const Experiment *experiment, const PlotEntry *flags,
                         Arena *arena, PickList *picks, Error *error) {
    DefaultPicks defaults = {
        result, flags, ARENA_NEW(arena, OutputSort, result->dataset_count, error), arena, picks};
    for (size_t i = 0; defaults.sorts && i < result->dataset_count; i++) {
        defaults.sorts[i] = sort_of(result, &result->datasets[i]);
    }
    bool wants_curves = flags->x_count > 0 || flags->look.fit;
    const char *const *natural = experiment && !wants_curves ? experiment->plots : NULL;
    if (natural && result_dataset(result, "fit_residual")) {
        add_pick(picks, (PlotEntry){.script = "fit"}, true);
    }
    bool ok = defaults.sorts && add_outputs(&defaults, ADDED_VARIED_KEY, SORT_VARYING, error) &&
              add_outputs(&defaults, ADDED_DERIVED, SORT_VARYING, error) &&
              (wants_curves || add_outputs(&defaults, ADDED_DERIVED, SORT_ARRAY, error));
    for (; natural && *natural; natural++) {
        add_pick(picks, (PlotEntry){.script = *natural}, true);
    }
    ok = ok && add_outputs(&defaults, ADDED_NOTHING, SORT_VARYING, error);
    picks->first_spare = picks->count;
    return ok && add_outputs(&defaults, ADDED_VARIED_KEY, SORT_CONSTANT, error) &&
           add_outputs(&defaults, ADDED_DERIVED, SORT_CONSTANT, error) &&
           add_outputs(&defaults, ADDED_NOTHING, SORT_CONSTANT, error) &&
           (!wants_curves || add_outputs(&defaults, ADDED_DERIVED, SORT_ARRAY, error)) &&
           add_outputs(&defaults, ADDED_NOTHING, SORT_ARRAY, error);
}

// The command line's places replace the entry's for the same key.
static bool merge_places(const PlotEntry *flags, PlotEntry *entry, Arena *arena, Error *error) {
    AxisValue *places = ARENA_NEW(arena, AxisValue, entry->at_count + flags->at_count, error);
    if (!places) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < entry->at_count; i++) {
        bool replaced = false;
        for (size_t j = 0; j < flags->at_count; j++) {
            replaced = replaced || strcmp(entry->at[i].key, flags->at[j].key) == 0;
        }
        places[count] = entry->at[i];
        count += !replaced;
    }
    for (size_t j = 0; j < flags->at_count; j++) {
        places[count++] = flags->at[j];
    }
    entry->at = places;
    entry->at_count = count;
    return true;
}

static bool apply_flags(const PlotEntry *flags, PlotEntry *entry, Arena *arena, Error *error) {
    if (flags->x_count > 0) {
        memcpy(entry->x, flags->x, sizeof entry->x);
        entry->x_count = flags->x_count;
    }
    entry->log = flags->log ? flags->log : entry->log;
    entry->format = flags->format ? flags->format : entry->format;
    entry->frame_rate = flags->frame_rate > 0 ? flags->frame_rate : entry->frame_rate;
    plot_look_override(&flags->look, &entry->look);
    return merge_places(flags, entry, arena, error);
}

bool choose_pictures(const Result *result, const PlotEntry *flags, Arena *arena, PickList *picks,
                     Error *error) {
    const Experiment *experiment = experiment_find(result_attribute(result, "experiment"));
    const Json *listed = json_get(result->config, "plots");
    *picks = (PickList){ARENA_NEW(arena, Pick, MAX_PLOTS, error), 0, SIZE_MAX};
    bool ok = picks->items != NULL;
    for (size_t i = 0; ok && i < flags->x_count; i++) {
        ok = result_dataset(result, flags->x[i]) || result_lacks(result, flags->x[i], error);
    }
    if (ok && (flags->script || flags->y_count > 0)) {
        add_pick(picks, *flags, false);
    } else if (ok && listed && experiment && flags->x_count == 0) {
        PlotList list;
        ok = plots_parse(listed, NULL, arena, &list, error);
        for (size_t i = 0; ok && i < list.count; i++) {
            add_pick(picks, list.entries[i], false);
        }
    } else {
        ok = ok && add_defaults(result, experiment, flags, arena, picks, error);
    }
    for (size_t i = 0; ok && i < picks->count; i++) {
        ok = apply_flags(flags, &picks->items[i].entry, arena, error);
    }
    return ok;
}

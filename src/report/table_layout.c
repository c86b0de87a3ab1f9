#include "report/table_layout.h"

#include "report/datasets.h"
#include "report/image.h"
#include "report/wording.h"
#include "result/read/soundness.h"

#include <string.h>

enum { MAX_WIDE_COLUMNS = 4096 };

static bool is_spread(const TableLayout *layout, const ResultAxis *axis) {
    return layout->job->request->wide && axis_is_named(axis) &&
           !axis_list_has(&layout->collapsed, axis);
}

// The dataset's own axes that need rows.
static AxisList own_row_axes(const TableLayout *layout, const Dataset *dataset) {
    AxisList axes = {0};
    for (size_t d = 0; d < dataset->rank; d++) {
        const ResultAxis *axis = dataset->axes[d];
        if (!axis->swept && !is_spread(layout, axis) && !axis_list_has(&layout->collapsed, axis)) {
            axis_list_add(&axes, axis);
        }
    }
    return axes;
}

static const ResultAxis *first_outside(const AxisList *axes, const AxisList *others) {
    for (size_t i = 0; i < axes->count; i++) {
        if (!axis_list_has(others, axes->items[i])) {
            return axes->items[i];
        }
    }
    return NULL;
}

// An axis may be named as the config has it: "replicates" for `replicate`.
static bool collapse_named(TableLayout *layout, const char *name, Error *error) {
    const Result *result = layout->job->selection.result;
    Buffer names = {0};
    for (const ResultAxis *axis = result->axes; axis < result->axes + result->axis_count; axis++) {
        size_t length = strlen(axis->name);
        if (strncmp(name, axis->name, length) == 0 &&
            (!name[length] || (axis->swept && strcmp(name + length, "s") == 0))) {
            axis_list_add(&layout->collapsed, axis);
            buffer_free(&names);
            return true;
        }
        buffer_print(&names, "%s%s", names.size ? ", " : "", axis->name);
    }
    (void)FAIL_INPUT(error, "%s: --mean takes an axis, and '%.100s' is none; its axes are: %s",
                     result->path, name, names.size ? buffer_text(&names) : "none");
    buffer_free(&names);
    return false;
}

// The mixed points of Saltelli's design repeat the values of the others, so with them the standard
// error of a mean would come out too small.
static bool keep_independent_draws(TableLayout *layout, Error *error) {
    ExportJob *job = layout->job;
    SaltelliDesign *design = &layout->design;
    if (!result_has_saltelli_design(job->selection.result) ||
        !axis_list_has(&layout->collapsed, result_axis(job->selection.result, "draw"))) {
        return true;
    }
    if (!saltelli_design_find(&job->selection, design, error)) {
        return false;
    }
    size_t count = design->group_count * SALTELLI_FIRST_MIXED;
    size_t *indices = ARENA_NEW(&job->arena, size_t, count, error);
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = i / SALTELLI_FIRST_MIXED * design->group_size + i % SALTELLI_FIRST_MIXED;
    }
    job->selection.choices[design->axis->id] = (Choice){indices, count};
    return indices != NULL;
}

static bool find_collapsed_axes(TableLayout *layout, Error *error) {
    const ExportRequest *request = layout->job->request;
    if (request->sensitivity) {
        if (!saltelli_design_find(&layout->job->selection, &layout->design, error)) {
            return false;
        }
        axis_list_add(&layout->collapsed, layout->design.axis);
        return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < request->mean_axis_count; i++) {
        ok = collapse_named(layout, request->mean_axes[i], error);
    }
    return ok && keep_independent_draws(layout, error);
}

// The rows run along the sweep, then along the axes of the dataset that has the most axes. A tie
// goes to the first in the result, so that the order in which datasets are named does not matter.
static bool find_row_axes(TableLayout *layout, Error *error) {
    const Result *result = layout->job->selection.result;
    const ExportRequest *request = layout->job->request;
    const Dataset *widest = NULL;
    for (size_t i = 0; i < request->name_count; i++) {
        const Dataset *dataset = result_dataset(result, request->names[i]);
        if (!dataset) {
            return result_lacks(result, request->names[i], error);
        }
        AxisList own = own_row_axes(layout, dataset);
        if (!widest || own.count > layout->own.count ||
            (own.count == layout->own.count && dataset < widest)) {
            widest = dataset;
            layout->own = own;
        }
    }
    for (size_t i = 0; i < request->name_count; i++) {
        AxisList own = own_row_axes(layout, result_dataset(result, request->names[i]));
        if (first_outside(&own, &layout->own)) {
            return FAIL_INPUT(error,
                              "%s: %s runs along %s and %s along %s, so they do not make one "
                              "table; export them one at a time",
                              result->path, widest->name, first_outside(&layout->own, &own)->name,
                              request->names[i], first_outside(&own, &layout->own)->name);
        }
    }
    for (size_t i = 0; i < result->sweep_rank; i++) {
        if (!axis_list_has(&layout->collapsed, &result->axes[i])) {
            axis_list_add(&layout->sweep, &result->axes[i]);
        }
    }
    layout->order = layout->sweep;
    axis_list_extend(&layout->order, &layout->own);
    axis_list_extend(&layout->order, &layout->collapsed);
    return true;
}

// Each dataset may have a column and a column of errors, and --wide adds more.
static size_t most_columns(const Result *result) {
    return 2 * result->dataset_count + MAX_WIDE_COLUMNS;
}

static bool push_column(TableLayout *layout, TableColumn column, Error *error) {
    const Result *result = layout->job->selection.result;
    if (!column.name) {
        return false;
    }
    for (size_t i = 0; i < layout->column_count; i++) {
        if (strcmp(layout->columns[i].name, column.name) == 0) {
            return layout->columns[i].column.dataset == column.column.dataset ||
                   FAIL_INPUT(error, "%s: two columns would be named %s; export them one at a time",
                              result->path, column.name);
        }
    }
    if (layout->column_count == most_columns(result)) {
        return FAIL_INPUT(error, "%s: --wide adds at most %d columns; pick some with --at",
                          result->path, MAX_WIDE_COLUMNS);
    }
    layout->columns[layout->column_count++] = column;
    return true;
}

// position_x, or added_mass_heave_pitch.
static const char *name_of_part(ExportJob *job, const TableColumn *column, Error *error) {
    const char *name = column->column.dataset->name;
    Position position;
    selection_locate(&job->selection, column->spread, column->part, &position);
    for (size_t i = 0; name && i < column->spread->count; i++) {
        Cell label;
        name = dataset_get(column->spread->items[i]->scale, &position, &job->arena, &label, error)
                   ? arena_format(&job->arena, error, "%s_%s", name, label.text)
                   : NULL;
    }
    return name;
}

static bool add_column(TableLayout *layout, const Dataset *dataset, TableColumnUse use,
                       Error *error) {
    ExportJob *job = layout->job;
    TableColumn column = {dataset->name,
                          use,
                          {.dataset = dataset, .order = &layout->order},
                          soundness_of(job->selection.result, dataset),
                          ARENA_NEW(&job->arena, AxisList, 1, error)};
    column.soundness.order = &layout->order;
    bool ok = column.spread != NULL;
    for (size_t d = 0; ok && d < dataset->rank; d++) {
        column.is_collapsed |= axis_list_has(&layout->collapsed, dataset->axes[d]);
        if (is_spread(layout, dataset->axes[d])) {
            axis_list_add(column.spread, dataset->axes[d]);
        }
    }
    if (column.is_collapsed && dataset->content == HOLDS_TEXT) {
        return FAIL_INPUT(error, "%s: %s holds text, which has no mean or variance", dataset->path,
                          dataset->name);
    }
    bool has_gaps = layout->failures.count > 0 || job->selection.result->partial;
    if (column.is_collapsed && has_gaps && dataset_is_image(dataset)) {
        return FAIL_INPUT(error,
                          "%s: %s is black where a point failed or has not finished, and that "
                          "would count as a value; run a sweep of the good points, with --reuse",
                          dataset->path, dataset->name);
    }
    for (; ok && column.part < selection_count(&job->selection, column.spread); column.part++) {
        column.name = name_of_part(job, &column, error);
        ok = push_column(layout, column, error);
        if (ok && column.is_collapsed && use == COLUMN_OF_VALUES && !job->request->sensitivity) {
            TableColumn errors = column;
            errors.use = COLUMN_OF_ERRORS;
            errors.name = arena_format(&job->arena, error, "%s" STANDARD_ERROR_SUFFIX, column.name);
            ok = push_column(layout, errors, error);
        }
    }
    return ok;
}

static bool add_place_columns(TableLayout *layout, const ResultAxis *axis, Error *error) {
    bool ok = !axis->scale || add_column(layout, axis->scale, COLUMN_OF_PLACE, error);
    for (size_t i = 0; ok && i < axis->key_count; i++) {
        ok = add_column(layout, axis->keys[i], COLUMN_OF_PLACE, error);
    }
    const Dataset *coordinate = axis_coordinate(layout->job->selection.result, axis);
    AxisList needed = coordinate ? dataset_axes(coordinate) : (AxisList){0};
    return ok && (!coordinate || first_outside(&needed, &layout->order) ||
                  add_column(layout, coordinate, COLUMN_OF_COORDINATE, error));
}

// The standard error of a mean comes from the scatter, and takes the place of a stored one.
static bool is_superseded(const TableLayout *layout, const Dataset *dataset) {
    for (size_t i = 0; i < layout->column_count; i++) {
        if (layout->columns[i].use == COLUMN_OF_ERRORS &&
            strcmp(layout->columns[i].name, dataset->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_scalar_columns(TableLayout *layout, Error *error) {
    const Result *result = layout->job->selection.result;
    const Dataset *array = NULL;
    size_t earlier = layout->column_count;
    for (size_t i = 0; i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset->role != ROLE_OUTPUT || is_superseded(layout, dataset) ||
            (layout->collapsed.count > 0 && dataset->content == HOLDS_TEXT)) {
            continue;
        }
        if (own_row_axes(layout, dataset).count > 0) {
            array = array ? array : dataset;
        } else if (!add_column(layout, dataset, COLUMN_OF_VALUES, error)) {
            return false;
        }
    }
    return layout->column_count > earlier || !array || layout->lists_failures ||
           FAIL_INPUT(error, "%s: it has no scalar outputs; name a dataset to export, such as %s",
                      result->path, array->name);
}

// An option that changes nothing is most likely a mistake.
static bool check_options_apply(const TableLayout *layout, Error *error) {
    const ExportJob *job = layout->job;
    AxisList used = {0};
    bool spreads = false;
    for (size_t i = 0; i < layout->column_count; i++) {
        const TableColumn *column = &layout->columns[i];
        if (column->use == COLUMN_OF_VALUES) {
            AxisList axes = dataset_axes(column->column.dataset);
            axis_list_extend(&used, &axes);
        }
        spreads |= column->spread->count > 0;
    }
    const ResultAxis *unused = first_outside(&layout->collapsed, &used);
    if (unused) {
        return FAIL_INPUT(error, "%s: none of these datasets runs along %s; name one that does",
                          job->selection.result->path, unused->name);
    }
    return spreads || !job->request->wide ||
           warning_add(job->request->notes, error,
                       "note: none of these datasets has an axis of names, such as component, so "
                       "--wide changes nothing");
}

bool table_layout_find(TableLayout *layout, Error *error) {
    ExportJob *job = layout->job;
    const Result *result = job->selection.result;
    const ExportRequest *request = job->request;
    layout->columns = ARENA_NEW(&job->arena, TableColumn, most_columns(result), error);
    bool ok = failures_open(&layout->failures, result, error) && layout->columns &&
              find_collapsed_axes(layout, error) && find_row_axes(layout, error);
    bool row_has_one_point = layout->sweep.count == result->sweep_rank;
    layout->lists_failures = row_has_one_point && layout->failures.count > 0;
    for (size_t i = 0; ok && i < layout->sweep.count + layout->own.count; i++) {
        ok = add_place_columns(layout, layout->order.items[i], error);
    }
    for (size_t i = 0; ok && i < request->name_count; i++) {
        const Dataset *dataset = result_dataset(result, request->names[i]);
        ok = is_superseded(layout, dataset) || add_column(layout, dataset, COLUMN_OF_VALUES, error);
    }
    ok = ok && (request->name_count > 0 || add_scalar_columns(layout, error)) &&
         check_options_apply(layout, error);
    bool has_status = row_has_one_point && layout->failures.status &&
                      (request->name_count == 0 || layout->lists_failures);
    return ok &&
           (!has_status || add_column(layout, layout->failures.status, COLUMN_OF_VALUES, error));
}

void table_layout_close(TableLayout *layout) {
    for (size_t i = 0; i < layout->column_count; i++) {
        column_close(&layout->columns[i].column);
        column_close(&layout->columns[i].soundness);
    }
    failures_close(&layout->failures);
}

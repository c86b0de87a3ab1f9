// Turns the words of a script's line into fields.
#include "plot/figure.h"

#include "base/file.h"
#include "experiments/registry.h"
#include "plot/added_output.h"
#include "report/datasets.h"
#include "result/read/soundness.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LONGEST_TITLE = 44 }; // an output with a longer description is labeled by its name

const char *figure_name_of(const Figure *figure, const char *word, Error *error) {
    const PlotEntry *entry = figure->entry;
    size_t which = strcmp(word, "$x2") == 0 ? 1 : 0;
    if (word[0] != '$') {
        return arena_copy(figure->arena, word, strcspn(word, "?"), error);
    }
    if (which < entry->x_count) {
        return entry->x[which];
    }
    (void)FAIL_INPUT(error, "%s: %s needs %s to draw against; give %s with --x",
                     figure->selection.result->path, path_file_name(figure->script->path),
                     which ? "two keys" : "a key", which ? "both" : "it");
    return NULL;
}

bool figure_lacks(Figure *figure, const char *name, Error *error) {
    figure->unsuited = true;
    return result_lacks(figure->selection.result, name, error);
}

// Names may come from the file, so nothing is kept but what a gnuplot variable can hold.
static const char *identifier(const Figure *figure, const char *name, const char *suffix,
                              Error *error) {
    char *text = arena_format(figure->arena, error, "%.80s%s%.40s", name, suffix ? "_" : "",
                              suffix ? suffix : "");
    for (char *c = text; c && *c; c++) {
        *c = isalnum((unsigned char)*c) ? *c : '_';
    }
    return text;
}

static const char *reworded(const Figure *figure, void (*append)(Buffer *, const char *),
                            const char *text, Error *error) {
    Buffer words = {0};
    append(&words, text);
    const char *copy = arena_copy(figure->arena, buffer_text(&words), words.size, error);
    buffer_free(&words);
    return copy;
}

static const char *title_of(const Figure *figure, const char *name, const Dataset *dataset,
                            Error *error) {
    // What follows a semicolon in an output's help, such as when it is NaN, is not for an axis.
    size_t length = dataset && output_has_title(figure->selection.result, dataset)
                        ? strcspn(dataset->long_name, ";")
                        : 0;
    if (length > 0 && length <= LONGEST_TITLE) {
        return arena_copy(figure->arena, dataset->long_name, length, error);
    }
    return reworded(figure, append_as_words, name, error);
}

typedef struct {
    Figure *figure;
    Sheet *sheet;
    size_t y_count;
    Error *error;
} Builder;

// The scatter of replicates says more than their own errors do, and takes their place.
static Column errors_of(const Figure *figure, const Field *field) {
    const Dataset *values = field->column.dataset;
    Column errors = field->column;
    errors.dataset =
        values && !figure_is_averaged(figure)
            ? dataset_standard_errors(figure->selection.result, values, strlen(values->name))
            : NULL;
    return errors.dataset ? errors : (Column){.constant.real = NAN};
}

static bool add_field(Builder *builder, Field field, const char *suffix) {
    Sheet *sheet = builder->sheet;
    Error *error = builder->error;
    if (sheet->field_count == SHEET_MAX_FIELDS) {
        return FAIL_INPUT(error, "%s: a table for a plot has at most %d columns",
                          builder->figure->selection.result->path, SHEET_MAX_FIELDS);
    }
    field.name = field.is_y
                     ? arena_format(builder->figure->arena, error, "y%zu", ++builder->y_count)
                     : identifier(builder->figure, field.base_name, suffix, error);
    field.is_text = field.column.dataset ? field.column.dataset->content == HOLDS_TEXT
                                         : field.column.constant.text != NULL;
    field.unit = reworded(builder->figure, append_unit, field.unit, error);
    field.column.order = field.soundness.order = &sheet->order;
    field.errors = errors_of(builder->figure, &field);
    field.min = INFINITY;
    field.max = -INFINITY;
    sheet->fields[sheet->field_count++] = field;
    return field.name && field.unit;
}

static const ResultAxis *spread_axis(const Builder *builder, const Dataset *dataset) {
    const Need *need = builder->sheet->need;
    for (size_t d = dataset->rank; d-- > 0 && need->kind != NEED_IMAGE;) {
        const ResultAxis *axis = dataset->axes[d];
        bool listed = axis->scale == dataset || axis_list_has(&builder->figure->along, axis);
        for (size_t i = 0; i < need->columns.count; i++) {
            listed = listed || strcmp(need->columns.items[i], axis->name) == 0;
        }
        if (axis_is_named(axis) && !listed) {
            return axis;
        }
    }
    return NULL;
}

static bool add_dataset(Builder *builder, Field field, const Dataset *dataset, bool is_x) {
    const Selection *selection = &builder->figure->selection;
    field.column.dataset = dataset;
    field.soundness = soundness_of(selection->result, dataset);
    field.unit = dataset->units;
    const ResultAxis *axis = field.column.pinned_axis = spread_axis(builder, dataset);
    if (!axis) {
        return add_field(builder, field, NULL);
    }
    size_t length = selection_length(selection, axis);
    for (size_t step = 0; step < length && !(is_x && step > 0); step++) {
        Position position;
        Cell cell;
        field.column.pinned_index = selection_index(selection, axis, step);
        position.along[axis->id] = field.column.pinned_index;
        if (!dataset_get(axis->scale, &position, builder->figure->arena, &cell, builder->error)) {
            return false;
        }
        field.component = cell.text;
        if (!add_field(builder, field, is_x ? NULL : cell.text)) {
            return false;
        }
    }
    return true;
}

static bool add_parameter(Builder *builder, Field field, const Json *value) {
    if (value->type != JSON_LIST) {
        cell_from_json(value, &field.column.constant);
        return add_field(builder, field, NULL);
    }
    for (size_t i = 0; i < value->count; i++) {
        cell_from_json(&value->items[i], &field.column.constant);
        if (!add_field(builder, field, number_text((double)(i + 1)).text)) {
            return false;
        }
    }
    return true;
}

// Fills in what only the experiment's tables know of a name that has no dataset.
static bool add_without_dataset(Builder *builder, Field field, const char *name, bool optional) {
    const Result *result = builder->figure->selection.result;
    const Experiment *experiment = experiment_find(result_attribute(result, "experiment"));
    const Parameter *parameter = experiment ? experiment_parameter(experiment, name) : NULL;
    const Output *output = experiment ? experiment_output(experiment, name) : NULL;
    const Json *value = result_parameter(result, name);
    field.unit = parameter && parameter->unit ? parameter->unit : "";
    field.column.constant.real = NAN;
    bool is_auto = value && value->type == JSON_STRING && strcmp(value->string, "auto") == 0;
    if (value && !is_auto) {
        return add_parameter(builder, field, value);
    }
    if (!optional && !is_auto) {
        return figure_lacks(builder->figure, name, builder->error);
    }
    field.missing = true;
    const char *const *labels = NULL;
    for (size_t d = 0; output && d < output_rank(output); d++) {
        const Axis *axis = experiment_axis(experiment, output->axes[d]);
        labels = axis && axis->labels ? axis->labels : labels;
    }
    bool ok = labels || add_field(builder, field, NULL);
    for (; ok && labels && *labels; labels++) {
        ok = add_field(builder, field, *labels);
    }
    return ok;
}

static bool add_word(Builder *builder, const char *word, const char *name) {
    const Figure *figure = builder->figure;
    const Dataset *dataset = result_dataset(figure->selection.result, name);
    Field field = {
        .base_name = identifier(figure, word[0] == '$' ? word + 1 : name, NULL, builder->error),
        .title = title_of(figure, name, dataset, builder->error),
        .is_y = strcmp(word, "$y") == 0,
    };
    if (!field.base_name || !field.title) {
        return false;
    }
    if (field.is_y && dataset && dataset->content == HOLDS_TEXT) {
        return FAIL_INPUT(builder->error, "%s: %s holds text, so it can be x but not y",
                          dataset->path, name);
    }
    return dataset ? add_dataset(builder, field, dataset, word[0] == '$' && !field.is_y)
                   : add_without_dataset(builder, field, name, strchr(word, '?') != NULL);
}

static bool add_y(Builder *builder) {
    const Figure *figure = builder->figure;
    bool ok = figure->entry->y_count > 0 ||
              FAIL_INPUT(builder->error, "%s: %s needs a dataset to draw; give it with --y",
                         figure->selection.result->path, path_file_name(figure->script->path));
    for (size_t i = 0; ok && i < figure->entry->y_count; i++) {
        ok = add_word(builder, "$y", figure->entry->y[i]);
    }
    return ok;
}

bool figure_add_fields(Figure *figure, Sheet *sheet, Error *error) {
    Builder builder = {figure, sheet, 0, error};
    sheet->fields = ARENA_NEW(figure->arena, Field, SHEET_MAX_FIELDS, error);
    bool ok = sheet->fields != NULL;
    for (size_t i = 0; ok && i < sheet->need->columns.count; i++) {
        const char *word = sheet->need->columns.items[i];
        if (strcmp(word, "$y") == 0) {
            ok = add_y(&builder);
        } else {
            const char *name = figure_name_of(figure, word, error);
            ok = name && add_word(&builder, word, name);
        }
    }
    return ok;
}

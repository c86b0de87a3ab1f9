#include "result/write/writer_axes.h"

#include "experiments/registry.h"

#include <math.h>
#include <string.h>

static bool count_from_zero(const void *context, uint64_t first, size_t count, void *values,
                            Error *error) {
    (void)context, (void)error;
    for (size_t i = 0; i < count; i++) {
        ((int64_t *)values)[i] = (int64_t)(first + i);
    }
    return true;
}

static bool listed_reals(const void *context, uint64_t first, size_t count, void *values,
                         Error *error) {
    (void)error;
    memcpy(values, (const double *)context + first, count * sizeof(double));
    return true;
}

static bool listed_labels(const void *context, uint64_t index, Buffer *text, Error *error) {
    (void)error;
    buffer_print(text, "%s", ((const char *const *)context)[index]);
    return true;
}

static void write_plain_axis(H5Output *file, DatasetPlan plan, const char *const *labels) {
    plan.role = "axis";
    plan.rank = 1;
    if (labels) {
        plan.texts = listed_labels;
        plan.context = labels;
    } else if (!plan.numbers) {
        plan.numbers = count_from_zero;
        plan.type = OUTPUT_INTEGER;
        plan.compressed = true;
    }
    h5_output_dataset(file, &plan);
}

typedef struct {
    const Config *config;
    const SweepAxis *axis;
    const SweepColumn *column;
    bool as_integers;
} ColumnSource;

// The parameter's value in one case or draw. False if another of its alternatives is in force
// there, which another column of the same case may have chosen.
static bool column_value(const ColumnSource *source, size_t index, Value *value) {
    const Config *config = source->config;
    const Parameter *parameter = source->column->source.parameter;
    if (!source->column->given || source->column->given[index]) {
        sweep_column_value(source->column, index, value);
        return true;
    }
    value_load(parameter, config->parameters, value);
    const Selections *needed = &source->column->selections;
    for (size_t i = 0; i < needed->count; i++) {
        int option = *(const int *)((const char *)config->parameters + needed->items[i].offset);
        for (size_t j = 0; j < source->axis->column_count; j++) {
            const SweepColumn *other = &source->axis->columns[j];
            for (size_t k = 0; other->given[index] && k < other->selections.count; k++) {
                bool same_set = other->selections.items[k].offset == needed->items[i].offset;
                option = same_set ? other->selections.items[k].option : option;
            }
        }
        if (option != needed->items[i].option) {
            return false;
        }
    }
    return true;
}

static bool has_number(const ColumnSource *source, size_t index, Value *value) {
    return column_value(source, index, value) &&
           value_is_set(source->column->source.parameter, value);
}

static bool column_numbers(const void *context, uint64_t first, size_t count, void *values,
                           Error *error) {
    (void)error;
    const ColumnSource *source = context;
    bool is_real = source->column->source.parameter->type == PARAMETER_REAL;
    for (size_t i = 0; i < count; i++) {
        Value value;
        bool known = has_number(source, (size_t)first + i, &value);
        if (source->as_integers) {
            ((int64_t *)values)[i] = value.integer;
        } else {
            ((double *)values)[i] = !known ? NAN : is_real ? value.real : (double)value.integer;
        }
    }
    return true;
}

static bool column_text(const void *context, uint64_t index, Buffer *text, Error *error) {
    (void)error;
    const ColumnSource *source = context;
    const Parameter *parameter = source->column->source.parameter;
    Value value;
    if (!column_value(source, (size_t)index, &value)) {
        return true;
    }
    const InputFile *file = value_file(parameter, &value);
    if (!value_is_set(parameter, &value)) {
        buffer_print(text, "%s", value_may_be_auto(parameter) ? "auto" : "");
    } else if (parameter->type == PARAMETER_CHOICE) {
        buffer_print(text, "%s", parameter->choices[value.choice]);
    } else if (file) {
        buffer_print(text, "%s", file->name);
    } else {
        value_write(text, parameter, &value);
    }
    return true;
}

static void write_column(H5Output *file, const Config *config, const SweepAxis *axis,
                         const SweepColumn *column) {
    const Parameter *parameter = column->source.parameter;
    ColumnSource source = {config, axis, column, parameter->type == PARAMETER_INTEGER};
    for (size_t i = 0; source.as_integers && column->values && i < axis->length; i++) {
        Value value;
        source.as_integers = has_number(&source, i, &value); // a gap needs NaN
    }
    bool is_axis = axis->kind == SWEEP_GRID;
    bool is_number = value_is_number(parameter);
    h5_output_dataset(file, &(DatasetPlan){
                                .name = parameter->key,
                                .long_name = parameter->help,
                                .role = is_axis ? "axis" : "parameter",
                                .unit = parameter->unit,
                                .rank = 1,
                                .shape = {axis->length},
                                .axes = {is_axis ? NULL : axis->name},
                                .numbers = is_number ? column_numbers : NULL,
                                .texts = is_number ? NULL : column_text,
                                .context = &source,
                                .type = source.as_integers ? OUTPUT_INTEGER : OUTPUT_REAL,
                            });
}

void write_sweep_axes(H5Output *file, const Config *config, Buffer *coordinates) {
    const Sweep *sweep = &config->sweep;
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        if (axis->kind != SWEEP_GRID) {
            DatasetPlan plan = {
                .name = axis->name, .long_name = axis->name, .shape = {axis->length}};
            write_plain_axis(file, plan, axis->labels);
        }
        for (size_t i = 0; i < axis->column_count; i++) {
            write_column(file, config, axis, &axis->columns[i]);
            if (axis->kind != SWEEP_GRID) {
                buffer_print(coordinates, "%s ", axis->columns[i].source.parameter->key);
            }
        }
    }
}

// The list that gives an axis its values, if every point has the same one.
static const RealList *shared_scale(const Config *config, const Parameter *parameter,
                                    size_t length) {
    for (size_t i = 0; i < config->elements.count; i++) {
        if (config->elements.items[i]->list == parameter &&
            config_varies(config, config->elements.items[i])) {
            return NULL;
        }
    }
    if (config_varies(config, parameter)) {
        return NULL;
    }
    const RealList *list = (const void *)((const char *)config->parameters + parameter->offset);
    return list->count == length ? list : NULL;
}

void write_output_axis(H5Output *file, const Config *config, const Axis *axis, size_t length) {
    DatasetPlan plan = {.name = axis->name, .long_name = axis->help, .shape = {length}};
    const Parameter *parameter =
        axis->scale_key ? experiment_parameter(config->experiment, axis->scale_key) : NULL;
    const RealList *scale = parameter ? shared_scale(config, parameter, length) : NULL;
    if (scale) {
        plan.unit = parameter->unit;
        plan.numbers = listed_reals;
        plan.context = scale->values;
    }
    write_plain_axis(file, plan, axis->labels);
}

// The config as a result stores it. Two configs that mean the same run should read alike here.
#include "config/config.h"

#include "config/draws.h"

#include <inttypes.h>

static void write_parameters(Buffer *out, const Config *config) {
    const Experiment *experiment = config->experiment;
    const char *separator = "";
    buffer_print(out, ",\n  \"parameters\": {");
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        const Parameter *parameter = &experiment->parameters[i];
        const void *member = (const char *)config->parameters + parameter->offset;
        const SweepAxis *axis = NULL;
        const SweepColumn *column = sweep_column_of(&config->sweep, parameter, &axis);
        if ((!column || column->given) &&
            parameter_in_force(experiment, parameter, config->parameters) &&
            (value_is_set(parameter, member) || value_may_be_auto(parameter))) {
            buffer_print(out, "%s\n    \"%s\": ", separator, parameter->key);
            value_write(out, parameter, member);
            separator = ",";
        }
    }
    buffer_print(out, "\n  }");
}

// As it was written, except that a list that came from a file is spelled out: such a file is not
// among the result's inputs, so only its values can tell one run from another.
static void write_column(Buffer *out, const SweepColumn *column) {
    const Parameter *parameter = column->source.parameter;
    const Json *json = column->source.json;
    if (!parameter->file_column) {
        json_write(out, json);
        return;
    }
    for (size_t i = 0; i < json->count; i++) {
        buffer_print(out, "%s", i > 0 ? ", " : "[");
        if (json->items[i].type == JSON_STRING) {
            value_write(out, parameter, column->values + i * column->value_size);
        } else {
            json_write(out, &json->items[i]);
        }
    }
    buffer_print(out, "]");
}

static void write_columns(Buffer *out, const SweepAxis *axis) {
    for (size_t i = 0; i < axis->column_count; i++) {
        buffer_print(out, "%s\"%s\": ", i > 0 ? ", " : "", axis->columns[i].source.parameter->key);
        write_column(out, &axis->columns[i]);
    }
}

static void write_case(Buffer *out, const SweepAxis *axis, size_t index) {
    const char *separator = "";
    if (axis->labels) {
        buffer_print(out, "\"label\": ");
        json_write_string(out, axis->labels[index]);
        separator = ", ";
    }
    for (const SweepColumn *column = axis->columns; column < axis->columns + axis->column_count;
         column++) {
        if (column->given[index]) {
            Value value;
            sweep_column_value(column, index, &value);
            buffer_print(out, "%s\"%s\": ", separator, column->source.parameter->key);
            value_write(out, column->source.parameter, &value);
            separator = ", ";
        }
    }
}

static void write_cases(Buffer *out, const SweepAxis *axis) {
    buffer_print(out, "\"cases\": ");
    if (axis->file && !axis->overridden) {
        json_write_string(out, axis->file->name);
    } else if (axis->json->type == JSON_OBJECT) {
        buffer_print(out, "{");
        if (axis->labels) {
            buffer_print(out, "\"label\": ");
            json_write(out, json_get(axis->json, "label"));
            buffer_print(out, ", ");
        }
        write_columns(out, axis);
        buffer_print(out, "}");
    } else {
        for (size_t i = 0; i < axis->length; i++) {
            buffer_print(out, "%s\n      {", i > 0 ? "," : "[");
            write_case(out, axis, i);
            buffer_print(out, "}");
        }
        buffer_print(out, "\n    ]");
    }
}

static void write_axis(Buffer *out, const SweepAxis *axis) {
    const Json *design = json_get(axis->json, "design");
    switch (axis->kind) {
    case SWEEP_GRID:
        write_columns(out, axis);
        break;
    case SWEEP_CASES:
        write_cases(out, axis);
        break;
    case SWEEP_DRAWS:
        buffer_print(out, "\"draws\": {\"count\": %.0f, \"design\": \"%s\", \"ranges\": {",
                     json_get(axis->json, "count")->number,
                     design ? design->string : DEFAULT_DESIGN);
        write_columns(out, axis);
        buffer_print(out, "}}");
        break;
    case SWEEP_REPLICATES:
        buffer_print(out, "\"replicates\": %zu", axis->length);
        break;
    }
}

static void write_if_given(Buffer *out, const Config *config, const char *key) {
    const Json *value = json_get(config->json, key);
    if (value) {
        buffer_print(out, ",\n  \"%s\": ", key);
        json_write(out, value);
    }
}

void config_write_derived(Buffer *out, const Config *config) {
    write_if_given(out, config, "derived");
}

void config_write_search(Buffer *out, const Config *config) {
    const Json *search = json_get(config->json, "search");
    for (size_t i = 0; search && i < search->count; i++) {
        const Json *item = &search->items[i];
        buffer_print(out, "%s\"%s\": ", i == 0 ? ",\n  \"search\": {" : ", ", item->key);
        if (item == json_get(search, "fit")) {
            buffer_print(out, "{\"file\": ");
            json_write_string(out, config->fit_file->name);
            buffer_print(out, ", \"columns\": [\"");
            buffer_print_list(out, config->fit_columns, "\", \"");
            buffer_print(out, "\"]}");
        } else {
            json_write(out, item);
        }
    }
    buffer_print(out, "%s", search ? "}" : "");
}

void config_write(Buffer *out, const Config *config) {
    buffer_print(out, "{\n  \"experiment\": \"%s\"", config->experiment->name);
    write_if_given(out, config, "title");
    write_if_given(out, config, "description");
    buffer_print(out, ",\n  \"seed\": %" PRIu64, config->seed);
    write_parameters(out, config);
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        buffer_print(out, ",\n%s    ", i == 0 ? "  \"sweep\": {\n" : "");
        write_axis(out, &config->sweep.axes[i]);
    }
    buffer_print(out, "%s", config->sweep.axis_count > 0 ? "\n  }" : "");
    config_write_derived(out, config);
    config_write_search(out, config);
    write_if_given(out, config, "outputs");
    write_if_given(out, config, "tolerances");
    write_if_given(out, config, "plots");
    buffer_print(out, "\n}\n");
}

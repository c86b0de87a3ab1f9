// The schema of each parameter's value, and of the objects whose keys are parameters.
#include "config/schema_parts.h"

#include "config/table.h"

#include <string.h>

static void write_rows(Buffer *out, const TableFormat *format) {
    schema_open_array(out, format->min_rows, format->max_rows);
    schema_put(out, "{'type': 'object', 'additionalProperties': false, 'properties': {");
    for (size_t i = 0; i < format->field_count; i++) {
        size_t width = table_field_width(&format->fields[i]);
        buffer_print(out, "%s\"%s\": ", i > 0 ? ", " : "", format->fields[i].name);
        if (width > 1) {
            schema_open_array(out, width, width);
        }
        schema_number(out, "number", format->fields[i].range);
        schema_put(out, width > 1 ? "}" : "");
    }
    schema_put(out, "}}}");
}

static void write_forms(Buffer *out, const Parameter *parameter) {
    switch (parameter->type) {
    case PARAMETER_REAL:
    case PARAMETER_INTEGER:
        schema_number(out, parameter->type == PARAMETER_REAL ? "number" : "integer",
                      parameter->range);
        break;
    case PARAMETER_BOOLEAN:
        schema_put(out, "{'type': 'boolean'}");
        break;
    case PARAMETER_CHOICE:
        schema_choices(out, parameter->choices);
        break;
    case PARAMETER_FLAGS:
        schema_put(out, "{'type': 'array', 'uniqueItems': true, 'items': ");
        schema_choices(out, parameter->choices);
        schema_put(out, "}, ");
        schema_choices(out, parameter->choices);
        break;
    case PARAMETER_REALS:
        schema_open_array(out, parameter->min_count, parameter->max_count);
        schema_number(out, "number", parameter->range);
        schema_put(out, "}, {'$ref': '#/definitions/range'}");
        schema_put(out, parameter->min_count <= 1 ? ", {'type': 'number'}" : "");
        schema_put(out, parameter->file_column ? ", {'type': 'string'}" : "");
        break;
    case PARAMETER_FILE:
        schema_put(out, "{'type': 'string'}");
        break;
    case PARAMETER_TABLE:
        schema_put(out, "{'type': 'string'}, ");
        write_rows(out, parameter->table);
        break;
    }
    schema_put(out, value_may_be_auto(parameter) ? ", {'const': 'auto'}" : "");
}

static void write_description(Buffer *out, const Parameter *parameter) {
    Buffer text = {0};
    buffer_print(&text, "%s", parameter->help);
    if (parameter->unit) {
        buffer_print(&text, " (%s)", parameter->unit);
    }
    if (parameter->when) {
        buffer_print(&text, "; only when %s", parameter->when->text);
    }
    schema_put(out, "'description': ");
    json_write_string(out, buffer_text(&text));
    buffer_free(&text);
}

static void write_definition(Buffer *out, const Experiment *experiment,
                             const Parameter *parameter) {
    buffer_print(out, ",\n\"%s.%s\": {", experiment->name, parameter->key);
    write_description(out, parameter);
    if (parameter->default_text) {
        buffer_print(out, ", \"default\": %s", parameter->default_text);
    }
    schema_put(out, ", 'anyOf': [");
    write_forms(out, parameter);
    schema_put(out, "]}");
}

void schema_define_parameters(Buffer *out, const Experiment *experiment) {
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        write_definition(out, experiment, &experiment->parameters[i]);
    }
}

static void write_use(Buffer *out, const Experiment *experiment, const Parameter *parameter,
                      KeyUse use) {
    if (use == AS_VALUE) {
        schema_reference(out, experiment, parameter->key);
        return;
    }
    schema_put(out, "{'anyOf': [");
    if (value_is_number(parameter)) { // a range, whose ends are values of the parameter
        schema_put(out, use == AS_BOUNDS ? "{'allOf': [{'$ref': '#/definitions/bounds'}]"
                                         : "{'allOf': [{'$ref': '#/definitions/range'}]");
        schema_put(out, ", 'properties': {'from': ");
        schema_reference(out, experiment, parameter->key);
        schema_put(out, ", 'to': ");
        schema_reference(out, experiment, parameter->key);
        schema_put(out, "}}");
    } else {
        schema_put(out, "false");
    }
    if (use == AS_VALUES) {
        schema_put(out, ", {'type': 'array', 'items': ");
        schema_reference(out, experiment, parameter->key);
        schema_put(out, "}");
    }
    schema_put(out, "]}");
}

// The members of an object's "properties": each key under `prefix`, dotted and in nested groups.
static void write_keys(Buffer *out, const Experiment *experiment, const char *prefix,
                       size_t prefix_length, KeyUse use) {
    const char *separator = "";
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        const char *key = experiment->parameters[i].key;
        if (strncmp(key, prefix, prefix_length) != 0) {
            continue;
        }
        const char *rest = key + prefix_length;
        buffer_print(out, "%s\n\"%s\": ", separator, rest);
        write_use(out, experiment, &experiment->parameters[i], use);
        separator = ",";
        size_t group_length = prefix_length + strcspn(rest, ".") + 1;
        bool opens_group = key[group_length - 1] == '.';
        for (size_t j = 0; opens_group && j < i; j++) {
            opens_group = strncmp(experiment->parameters[j].key, key, group_length) != 0;
        }
        if (opens_group) {
            buffer_print(out, ",\n\"%.*s\": ", (int)strcspn(rest, "."), rest);
            schema_put(out, "{'type': 'object', 'additionalProperties': false, 'properties': {");
            write_keys(out, experiment, key, group_length, use);
            schema_put(out, "}}");
        }
    }
}

void schema_keyed_object(Buffer *out, const Experiment *experiment, const char *more, KeyUse use) {
    schema_put(out, "{'type': 'object', 'additionalProperties': false, 'patternProperties': {");
    const char *separator = "";
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        const Parameter *list = &experiment->parameters[i];
        if (list->type == PARAMETER_REALS) { // its elements, such as inertia[0]
            buffer_print(out, "%s\"^%s\\\\[[0-9]+\\\\]$\": {}", separator, list->key);
            separator = ", ";
        }
    }
    schema_put(out, "}, 'properties': {");
    schema_put(out, more);
    write_keys(out, experiment, "", 0, use);
    schema_put(out, "}}");
}

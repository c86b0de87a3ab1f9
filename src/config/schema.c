#include "config/schema.h"

#include "config/schema_parts.h"
#include "experiments/registry.h"

static const char common_definitions[] =
    "'ends': {'type': 'object', 'required': ['from', 'to'], 'additionalProperties': false, "
    "'properties': {'from': {'type': 'number'}, 'to': {'type': 'number'}, "
    "'count': {'type': 'integer', 'minimum': 1}, 'step': {'type': 'number', 'not': {'const': 0}}, "
    "'spacing': {'enum': ['linear', 'log']}}, "
    "'if': {'required': ['spacing'], 'properties': {'spacing': {'const': 'log'}}}, "
    "'then': {'properties': {'from': {'exclusiveMinimum': 0}, 'to': {'exclusiveMinimum': 0}, "
    "'step': false}}},\n"
    "'range': {'allOf': [{'$ref': '#/definitions/ends'}], "
    "'oneOf': [{'required': ['count']}, {'required': ['step']}]},\n"
    "'bounds': {'allOf': [{'$ref': '#/definitions/ends'}], "
    "'properties': {'count': false, 'step': false}},\n"
    "'derived': {'type': 'object', 'propertyNames': {'pattern': '^[A-Za-z][A-Za-z0-9_]*$'}, "
    "'additionalProperties': {'type': ['string', 'object'], 'required': ['formula'], "
    "'additionalProperties': false, 'properties': {'formula': {'type': 'string'}, "
    "'units': {'type': 'string'}, 'long_name': {'type': 'string'}}}},\n"
    "'tolerance': {'type': 'object', 'additionalProperties': false, 'properties': "
    "{'rtol': {'type': 'number', 'minimum': 0}, 'atol': {'type': 'number', 'minimum': 0}}}";

static const char common_properties[] =
    "'$schema': {'type': 'string'},\n"
    "'title': {'type': 'string'},\n"
    "'description': {'type': 'string'},\n"
    "'derived': {'$ref': '#/definitions/derived'},\n"
    "'seed': {'type': 'integer', 'minimum': 0, 'default': 1},\n";

// Appends the properties that a sweep has besides parameters, as `schema_keyed_object` takes them.
static void write_special_axes(Buffer *out, const Experiment *experiment) {
    schema_put(out, "'replicates': {'type': 'integer', 'minimum': 1},\n"
                    "'cases': {'anyOf': [{'type': 'string'}, {'type': 'array', 'items': ");
    schema_keyed_object(out, experiment, "'label': {'type': 'string'},", AS_VALUE);
    schema_put(out, "}, ");
    schema_keyed_object(out, experiment, "'label': {'type': 'array', 'items': {'type': 'string'}},",
                        AS_VALUES);
    schema_put(
        out,
        "]},\n'draws': {'type': 'object', 'required': ['count', 'ranges'], "
        "'additionalProperties': false, 'properties': {'count': {'type': 'integer', 'minimum': 1}, "
        "'design': {'enum': ['latin_hypercube', 'sobol', 'saltelli']}, 'ranges': ");
    schema_keyed_object(out, experiment, "", AS_BOUNDS);
    schema_put(out, "}},");
}

static void write_sweep(Buffer *out, const Experiment *experiment) {
    Buffer special = {0};
    write_special_axes(&special, experiment);
    schema_keyed_object(out, experiment, buffer_text(&special), AS_VALUES);
    out->failed |= special.failed;
    buffer_free(&special);
}

static void write_search(Buffer *out, const Experiment *experiment) {
    schema_put(out, "{'type': 'object', 'required': ['vary'], 'additionalProperties': false, "
                    "'oneOf': [{'required': ['maximize']}, {'required': ['minimize']}, "
                    "{'required': ['solve']}, {'required': ['fit']}], 'properties': {\n"
                    "'maximize': {'type': 'string'}, 'minimize': {'type': 'string'},\n"
                    "'solve': {'type': 'object', 'additionalProperties': {'type': 'number'}},\n"
                    "'fit': {'type': ['string', 'object'], 'required': ['file'], "
                    "'additionalProperties': false, 'properties': {'file': {'type': 'string'}, "
                    "'columns': {'type': 'array', 'minItems': 1, 'items': {'type': 'string'}}}},\n"
                    "'spread': {'type': 'integer', 'minimum': 1},\n'vary': ");
    schema_keyed_object(out, experiment, "", AS_BOUNDS);
    schema_put(out, "}}");
}

// The names of outputs are known unless the config adds some.
static void write_known_names(Buffer *out, const Experiment *experiment) {
    schema_put(out, "'if': {'anyOf': [{'required': ['derived']}, {'required': ['search']}]},\n"
                    "'else': {'properties': {'outputs': {'items': {'enum': ['default', 'status'");
    for (size_t i = 0; i < experiment->output_count; i++) {
        buffer_print(out, ", \"%s\"", experiment->outputs[i].name);
    }
    schema_put(out, "]}},\n'tolerances': {'propertyNames': {'enum': [");
    for (size_t i = 0; i < experiment->output_count; i++) {
        buffer_print(out, "%s\"%s\"", i > 0 ? ", " : "", experiment->outputs[i].name);
    }
    schema_put(out, "]}},\n'plots': {'items': {'properties': {'at': {'propertyNames': ");
    schema_reference(out, experiment, "plots.quantity");
    schema_put(out, "}}, 'patternProperties': {'^[xy]$': {'anyOf': [");
    schema_reference(out, experiment, "plots.quantity");
    schema_put(out, ", {'type': 'array', 'items': ");
    schema_reference(out, experiment, "plots.quantity");
    schema_put(out, "}]}}}}}}");
}

// It closes the object of properties that the caller has opened.
static void write_properties(Buffer *out, const Experiment *experiment) {
    schema_put(out, "'parameters': ");
    schema_keyed_object(out, experiment, "", AS_VALUE);
    schema_put(out, ",\n'sweep': ");
    write_sweep(out, experiment);
    schema_put(out, ",\n'search': ");
    write_search(out, experiment);
    schema_put(out, ",\n'plots': ");
    schema_plots(out);
    schema_put(out, ",\n'outputs': {'type': 'array', 'minItems': 1, 'items': {'type': 'string'}},\n"
                    "'tolerances': {'type': 'object', "
                    "'additionalProperties': {'$ref': '#/definitions/tolerance'}}},\n");
    write_known_names(out, experiment);
}

// Each experiment's keys apply if the config names that experiment.
static void write_branches(Buffer *out) {
    schema_put(out, "'experiment': {'enum': [");
    for (size_t i = 0; experiment_at(i); i++) {
        buffer_print(out, "%s\"%s\"", i > 0 ? ", " : "", experiment_at(i)->name);
    }
    schema_put(out,
               "]},\n'parameters': {}, 'sweep': {}, 'search': {}, 'outputs': {}, 'tolerances': {}, "
               "'plots': {}},"
               "\n'allOf': [");
    for (size_t i = 0; experiment_at(i); i++) {
        buffer_print(out, "%s\n{\"if\": {\"properties\": {\"experiment\": {\"const\": \"%s\"}}}, ",
                     i > 0 ? "," : "", experiment_at(i)->name);
        schema_put(out, "'then': {'properties': {\n");
        write_properties(out, experiment_at(i));
        schema_put(out, "}}");
    }
    schema_put(out, "]");
}

void schema_write(Buffer *out, const Experiment *only) {
    schema_put(out,
               "{'$schema': 'http://json-schema.org/draft-07/schema#',\n"
               "'title': 'Gedanken config', 'allowComments': true, 'allowTrailingCommas': true,\n"
               "'type': 'object', 'required': ['experiment'], 'additionalProperties': false,\n"
               "'properties': {\n");
    schema_put(out, common_properties);
    if (only) {
        buffer_print(out, "\"experiment\": {\"const\": \"%s\"},\n", only->name);
        write_properties(out, only);
    } else {
        write_branches(out);
    }
    schema_put(out, ",\n'definitions': {\n");
    schema_put(out, common_definitions);
    schema_define_plot_parts(out);
    for (size_t i = 0; experiment_at(i); i++) {
        const Experiment *experiment = experiment_at(i);
        if (only && only != experiment) {
            continue;
        }
        schema_define_quantity(out, experiment);
        schema_define_parameters(out, experiment);
    }
    schema_put(out, "}}\n");
}

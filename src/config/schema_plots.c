// The schema of the config's "plots".
#include "config/schema_parts.h"

#include "config/plots.h"

static const char plot_definitions[] =
    ",\n"
    "'numbers': {'type': 'array', 'items': {'type': 'number'}},\n"
    "'interval': {'type': 'array', 'items': {'type': 'number'}, 'minItems': 2, 'maxItems': 2, "
    "'uniqueItems': true},\n"
    "'length': {'type': 'string', 'pattern': '^[0-9.]+ ?(mm|cm|in)$'},\n"
    "'measured': {'type': 'object', 'required': ['x', 'y'], 'additionalProperties': false, "
    "'properties': {'label': {'type': 'string'}, 'file': {'type': 'string'}, 'x': {}, 'y': {}, "
    "'standard_error': {}, 'points': {'type': 'object'}}, 'if': {'required': ['file']}, "
    "'then': {'patternProperties': {'^(x|y|standard_error)$': {'type': 'string'}}}, "
    "'else': {'properties': {'points': false}, "
    "'patternProperties': {'^(x|y|standard_error)$': {'$ref': '#/definitions/numbers'}}}},\n"
    "'plain': {'type': ['number', 'string', 'boolean']},\n"
    "'word': {'type': 'string', 'pattern': '^[A-Za-z0-9_-]+$'}";

void schema_define_plot_parts(Buffer *out) {
    schema_put(out, plot_definitions);
}

// One name that a plot may take, or a list of them.
static void write_quantities(Buffer *out, size_t max_count) {
    schema_put(out, "{'anyOf': [{'type': 'string'}, ");
    schema_open_array(out, 0, max_count);
    schema_put(out, "{'type': 'string'}}]}");
}

void schema_define_quantity(Buffer *out, const Experiment *experiment) {
    buffer_print(out, ",\n\"%s.plots.quantity\": {\"anyOf\": [", experiment->name);
    for (size_t i = 0; plot_quantity_at(experiment, i); i++) { // an enum may not repeat a name
        buffer_print(out, "%s{\"const\": \"%s\"}", i > 0 ? ", " : "",
                     plot_quantity_at(experiment, i));
    }
    schema_put(out, ", {'type': 'string', 'pattern': ']$'}]}"); // or an element of a list
}

static void write_plot_look(Buffer *out) {
    schema_put(out, ",\n'size': {'anyOf': [{'$ref': '#/definitions/length'}, ");
    schema_open_array(out, 2, 2);
    schema_put(out, "{'$ref': '#/definitions/length'}}, ");
    schema_open_array(out, 2, 2);
    schema_number(out, "integer", (Range){.min = PLOT_MIN_SIDE, .max = PLOT_MAX_SIDE});
    schema_put(out, "}]},\n'font_size': ");
    schema_number(out, "number", (Range){.min = PLOT_MIN_FONT_SIZE, .max = PLOT_MAX_FONT_SIZE});
    schema_put(out, ",\n'legend': {'anyOf': [");
    schema_choices(out, plot_legends);
    schema_put(out,
               ", {'type': 'string', 'pattern': '^(top|bottom)[ -](left|right)$'}]},\n'fit': ");
    schema_choices(out, plot_fits);
}

void schema_plots(Buffer *out) {
    schema_open_array(out, 0, MAX_PLOTS);
    schema_put(out,
               "{'anyOf': [{'$ref': '#/definitions/word'}, {'type': 'object', "
               "'additionalProperties': false, "
               "'anyOf': [{'required': ['script']}, {'required': ['y']}], 'properties': {\n"
               "'script': {'$ref': '#/definitions/word'}, 'name': {'$ref': '#/definitions/word'},\n"
               "'title': {'type': 'string'}, 'caption': {'type': 'string'},\n"
               "'x_label': {'type': 'string'}, 'y_label': {'type': 'string'},\n"
               "'x_range': {'$ref': '#/definitions/interval'},\n"
               "'y_range': {'$ref': '#/definitions/interval'},\n"
               "'log': {'type': 'string', 'pattern': '^[xyz]*$'},\n"
               "'format': {'enum': ['png', 'svg', 'pdf', 'gif', 'mp4']},\n"
               "'options': {'type': 'object', "
               "'additionalProperties': {'$ref': '#/definitions/plain'}},\n"
               "'at': {'type': 'object', 'additionalProperties': {'anyOf': ["
               "{'$ref': '#/definitions/plain'}, "
               "{'type': 'array', 'items': {'$ref': '#/definitions/plain'}}]}");
    schema_put(out, "},\n'x': ");
    write_quantities(out, PLOT_MAX_X);
    schema_put(out, ",\n'y': ");
    write_quantities(out, PLOT_MAX_Y);
    schema_put(out, ",\n'frame_rate': ");
    schema_number(out, "number", (Range){.min = PLOT_MIN_FRAME_RATE, .max = PLOT_MAX_FRAME_RATE});
    write_plot_look(out);
    schema_put(out, ",\n'measured': {'anyOf': [{'$ref': '#/definitions/measured'}, ");
    schema_open_array(out, 0, PLOT_MAX_MEASURED);
    schema_put(out, "{'$ref': '#/definitions/measured'}}]}}}]},\n"
                    "'description': 'the pictures to draw: script names, or objects'}");
}

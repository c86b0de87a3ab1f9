#include "config/extension.h"

#include "config/formula_parse.h"

#include <string.h>

bool extension_start(const ConfigReader *reader, const Config *config, Extension *extension) {
    Arena *arena = reader->arena;
    Error *error = reader->error;
    const Experiment *from = config->experiment;
    *extension = (Extension){*reader,
                             config,
                             ARENA_NEW(arena, Experiment, 1, error),
                             ARENA_NEW(arena, ExperimentAdditions, 1, error),
                             ARENA_NEW(arena, Output, MAX_OUTPUTS, error),
                             ARENA_NEW(arena, Formula, MAX_OUTPUTS, error)};
    if (!extension->experiment || !extension->additions || !extension->outputs ||
        !extension->formulas) {
        return false;
    }
    size_t formula_count = from->additions ? from->additions->formula_count : 0;
    for (size_t i = 0; i < formula_count; i++) {
        extension->formulas[i] = from->additions->formulas[i];
    }
    *extension->additions =
        (ExperimentAdditions){additions_base(from), extension->formulas, formula_count};
    *extension->experiment = *from;
    extension->experiment->additions = extension->additions;
    extension->experiment->outputs =
        memcpy(extension->outputs, from->outputs, from->output_count * sizeof(Output));
    extension->reader.experiment = extension->experiment;
    return true;
}

bool extension_add(Extension *extension, Output output, Place place, size_t *index) {
    Experiment *experiment = extension->experiment;
    if (experiment->output_count == MAX_OUTPUTS) {
        return FAIL_AT(extension->reader.error, place,
                       "with %s, %s would have more than the limit of %d outputs; derive fewer",
                       output.name, experiment->name, MAX_OUTPUTS);
    }
    if (index) {
        *index = experiment->output_count;
    }
    extension->outputs[experiment->output_count++] = output;
    return true;
}

// A formula that uses a parameter with no value at any point would be NaN everywhere.
static bool check_parameter(const Config *config, const FormulaNode *node, const char *what,
                            Place place, Error *error) {
    const Parameter *parameter = node->parameter;
    const Parameter *whole = parameter->list ? parameter->list : parameter;
    Value value;
    value_load(whole, config->parameters, &value);
    bool is_set = value_is_set(whole, &value);
    if (config_varies(config, whole)) {
        return true;
    }
    if (!selections_hold(&node->needs, config->parameters) ||
        !(is_set || value_may_be_auto(whole))) {
        return FAIL_AT(
            error, place,
            "%s uses %s, which has no value in this config; give it one, or use an output", what,
            parameter->key);
    }
    return !is_set || element_key_check(parameter, config->parameters, place, error);
}

bool extension_add_formula(Extension *extension, Output output, const char *text, const char *what,
                           Place place) {
    Formula *formula = &extension->formulas[extension->additions->formula_count];
    const char *unit = NULL;
    if (!formula_parse(&extension->reader, text, what, place, formula, &unit)) {
        return false;
    }
    for (const FormulaNode *node = formula->nodes; node < formula->nodes + formula->count; node++) {
        if (node->kind == NODE_PARAMETER &&
            !check_parameter(extension->config, node, what, place, extension->reader.error)) {
            return false;
        }
    }
    const FormulaShape *shape = formula_shape(formula);
    for (size_t i = 0; i < shape->rank; i++) {
        output.axes[i] = extension->experiment->axes[shape->axes[i]].name;
    }
    output.unit = output.unit ? output.unit : unit;
    extension->additions->formula_count++;
    return extension_add(extension, output, place, NULL);
}

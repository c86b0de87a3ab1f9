#include "config/config.h"

#include "config/derived.h"
#include "config/inherit.h"
#include "config/output_choice.h"
#include "config/overrides.h"
#include "config/plot_measured.h"
#include "config/search.h"
#include "experiments/registry.h"

#include <string.h>

static const char *const top_keys[] = {
    "experiment", "title", "description", "seed",   "parameters", "sweep", "outputs",
    "tolerances", "plots", "derived",     "search", "$schema",    NULL};

static bool read_experiment(Config *config, Error *error) {
    const Json *root = config->json;
    const Json *name = json_get(root, "experiment");
    if (root->type != JSON_OBJECT) {
        return FAIL_AT(error, root->place,
                       "a config is an object, {\"experiment\": ...}, not %s; `gedanken new` "
                       "prints one to start from",
                       json_summary(root).text);
    }
    if (!name && !json_check_keys(root, top_keys, error)) {
        return false;
    }
    if (!name) {
        return FAIL_AT(error, root->place,
                       "\"experiment\" is missing; add one that `gedanken describe` lists");
    }
    config->experiment = experiment_require(
        name->type == JSON_STRING ? name->string : json_summary(name).text, error);
    return config->experiment || FAIL_AT(error, name->place, "%s", error->message);
}

static bool check_top_keys(const Config *config, Error *error) {
    static const char *const text_keys[] = {"title", "description", "$schema"};
    const Json *root = config->json;
    for (const Json *item = root->items; item < root->items + root->count; item++) {
        if (experiment_parameter(config->experiment, item->key)) {
            return FAIL_AT(error, item->key_place,
                           "\"%s\" is a parameter; move it under \"parameters\"", item->key);
        }
    }
    for (size_t i = 0; i < COUNT_OF(text_keys); i++) {
        const Json *text = json_get(root, text_keys[i]);
        if (text && text->type != JSON_STRING) {
            return FAIL_AT(error, text->place, "%s must be text in quotes, not %s", text->key,
                           json_summary(text).text);
        }
    }
    return json_check_keys(root, top_keys, error);
}

static bool read_seed(const Json *json, Config *config, Error *error) {
    config->seed = 1;
    // Past 2^53 a JSON number no longer holds every whole value.
    return !json || count_read(json, "seed", 0, (1ULL << 53) - 1, &config->seed, error);
}

// Whether an axis sets this parameter, or an alternative to it, at every point. Cases that may omit
// their keys do not count.
static bool is_displaced(const Config *config, const Parameter *parameter) {
    const Sweep *sweep = &config->sweep;
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        for (size_t i = 0; i < axis->column_count && !axis->columns[i].given; i++) {
            const Parameter *swept = axis->columns[i].source.parameter;
            if (parameter_displaces(config->experiment, swept, parameter)) {
                return true;
            }
        }
    }
    return false;
}

static bool assign(const ConfigReader *reader, const Assignment *assignment, Config *config) {
    const Parameter *parameter = assignment->parameter;
    Selections selections = selections_of(config->experiment, parameter);
    selections_apply(&selections, config->parameters);
    config->given.items[config->given.count++] = *assignment;
    Value value;
    return value_read(reader, parameter, assignment->json, &value) &&
           element_key_check(parameter, config->parameters, assignment->place, reader->error) &&
           value_store(parameter, &value, config->parameters, reader->arena, reader->error);
}

// A value that the sweep displaces must still be valid, but a displaced file is not opened.
static bool assign_unless_displaced(const ConfigReader *reader, const Assignment *assignment,
                                    Config *config) {
    const Parameter *parameter = assignment->parameter;
    if (!is_displaced(config, parameter)) {
        return assign(reader, assignment, config);
    }
    Value ignored;
    return value_may_be_input(parameter) ||
           value_read(reader, parameter, assignment->json, &ignored);
}

static bool check_swept_elements(const Config *config, Error *error) {
    const Sweep *sweep = &config->sweep;
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        for (size_t i = 0; i < axis->column_count; i++) {
            const Assignment *source = &axis->columns[i].source;
            if (!element_key_check(source->parameter, config->parameters, source->place, error)) {
                return false;
            }
        }
    }
    return true;
}

// Defaults first, then "parameters", then the sweep's choices among alternatives, then --set.
static bool read_parameters(const ConfigReader *reader, const Assignments *overrides,
                            Config *config) {
    const Experiment *experiment = config->experiment;
    const Json *json = json_get(config->json, "parameters");
    Assignments written;
    written.count = 0;
    config->parameters = arena_alloc(reader->arena, 1, experiment->parameters_size, reader->error);
    bool ok = config->parameters &&
              (!json || assignments_add_all(reader, json, "parameters", NULL, &written));
    for (size_t i = 0; ok && i < experiment->parameter_count; i++) {
        const Parameter *parameter = &experiment->parameters[i];
        ok = value_read_default(reader, parameter, (char *)config->parameters + parameter->offset);
    }
    for (size_t i = 0; ok && i < written.count; i++) {
        const Assignment *assignment = &written.items[i];
        ok = assignments_rival(experiment, overrides, assignment->parameter) ||
             assign_unless_displaced(reader, assignment, config);
    }
    for (size_t i = 0; ok && i < config->sweep.axis_count; i++) {
        const SweepAxis *axis = &config->sweep.axes[i];
        for (size_t j = 0; j < axis->column_count && !axis->columns[j].given; j++) {
            selections_apply(&axis->columns[j].selections, config->parameters);
        }
    }
    for (size_t i = 0; ok && i < overrides->count; i++) {
        ok = assign(reader, &overrides->items[i], config);
    }
    return ok && check_swept_elements(config, reader->error);
}

// The result lists only the files that its stored config names.
static void drop_unused_inputs(Config *config) {
    for (size_t i = 0; i < config->given.count; i++) {
        const Parameter *parameter = config->given.items[i].parameter;
        Value value;
        value_load(parameter, config->parameters, &value);
        inputs_mark_in_use(value_file(parameter, &value));
    }
    const Sweep *sweep = &config->sweep;
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        inputs_mark_in_use(axis->overridden ? NULL : axis->file);
        for (size_t i = 0; i < axis->column_count; i++) {
            const SweepColumn *column = &axis->columns[i];
            const Parameter *parameter = column->source.parameter;
            for (size_t j = 0; value_may_be_input(parameter) && j < axis->length; j++) {
                inputs_mark_in_use(value_file(parameter, column->values + j * column->value_size));
            }
        }
    }
    inputs_mark_in_use(config->fit_file);
    inputs_drop_unused(&config->inputs);
}

static bool read_root(const ConfigSource *source, Config *config, Error *error) {
    ConfigReader reader = {config->experiment, &config->arena, &config->inputs, error,
                           &config->elements};
    Overrides overrides;
    if (!overrides_read(&reader, source->set, source->swept, &config->json, &overrides)) {
        return false;
    }
    const Json *root = config->json;
    const Json *title = json_get(root, "title");
    config->title = title && title->type == JSON_STRING ? title->string : "";
    PlotList plots;
    return check_top_keys(config, error) && read_seed(json_get(root, "seed"), config, error) &&
           sweep_read(&reader, json_get(root, "sweep"), &overrides, config->seed, &config->sweep) &&
           read_parameters(&reader, &overrides.set, config) &&
           inherit_from_results(&reader, config) && search_read_keys(&reader, &overrides, config) &&
           derived_read(&reader, config) && search_read(&reader, config) &&
           output_choice_read(config, error) && tolerances_check(config, error) &&
           plots_parse(json_get(root, "plots"), config->experiment, &config->arena, &plots,
                       error) &&
           measured_read_files(&reader, &plots, &config->json);
}

bool config_read(const ConfigSource *source, Config *config, Error *error) {
    config->name = source->name;
    config->inputs.search = source->search;
    config->inputs.warnings.arena = &config->arena;
    if (source->text[strspn(source->text, " \t\n")] == '\0') {
        return FAIL_INPUT(error,
                          "%s:1:1: the file is empty; `gedanken new` prints a config to start from",
                          source->name);
    }
    config->json = json_parse(source->text, source->name, &config->arena, error);
    if (!config->json || !read_experiment(config, error) || !read_root(source, config, error)) {
        return false;
    }
    drop_unused_inputs(config);
    return inputs_add_companions(&config->inputs, &config->arena, error);
}

void config_free(Config *config) {
    arena_free(&config->arena);
}

bool config_varies(const Config *config, const Parameter *parameter) {
    const SweepAxis *axis = NULL;
    bool varies = sweep_column_of(&config->sweep, parameter, &axis) != NULL;
    for (size_t i = 0; i < config->varied.count; i++) {
        varies |= config->varied.items[i].parameter == parameter;
    }
    return varies;
}

Place config_place_of(const Config *config, const char *key) {
    const Parameter *parameter = key ? experiment_parameter(config->experiment, key) : NULL;
    const SweepAxis *axis = NULL;
    const SweepColumn *column = sweep_column_of(&config->sweep, parameter, &axis);
    if (column) {
        return column->source.place;
    }
    for (size_t i = 0; i < config->given.count; i++) {
        if (config->given.items[i].parameter == parameter) {
            return config->given.items[i].place;
        }
    }
    return (Place){config->name, 0, 0};
}

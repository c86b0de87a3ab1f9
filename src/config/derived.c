#include "config/derived.h"

#include "config/extension.h"
#include "experiments/registry.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_DERIVED_NAME = 60, LONGEST_DERIVED_LABEL = 1000 };

// A derived name becomes a dataset beside those of the sweep and the search, and a word in later
// formulas. So it must differ from all of those.
static bool is_taken(const Experiment *experiment, const char *name) {
    static const char *const reserved[] = {"case",
                                           "draw",
                                           "replicate",
                                           "label",
                                           "status",
                                           "default",
                                           "pi",
                                           "failure",
                                           "failure_reason",
                                           "measurement",
                                           "search_evaluations",
                                           "search_converged",
                                           "search_on_bound",
                                           "fit_rms_error",
                                           "fit_position",
                                           "fit_column",
                                           "fit_measured",
                                           "fit_model",
                                           "fit_residual"};
    bool taken = experiment_output(experiment, name) || experiment_parameter(experiment, name) ||
                 experiment_axis(experiment, name);
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        taken |= strcmp(name, reserved[i]) == 0;
    }
    for (size_t i = 0; formula_operation_at(i); i++) {
        taken |= strcmp(name, formula_operation_at(i)->name) == 0;
    }
    return taken;
}

static bool check_derived_name(const Experiment *experiment, const Json *item, Error *error) {
    const char *name = item->key;
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_') {
        length++;
    }
    if (!isalpha((unsigned char)*name) || name[length] || length > LONGEST_DERIVED_NAME) {
        return FAIL_AT(error, item->key_place,
                       "a derived name is a Latin letter and up to %d more letters, digits or _, "
                       "not \"%.80s\"; other text goes in its \"long_name\"",
                       LONGEST_DERIVED_NAME - 1, name);
    }
    return !is_taken(experiment, name) ||
           FAIL_AT(error, item->key_place,
                   "the name \"%s\" already has a meaning in %s; choose another", name,
                   experiment->name);
}

static bool read_label(const Json *item, const char *key, const char **label, Error *error) {
    const Json *value = json_get(item, key);
    if (value && (value->type != JSON_STRING || strlen(value->string) > LONGEST_DERIVED_LABEL)) {
        return FAIL_AT(error, value->place, "%s must be text in quotes, of up to %d bytes, not %s",
                       key, LONGEST_DERIVED_LABEL, json_summary(value).text);
    }
    *label = value && *value->string ? value->string : *label;
    return true;
}

static bool read_derived_output(Extension *extension, const Json *item) {
    static const char *const keys[] = {"formula", "units", "long_name", NULL};
    Error *error = extension->reader.error;
    const Json *formula = item->type == JSON_OBJECT ? json_get(item, "formula") : item;
    if (!check_derived_name(extension->experiment, item, error) ||
        !json_check_keys(item, keys, error)) {
        return false;
    }
    if (!formula || formula->type != JSON_STRING) {
        return FAIL_AT(
            error, item->place,
            "%s needs a formula in quotes, alone or as {\"formula\": ..., \"units\": ...}",
            item->key);
    }
    Output output = {item->key, .help = formula->string};
    return read_label(item, "units", &output.unit, error) &&
           read_label(item, "long_name", &output.help, error) &&
           extension_add_formula(extension, output, formula->string, item->key, formula->place);
}

bool derived_read(const ConfigReader *reader, Config *config) {
    const Json *json = json_get(config->json, "derived");
    if (json && json->type != JSON_OBJECT) {
        return FAIL_AT(reader->error, json->place,
                       "derived must be an object, {\"name\": \"formula\", ...}, not %s",
                       json_summary(json).text);
    }
    if (!json || json->count == 0) {
        return true;
    }
    Extension extension;
    bool ok = extension_start(reader, config, &extension);
    for (size_t i = 0; ok && i < json->count; i++) {
        ok = read_derived_output(&extension, &json->items[i]);
    }
    config->experiment = ok ? extension.experiment : config->experiment;
    return ok;
}

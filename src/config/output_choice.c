#include "config/output_choice.h"

#include "base/suggestion.h"
#include "engine/search/search.h"
#include "experiments/registry.h"

#include <string.h>

static const Output *require_output(const Experiment *experiment, const char *name, Place place,
                                    Error *error) {
    const Output *output = experiment_output(experiment, name);
    if (!output) {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < experiment->output_count; i++) {
            suggestion_consider(&suggestion, experiment->outputs[i].name);
        }
        error_at(error, place,
                 "%s has no output \"%.80s\"%s; `gedanken describe %s` lists them all",
                 experiment->name, name, suggestion_hint(&suggestion, "\"").text, experiment->name);
    }
    return output;
}

static void request_defaults(Config *config, bool scalars_only) {
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        const Output *output = &config->experiment->outputs[i];
        config->requested[i] |= !output->on_request && !(scalars_only && output_rank(output) > 0);
    }
}

static bool request(Config *config, const Json *name, Error *error) {
    if (name->type != JSON_STRING) {
        return FAIL_AT(error, name->place, "each of outputs must be a name in quotes, not %s",
                       json_summary(name).text);
    }
    if (strcmp(name->string, "default") == 0) {
        request_defaults(config, false);
        return true;
    }
    if (strcmp(name->string, "status") == 0) { // always written
        return true;
    }
    const Output *output = require_output(config->experiment, name->string, name->place, error);
    if (!output) {
        return false;
    }
    size_t index = (size_t)(output - config->experiment->outputs);
    if (config->named[index]) {
        return FAIL_AT(error, name->place, "outputs lists \"%s\" twice; remove one", output->name);
    }
    config->named[index] = config->requested[index] = true;
    return true;
}

static void request_companions(Config *config) {
    const Experiment *experiment = config->experiment;
    for (size_t i = 0; i < experiment->output_count; i++) {
        const char *const *names = experiment->outputs[i].brings;
        for (size_t j = 0; config->requested[i] && j < MAX_COMPANIONS && names[j]; j++) {
            config->requested[experiment_output(experiment, names[j]) - experiment->outputs] = true;
        }
    }
}

// A series is of little use without its coordinate, such as `time`, so that is written too.
static void request_coordinates(Config *config) {
    const Experiment *experiment = config->experiment;
    for (size_t i = 0; i < experiment->output_count; i++) {
        const Output *output = &experiment->outputs[i];
        for (size_t j = 0; config->requested[i] && j < output_rank(output); j++) {
            const char *name = experiment_axis(experiment, output->axes[j])->coordinate;
            if (name) {
                config->requested[experiment_output(experiment, name) - experiment->outputs] = true;
            }
        }
    }
}

// What a config adds is always written, and what its formulas read is computed. A search's own
// formulas belong to its trials.
static void request_additions(Config *config) {
    const Search *search = additions_search(config->experiment);
    const Experiment *deriving = search ? search->trial : config->experiment;
    size_t own_count = additions_base(deriving)->output_count;
    for (size_t i = own_count; i < config->experiment->output_count; i++) {
        config->requested[i] = true;
    }
    for (size_t i = own_count; i < deriving->output_count; i++) {
        config->needed[i] = true;
    }
    additions_mark_sources(deriving, config->needed);
}

bool output_choice_read(Config *config, Error *error) {
    const Json *list = json_get(config->json, "outputs");
    config->outputs_listed = list != NULL;
    if (!list) {
        request_defaults(config, config->sweep.point_count > MAX_POINTS_WITH_ARRAYS);
    } else if (list->type != JSON_LIST || list->count == 0) {
        return FAIL_AT(error, list->place,
                       "outputs must be a list of names, not %s; leave it out for the usual ones",
                       json_summary(list).text);
    }
    for (size_t i = 0; list && i < list->count; i++) {
        if (!request(config, &list->items[i], error)) {
            return false;
        }
    }
    request_companions(config);
    request_additions(config);
    request_coordinates(config);
    return true;
}

static bool check_tolerance(const Json *entry, Error *error) {
    static const char *const keys[] = {"rtol", "atol", NULL};
    if (entry->type != JSON_OBJECT) {
        return FAIL_AT(error, entry->place,
                       "the tolerance of %s must be like {\"rtol\": 1e-9, \"atol\": 0}, not %s",
                       entry->key, json_summary(entry).text);
    }
    for (const Json *item = entry->items; item < entry->items + entry->count; item++) {
        if (item->type != JSON_NUMBER || item->number < 0) {
            return FAIL_AT(error, item->place, "%s must be a number, 0 or more, not %s", item->key,
                           json_summary(item).text);
        }
    }
    return json_check_keys(entry, keys, error);
}

bool tolerances_check(const Config *config, Error *error) {
    const Json *json = json_get(config->json, "tolerances");
    if (json && json->type != JSON_OBJECT) {
        return FAIL_AT(error, json->place,
                       "tolerances must be an object, {OUTPUT: {\"rtol\": ...}}, not %s",
                       json_summary(json).text);
    }
    for (size_t i = 0; json && i < json->count; i++) {
        const Json *entry = &json->items[i];
        if (!require_output(config->experiment, entry->key, entry->key_place, error) ||
            !check_tolerance(entry, error)) {
            return false;
        }
    }
    return true;
}

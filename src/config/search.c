#include "config/search.h"

#include "config/fit.h"
#include "experiments/registry.h"

#include <string.h>

static const char *const aim_names[] = {[AIM_MINIMIZE] = "minimize",
                                        [AIM_MAXIMIZE] = "maximize",
                                        [AIM_SOLVE] = "solve",
                                        [AIM_FIT] = "fit"};

static bool check_varied_key(const Config *config, const Overrides *overrides,
                             const Assignment *source, Error *error) {
    const Parameter *key = source->parameter;
    if (key->type != PARAMETER_REAL) {
        return FAIL_AT(error, source->place, "a search varies real numbers, which %s is not; %s",
                       key->key,
                       key->type == PARAMETER_REALS ? "name one element, as in KEY[0]"
                                                    : "put it under \"sweep\"");
    }
    const Parameter *swept = sweep_clash(&config->sweep, config->experiment, key);
    if (swept) {
        return FAIL_AT(error, source->place,
                       "the search cannot vary %s, as the sweep sets %s; remove one", key->key,
                       swept->key);
    }
    const Assignment *set = assignments_clash(config->experiment, &overrides->set, key);
    if (set && set->parameter != key->list) {
        return FAIL_AT(error, set->place, "the search varies %s; take it out of \"vary\" to fix it",
                       key->key);
    }
    return element_key_check(key, config->parameters, source->place, error);
}

bool search_read_keys(const ConfigReader *reader, const Overrides *overrides, Config *config) {
    static const char *const keys[] = {"vary", "minimize", "maximize", "solve",
                                       "fit",  "spread",   NULL};
    const Json *json = json_get(config->json, "search");
    const Json *vary = json_get(json, "vary");
    Error *error = reader->error;
    if (!json) {
        return true;
    }
    if (!json_check_keys(json, keys, error)) {
        return false;
    }
    if (!vary) {
        return FAIL_AT(error, json->place,
                       "search needs keys to vary and an aim: {\"vary\": {KEY: {\"from\": a, "
                       "\"to\": b}}, \"maximize\": OUTPUT}");
    }
    Assignments *varied = &config->varied;
    if (!assignments_add_all(reader, vary, "vary", NULL, varied)) {
        return false;
    }
    if (varied->count == 0 || varied->count > MAX_VARIED) {
        return FAIL_AT(error, vary->place, "vary has %zu keys; give from 1 to the limit of %d",
                       varied->count, MAX_VARIED);
    }
    for (const Assignment *source = varied->items; source < varied->items + varied->count;
         source++) {
        if (!check_varied_key(config, overrides, source, error)) {
            return false;
        }
        Selections selections = selections_of(config->experiment, source->parameter);
        selections_apply(&selections, config->parameters);
    }
    return true;
}

static bool read_bounds(const ConfigReader *reader, const Assignment *source, Varied *varied) {
    NumberRange range;
    if (!number_range_read_ends(source->json, source->parameter->key, &range, reader->error) ||
        !sweep_check_range(reader, source, &range)) {
        return false;
    }
    *varied = (Varied){source->parameter, fmin(range.from, range.to), fmax(range.from, range.to),
                       range.log};
    return varied->low < varied->high ||
           FAIL_AT(reader->error, source->json->place,
                   "%s has no room between its bounds; a single value goes under \"parameters\"",
                   source->parameter->key);
}

static bool read_spread(const Json *json, Search *search, Error *error) {
    enum { DEFAULT_FOR_EACH_KEY = 8 }; // and one more, at the config's own values
    uint64_t spread = DEFAULT_FOR_EACH_KEY * search->varied_count + 1;
    bool ok = !json || count_read(json, "spread", 1, MAX_SPREAD, &spread, error);
    search->spread = (size_t)spread;
    return ok;
}

static const Json *find_aim(const Json *json, Search *search, Error *error) {
    const Json *aim = NULL;
    for (size_t i = 0; i < COUNT_OF(aim_names); i++) {
        const Json *item = json_get(json, aim_names[i]);
        if (item && aim) {
            error_at(error, item->key_place, "a search has one aim; remove %s or %s", aim->key,
                     item->key);
            return NULL;
        }
        search->aim = item ? (SearchAim)i : search->aim;
        aim = item ? item : aim;
    }
    if (!aim) {
        error_at(error, json->place, "search needs an aim: maximize, minimize, solve or fit");
    }
    return aim;
}

static bool add_scalar_quantity(Extension *trial, const char *text, const char *aim, Place place) {
    if (!extension_add_formula(trial, (Output){text}, text, aim, place)) {
        return false;
    }
    const char *axis = trial->outputs[trial->experiment->output_count - 1].axes[0];
    return !axis || FAIL_AT(trial->reader.error, place,
                            "%s needs a single number, and %s has the axis %s; reduce it, as in "
                            "max(%s)",
                            aim, text, axis, text);
}

static bool read_targets(Extension *trial, const Json *aim, Search *search) {
    Error *error = trial->reader.error;
    if (aim->type != JSON_OBJECT || aim->count != search->varied_count) {
        return FAIL_AT(error, aim->place,
                       "solve needs one target for each varied key, so %zu here: {OUTPUT: value, "
                       "...}; to come near more targets, minimize a derived output",
                       search->varied_count);
    }
    for (size_t i = 0; i < aim->count; i++) {
        const Json *target = &aim->items[i];
        if (!add_scalar_quantity(trial, target->key, "solve", target->key_place)) {
            return false;
        }
        if (target->type != JSON_NUMBER) {
            return FAIL_AT(error, target->place, "the target of %s must be a number, not %s",
                           target->key, json_summary(target).text);
        }
        search->targets[i] = target->number;
    }
    return true;
}

static bool read_aim(Extension *trial, const Json *aim, Config *config, Search *search) {
    if (search->aim == AIM_FIT) {
        return fit_read(trial, aim, config, search);
    }
    if (search->aim == AIM_SOLVE) {
        return read_targets(trial, aim, search);
    }
    return aim->type == JSON_STRING ? add_scalar_quantity(trial, aim->string, aim->key, aim->place)
                                    : FAIL_AT(trial->reader.error, aim->place,
                                              "%s needs the name of an output in quotes, not %s",
                                              aim->key, json_summary(aim).text);
}

static bool add_search_outputs(Extension *searched, Place place, Search *search) {
    bool ok = true;
    for (Varied *varied = search->varied; ok && varied < search->varied + search->varied_count;
         varied++) {
        const Parameter *key = varied->key;
        ok = extension_add(searched, (Output){key->key, .unit = key->unit, .help = key->help},
                           place, &varied->value_output);
    }
    SearchOutputs *outputs = &search->outputs;
    return ok &&
           extension_add(
               searched,
               (Output){"search_evaluations", OUTPUT_INTEGER, .help = "places that the search ran"},
               place, &outputs->evaluations) &&
           extension_add(
               searched,
               (Output){"search_converged", OUTPUT_SMALL, .help = "1 if the search converged"},
               place, &outputs->converged) &&
           extension_add(searched,
                         (Output){"search_on_bound", OUTPUT_SMALL,
                                  .help = "1 if the search ended on a bound"},
                         place, &outputs->on_bound) &&
           (search->aim != AIM_FIT || fit_add_outputs(searched, place, search));
}

// A fit names some outputs after its keys, and a derived output may have one of those names.
static bool check_names_apart(const Config *config, Error *error) {
    const Experiment *experiment = config->experiment;
    for (size_t i = 0; i < experiment->output_count; i++) {
        const char *name = experiment->outputs[i].name;
        const Json *derived = json_get(json_get(config->json, "derived"), name);
        if (derived && experiment_output(experiment, name) != &experiment->outputs[i]) {
            return FAIL_AT(error, derived->key_place,
                           "the search writes an output named \"%s\"; choose another name", name);
        }
    }
    return true;
}

// From here on, one point of the sweep is a whole search. Each of its trials runs the experiment as
// it was before.
static bool hand_over(Extension *searched, const Search *search, Config *config) {
    Experiment *experiment = searched->experiment;
    experiment->parameters_size = search_parameters_size(search->trial);
    void *parameters =
        arena_alloc(&config->arena, 1, experiment->parameters_size, searched->reader.error);
    if (!parameters) {
        return false;
    }
    config->parameters = memcpy(parameters, config->parameters, search->trial->parameters_size);
    config->experiment = experiment;
    experiment->set_up = NULL;
    experiment->run_batch = NULL;
    experiment->takes_columns = NULL;
    searched->additions->formula_count = 0;
    searched->additions->search = search;
    return true;
}

bool search_read(const ConfigReader *reader, Config *config) {
    const Json *json = json_get(config->json, "search");
    if (!json) {
        return true;
    }
    Search *search = ARENA_NEW(reader->arena, Search, 1, reader->error);
    const Json *aim = search ? find_aim(json, search, reader->error) : NULL;
    if (!aim) {
        return false;
    }
    for (; search->varied_count < config->varied.count; search->varied_count++) {
        size_t i = search->varied_count;
        if (!read_bounds(reader, &config->varied.items[i], &search->varied[i])) {
            return false;
        }
    }
    Extension trial;
    Extension searched;
    search->first_quantity = config->experiment->output_count;
    if (!read_spread(json_get(json, "spread"), search, reader->error) ||
        !extension_start(reader, config, &trial) || !extension_start(reader, config, &searched) ||
        !read_aim(&trial, aim, config, search)) {
        return false;
    }
    search->trial = trial.experiment;
    search->quantity_count = trial.experiment->output_count - search->first_quantity;
    return hand_over(&searched, search, config) &&
           add_search_outputs(&searched, json->place, search) &&
           check_names_apart(config, reader->error);
}

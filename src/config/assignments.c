#include "config/assignments.h"

#include "base/suggestion.h"
#include "experiments/registry.h"

#include <stdio.h>
#include <string.h>

// Whether the key is `group` itself, a key in it, or one of its elements.
static bool is_within(const char *key, const char *group) {
    size_t length = strlen(group);
    return strncmp(key, group, length) == 0 && strchr(".[", key[length]); // which also finds NUL
}

// Which of the alternatives a key belongs to; -1 if none.
static int alternatives_option(const Alternatives *alternatives, const char *key) {
    for (int i = 0; i < (int)COUNT_OF(alternatives->keys) && alternatives->keys[i]; i++) {
        if (is_within(key, alternatives->keys[i])) {
            return i;
        }
    }
    return -1;
}

bool parameter_displaces(const Experiment *experiment, const Parameter *later,
                         const Parameter *earlier) {
    for (size_t i = 0; i < experiment->alternatives_count; i++) {
        int option_a = alternatives_option(&experiment->alternatives[i], later->key);
        int option_b = alternatives_option(&experiment->alternatives[i], earlier->key);
        if (option_a >= 0 && option_b >= 0 && option_a != option_b) {
            return true;
        }
    }
    return later == earlier || later == earlier->list;
}

bool parameters_clash(const Experiment *experiment, const Parameter *a, const Parameter *b) {
    return parameter_displaces(experiment, a, b) || parameter_displaces(experiment, b, a);
}

Selections selections_of(const Experiment *experiment, const Parameter *parameter) {
    Selections selections = {0};
    for (size_t i = 0; i < experiment->alternatives_count; i++) {
        int option = alternatives_option(&experiment->alternatives[i], parameter->key);
        if (option >= 0 && selections.count < COUNT_OF(selections.items)) {
            selections.items[selections.count].offset = experiment->alternatives[i].offset;
            selections.items[selections.count++].option = option;
        }
    }
    return selections;
}

bool parameter_in_force(const Experiment *experiment, const Parameter *parameter,
                        const void *parameters) {
    Selections needed = selections_of(experiment, parameter);
    return selections_hold(&needed, parameters);
}

const Assignment *assignments_rival(const Experiment *experiment, const Assignments *list,
                                    const Parameter *parameter) {
    for (const Assignment *item = list->items; item < list->items + list->count; item++) {
        if (parameter_displaces(experiment, item->parameter, parameter)) {
            return item;
        }
    }
    return NULL;
}

const Assignment *assignments_clash(const Experiment *experiment, const Assignments *list,
                                    const Parameter *parameter) {
    for (const Assignment *item = list->items; item < list->items + list->count; item++) {
        if (parameters_clash(experiment, item->parameter, parameter)) {
            return item;
        }
    }
    return NULL;
}

static bool add_parameter(const ConfigReader *reader, Assignment assignment, Assignments *list) {
    const char *key = assignment.parameter->key;
    const Assignment *rival = assignments_clash(reader->experiment, list, assignment.parameter);
    if (rival && rival->parameter == assignment.parameter) {
        return FAIL_AT(reader->error, assignment.place,
                       "duplicate key: %s was already given on line %d; remove one", key,
                       rival->place.line);
    }
    if (rival) {
        bool overlap = rival->parameter->offset == assignment.parameter->offset;
        return FAIL_AT(reader->error, assignment.place, "%s and %s %s; give only one of them",
                       rival->parameter->key, key, overlap ? "overlap" : "are alternatives");
    }
    list->items[list->count++] = assignment;
    return true;
}

static bool fail_on_key(const ConfigReader *reader, const char *key, Place place) {
    const Experiment *experiment = reader->experiment;
    Suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        suggestion_consider(&suggestion, experiment->parameters[i].key);
    }
    return FAIL_AT(
        reader->error, place, "%s has no parameter \"%s\"%s; `gedanken describe %s` lists them all",
        experiment->name, key, suggestion_hint(&suggestion, "\"").text, experiment->name);
}

// The parameter or element of that key, or NULL with an error that suggests the nearest.
static const Parameter *require_parameter(const ConfigReader *reader, const char *key,
                                          Place place) {
    size_t index = 0;
    const Parameter *list = element_key_list(reader->experiment, key, &index);
    const Parameter *parameter =
        list ? element_key_add(reader->elements, list, index, place, reader->arena, reader->error)
             : experiment_parameter(reader->experiment, key);
    if (!parameter && !list) {
        fail_on_key(reader, key, place);
    }
    return parameter;
}

// "gas": {} chooses the gas. It stands for the first key of the group, at its default.
static bool select_group(const ConfigReader *reader, const Parameter *member, Place place,
                         Assignments *list) {
    if (!member->default_text) {
        return true;
    }
    const Json *default_json =
        json_parse(member->default_text, "default", reader->arena, reader->error);
    Json *placed = default_json ? ARENA_NEW(reader->arena, Json, 1, reader->error) : NULL;
    if (!placed) {
        return false;
    }
    *placed = *default_json;
    placed->place = place; // a message must point into the config
    return add_parameter(reader, (Assignment){member, placed, place}, list);
}

static bool add_under(const ConfigReader *reader, const char *group, const Json *item,
                      Assignments *list) {
    const Experiment *experiment = reader->experiment;
    char key[128];
    snprintf(key, sizeof key, "%.60s%s%.60s", group, *group ? "." : "", item->key);
    const Parameter *member = experiment_parameter(experiment, key);
    if (member || strchr(key, '[')) {
        member = require_parameter(reader, key, item->key_place);
        return member && add_parameter(reader, (Assignment){member, item, item->key_place}, list);
    }
    for (size_t i = 0; !member && i < experiment->parameter_count; i++) {
        member = is_within(experiment->parameters[i].key, key) ? &experiment->parameters[i] : NULL;
    }
    if (!member) {
        return fail_on_key(reader, key, item->key_place);
    }
    if (item->type != JSON_OBJECT) {
        return FAIL_AT(reader->error, item->place,
                       "%s is a group, so it cannot be %s; name one of its keys, such as \"%s\"",
                       key, json_summary(item).text, member->key);
    }
    for (size_t i = 0; i < item->count; i++) {
        if (!add_under(reader, key, &item->items[i], list)) {
            return false;
        }
    }
    bool whole_option = false;
    for (size_t i = 0; i < experiment->alternatives_count; i++) {
        whole_option |= alternatives_option(&experiment->alternatives[i], key) >= 0;
    }
    return item->count > 0 || !whole_option || select_group(reader, member, item->key_place, list);
}

bool assignments_add(const ConfigReader *reader, const Json *item, Assignments *list) {
    return add_under(reader, "", item, list);
}

bool assignments_add_all(const ConfigReader *reader, const Json *object, const char *what,
                         const char *except, Assignments *list) {
    if (object->type != JSON_OBJECT) {
        return FAIL_AT(reader->error, object->place, "%s must be an object, {\"key\": ...}, not %s",
                       what, json_summary(object).text);
    }
    for (const Json *item = object->items; item < object->items + object->count; item++) {
        if (!(except && strcmp(item->key, except) == 0) && !assignments_add(reader, item, list)) {
            return false;
        }
    }
    return true;
}

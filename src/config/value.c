#include "config/value.h"

#include "base/number.h"
#include "base/suggestion.h"
#include "config/list_file.h"
#include "config/number_range.h"
#include "config/table.h"
#include "engine/number_key.h"

#include <math.h>
#include <string.h>

size_t value_size(const Parameter *parameter) {
    static const size_t sizes[] = {
        [PARAMETER_REAL] = sizeof(double),      [PARAMETER_INTEGER] = sizeof(int64_t),
        [PARAMETER_BOOLEAN] = sizeof(bool),     [PARAMETER_CHOICE] = sizeof(int),
        [PARAMETER_FLAGS] = sizeof(unsigned),   [PARAMETER_REALS] = sizeof(RealList),
        [PARAMETER_FILE] = sizeof(InputFile *), [PARAMETER_TABLE] = sizeof(Table),
    };
    return sizes[parameter->type];
}

bool value_is_number(const Parameter *parameter) {
    return parameter->type == PARAMETER_REAL || parameter->type == PARAMETER_INTEGER;
}

bool value_may_be_auto(const Parameter *parameter) {
    return parameter->may_be_auto ||
           (parameter->type != PARAMETER_CHOICE && parameter->default_text &&
            strcmp(parameter->default_text, AUTO) == 0);
}

bool value_may_be_input(const Parameter *parameter) {
    return parameter->type == PARAMETER_FILE || parameter->type == PARAMETER_TABLE;
}

bool range_holds(Range range, double number) {
    return (range.above_min ? number > range.min : number >= range.min) &&
           (range.below_max ? number < range.max : number <= range.max);
}

bool range_check(Range range, const char *label, double number, Place place, Error *error) {
    if (range_holds(range, number)) {
        return true;
    }
    Buffer allowed = {0};
    range_write(&allowed, range);
    error_at(error, place, "%s must be %s, not %s", label, buffer_text(&allowed),
             number_text(number).text);
    buffer_free(&allowed);
    return false;
}

// From 2^53 up, a double no longer holds every whole number.
bool value_allows_number(const Parameter *parameter, double number) {
    return range_holds(parameter->range, number) &&
           (parameter->type != PARAMETER_INTEGER ||
            (number == floor(number) && fabs(number) < 0x1p53));
}

void value_load(const Parameter *parameter, const void *parameters, Value *value) {
    if (parameter->list) {
        value->real = number_key_get(parameter, parameters);
    } else {
        memcpy(value, (const char *)parameters + parameter->offset, value_size(parameter));
    }
}

bool value_store(const Parameter *parameter, const Value *value, void *parameters, Arena *arena,
                 Error *error) {
    if (parameter->list) {
        return number_key_set(parameter, value->real, parameters, arena, error);
    }
    memcpy((char *)parameters + parameter->offset, value, value_size(parameter));
    return true;
}

void value_set_number(const Parameter *parameter, double number, void *member) {
    Value value = {.real = number};
    if (parameter->type == PARAMETER_INTEGER) {
        value.integer = (int64_t)round(number);
    }
    memcpy(member, &value, sizeof(double));
}

static bool fail_on_value(const ConfigReader *reader, const Parameter *parameter,
                          const Json *json) {
    Buffer text = {0};
    value_write_allowed(&text, parameter);
    buffer_print(&text, ", not %s", json_summary(json).text);
    double number = 0;
    if (json->type == JSON_STRING && parameter->choices) {
        buffer_print(&text, "%s", suggestion_hint_among(json->string, parameter->choices).text);
    } else if (json->type == JSON_STRING && number_parse(json->string, &number)) {
        buffer_print(&text, "; remove the quotes");
    } else if ((json->type == JSON_LIST || json->type == JSON_OBJECT) &&
               value_is_number(parameter)) {
        buffer_print(&text, "; to try several values, list them under \"sweep\"");
    }
    error_at(reader->error, json->place, "%s must be %s", parameter->key, buffer_text(&text));
    buffer_free(&text);
    return false;
}

static bool is_allowed_number(const Parameter *parameter, const Json *json) {
    return json->type == JSON_NUMBER && value_allows_number(parameter, json->number);
}

static bool read_choice(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                        int *choice) {
    for (int i = 0; json->type == JSON_STRING && parameter->choices[i]; i++) {
        if (strcmp(json->string, parameter->choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    return fail_on_value(reader, parameter, json);
}

static bool read_flags(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                       unsigned *flags) {
    Json list = json_as_list(json);
    for (size_t i = 0; i < list.count; i++) {
        const Json *item = &list.items[i];
        int choice = 0;
        if (!read_choice(reader, parameter, item, &choice)) {
            return false;
        }
        if (*flags & 1u << choice) {
            return FAIL_AT(reader->error, item->place, "%s lists \"%s\" twice; remove one",
                           parameter->key, item->string);
        }
        *flags |= 1u << choice;
    }
    return true;
}

// From a list, a range, or a lone number.
static bool read_reals(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                       RealList *list) {
    NumberRange range = {.count = json->type == JSON_LIST ? json->count : 1};
    if (json->type == JSON_OBJECT &&
        !number_range_read(json, parameter->key, parameter->max_count, &range, reader->error)) {
        return false;
    }
    if (range.count < parameter->min_count || range.count > parameter->max_count) {
        return fail_on_value(reader, parameter, json);
    }
    double *values = ARENA_NEW(reader->arena, double, range.count, reader->error);
    for (size_t i = 0; values && i < range.count; i++) {
        Json item = json->type == JSON_LIST ? json->items[i] : *json;
        if (json->type == JSON_OBJECT) {
            item.type = JSON_NUMBER;
            item.number = number_range_at(&range, i);
        }
        if (!is_allowed_number(parameter, &item)) {
            return fail_on_value(reader, parameter, &item);
        }
        values[i] = item.number;
    }
    *list = (RealList){values, range.count};
    return values != NULL;
}

static bool read_given(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                       Value *value) {
    switch (parameter->type) {
    case PARAMETER_REAL:
    case PARAMETER_INTEGER:
        if (!is_allowed_number(parameter, json)) {
            break;
        }
        value_set_number(parameter, json->number, value);
        return true;
    case PARAMETER_BOOLEAN:
        value->boolean = json->boolean;
        return json->type == JSON_BOOLEAN || fail_on_value(reader, parameter, json);
    case PARAMETER_CHOICE:
        return read_choice(reader, parameter, json, &value->choice);
    case PARAMETER_FLAGS:
        return read_flags(reader, parameter, json, &value->flags);
    case PARAMETER_REALS:
        return json->type == JSON_STRING && parameter->file_column
                   ? list_file_read(reader, parameter, json, &value->reals)
                   : read_reals(reader, parameter, json, &value->reals);
    case PARAMETER_FILE:
        if (json->type == JSON_STRING) {
            const Input *input = inputs_add(reader->inputs, json, reader->arena, reader->error);
            value->file = input ? &input->file : NULL;
            return input != NULL;
        }
        break;
    case PARAMETER_TABLE:
        if (json->type == JSON_STRING || json->type == JSON_LIST) {
            return table_read(reader, parameter, json, &value->table);
        }
        break;
    }
    return fail_on_value(reader, parameter, json);
}

// Gives the member the value that stands for "auto" or for nothing.
static void clear(const Parameter *parameter, void *member) {
    Value value;
    memset(&value, 0, sizeof value);
    if (parameter->type == PARAMETER_REAL) {
        value.real = NAN;
    } else if (parameter->type == PARAMETER_INTEGER) {
        value.integer = INTEGER_AUTO;
    }
    memcpy(member, &value, value_size(parameter));
}

bool value_read(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                void *member) {
    if (json->type == JSON_STRING && strcmp(json->string, "auto") == 0 &&
        value_may_be_auto(parameter)) {
        clear(parameter, member);
        return true;
    }
    Value value;
    memset(&value, 0, sizeof value);
    if (!read_given(reader, parameter, json, &value)) {
        return false;
    }
    memcpy(member, &value, value_size(parameter));
    return true;
}

bool value_read_default(const ConfigReader *reader, const Parameter *parameter, void *member) {
    if (!parameter->default_text) {
        clear(parameter, member);
        return true;
    }
    const Json *json = json_parse(parameter->default_text, "default", reader->arena, reader->error);
    return json && value_read(reader, parameter, json, member);
}

#include "config/json.h"

#include "base/number.h"
#include "base/suggestion.h"
#include "config/json_scan.h"

#include <cJSON.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_KEYS = 1000 };

typedef struct {
    const TokenPlace *next_place;
    const char *source;
    Arena *arena;
    Error *error;
} Converter;

void error_at(Error *error, Place place, const char *format, ...) {
    char text[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *source = place.source ? place.source : "config";
    if (place.line == 0 || source[0] == '-') { // a flag, such as --set, has no lines
        error_set(error, ERROR_INPUT, NULL, "%s: %s", source, text);
    } else if (place.column == 0) {
        error_set(error, ERROR_INPUT, NULL, "%s:%d: %s", source, place.line, text);
    } else {
        error_set(error, ERROR_INPUT, NULL, "%s:%d:%d: %s", source, place.line, place.column, text);
    }
}

static Place take_place(Converter *converter) {
    const TokenPlace *place = converter->next_place++;
    return (Place){converter->source, place->line, place->column};
}

static bool convert(Converter *converter, const cJSON *node, Json *json);

static bool convert_items(Converter *converter, const cJSON *node, Json *json) {
    Json *items =
        ARENA_NEW(converter->arena, Json, (size_t)cJSON_GetArraySize(node), converter->error);
    json->items = items;
    if (!items) {
        return false;
    }
    for (const cJSON *child = node->child; child; child = child->next) {
        Json *item = &items[json->count];
        if (json->type == JSON_OBJECT) {
            item->key_place = take_place(converter);
            if (json->count == MAX_KEYS) {
                return FAIL_AT(converter->error, item->key_place,
                               "more than the limit of %d keys in one object", MAX_KEYS);
            }
            const Json *earlier = json_get(json, child->string);
            if (earlier) {
                return FAIL_AT(converter->error, item->key_place,
                               "duplicate key \"%.80s\", first given on line %d; remove one",
                               child->string, earlier->key_place.line);
            }
            item->key = arena_format(converter->arena, converter->error, "%s", child->string);
            if (!item->key) {
                return false;
            }
        }
        if (!convert(converter, child, item)) {
            return false;
        }
        json->count++;
    }
    return true;
}

static bool convert(Converter *converter, const cJSON *node, Json *json) {
    json->place = take_place(converter);
    if (cJSON_IsArray(node) || cJSON_IsObject(node)) {
        json->type = cJSON_IsArray(node) ? JSON_LIST : JSON_OBJECT;
        return convert_items(converter, node, json);
    }
    if (cJSON_IsString(node)) {
        json->type = JSON_STRING;
        json->string = arena_format(converter->arena, converter->error, "%s", node->valuestring);
        return json->string != NULL;
    }
    json->type = cJSON_IsNumber(node) ? JSON_NUMBER : cJSON_IsBool(node) ? JSON_BOOLEAN : JSON_NULL;
    json->number = node->valuedouble;
    json->boolean = cJSON_IsTrue(node);
    return true;
}

const Json *json_parse(const char *text, const char *source, Arena *arena, Error *error) {
    Buffer strict = {0};
    Buffer places = {0};
    Json *root = NULL;
    size_t size = strlen(text) + 1;
    buffer_append(&strict, text, size);
    if (buffer_check(&strict, error)) {
        // After a bad token, cJSON still reads what precedes it, which may hold the first fault.
        bool scanned = json_scan(&strict, source, NULL, &places, error);
        strict.data[strict.size] = '\0';
        const char *refused = NULL;
        errno = 0;
        cJSON *tree = cJSON_ParseWithLengthOpts(strict.data, strict.size + 1, &refused, true);
        Converter converter = {(const void *)places.data, source, arena, error};
        if (tree && scanned) {
            root = ARENA_NEW(arena, Json, 1, error);
            root = root && convert(&converter, tree, root) ? root : NULL;
        } else if (!tree && errno == ENOMEM) {
            (void)FAIL_MEMORY(error);
        } else if (!tree && (scanned || *refused)) {
            // Scan again up to cJSON's fault, to word it. Comments are put back, since a blanked
            // character of several bytes would count as several columns.
            memcpy(strict.data, text, size);
            buffer_free(&places);
            json_scan(&strict, source, refused, &places, error);
        }
        cJSON_Delete(tree);
    }
    buffer_free(&strict);
    buffer_free(&places);
    return root;
}

const Json *json_get(const Json *object, const char *key) {
    for (size_t i = 0; object && object->type == JSON_OBJECT && i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

Json json_as_list(const Json *value) {
    if (value && value->type == JSON_LIST) {
        return *value;
    }
    return (Json){.type = JSON_LIST, .items = value, .count = value ? 1 : 0};
}

// It leaves room for one more.
Json *json_own_items(Json *parent, Arena *arena, Error *error) {
    Json *items = ARENA_NEW(arena, Json, parent->count + 1, error);
    for (size_t i = 0; items && i < parent->count; i++) {
        items[i] = parent->items[i];
    }
    parent->items = items;
    return items;
}

Json *json_own_member(Json *object, const char *key, Arena *arena, Error *error) {
    const Json *old = json_get(object, key);
    size_t index = old ? (size_t)(old - object->items) : object->count;
    Json *items = json_own_items(object, arena, error);
    if (!items) {
        return NULL;
    }
    object->count += !old;
    items[index].key = key;
    return &items[index];
}

bool json_equal(const Json *a, const Json *b) {
    if (a->type != b->type || a->count != b->count) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if ((a->type == JSON_OBJECT && strcmp(a->items[i].key, b->items[i].key) != 0) ||
            !json_equal(&a->items[i], &b->items[i])) {
            return false;
        }
    }
    return (a->type != JSON_STRING || strcmp(a->string, b->string) == 0) &&
           (a->type != JSON_NUMBER || a->number == b->number) &&
           (a->type != JSON_BOOLEAN || a->boolean == b->boolean);
}

void json_write_string(Buffer *out, const char *text) {
    buffer_append(out, "\"", 1);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n') {
            buffer_print(out, "\\%c", *text == '\n' ? 'n' : *text);
        } else if ((unsigned char)*text < ' ' || *text == 0x7F) {
            buffer_print(out, "\\u%04x", (unsigned)*text);
        } else {
            buffer_append(out, text, 1);
        }
    }
    buffer_append(out, "\"", 1);
}

void json_write_numbers(Buffer *out, const double *numbers, size_t count) {
    buffer_print(out, "[");
    for (size_t i = 0; i < count; i++) {
        buffer_print(out, "%s%s", i > 0 ? ", " : "", number_text(numbers[i]).text);
    }
    buffer_print(out, "]");
}

void json_write(Buffer *out, const Json *value) {
    if (value->type == JSON_STRING) {
        json_write_string(out, value->string);
        return;
    }
    if (value->type != JSON_LIST && value->type != JSON_OBJECT) {
        buffer_print(out, "%s", json_summary(value).text);
        return;
    }
    buffer_print(out, value->type == JSON_LIST ? "[" : "{");
    for (size_t i = 0; i < value->count; i++) {
        buffer_print(out, "%s", i > 0 ? ", " : "");
        if (value->type == JSON_OBJECT) {
            json_write_string(out, value->items[i].key);
            buffer_print(out, ": ");
        }
        json_write(out, &value->items[i]);
    }
    buffer_print(out, value->type == JSON_LIST ? "]" : "}");
}

JsonSummary json_summary(const Json *value) {
    JsonSummary summary = {"null"};
    if (value->type == JSON_BOOLEAN) {
        snprintf(summary.text, sizeof summary.text, "%s", value->boolean ? "true" : "false");
    } else if (value->type == JSON_NUMBER) {
        snprintf(summary.text, sizeof summary.text, "%s", number_text(value->number).text);
    } else if (value->type == JSON_STRING) {
        snprintf(summary.text, sizeof summary.text, "the text \"%.80s\"", value->string);
    } else if (value->type == JSON_LIST) {
        snprintf(summary.text, sizeof summary.text, "a list of %zu", value->count);
    } else if (value->type == JSON_OBJECT) {
        summary = (JsonSummary){"an object"};
    }
    return summary;
}

bool json_check_keys(const Json *object, const char *const *known, Error *error) {
    for (size_t i = 0; object->type == JSON_OBJECT && i < object->count; i++) {
        const Json *item = &object->items[i];
        const char *const *match = known;
        while (*match && strcmp(*match, item->key) != 0) {
            match++;
        }
        if (!*match) {
            Buffer allowed = {0};
            buffer_print_list(&allowed, known, ", ");
            error_at(error, item->key_place, "unknown key \"%.80s\"%s; allowed here: %s", item->key,
                     suggestion_hint_among(item->key, known).text, buffer_text(&allowed));
            buffer_free(&allowed);
            return false;
        }
    }
    return true;
}

const char *json_library_version(void) {
    return cJSON_Version();
}

#include "config/overrides.h"

#include "base/number.h"
#include "formats/text.h"

#include <string.h>

// The value is JSON, or a bare word; on a command line ".5" is a number too.
static bool read_value(const char *text, const char *source, Arena *arena, Json *value,
                       Error *error) {
    *value = (Json){.type = JSON_NUMBER, .place = {source, 0, 0}};
    if (number_parse(text, &value->number)) {
        return true;
    }
    if ((*text && strchr("[{\"", *text)) || strcmp(text, "true") == 0 ||
        strcmp(text, "false") == 0) {
        const Json *parsed = json_parse(text, source, arena, error);
        if (parsed) {
            *value = *parsed;
        }
        return parsed != NULL;
    }
    value->type = JSON_STRING;
    value->string = arena_format(arena, error, "%s", text);
    return value->string != NULL;
}

static const Json *read_one(const char *text, Arena *arena, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        (void)FAIL_INPUT(error, "--set %s: write it as KEY=VALUE, such as --set seed=2", text);
        return NULL;
    }
    Json *item = ARENA_NEW(arena, Json, 1, error);
    const char *source = arena_format(arena, error, "--set %.100s", text);
    const char *key = arena_copy(arena, text, (size_t)(equals - text), error);
    Buffer value = {0};
    buffer_print(&value, "%s", equals + 1);
    bool ok = item && source && key && buffer_check(&value, error) &&
              text_decode(&value, "--set", error) &&
              read_value(buffer_text(&value), source, arena, item, error);
    buffer_free(&value);
    if (!ok) {
        return NULL;
    }
    item->key = key;
    item->key_place = item->place;
    return item;
}

bool overrides_read(const ConfigReader *reader, const char *const *texts, size_t count,
                    Overrides *overrides) {
    overrides->parameters.count = 0;
    overrides->seed = NULL;
    for (size_t i = 0; i < count; i++) {
        const Json *item = read_one(texts[i], reader->arena, reader->error);
        if (item && strcmp(item->key, "seed") == 0) {
            overrides->seed = item;
            continue;
        }
        Assignments added;
        added.count = 0;
        if (!item || !assignments_add(reader, item, &added)) {
            return false;
        }
        Assignments *list = &overrides->parameters;
        size_t kept = 0;
        for (size_t j = 0; j < list->count; j++) {
            if (!assignments_rival(reader->experiment, &added, list->items[j].parameter)) {
                list->items[kept++] = list->items[j];
            }
        }
        memcpy(list->items + kept, added.items, added.count * sizeof *added.items);
        list->count = kept + added.count;
    }
    return true;
}

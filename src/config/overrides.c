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

// A flag's KEY=VALUE, taken apart.
typedef struct {
    const char *key;
    char *value;
    Place place;
} Setting;

static bool read_setting(const char *flag, const char *example, const char *text, Arena *arena,
                         Setting *setting, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        return FAIL_INPUT(error, "%s %s: write it as KEY=VALUE, such as %s %s", flag, text, flag,
                          example);
    }
    Buffer value = {0};
    buffer_print(&value, "%s", equals + 1);
    bool ok = buffer_check(&value, error) && text_decode(&value, flag, error);
    *setting = (Setting){arena_copy(arena, text, (size_t)(equals - text), error),
                         ok ? arena_format(arena, error, "%s", buffer_text(&value)) : NULL,
                         {arena_format(arena, error, "%s %.100s", flag, text), 0, 0}};
    buffer_free(&value);
    return setting->key && setting->value && setting->place.source;
}

// Cuts the value at each `separator`, and reads the parts as the items of a list.
static bool read_parts(const Setting *setting, const char *separator, Arena *arena, Json *list,
                       Error *error) {
    size_t count = 1;
    for (const char *at = setting->value; *at; at++) {
        count += *at == *separator;
    }
    Json *items = ARENA_NEW(arena, Json, count, error);
    *list = (Json){JSON_LIST, .items = items, .count = count, .place = setting->place};
    char *rest = setting->value;
    for (size_t i = 0; items && i < count; i++) {
        char *part = strsep(&rest, separator);
        if (!read_value(part + strspn(part, " "), setting->place.source, arena, &items[i], error)) {
            return false;
        }
    }
    return items != NULL;
}

// FROM:TO:COUNT[:log] becomes the object that a config would have.
static bool read_range(const Setting *setting, Arena *arena, Json *range, Error *error) {
    static const char *const keys[] = {"from", "to", "count", "spacing"};
    if (!read_parts(setting, ":", arena, range, error)) {
        return false;
    }
    if (range->count < COUNT_OF(keys) - 1 || range->count > COUNT_OF(keys)) {
        return FAIL_AT(error, setting->place,
                       "write a range as FROM:TO:COUNT or FROM:TO:COUNT:log, as in 10:1000:50");
    }
    range->type = JSON_OBJECT;
    for (size_t i = 0; i < range->count; i++) {
        Json *part = (Json *)&range->items[i];
        part->key = keys[i];
        part->key_place = setting->place;
    }
    return true;
}

static bool is_json_group(const char *text) {
    return *text == '[' || *text == '{';
}

static bool read_swept(const Setting *setting, Arena *arena, Json *item, Error *error) {
    if (is_json_group(setting->value) || strcmp(setting->key, "replicates") == 0) {
        return read_value(setting->value, setting->place.source, arena, item, error);
    }
    return strchr(setting->value, ':') ? read_range(setting, arena, item, error)
                                       : read_parts(setting, ",", arena, item, error);
}

static bool read_set(const Setting *setting, Arena *arena, Json *item, Error *error) {
    if (strcmp(setting->key, "title") == 0 || strcmp(setting->key, "description") == 0) {
        *item = (Json){JSON_STRING, .string = setting->value, .place = setting->place};
        return true;
    }
    return strcmp(setting->key, "outputs") == 0 && !is_json_group(setting->value)
               ? read_parts(setting, ",", arena, item, error)
               : read_value(setting->value, setting->place.source, arena, item, error);
}

static bool set_member(Json *object, const Json *item, Arena *arena, Error *error) {
    Json *member = json_own_member(object, item->key, arena, error);
    if (member) {
        *member = *item;
    }
    return member != NULL;
}

static bool set_replicates(Json *root, const Json *item, Arena *arena, Error *error) {
    const Json *old = json_get(root, "sweep");
    Json sweep = old ? *old : (Json){JSON_OBJECT, .key = "sweep", item->place, item->place};
    if (sweep.type != JSON_OBJECT) {
        return true; // reading the sweep will say so
    }
    return set_member(&sweep, item, arena, error) && set_member(root, &sweep, arena, error);
}

static bool is_top_key(const char *key) {
    static const char *const keys[] = {"seed",  "title",   "description", "outputs",
                                       "plots", "derived", "search",      "tolerances"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        found |= strcmp(key, keys[i]) == 0;
    }
    return found;
}

// Adds what `item` sets, in place of any earlier settings that it displaces.
static bool add_replacing(const ConfigReader *reader, const Json *item, Assignments *list) {
    Assignments added;
    added.count = 0;
    if (!assignments_add(reader, item, &added)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!assignments_rival(reader->experiment, &added, list->items[i].parameter)) {
            list->items[kept++] = list->items[i];
        }
    }
    memcpy(list->items + kept, added.items, added.count * sizeof *added.items);
    list->count = kept + added.count;
    return true;
}

static bool read_one(const ConfigReader *reader, const char *text, bool is_swept, Json *root,
                     Assignments *list) {
    Arena *arena = reader->arena;
    Error *error = reader->error;
    Setting setting;
    Json *item = ARENA_NEW(arena, Json, 1, error);
    if (!item ||
        !read_setting(is_swept ? "--sweep" : "--set", is_swept ? "radius=10:1000:50" : "seed=2",
                      text, arena, &setting, error) ||
        !(is_swept ? read_swept : read_set)(&setting, arena, item, error)) {
        return false;
    }
    item->key = setting.key;
    item->key_place = item->place;
    if (strcmp(item->key, "replicates") == 0) {
        return set_replicates(root, item, arena, error);
    }
    if (is_swept && strcmp(item->key, "seed") == 0) {
        return FAIL_AT(error, item->place,
                       "the seed is not swept; --set replicates=N gives N random streams");
    }
    if (!is_swept && is_top_key(item->key)) {
        return set_member(root, item, arena, error);
    }
    return add_replacing(reader, item, list);
}

bool overrides_read(const ConfigReader *reader, FlagTexts set, FlagTexts swept, const Json **root,
                    Overrides *overrides) {
    overrides->set.count = overrides->swept.count = 0;
    Json *copy = ARENA_NEW(reader->arena, Json, 1, reader->error);
    if (!copy) {
        return false;
    }
    *copy = **root;
    *root = copy;
    bool ok = true;
    for (size_t i = 0; ok && i < set.count; i++) {
        ok = read_one(reader, set.texts[i], false, copy, &overrides->set);
    }
    for (size_t i = 0; ok && i < swept.count; i++) {
        ok = read_one(reader, swept.texts[i], true, copy, &overrides->swept);
    }
    overrides->all = overrides->set;
    for (size_t i = 0; ok && i < overrides->swept.count; i++) {
        const Assignment *axis = &overrides->swept.items[i];
        const Parameter *parameter = axis->parameter;
        const Assignment *rival = assignments_clash(reader->experiment, &overrides->set, parameter);
        if (rival && rival->parameter != parameter->list) {
            return FAIL_AT(reader->error, axis->place, "%s cannot be swept beside %s; remove one",
                           parameter->key, rival->place.source);
        }
        overrides->all.items[overrides->all.count++] = *axis;
    }
    return ok;
}

#include "plot/added_output.h"

#include "formats/text.h"
#include "report/datasets.h"

#include <string.h>

// What follows the key of `group` that `name` starts with, or NULL. Keys are dotted or nested.
static const char *after_key(const Json *group, const char *name) {
    for (size_t i = 0; group && group->type == JSON_OBJECT && i < group->count; i++) {
        const Json *item = &group->items[i];
        size_t length = strlen(item->key);
        if (strncmp(item->key, name, length) != 0) {
            continue;
        }
        const char *rest = name[length] == '.' ? after_key(item, name + length + 1) : name + length;
        if (rest && (!*rest || strcmp(rest, STANDARD_ERROR_SUFFIX) == 0)) {
            return rest;
        }
    }
    return NULL;
}

AddedOutput added_output_kind(const Result *result, const Dataset *dataset) {
    const char *name = dataset->name;
    const Json *search = json_get(result->config, "search");
    if (json_get(json_get(result->config, "derived"), name)) {
        return ADDED_DERIVED;
    }
    const char *rest = after_key(json_get(search, "vary"), name);
    if (rest) {
        return *rest ? ADDED_RECORD : ADDED_VARIED_KEY;
    }
    bool is_fit_point = text_starts_with(name, "fit_") && dataset->rank > result->sweep_rank;
    return search && (text_starts_with(name, "search_") || is_fit_point) ? ADDED_RECORD
                                                                         : ADDED_NOTHING;
}

bool output_has_title(const Result *result, const Dataset *dataset) {
    const Json *derived = json_get(json_get(result->config, "derived"), dataset->name);
    return derived ? json_get(derived, "long_name") != NULL
                   : dataset->role == ROLE_OUTPUT &&
                         added_output_kind(result, dataset) != ADDED_VARIED_KEY;
}

// JSON as a read-only tree whose nodes know their place in the file. Comments and trailing commas
// are allowed; duplicate keys, and numbers that a double cannot hold, are not.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { JSON_MAX_DEPTH = 64 };

typedef enum { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_LIST, JSON_OBJECT } JsonType;

typedef struct {
    const char *source; // a file's name, or the flag that gave the text
    int line, column;   // from 1; 0 where a place would not help
} Place;

typedef struct Json {
    JsonType type;
    bool boolean;
    double number;
    const char *string;
    const struct Json *items; // of a list or an object, in the order written
    size_t count;
    const char *key; // within an object
    Place place, key_place;
} Json;

// `text` is UTF-8. Returns NULL on failure.
const Json *json_parse(const char *text, const char *source, Arena *arena, Error *error);

// NULL if `object` is NULL, is no object, or lacks the key.
const Json *json_get(const Json *object, const char *key);

// A list as it is, a lone value as a list of one, and NULL as an empty list.
Json json_as_list(const Json *value);

// A parsed tree is never changed; these edit a copy of a node. The first gives a list or an object
// items of its own, and returns them. The second does that to an object, and returns the item of
// this key, which is added if it is not there. Both return NULL if memory runs out.
Json *json_own_items(Json *parent, Arena *arena, Error *error);
Json *json_own_member(Json *object, const char *key, Arena *arena, Error *error);

// Two objects are equal only if their keys come in the same order.
bool json_equal(const Json *a, const Json *b);

// Appends the value on one line, with numbers that read back exactly.
void json_write(Buffer *out, const Json *value);
void json_write_string(Buffer *out, const char *text);
void json_write_numbers(Buffer *out, const double *numbers, size_t count);

// A few words for a message: `the text "abc"`, `a list`, `5`.
typedef struct {
    char text[96];
} JsonSummary;
JsonSummary json_summary(const Json *value);

// Fails on a key of `object` that is not among `known`, which ends with NULL. Any other kind of
// value passes.
bool json_check_keys(const Json *object, const char *const *known, Error *error);

const char *json_library_version(void);

// An input error that starts "file:line:column: ".
void error_at(Error *error, Place place, const char *format, ...) PRINTF_LIKE(3);
#define FAIL_AT(error, place, ...) (error_at(error, place, __VA_ARGS__), false)

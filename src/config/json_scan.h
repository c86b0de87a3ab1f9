// cJSON gives no reason for a failure, accepts much that is not JSON, and forgets where values
// stood. This pass checks the grammar first, and hands it strict text.
#pragma once

#include "config/json.h"

typedef struct {
    int line, column;
} TokenPlace;

// Appends `text` less comments and trailing commas to `strict`, and a TokenPlace for each key and
// value, in order, to `places`.
bool json_scan(const char *text, const char *source, Buffer *strict, Buffer *places, Error *error);

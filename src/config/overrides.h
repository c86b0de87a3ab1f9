// --set KEY=VALUE
#pragma once

#include "config/assignments.h"

typedef struct {
    Assignments parameters;
    const Json *seed; // or NULL
} Overrides;

// A later one replaces an earlier one of the same key, or of an alternative to it.
bool overrides_read(const ConfigReader *reader, const char *const *texts, size_t count,
                    Overrides *overrides);

// Finds the known name nearest to a mistyped one, for "did you mean".
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *nearest; // NULL until a name is considered
    size_t distance;
} Suggestion;

// Start from `Suggestion suggestion = {.typed = name};` and offer each known name.
void suggestion_consider(Suggestion *suggestion, const char *known);

// The nearest of a list that ends with NULL.
const char *suggestion_among(const char *typed, const char *const *known);

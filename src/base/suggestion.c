#include "base/suggestion.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

// Levenshtein's distance, blind to letter case.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, LONGEST_NAME);
    size_t b_length = strnlen(b, LONGEST_NAME);
    size_t row[LONGEST_NAME + 1] = {0};
    for (size_t j = 0; j <= b_length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0];
        row[0] = i + 1;
        for (size_t j = 0; j < b_length; j++) {
            size_t replace =
                diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            size_t skip = (row[j] < row[j + 1] ? row[j] : row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = replace < skip ? replace : skip;
        }
    }
    return row[b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *known) {
    size_t distance = edit_distance(suggestion->typed, known);
    // A part of a name, such as `speed` for `launch_speed`, is as good as two slips.
    if (distance > 2 && strlen(suggestion->typed) > 2 && strstr(known, suggestion->typed)) {
        distance = 2;
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

const char *suggestion_among(const char *typed, const char *const *known) {
    Suggestion suggestion = {.typed = typed};
    for (; *known; known++) {
        suggestion_consider(&suggestion, *known);
    }
    return suggestion.nearest;
}

#include "base/suggestion.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// A name is near if it takes one slip, and one more for each six letters typed, up to three. Typing
// only a part of a name counts as two.
enum { LONGEST_NAME = 64, LETTERS_PER_SLIP = 6, MOST_SLIPS = 3, SLIPS_FOR_A_PART = 2 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Counts slips: a letter added, dropped or changed, or two neighbors swapped. Case is no slip.
// This is the optimal string alignment distance, the restricted form of Damerau and Levenshtein's.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, LONGEST_NAME);
    size_t b_length = strnlen(b, LONGEST_NAME);
    size_t slips[LONGEST_NAME + 1][LONGEST_NAME + 1]; // between the first i of a and j of b
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(slips[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                             least(slips[i - 1][j], slips[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = least(best, slips[i - 2][j - 2] + 1);
            }
            slips[i][j] = best;
        }
    }
    return slips[a_length][b_length];
}

// Such as `speed` in `launch_speed`, but not `tion` in `duration`.
static bool starts_a_word(const char *typed, const char *known) {
    const char *found = strlen(typed) > 2 ? strstr(known, typed) : NULL;
    return found && (found == known || !isalpha((unsigned char)found[-1]));
}

void suggestion_consider(Suggestion *suggestion, const char *known) {
    size_t distance = edit_distance(suggestion->typed, known);
    size_t length = strlen(suggestion->typed);
    bool near = distance < length && distance <= least(1 + length / LETTERS_PER_SLIP, MOST_SLIPS);
    if (starts_a_word(suggestion->typed, known)) {
        distance = least(distance, SLIPS_FOR_A_PART);
        near = true;
    }
    // A near name beats a far one; otherwise the fewer slips win.
    if (!suggestion->nearest ||
        (near == suggestion->near ? distance < suggestion->distance : near)) {
        *suggestion = (Suggestion){suggestion->typed, known, distance, near};
    }
}

Hint suggestion_hint(const Suggestion *suggestion, const char *quote) {
    Hint hint = {""};
    if (suggestion->near) {
        snprintf(hint.text, sizeof hint.text, " (did you mean %s%.100s%s?)", quote,
                 suggestion->nearest, quote);
    }
    return hint;
}

Hint suggestion_hint_among(const char *typed, const char *const *known) {
    Suggestion suggestion = {.typed = typed};
    for (; *known; known++) {
        suggestion_consider(&suggestion, *known);
    }
    return suggestion_hint(&suggestion, "\"");
}

#include "base/keyed_sort.h"

#include <stdlib.h>

enum { KEY_BITS = 64, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static size_t digit_of(uint64_t key, int shift) {
    return key >> shift & (DIGITS - 1);
}

// One counting sort for each digit, from the lowest. An even number of passes ends in `items`.
bool keyed_sort(Keyed *items, size_t count, Error *error) {
    Keyed *spare = malloc((count + 1) * sizeof *spare);
    if (!spare) {
        return FAIL_MEMORY(error);
    }
    Keyed *from = items;
    Keyed *to = spare;
    for (int shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[digit_of(from[i].key, shift) + 1]++;
        }
        for (size_t digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[digit_of(from[i].key, shift)]++] = from[i];
        }
        Keyed *sorted = to;
        to = from;
        from = sorted;
    }
    free(spare);
    return true;
}

#include "base/keyed_sort.h"

#include <stdlib.h>

bool keyed_sort(Keyed *items, size_t count, Error *error) {
    Keyed *spare = malloc((count + 1) * sizeof *spare);
    if (!spare) {
        return FAIL_MEMORY(error);
    }
    Keyed *from = items;
    Keyed *to = spare;
    for (int shift = 0; shift < 64; shift += 8) { // an even number of passes ends in `items`
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(from[i].key >> shift & 255) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        Keyed *sorted = to;
        to = from;
        from = sorted;
    }
    free(spare);
    return true;
}

#include "cli/places.h"

#include <string.h>

const AxisValue *places_parse(const WordList *words, Arena *arena, Error *error) {
    AxisValue *places = ARENA_NEW(arena, AxisValue, words->count, error);
    for (size_t i = 0; places && i < words->count; i++) {
        const char *word = words->values[i];
        size_t length = strcspn(word, "=");
        if (length == 0 || !word[length]) {
            (void)FAIL_INPUT(error, "--at takes KEY=VALUE, such as radius=10, not '%.100s'", word);
            return NULL;
        }
        places[i] = (AxisValue){arena_copy(arena, word, length, error), word + length + 1};
        if (!places[i].key) {
            return NULL;
        }
    }
    return places;
}

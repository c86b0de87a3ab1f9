// Finds which file goes with which, under two folders.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

typedef enum {
    PAIR_OF_FILES,         // the actual may be missing
    PAIR_WITHOUT_GOLDEN,   // `golden` is where one would go
    PAIR_UNCHECKED_CONFIG, // among the goldens, with no result on either side
    PAIR_PASSED_OVER,      // `remark` says why
    PAIR_BROKEN,           // an error; `remark` says what is wrong
} PairKind;

typedef struct {
    PairKind kind;
    const char *name, *golden, *actual;
    const char *remark;
} FilePair;

// Appends a FilePair for each golden, in the order of their names, and then for the other files.
bool pairs_find(const char *golden, const char *actual, Arena *arena, Buffer *pairs, Error *error);

// Whether there is a file or a link of this name, even one that leads nowhere.
bool path_is_taken(const char *path);

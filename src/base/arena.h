// Allocations that are freed together. A zeroed Arena is ready for use, by one thread at a time.
#pragma once

#include "base/error.h"

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    struct ArenaBlock *newest;
    size_t bytes; // held in all
} Arena;

// Zeroed memory, aligned to 64 bytes from 256 bytes up. On failure sets `error` and returns NULL.
void *arena_alloc(Arena *arena, size_t count, size_t size, Error *error);
#define ARENA_NEW(arena, Type, count, error)                                                       \
    ((Type *)arena_alloc(arena, count, sizeof(Type), error))

// A copy with a NUL after it.
char *arena_copy(Arena *arena, const void *bytes, size_t size, Error *error);
char *arena_format(Arena *arena, Error *error, const char *format, ...) PRINTF_LIKE(3);

void arena_free(Arena *arena);

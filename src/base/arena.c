#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, SMALL_BYTES = 256, SHARED_BLOCK_BYTES = 8192 };
enum { SMALL_ALIGNMENT = 16 }; // as malloc gives

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    char *free;
    size_t room;
} ArenaBlock;

static ArenaBlock *new_block(Arena *arena, size_t room) {
    ArenaBlock *block = calloc(1, sizeof *block + CACHE_LINE + room);
    if (block) {
        char *start = (char *)(block + 1);
        block->free = start + (CACHE_LINE - (uintptr_t)start % CACHE_LINE);
        block->room = room;
        arena->bytes += room;
    }
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size, Error *error) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    // Arrays get a block each, so that the sanitizers see their ends; small things share one.
    bool small = bytes < SMALL_BYTES;
    bytes = small ? (bytes + SMALL_ALIGNMENT - 1) / SMALL_ALIGNMENT * SMALL_ALIGNMENT : bytes;
    ArenaBlock *block = arena->newest;
    if (!small || !block || block->room < bytes) {
        block = new_block(arena, small ? SHARED_BLOCK_BYTES : bytes);
        if (!block) {
            (void)FAIL_MEMORY(error);
            return NULL;
        }
        // An array's block goes second in the list, so that the shared one stays first.
        ArenaBlock **link = small || !arena->newest ? &arena->newest : &arena->newest->older;
        block->older = *link;
        *link = block;
    }
    void *memory = block->free;
    block->free += bytes;
    block->room -= bytes;
    return memory;
}

char *arena_copy(Arena *arena, const void *bytes, size_t size, Error *error) {
    char *copy = arena_alloc(arena, size + 1, 1, error);
    if (copy && size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

char *arena_format(Arena *arena, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(arena, size, 1, error);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->bytes = 0;
}

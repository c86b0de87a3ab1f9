#include "base/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>

void *huge_pages_alloc(Arena *arena, size_t count, size_t size, Error *error) {
    char *memory = arena_alloc(arena, count, size, error);
#ifdef MADV_HUGEPAGE
    const size_t page = 2 << 20;
    size_t before_first = -(uintptr_t)memory % page;
    if (memory && count * size >= before_first + page) {
        // Only advice: the memory serves as well if it is refused.
        (void)madvise(memory + before_first, (count * size - before_first) / page * page,
                      MADV_HUGEPAGE);
    }
#endif
    return memory;
}

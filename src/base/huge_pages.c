#include "base/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>

void huge_pages_advise(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = 2 << 20; // a huge page on x86-64, and on ARM64 with 4 KiB pages
    size_t before_first = -(uintptr_t)memory % page;
    if (memory && size >= before_first + page) {
        // Only advice: the memory serves as well if it is refused.
        (void)madvise((char *)memory + before_first, (size - before_first) / page * page,
                      MADV_HUGEPAGE);
    }
#endif
}

void *huge_pages_alloc(Arena *arena, size_t count, size_t size, Error *error) {
    void *memory = arena_alloc(arena, count, size, error);
    huge_pages_advise(memory, count * size);
    return memory;
}

// Work that the points of a sweep share, such as a loaded mesh or a table of rays. An entry is a
// pure function of its key, so whether it was kept never changes a result.
#pragma once

#include "base/arena.h"
#include "base/workers.h"

typedef struct Cache Cache;

// Builds the value, with all of its memory in `arena`; or sets `error` and returns NULL.
typedef void *CacheBuilder(const void *context, Arena *arena, Error *error);

// Entries that nobody holds are dropped, oldest first, once the cache is over `max_bytes`.
Cache *cache_create(size_t max_bytes, Workers *workers, Error *error);
void cache_destroy(Cache *cache);

// The value for this builder and key, built once however many threads ask. Keys are compared as
// bytes, so give a struct without padding. Do not call it inside a block of an inner loop.
const void *cache_acquire(Cache *cache, CacheBuilder *build, const void *key, size_t key_size,
                          const void *context, Error *error);
void cache_release(Cache *cache, const void *value);

#include "base/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_ENTRIES = 64 };         // they are searched one by one
enum { NAP_NANOSECONDS = 200000 }; // short beside any work that is worth keeping

typedef struct CacheEntry {
    struct CacheEntry *older;
    CacheBuilder *build;
    Arena arena;
    const void *value; // NULL while it is being built
    size_t holders;
    size_t key_size;
    char key[];
} CacheEntry;

struct Cache {
    pthread_mutex_t lock;
    Workers *workers;
    size_t max_bytes;
    CacheEntry *newest;
};

Cache *cache_create(size_t max_bytes, Workers *workers, Error *error) {
    Cache *cache = calloc(1, sizeof *cache);
    if (!cache) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    pthread_mutex_init(&cache->lock, NULL);
    cache->workers = workers;
    cache->max_bytes = max_bytes;
    return cache;
}

static void drop(CacheEntry **link) {
    CacheEntry *entry = *link;
    *link = entry->older;
    arena_free(&entry->arena);
    free(entry);
}

void cache_destroy(Cache *cache) {
    if (cache) {
        while (cache->newest) {
            drop(&cache->newest);
        }
        pthread_mutex_destroy(&cache->lock);
        free(cache);
    }
}

// The newest entry stays whatever its size: the next point is likely to want it.
static void drop_surplus(Cache *cache) {
    size_t bytes = 0;
    size_t count = 0;
    for (CacheEntry **link = &cache->newest; *link;) {
        CacheEntry *entry = *link;
        size_t size = entry->value ? entry->arena.bytes : 0;
        bool surplus = count > 0 && (bytes + size > cache->max_bytes || count >= MAX_ENTRIES);
        if (surplus && entry->holders == 0) {
            drop(link);
        } else {
            bytes += size;
            count++;
            link = &entry->older;
        }
    }
}

static CacheEntry **find(Cache *cache, CacheBuilder *build, const void *key, size_t key_size) {
    CacheEntry **link = &cache->newest;
    while (*link && ((*link)->build != build || (*link)->key_size != key_size ||
                     memcmp((*link)->key, key, key_size) != 0)) {
        link = &(*link)->older;
    }
    return link;
}

// Called, and returns, with the lock held.
static const void *build_entry(Cache *cache, CacheBuilder *build, const void *key, size_t key_size,
                               const void *context, Error *error) {
    CacheEntry *entry = calloc(1, sizeof *entry + key_size);
    if (!entry) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *entry =
        (CacheEntry){.older = cache->newest, .build = build, .holders = 1, .key_size = key_size};
    memcpy(entry->key, key, key_size);
    cache->newest = entry;
    drop_surplus(cache);
    pthread_mutex_unlock(&cache->lock);
    const void *value = build(context, &entry->arena, error);
    pthread_mutex_lock(&cache->lock);
    entry->value = value;
    CacheEntry **link = find(cache, build, key, key_size);
    if (!value && *link) {
        drop(link);
    }
    return value;
}

const void *cache_acquire(Cache *cache, CacheBuilder *build, const void *key, size_t key_size,
                          const void *context, Error *error) {
    pthread_mutex_lock(&cache->lock);
    CacheEntry **link = find(cache, build, key, key_size);
    // While another thread builds the entry, this one helps with the builder's loops.
    while (*link && !(*link)->value) {
        pthread_mutex_unlock(&cache->lock);
        if (!workers_help(cache->workers)) {
            nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
        }
        pthread_mutex_lock(&cache->lock);
        link = find(cache, build, key, key_size);
    }
    CacheEntry *entry = *link;
    if (entry) {
        *link = entry->older;
        entry->older = cache->newest;
        cache->newest = entry;
        entry->holders++;
    }
    const void *value =
        entry ? entry->value : build_entry(cache, build, key, key_size, context, error);
    pthread_mutex_unlock(&cache->lock);
    return value;
}

void cache_release(Cache *cache, const void *value) {
    pthread_mutex_lock(&cache->lock);
    for (CacheEntry *entry = cache->newest; entry && value; entry = entry->older) {
        entry->holders -= entry->value == value;
    }
    drop_surplus(cache);
    pthread_mutex_unlock(&cache->lock);
}

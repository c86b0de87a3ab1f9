// The thread pool and the cache, under contention.
#include "base/cache.h"
#include "support/unit.h"

#include <stdatomic.h>

enum { OUTER = 40, INNER = 25, KEYS = 4, ENTRY_BYTES = 1000 };

typedef struct {
    Workers *workers;
    Cache *cache;
    atomic_int visits[OUTER][INNER];
    atomic_int builds, wrong_values;
} Trial;

typedef struct {
    Trial *trial;
    size_t key;
} Request;

static void visit_inner(void *context, size_t block) {
    ((atomic_int *)context)[block]++;
}

static void visit_outer(void *context, size_t block) {
    Trial *trial = context;
    workers_run(trial->workers, INNER, visit_inner, trial->visits[block]);
}

static void nested_loops_visit_each_block_once(void **state) {
    (void)state;
    Error error;
    Trial trial = {.workers = workers_create(7, &error)};
    workers_run(trial.workers, OUTER, visit_outer, &trial);
    workers_destroy(trial.workers);
    for (size_t i = 0; i < (size_t)OUTER * INNER; i++) {
        assert_int_equal(trial.visits[i / INNER][i % INNER], 1);
    }
}

static void *build_square(const void *context, Arena *arena, Error *error) {
    const Request *request = context;
    request->trial->builds++;
    visit_outer(request->trial, request->key);
    size_t *value = arena_alloc(arena, 1, ENTRY_BYTES, error);
    *value = request->key * request->key;
    return value;
}

static void use_cache(void *context, size_t block) {
    Request request = {context, block % KEYS};
    Cache *cache = request.trial->cache;
    Error error;
    const size_t *value =
        cache_acquire(cache, build_square, &request.key, sizeof request.key, &request, &error);
    request.trial->wrong_values += *value != request.key * request.key;
    cache_release(cache, value);
}

static int builds_with(int thread_count, size_t cache_bytes) {
    Error error;
    Trial trial = {.workers = workers_create(thread_count, &error)};
    trial.cache = cache_create(cache_bytes, trial.workers, &error);
    workers_run(trial.workers, OUTER, use_cache, &trial);
    cache_destroy(trial.cache);
    workers_destroy(trial.workers);
    assert_int_equal(trial.wrong_values, 0);
    return trial.builds;
}

static void an_entry_is_built_once_while_there_is_room(void **state) {
    (void)state;
    assert_int_equal(builds_with(7, (size_t)KEYS * ENTRY_BYTES), KEYS);
    assert_int_equal(builds_with(1, ENTRY_BYTES), OUTER);
    assert_in_range(builds_with(7, ENTRY_BYTES), KEYS, OUTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_visit_each_block_once),
        cmocka_unit_test(an_entry_is_built_once_while_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

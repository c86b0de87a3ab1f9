#include "engine/engine.h"

// The cache drops what no point is using once it holds more than this.
enum { CACHE_BYTES = 512 * 1000 * 1000 };

bool engine_start(RunContext *context, int thread_count, Error *error) {
    if (!simd_choose_path(&context->simd, error)) {
        return false;
    }
    context->workers = workers_create(thread_count, error);
    context->cache = context->workers ? cache_create(CACHE_BYTES, context->workers, error) : NULL;
    if (!context->cache) {
        workers_destroy(context->workers);
    }
    return context->cache != NULL;
}

void engine_stop(RunContext *context) {
    cache_destroy(context->cache);
    workers_destroy(context->workers);
}

// The threads, the cache and the kernel path that every point of a process shares.
#pragma once

#include "experiments/experiment.h"

enum { MAX_THREADS = 1024 };

// Fills in the kernel path, the threads and the cache, and leaves the rest of `context` alone. Call
// engine_stop if this succeeds.
bool engine_start(RunContext *context, int thread_count, Error *error);
void engine_stop(RunContext *context);

// What `run`, `check` and `merge` share: the threads, and the steps before and after the points.
#pragma once

#include "cli/monitor.h"
#include "result/destination.h"
#include "result/shard.h"
#include "run/job.h"

typedef struct {
    Monitor monitor;
    RunContext context;
    int thread_count;
} Engine;

// `threads` is the value of --threads, or NULL. Stop it if this succeeds.
bool engine_start(Engine *engine, const char *threads, bool quiet, Error *error);
void engine_stop(Engine *engine);

// Surveys a loaded job, and prints its warnings.
bool engine_survey(Engine *engine, Job *job, double free_disk, Error *error);

// Writes the checkpoint's points to the destination, as a result or a shard, and lists the first
// failures among them.
bool engine_publish(Engine *engine, Destination *destination, const Provenance *provenance,
                    const Checkpoint *checkpoint, Shard shard, Error *error);

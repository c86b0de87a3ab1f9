// Takes one surveyed job from its checkpoint to its result.
#pragma once

#include "cli/engine.h"

typedef struct {
    Shard shard;
    bool restart, quiet;
} RunSettings;

// What the run may use of the disk at `output`, scaled up to the whole sweep if this is a shard.
double run_disk_allowance(const Job *job, const char *output, Shard shard);

// Returns the exit code, having printed any error.
int run_job(Engine *engine, const Job *job, const char *output, RunSettings settings);

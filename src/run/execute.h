// Runs the batches that a checkpoint lacks, on all threads.
#pragma once

#include "result/shard.h"

// How many points the shard has in all.
uint64_t execute_point_count(const Layout *layout, Shard shard);

bool execute_batches(Checkpoint *checkpoint, Shard shard, RunContext context, Error *error);

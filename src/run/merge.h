// Checks that some files are all the shards of one run, and gathers their records.
#pragma once

#include "result/shard.h"

typedef struct {
    const char *const *paths;
    size_t path_count;
    ShardFile first;
    Config config;
    Fingerprint fingerprint;
    Layout layout;
} Merge;

// Fails with a message that names the missing, repeated and foreign shards. `merge` must be zeroed;
// call merge_free whether or not this succeeds.
bool merge_open(const char *const *paths, size_t path_count, Merge *merge, Error *error);
bool merge_copy_records(const Merge *merge, Checkpoint *checkpoint, Error *error);
void merge_free(Merge *merge);

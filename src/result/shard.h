// A shard is a share of a sweep's batches, sealed in an HDF5 file: the root attributes of a result,
// and one dataset of bytes that holds a preamble and the checkpoint's records.
#pragma once

#include "result/checkpoint.h"
#include "result/provenance.h"
#include "result/reader.h"

enum { MAX_SHARDS = 1000000 };

typedef struct {
    uint64_t index, count; // a count of 0 means the whole sweep, as a result
} Shard;

// Reads "I/N".
bool shard_parse(const char *text, Shard *shard);

bool shard_has_batch(Shard shard, const Layout *layout, uint64_t batch);

bool shard_write(const char *path, Shard shard, const Provenance *provenance,
                 const Checkpoint *checkpoint, Workers *workers, Error *error);

// What `merge` needs in order to lay out a result without the input files.
typedef struct {
    uint64_t batch_size;
    uint64_t cases_size; // of the CSV text that follows
    uint8_t selected[MAX_OUTPUTS];
} ShardPreamble;

typedef struct {
    Result *file;
    const Dataset *records;
    Shard shard;
    Provenance provenance;
    ShardPreamble preamble;
} ShardFile;

// Close it with result_close(shard->file), whether or not this succeeds.
bool shard_open(const char *path, ShardFile *shard, Error *error);

// Appends the sweep's CSV file of cases; nothing if it has none.
bool shard_read_cases(const ShardFile *shard, Buffer *text, Error *error);

// Checks each record, and adds it to the checkpoint.
bool shard_copy_records(const ShardFile *shard, Checkpoint *checkpoint, Error *error);

// The finished batches of a run, appended to a file in the order that they finish. A run that is
// killed leaves at most a torn last record, which the next run cuts off. The result is built from
// this file at the end, so memory does not grow with the sweep.
#pragma once

#include "result/record.h"

#include <pthread.h>

typedef struct {
    uint64_t offset, size; // a size of 0 if the batch is not there
} RecordPlace;

typedef struct {
    const Layout *layout;
    const char *path;
    uint32_t seed; // of the records' checksums
    int descriptor;
    pthread_mutex_t lock;
    uint64_t end;
    double last_sync;
    RecordPlace *places; // by batch
    RecordTotals totals;
} Checkpoint;

// Creates the file, or takes up the sound records that it has. Close it if this succeeds.
bool checkpoint_open(Checkpoint *checkpoint, const char *path, const Layout *layout, uint32_t seed,
                     Error *error);

// Seals the record and adds it. Safe on any thread.
bool checkpoint_append(Checkpoint *checkpoint, void *record, Error *error);

bool checkpoint_read(const Checkpoint *checkpoint, void *bytes, size_t size, uint64_t offset,
                     Error *error);

// Reads the head of a batch's record into `head`, which the view then points into.
bool checkpoint_view(const Checkpoint *checkpoint, uint64_t batch, Buffer *head, RecordView *view,
                     Error *error);

// An empty file is removed whatever `keep` says.
void checkpoint_close(Checkpoint *checkpoint, bool keep);

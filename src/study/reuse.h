// Finds the points of a sweep that earlier runs hold, by their keys.
#pragma once

#include "store/checkpoint.h"
#include "store/shard.h"
#include "study/donor.h"

enum { MAX_DONORS = 1000 };

// Set `checkpoint` and `shard`, and leave the rest zero.
typedef struct {
    const Checkpoint *checkpoint; // the new run's own
    Shard shard;

    Donor *donors[MAX_DONORS];
    size_t donor_count;
    struct DonorMatch *matches; // by point; NULL until there is a donor
    uint64_t match_count;
    pthread_mutex_t lock;
} Reuse;

typedef struct {
    uint64_t taken;   // points that would otherwise have been computed
    bool has_no_more; // the new run will hold every good point of the donor
} Donation;

// Takes over the donor, and notes the points that it can give. If it shares none with the sweep,
// the error is of the kind ERROR_POINT, and says why.
bool reuse_add(Reuse *reuse, Donor *donor, Donation *donation, Error *error);

bool reuse_has_any(const Reuse *reuse, uint64_t first, size_t count);

// As PointHistory's `recall`. Safe on any thread.
Recalled reuse_recall(Reuse *reuse, uint64_t point, Point *to);

void reuse_free(Reuse *reuse);

// An earlier run that may hold some of the points of this one: a result, or a checkpoint.
#pragma once

#include "engine/evaluate.h"
#include "store/provenance.h"

typedef struct Donor Donor;

struct Donor {
    const char *path;
    const Config *config; // its points can be named, but not run
    const Provenance *provenance;
    Recalled gives; // of each point; reuse_add sets it
    bool (*has_output)(const Donor *donor, const OutputSlot *slot);
    // Sets `good` if the point has finished and did not fail. Quickest in rising order.
    bool (*is_good)(Donor *donor, uint64_t point, bool *good, Error *error);
    // Copies a good point into a planned one with the same key. On one thread at a time. False with
    // no error means that the point must be computed after all.
    bool (*read)(Donor *donor, uint64_t point, const OutputSet *outputs, Point *to);
    void (*close)(Donor *donor);
};

// Each returns NULL on failure. An error of the kind ERROR_POINT says why a sound file is of no
// use.
Donor *donor_open_checkpoint(const char *path, Error *error);
// `ours` is the provenance of the new run.
Donor *donor_open_result(const char *path, const Provenance *ours, Error *error);

// Builds a result from finished points. docs/results.md describes the file.
#pragma once

#include "result/write/h5_output.h"
#include "store/checkpoint.h"

// The points come from a checkpoint. Or, if the outputs are all scalars that always have a value,
// `scalars` may give them: each output in its slot's order, and then the status.
typedef struct {
    const Layout *layout;
    const Checkpoint *checkpoint;
    ScalarSource *scalars;
    const void *context;
} ResultValues;

bool result_write(const char *path, const Provenance *provenance, const ResultValues *values,
                  Workers *workers, Error *error);

// The bytes that the stored config, the list of inputs and the file of cases take in a result.
double provenance_stored_bytes(const Provenance *provenance);

// The root attributes that results and shards share.
void write_provenance(H5Output *file, const Provenance *provenance);

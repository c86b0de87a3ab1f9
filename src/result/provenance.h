// What a result or a shard says of its origin: the attributes at its root.
#pragma once

#include "config/config.h"
#include "result/h5_output.h"

typedef struct {
    const char *experiment, *title;
    const char *config;       // as config_write gives it
    const char *inputs;       // as inputs_write_checksums gives them
    const char *input_folder; // where their names start from; NULL if there are none
    const char *sweep_axes;
    const char *build; // tells executables apart; only shards store it
} Provenance;

// Names a run: equal for the same config, input files and build.
typedef struct {
    char text[17];
    uint32_t seed; // for the checksums of its records
} Fingerprint;

bool provenance_of(const Config *config, const char *input_folder, Arena *arena,
                   Provenance *provenance, Error *error);

// Names this executable.
const char *provenance_build(Arena *arena, Error *error);

bool provenance_fingerprint(const Provenance *provenance, Fingerprint *fingerprint, Error *error);

void provenance_write(H5Output *file, const Provenance *provenance);

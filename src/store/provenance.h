// What a result, a shard or a checkpoint says of its origin. No text is NULL.
#pragma once

#include "config/config.h"

typedef struct {
    const char *experiment, *title;
    const char *config;       // as config_write gives it
    const char *inputs;       // as inputs_write_checksums gives them
    const char *companions;   // as inputs_write_companions gives them
    const char *input_folder; // where their names start from; empty if there are none
    const char *sweep_axes;
    const char *cases; // the text of the sweep's CSV file, or empty
    const char *build; // tells executables apart
} Provenance;

// Names a run. It is equal for the same config, input files and build.
typedef struct {
    char text[17];
    uint32_t seed; // for the checksums of its records
} Fingerprint;

bool provenance_of(const Config *config, const char *input_folder, Arena *arena,
                   Provenance *provenance, Error *error);

// Fails unless this executable is the one that wrote the working file at `path`.
bool provenance_check_build(const char *build, const char *path, Error *error);

bool provenance_fingerprint(const Provenance *provenance, Fingerprint *fingerprint, Error *error);

// Reads the config back and opens no file, so its points can be named but not run. `config` is
// zeroed but for its arena.
bool provenance_read_config(const Provenance *provenance, const char *name, Config *config,
                            Error *error);

// The checksum that a list of inputs gives for a name; false if it has none.
bool provenance_find_input(const char *inputs, const char *name, Sha256 *checksum);

// Whether a list of inputs has this file, with another checksum.
bool provenance_input_has_changed(const char *inputs, const InputFile *file);

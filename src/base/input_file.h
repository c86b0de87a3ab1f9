// A file that a config names. Its checksum is taken when the config is read and goes into the
// result.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { INPUT_FILE_MAX_BYTES = 1000 * 1000 * 1000 };

typedef struct {
    char hex[65];
} Sha256;

typedef struct {
    const char *name; // as the config has it
    const char *path; // as it is opened, and named in messages
    Sha256 checksum;
    // Companions are files that this one names, as a glTF file names its .bin files. This checksum
    // covers it and them together. It is empty if there are none.
    Sha256 with_companions;
} InputFile;

// A checksum of all that reading the file depends on, for use in keys.
static inline const Sha256 *input_file_identity(const InputFile *file) {
    return file->with_companions.hex[0] ? &file->with_companions : &file->checksum;
}

Sha256 sha256_of(const void *bytes, size_t size);

// Reads the file into an empty buffer, and fails if it no longer has its checksum.
bool input_file_read(const InputFile *file, Buffer *contents, Error *error);

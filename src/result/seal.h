// The seal is a checksum of a file's scalars. HDF5 checksums a scalar only in compact storage,
// which R's ncdf4 cannot read.
//
// The seal is appended after the end of the HDF5 data. Readers do not look there, and HDF5 cuts it
// off when a program has had the file open for writing. So an edit removes the seal, and damage
// breaks it. A checksum in an attribute could not tell the two apart.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool present;
    uint32_t sum;
} Seal;

// Scalars may be added in any order. `value` is as it is stored.
void seal_add(Seal *seal, const char *name, const void *value, size_t size);

// Appends it to a closed file, if any scalar was added.
bool seal_write(Seal seal, const char *path, Error *error);
Seal seal_read(const char *path);

#pragma once

// Call once, before any other use of HDF5.
void result_library_start(void);

typedef struct {
    char text[32];
} LibraryVersion;

LibraryVersion result_library_version(void);

// Settings of the HDF5 library itself.
#pragma once

// Call once, before any other use of HDF5.
void result_library_start(void);

// Call it on any other thread before that thread uses HDF5. It silences HDF5's own messages, which
// must be done for each thread.
void result_library_enter(void);

typedef struct {
    char text[32];
} LibraryVersion;

LibraryVersion result_library_version(void);

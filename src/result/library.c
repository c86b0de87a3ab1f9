#include "result/library.h"

#include <hdf5.h>
#include <stdio.h>

void result_library_start(void) {
    H5dont_atexit(); // its exit handler crashes after a failed write
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

LibraryVersion result_library_version(void) {
    unsigned major = 0;
    unsigned minor = 0;
    unsigned release = 0;
    H5get_libversion(&major, &minor, &release);
    LibraryVersion version;
    snprintf(version.text, sizeof version.text, "%u.%u.%u", major, minor, release);
    return version;
}

// What a running or stopped sweep has finished, as a result.
#pragma once

#include "result/read/reader.h"

// Opens the result at `path`. With `partial`, it reads the newest checkpoint instead, if that is
// newer than the result, and leaves the checkpoint as it is. Points that have not finished then
// have the status POINT_UNFINISHED and no values. Returns NULL on failure.
Result *result_open_as_asked(const char *path, bool partial, Error *error);

// Whether there is a checkpoint for `path` that is newer than any file there.
bool result_has_later_run(const char *path);

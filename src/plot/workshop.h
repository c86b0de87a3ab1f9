// A workshop is the folder in which gnuplot draws one picture.
#pragma once

#include "base/buffer.h"

// Writes `contents` to a file there, and empties it. The file's name is given as for printf.
bool workshop_write(const char *folder, Buffer *contents, Error *error, const char *name_format,
                    ...) PRINTF_LIKE(4);

// Gzipped meshes.
#pragma once

#include "base/buffer.h"

bool gzip_is(const Buffer *contents);

// Replaces `contents` with what it unpacks to, up to INPUT_FILE_MAX_BYTES. `name` is for messages.
bool gzip_unpack(Buffer *contents, const char *name, Error *error);

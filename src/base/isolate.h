// Runs code that a damaged file could crash or hang, in a child process with limits.
#pragma once

#include "base/buffer.h"
#include "base/confine.h"

// Runs in the child. Only `answer` and `error` come back, and it need not free anything.
typedef bool IsolatedWork(void *context, Buffer *answer, Error *error);

// `answer` must be empty. Work that crashes or passes a limit fails with ERROR_INPUT.
bool isolate(IsolatedWork *work, void *context, IsolationLimits limits, Buffer *answer,
             Error *error);

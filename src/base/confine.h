// Limits for a child process that runs code which a damaged file could crash or hang.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

// What the process may use on top of what it has used so far.
typedef struct {
    double cpu_seconds, more_bytes;
} IsolationLimits;

typedef struct {
    struct rlimit time, memory;
} EarlierLimits;

// From now on, a crash or a passed limit ends the process with no message and no core file.
void confine_quietly(void);

// Sets the limits, and returns the earlier ones. A limit that the user has set lower stays.
EarlierLimits confine(IsolationLimits limits);
void confine_lift(const EarlierLimits *earlier);

// Does nothing if the fork failed.
void wait_for_child(pid_t child);

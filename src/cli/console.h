// What `run`, `check` and `merge` start with: the engine, and a monitor that listens to it.
#pragma once

#include "cli/monitor.h"
#include "engine/engine.h"

#define THREADS_OPTION                                                                             \
    { "--threads", NULL, "N", "how many threads [the CPUs available]", false }
#define QUIET_OPTION                                                                               \
    { "--quiet", "-q", NULL, "print only warnings and errors", false }

typedef struct {
    Monitor monitor;
    RunObserver observer;
    RunContext context;
    int thread_count;
} Console;

// `threads` is the value of --threads, or NULL. Stop it if this succeeds.
bool console_start(Console *console, const char *threads, bool quiet, Error *error);
void console_stop(Console *console);

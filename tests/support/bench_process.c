#include "support/bench_process.h"

#include "base/clock.h"
#include "base/file.h"

#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run_once(const char *const *arguments, ProcessCost *cost) {
    double start = clock_seconds();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawn(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        return false;
    }
    cost->seconds = fmin(cost->seconds, clock_seconds() - start);
    cost->peak_megabytes = fmax(cost->peak_megabytes, (double)usage.ru_maxrss * 1024 / 1e6);
    return true;
}

// The files go beside the program, so that they are written to a real disk.
ProcessCost bench_run_config(const char *config, int threads, int repeats) {
    const char *program = getenv("GEDANKEN");
    program = program ? program : "build/gedanken";
    Arena arena = {0};
    Error error;
    const char *config_path = arena_format(&arena, &error, "%s-bench.json", program);
    const char *result_path = arena_format(&arena, &error, "%s-bench.h5", program);
    const char *thread_count = arena_format(&arena, &error, "%d", threads);
    const char *arguments[] = {program,   "run",       config_path,  "-o", result_path,
                               "--quiet", "--threads", thread_count, NULL};
    ProcessCost cost = {INFINITY, 0};
    bool ok = config_path && result_path && thread_count &&
              file_replace(config_path, config, strlen(config), &error);
    for (int i = 0; ok && i < repeats; i++) {
        ok = run_once(arguments, &cost);
        unlink(result_path);
    }
    if (!ok) {
        fprintf(stderr, "%s failed on %s\n", program, config);
        exit(EXIT_FAILURE);
    }
    unlink(config_path);
    arena_free(&arena);
    return cost;
}

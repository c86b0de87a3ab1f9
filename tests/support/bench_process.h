// Times the whole program, as a user runs it. GEDANKEN in the environment names it.
#pragma once

typedef struct {
    double seconds; // on the wall clock
    double peak_megabytes;
} ProcessCost;

// The best of `repeats` runs of a config, given as text. Ends the benchmark if a run fails.
ProcessCost bench_run_config(const char *config, int threads, int repeats);

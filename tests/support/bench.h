// Timing for `make bench`. Every figure is a ratio to a peer or a baseline timed in the same run.
#pragma once

// The least CPU time, in seconds, of `repeats` calls.
double bench_seconds(void (*work)(void *context), void *context, int repeats);

double bench_cpu_clock(void);

// Each prints one line of the report. A missed target is marked, and is no failure.
void bench_at_least(const char *what, double ratio, double target);
void bench_at_most(const char *what, double value, const char *unit, double target);
void bench_figure(const char *what, double value, const char *unit);

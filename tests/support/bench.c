#include "support/bench.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

double bench_cpu_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_seconds(void (*work)(void *context), void *context, int repeats) {
    double least = INFINITY;
    for (int i = 0; i < repeats; i++) {
        double start = bench_cpu_clock();
        work(context);
        least = fmin(least, bench_cpu_clock() - start);
    }
    return least;
}

void bench_at_least(const char *what, double ratio, double target) {
    printf("%-72s %10.5g x  (target %g: %s)\n", what, ratio, target,
           ratio >= target ? "met" : "MISSED");
    fflush(stdout);
}

void bench_at_most(const char *what, double value, const char *unit, double target) {
    printf("%-72s %10.5g %s  (at most %g: %s)\n", what, value, unit, target,
           value <= target ? "met" : "MISSED");
    fflush(stdout);
}

void bench_figure(const char *what, double value, const char *unit) {
    printf("%-72s %10.5g %s\n", what, value, unit);
    fflush(stdout);
}

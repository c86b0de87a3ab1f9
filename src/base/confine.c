#include "base/confine.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Lowers the soft limit, and returns the limits as they were.
static struct rlimit lower_limit(unsigned resource, rlim_t most) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
        setrlimit(resource, &(struct rlimit){most, limit.rlim_max});
    }
    return limit;
}

// Without /proc, a size so large that the limit has no effect.
static rlim_t bytes_in_use(void) {
    char pages[32] = "";
    FILE *usage = fopen("/proc/self/statm", "re");
    bool is_known = usage && fgets(pages, sizeof pages, usage);
    if (usage) {
        fclose(usage);
    }
    return is_known ? strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : RLIM_INFINITY / 2;
}

void confine_quietly(void) {
    lower_limit(RLIMIT_CORE, 0);
    signal(SIGXCPU, SIG_DFL);
    sigset_t limit_passed;
    sigemptyset(&limit_passed);
    sigaddset(&limit_passed, SIGXCPU);
    sigprocmask(SIG_UNBLOCK, &limit_passed, NULL);
    close(STDERR_FILENO); // what a crashing library prints would only confuse
}

EarlierLimits confine(IsolationLimits limits) {
    rlim_t seconds_used = (rlim_t)((clock() + CLOCKS_PER_SEC / 2) / CLOCKS_PER_SEC);
    return (EarlierLimits){lower_limit(RLIMIT_CPU, seconds_used + (rlim_t)limits.cpu_seconds),
                           lower_limit(RLIMIT_AS, bytes_in_use() + (rlim_t)limits.more_bytes)};
}

void confine_lift(const EarlierLimits *earlier) {
    setrlimit(RLIMIT_CPU, &earlier->time);
    setrlimit(RLIMIT_AS, &earlier->memory);
}

void wait_for_child(pid_t child) {
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
}

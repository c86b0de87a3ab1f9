#include "support/child.h"

#include "base/clock.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

bool child_run(const char *const *arguments, ChildCost *cost) {
    double start = clock_seconds();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child) {
        return false;
    }
    *cost = (ChildCost){.wall_seconds = clock_seconds() - start,
                        .cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                        .peak_bytes = 1024 * (double)usage.ru_maxrss};
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool child_files_create(ChildFiles *files, const char *input_name, const char *text,
                        const char *output_name) {
    const char *temporary = getenv("TMPDIR");
    *files = (ChildFiles){0};
    snprintf(files->folder, sizeof files->folder, "%s/gedanken-bench-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(files->folder)) {
        return false;
    }
    snprintf(files->input, sizeof files->input, "%s/%s", files->folder, input_name);
    snprintf(files->output, sizeof files->output, "%s/%s", files->folder, output_name);
    FILE *file = fopen(files->input, "w");
    bool written = file && fputs(text, file) >= 0;
    return file && fclose(file) == 0 && written;
}

void child_files_remove(const ChildFiles *files) {
    unlink(files->input);
    unlink(files->output);
    rmdir(files->folder);
}

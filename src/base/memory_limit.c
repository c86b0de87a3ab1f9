#include "base/memory_limit.h"

#include "base/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static double resource_limit(int resource) {
    struct rlimit limit;
    bool set = getrlimit((unsigned)resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return set ? (double)limit.rlim_cur : INFINITY;
}

// Each group from the process's own up to the root may set one (cgroup v2).
static double control_group_limit(void) {
    Buffer groups = {0};
    Error ignored;
    double least = INFINITY;
    bool read = file_read("/proc/self/cgroup", 1 << 16, &groups, &ignored);
    const char *group = read ? strstr(buffer_text(&groups), "0::/") : NULL;
    for (size_t end = 0; group && end <= strcspn(group + 3, "\n"); end++) {
        if (strchr("/\n", group[3 + end])) {
            Buffer path = {0};
            Buffer text = {0};
            buffer_print(&path, "/sys/fs/cgroup%.*s/memory.max", (int)end, group + 3);
            file_read(buffer_text(&path), 1 << 16, &text, &ignored);
            double limit = strtod(buffer_text(&text), NULL); // 0 for "max", or for no file
            least = limit > 0 ? fmin(least, limit) : least;
            buffer_free(&text);
            buffer_free(&path);
        }
    }
    buffer_free(&groups);
    return least;
}

double memory_limit(void) {
    double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return fmin(fmin(machine > 0 ? machine : INFINITY, control_group_limit()),
                fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)));
}

#include "base/control_group.h"

#include "base/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_FILE = 1 << 16 };

typedef double LimitReader(const char *folder);

// The first number in a file, or the second. NaN, which fmin passes over, for "max", for -1 and for
// no file.
static double number_in(const char *folder, const char *name, bool second) {
    Buffer path = {0};
    Buffer contents = {0};
    Error ignored;
    buffer_print(&path, "%s/%s", folder, name);
    file_read(buffer_text(&path), LONGEST_FILE, &contents, &ignored);
    const char *text = buffer_text(&contents);
    double number = strtod(text + (second ? strcspn(text, " ") : 0), NULL);
    buffer_free(&contents);
    buffer_free(&path);
    return number > 0 ? number : NAN;
}

static double bytes_in(const char *folder) {
    return fmin(number_in(folder, "memory.max", false),
                number_in(folder, "memory.limit_in_bytes", false));
}

static double cpus_in(const char *folder) {
    return fmin(number_in(folder, "cpu.max", false) / number_in(folder, "cpu.max", true),
                number_in(folder, "cpu.cfs_quota_us", false) /
                    number_in(folder, "cpu.cfs_period_us", false));
}

// Each group from the process's own up to the top may set a limit. A container often sees its own
// group at the top, and none of the folders below.
static double least_along(const char *root, const char *hierarchy, const char *group,
                          LimitReader *limit_in) {
    double least = INFINITY;
    for (size_t end = 0; end <= strlen(group); end++) {
        if (group[end] == '/' || group[end] == '\0') {
            Buffer folder = {0};
            buffer_print(&folder, "%s/sys/fs/cgroup/%s%.*s", root, hierarchy, (int)end, group);
            least = fmin(least, limit_in(buffer_text(&folder)));
            buffer_free(&folder);
        }
    }
    return least;
}

// A line is "3:cpu,cpuacct:/group" in version 1, and "0::/group" in version 2.
static double least_limit(const char *root, const char *controller, LimitReader *limit_in) {
    Buffer path = {0};
    Buffer groups = {0};
    Error ignored;
    double least = INFINITY;
    buffer_print(&path, "%s/proc/self/cgroup", root);
    char *lines =
        file_read(buffer_text(&path), LONGEST_FILE, &groups, &ignored) ? groups.data : NULL;
    while (lines) {
        char *line = strsep(&lines, "\n");
        strsep(&line, ":");
        char *names = strsep(&line, ":");
        while (line && names) {
            const char *name = strsep(&names, ",");
            if (!*name || strcmp(name, controller) == 0) {
                least = fmin(least, least_along(root, name, line, limit_in));
            }
        }
    }
    buffer_free(&groups);
    buffer_free(&path);
    return least;
}

double control_group_bytes(const char *root) {
    return least_limit(root, "memory", bytes_in);
}

double control_group_cpus(const char *root) {
    return least_limit(root, "cpu", cpus_in);
}

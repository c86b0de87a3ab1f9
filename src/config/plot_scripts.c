#include "config/plot_scripts.h"

#include "base/file.h"
#include "base/suggestion.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NAME_BYTES = 100, MAX_BUILD_DEPTH = 3 };

bool plot_name_is_valid(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return length > 0 && length <= MAX_NAME_BYTES && name[length] == '\0';
}

static const char *script_in(const char *folder, const char *name, Arena *arena, Error *error) {
    const char *path = arena_format(arena, error, "%s/%s.gp", folder, name);
    return path && access(path, F_OK) == 0 ? path : NULL;
}

// PREFIX/share/gedanken/scripts/plots for a program in PREFIX/bin, or else scripts/plots in one of
// the folders above a program that was built in its source tree.
static const char *bundled_folder(Arena *arena, Error *error) {
    char above[PATH_MAX] = "";
    if (readlink("/proc/self/exe", above, sizeof above - 1) < 0) {
        return NULL;
    }
    for (int depth = 0; depth <= MAX_BUILD_DEPTH && strchr(above, '/'); depth++) {
        *strrchr(above, '/') = '\0';
        const char *installed =
            arena_format(arena, error, "%s/share/gedanken/scripts/plots", above);
        const char *in_source = arena_format(arena, error, "%s/scripts/plots", above);
        if (depth == 1 && installed && script_in(installed, "style", arena, error)) {
            return installed;
        }
        if (in_source && script_in(in_source, "style", arena, error)) {
            return in_source;
        }
    }
    return NULL;
}

static void consider_folder(Suggestion *suggestion, const char *folder, Arena *arena,
                            Error *error) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        const char *stem =
            path_has_suffix(entry->d_name, ".gp") ? path_stem(arena, entry->d_name, error) : NULL;
        if (stem) {
            suggestion_consider(suggestion, stem);
        }
    }
    closedir(listing);
}

const char *plot_script_find(const char *name, Arena *arena, Error *error) {
    const char *own = getenv("GEDANKEN_PLOTS");
    const char *folders[] = {own && own[0] ? own : NULL, bundled_folder(arena, error)};
    for (size_t i = 0; i < COUNT_OF(folders) && plot_name_is_valid(name); i++) {
        const char *path = folders[i] ? script_in(folders[i], name, arena, error) : NULL;
        if (path) {
            return path;
        }
    }
    if (!folders[1]) {
        (void)FAIL_SYSTEM(error, "cannot find the plot scripts near the program; install it again, "
                                 "or set GEDANKEN_PLOTS to their folder, scripts/plots");
        return NULL;
    }
    Suggestion suggestion = {.typed = name};
    suggestion_consider(&suggestion, IMAGE_PLOT);
    consider_folder(&suggestion, folders[1], arena, error);
    (void)FAIL_INPUT(error,
                     "there is no plot script '%.100s'%s in %s; your own scripts "
                     "go in the folder that GEDANKEN_PLOTS names",
                     name, suggestion_hint(&suggestion, "'").text, folders[1]);
    return NULL;
}

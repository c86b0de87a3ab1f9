#include "store/destination.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static bool is_file_at(int descriptor, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// A lock of this kind belongs to the open file, so it outlasts HDF5's own open and close.
static bool take_lock(Destination *destination, Error *error) {
    enum { ATTEMPTS = 10 }; // another is needed only if a rival run ended during this one
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int file = open(destination->partial, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (file < 0) {
            return FAIL_FILE(error, "create", destination->path);
        }
        struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        bool locked = fcntl(file, F_OFD_SETLK, &whole) == 0;
        bool busy = !locked && (errno == EAGAIN || errno == EACCES);
        // The run that held the lock may have renamed the file just before letting go.
        if (!busy && is_file_at(file, destination->partial)) {
            destination->lock = file;
            destination->unlocked = !locked;
            return ftruncate(file, 0) == 0 ||
                   (close(file), FAIL_FILE(error, "write", destination->partial));
        }
        close(file);
        if (busy) {
            break;
        }
    }
    return FAIL_SYSTEM(error,
                       "%s: another run is writing this result; wait for it, or choose another "
                       "place with -o",
                       destination->path);
}

bool destination_claim(Destination *destination, const char *path, Arena *arena, Error *error) {
    const char *target = path_follow_links(arena, path, error);
    if (!target) {
        return false;
    }
    *destination = (Destination){
        .path = path,
        .target = target,
        .folder = path_folder(arena, target, error),
        .partial = arena_format(arena, error, "%s.partial", target),
    };
    struct stat status;
    if (lstat(target, &status) == 0 && !S_ISREG(status.st_mode)) {
        return FAIL_INPUT(
            error, "%s: something other than a file is there; choose another name with -o", path);
    }
    return destination->folder && destination->partial &&
           folder_create(destination->folder, error) && take_lock(destination, error);
}

bool destination_commit(Destination *destination, Error *error) {
    return file_commit(destination->partial, destination->target, error);
}

void destination_release(Destination *destination) {
    if (is_file_at(destination->lock, destination->partial)) {
        unlink(destination->partial);
    }
    close(destination->lock);
}

const char *destination_checkpoint(const char *path, const char *tag, Arena *arena, Error *error) {
    const char *target = path_follow_links(arena, path, error);
    return target ? arena_format(arena, error, "%s.%s%s", target, tag, CHECKPOINT_SUFFIX) : NULL;
}

// A tag has no dot, which tells x.h5's files from those of x.h5.old.h5.
static bool is_left_by(const char *name, const char *result_name, const char *suffix) {
    size_t length = strlen(result_name);
    if (strncmp(name, result_name, length) != 0 || name[length] != '.') {
        return false;
    }
    const char *ending = strchr(name + length + 1, '.');
    return ending && strcmp(ending, suffix) == 0;
}

typedef struct {
    const char *path;
    double changed;
} Leftover;

static int newest_first(const void *left, const void *right) {
    const Leftover *a = left;
    const Leftover *b = right;
    return a->changed != b->changed ? (a->changed < b->changed ? 1 : -1) : strcmp(a->path, b->path);
}

static bool find_leftovers(const char *target, const char *suffix, Arena *arena, Buffer *found,
                           Error *error) {
    const char *place = path_folder(arena, target, error);
    const char *result_name = path_file_name(target);
    DIR *folder = place ? opendir(place) : NULL;
    bool ok = place != NULL;
    for (const struct dirent *entry; ok && folder && (entry = readdir(folder));) {
        if (is_left_by(entry->d_name, result_name, suffix)) {
            const char *path =
                arena_format(arena, error, "%s%s", target, entry->d_name + strlen(result_name));
            struct stat status;
            ok = path != NULL;
            if (ok && lstat(path, &status) == 0) {
                double changed =
                    (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
                buffer_append(found, &(Leftover){path, changed}, sizeof(Leftover));
            }
        }
    }
    if (folder) {
        closedir(folder);
    }
    return ok && buffer_check(found, error);
}

bool destination_list(const char *path, const char *suffix, Arena *arena, PathList *list,
                      Error *error) {
    *list = (PathList){0};
    Buffer found = {0};
    const char *target = path_follow_links(arena, path, error);
    bool ok = target && find_leftovers(target, suffix, arena, &found, error);
    size_t count = found.size / sizeof(Leftover);
    if (ok && count > 0) {
        qsort(found.data, count, sizeof(Leftover), newest_first);
        list->paths = ARENA_NEW(arena, const char *, count, error);
        ok = list->paths != NULL;
    }
    for (; ok && list->count < count; list->count++) {
        list->paths[list->count] = ((const Leftover *)found.data)[list->count].path;
    }
    buffer_free(&found);
    return ok;
}

double destination_free_bytes(const char *path) {
    Arena arena = {0};
    Error ignored;
    const char *target = path_follow_links(&arena, path, &ignored);
    const char *folder = target ? path_folder(&arena, target, &ignored) : NULL;
    while (folder && !path_is_folder(folder) && strlen(folder) > 1) {
        folder = path_folder(&arena, folder, &ignored);
    }
    struct statvfs disk;
    bool known =
        folder && statvfs(path_is_folder(folder) ? folder : ".", &disk) == 0 && disk.f_blocks > 0;
    arena_free(&arena);
    return known ? (double)disk.f_bavail * (double)disk.f_frsize : INFINITY;
}

#include "base/file.h"

#include "base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16 };
enum { MAX_LINKS = 40 }; // as many as Linux follows

static bool read_to_end(int descriptor, const char *path, size_t max_bytes, Buffer *contents,
                        Error *error) {
    struct stat status;
    bool too_large = fstat(descriptor, &status) == 0 && (uint64_t)status.st_size > max_bytes;
    size_t start = contents->size;
    while (!too_large) {
        size_t size = contents->size;
        char *room = buffer_extend(contents, READ_BYTES);
        if (!room) {
            return FAIL_MEMORY(error);
        }
        ssize_t count = read(descriptor, room, READ_BYTES);
        buffer_truncate(contents, size + (count > 0 ? (size_t)count : 0));
        if (count == 0) {
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return FAIL_INPUT(error, "%s: cannot read it: %s", path, strerror(errno));
        }
        too_large = contents->size - start > max_bytes;
    }
    return FAIL_INPUT(error, "%s: the file is over the limit of %s; check that it is the right one",
                      path, number_as_bytes((double)max_bytes).text);
}

bool file_read(const char *path, size_t max_bytes, Buffer *contents, Error *error) {
    // Without O_NONBLOCK, opening a named pipe that has no writer would wait for ever.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return FAIL_INPUT(error, "%s: cannot open it: %s; check the path", path, strerror(errno));
    }
    fcntl(descriptor, F_SETFL, 0);
    bool ok = read_to_end(descriptor, path, max_bytes, contents, error);
    close(descriptor);
    return ok;
}

bool file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0) {
            errno = EIO;
        }
        if (count <= 0 && errno != EINTR) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool file_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void file_error(Error *error, const char *action, const char *path) {
    int cause = errno ? errno : EIO;
    bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    const char *cure =
        full ? "free some space, or choose another place with -o" : "choose another place with -o";
    error_set(error, ERROR_SYSTEM, NULL, "%s: cannot %s it: %s; %s", path, action, strerror(cause),
              cure);
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool paths_are_one_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool folder_create(const char *path, Error *error) {
    char partial[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof partial) {
        errno = ENAMETOOLONG;
        return FAIL_FILE(error, "create", path);
    }
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0') {
            continue;
        }
        memcpy(partial, path, end);
        partial[end] = '\0';
        if (!path_is_folder(partial) && mkdir(partial, 0777) != 0) {
            int cause = errno;
            if (!path_is_folder(partial)) { // another process may have made it meanwhile
                errno = cause == EEXIST ? ENOTDIR : cause;
                return FAIL_FILE(error, "create", partial);
            }
        }
    }
    return true;
}

static bool flush_to_disk(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool ok = fsync(descriptor) == 0 || errno == EINVAL;
    return close(descriptor) == 0 && ok;
}

bool file_commit(const char *temporary, const char *path, Error *error) {
    if (!flush_to_disk(temporary) || rename(temporary, path) != 0) {
        file_error(error, "write", path);
        unlink(temporary);
        return false;
    }
    Arena arena = {0};
    Error ignored;
    const char *folder = path_folder(&arena, path, &ignored);
    if (folder) {
        flush_to_disk(folder); // makes the rename outlast a power cut, where the system allows
    }
    arena_free(&arena);
    return true;
}

// A link in /proc, where /dev/stdout leads, stands for an open file and not for a name.
static bool is_ordinary_link(const char *path) {
    struct stat link;
    struct stat proc;
    return lstat(path, &link) == 0 && S_ISLNK(link.st_mode) &&
           (stat("/proc/self", &proc) != 0 || proc.st_dev != link.st_dev);
}

const char *path_follow_links(Arena *arena, const char *path, Error *error) {
    const char *target = path;
    for (int links = 0; target && is_ordinary_link(target); links++) {
        char next[PATH_MAX] = {0};
        if (links == MAX_LINKS || readlink(target, next, sizeof next - 1) < 0) {
            errno = links == MAX_LINKS ? ELOOP : errno;
            file_error(error, "write", path);
            return NULL;
        }
        const char *folder = path_folder(arena, target, error);
        target = folder ? path_join(arena, folder, next, error) : NULL;
    }
    return target;
}

bool output_file_open(OutputFile *file, const char *path, Arena *arena, Error *error) {
    *file = (OutputFile){.path = path};
    const char *target = path_follow_links(arena, path, error);
    if (!target) {
        return false;
    }
    struct stat status;
    if (lstat(target, &status) == 0 && !S_ISREG(status.st_mode)) {
        file->stream = fopen(target, "abe");
        return file->stream || FAIL_FILE(error, "write", path);
    }
    file->target = target;
    file->temporary = arena_format(arena, error, "%s.%ld.partial", target, (long)getpid());
    if (!file->temporary) {
        return false;
    }
    unlink(file->temporary);
    file->stream = fopen(file->temporary, "wbxe");
    return file->stream || FAIL_FILE(error, "write", path);
}

bool output_file_write(const OutputFile *file, const void *bytes, size_t size, Error *error) {
    return size == 0 || fwrite(bytes, 1, size, file->stream) == size ||
           FAIL_FILE(error, "write", file->path);
}

bool output_file_close(const OutputFile *file, bool keep, Error *error) {
    bool flushed = (file->stream == stdout ? fflush(stdout) : fclose(file->stream)) == 0;
    bool ok = keep && (flushed || FAIL_FILE(error, "write", file->path));
    if (file->temporary && !ok) {
        unlink(file->temporary);
    }
    return ok && (!file->temporary || file_commit(file->temporary, file->target, error));
}

bool file_replace(const char *path, const void *bytes, size_t size, Error *error) {
    Arena arena = {0};
    OutputFile file;
    bool ok = output_file_open(&file, path, &arena, error) &&
              output_file_close(&file, output_file_write(&file, bytes, size, error), error);
    arena_free(&arena);
    return ok;
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    return length >= strlen(suffix) && strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

char *path_folder(Arena *arena, const char *path, Error *error) {
    size_t length = (size_t)(path_file_name(path) - path);
    return length == 0 ? arena_copy(arena, ".", 1, error)
                       : arena_copy(arena, path, length > 1 ? length - 1 : 1, error);
}

char *path_stem(Arena *arena, const char *path, Error *error) {
    const char *name = path_file_name(path);
    const char *dot = strrchr(name, '.');
    return arena_copy(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name), error);
}

char *path_join(Arena *arena, const char *folder, const char *name, Error *error) {
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0) {
        return arena_format(arena, error, "%s", name);
    }
    return arena_format(arena, error, "%s%s%s", folder, path_has_suffix(folder, "/") ? "" : "/",
                        name);
}

char *path_temporary_pattern(Arena *arena, Error *error) {
    const char *folder = getenv("TMPDIR");
    return arena_format(arena, error, "%s/gedanken-XXXXXX", folder && *folder ? folder : "/tmp");
}

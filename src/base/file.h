// Files and paths.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>

// Appends a whole file to `contents`, or refuses it past `max_bytes`.
bool file_read(const char *path, size_t max_bytes, Buffer *contents, Error *error);

// Like pread and pwrite, but whole or not at all; errno tells why not.
bool file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);
bool file_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset);

// Sets a system error from errno, with a cure where there is a usual one: ACTION is as in "write".
void file_error(Error *error, const char *action, const char *path);
#define FAIL_FILE(error, action, path) (file_error(error, action, path), false)

// Creates a folder and those above it.
bool folder_create(const char *path, Error *error);
bool path_is_folder(const char *path);
bool path_is_file(const char *path); // a regular one
bool paths_are_one_file(const char *a, const char *b);

// Flushes `temporary` to the disk and renames it to `path`. Removes it on failure.
bool file_commit(const char *temporary, const char *path, Error *error);

// Where writing to `path` leads, through any symbolic links. No file need be there yet.
const char *path_follow_links(Arena *arena, const char *path, Error *error);

// A file is written under another name and then renamed, so it is replaced whole or not at all. A
// link to it stays a link. A pipe or a device is written as it is.
typedef struct {
    const char *path;               // for messages
    const char *target, *temporary; // NULL if it is written as it is
    FILE *stream;
} OutputFile;

// Close it if this succeeds.
bool output_file_open(OutputFile *file, const char *path, Arena *arena, Error *error);
bool output_file_write(const OutputFile *file, const void *bytes, size_t size, Error *error);
// Unless `keep` is set, discards what was written and returns false with `error` untouched.
bool output_file_close(const OutputFile *file, bool keep, Error *error);

// Writes these bytes as an OutputFile.
bool file_replace(const char *path, const void *bytes, size_t size, Error *error);

const char *path_file_name(const char *path);
bool path_has_suffix(const char *path, const char *suffix); // in any letter case
char *path_folder(Arena *arena, const char *path, Error *error);
char *path_stem(Arena *arena, const char *path, Error *error); // the file name less its suffix
// A pattern for mkstemp or mkdtemp, in TMPDIR or else in /tmp.
char *path_temporary_pattern(Arena *arena, Error *error);
// An absolute `name` stands alone.
char *path_join(Arena *arena, const char *folder, const char *name, Error *error);

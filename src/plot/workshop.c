#include "plot/workshop.h"

#include "base/file.h"

#include <limits.h>
#include <stdarg.h>

// Not through file_replace, which would flush each of a film's thousands of files to the disk.
bool workshop_write(const char *folder, Buffer *contents, Error *error, const char *name_format,
                    ...) {
    char name[NAME_MAX + 1];
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(name, sizeof name, name_format, arguments);
    va_end(arguments);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (!buffer_check(contents, error)) {
        return false;
    }
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(buffer_text(contents), 1, contents->size, file) == contents->size;
    bool closed = file && fclose(file) == 0;
    buffer_truncate(contents, 0);
    return (written && closed) || FAIL_FILE(error, "write", path);
}

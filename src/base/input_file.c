#include "base/input_file.h"

#include "base/file.h"

#include <sha2.h>
#include <string.h>

Sha256 sha256_of(const void *bytes, size_t size) {
    Sha256 checksum;
    SHA256Data(bytes, size, checksum.hex);
    return checksum;
}

bool input_file_read(const InputFile *file, Buffer *contents, Error *error) {
    if (!file_read(file->path, INPUT_FILE_MAX_BYTES, contents, error)) {
        return false;
    }
    if (strcmp(sha256_of(contents->data, contents->size).hex, file->checksum.hex) != 0) {
        return FAIL_INPUT(error, "%s: the file changed during the run; run again", file->path);
    }
    return true;
}

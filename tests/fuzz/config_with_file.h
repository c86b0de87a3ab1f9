// For the readers that only a config reaches, through a file that it names.
#pragma once

#include "base/file.h"
#include "config/config.h"

#include <stdlib.h>
#include <unistd.h>

// Saves the bytes as a file, and reads the config that is `before`, that file's name, and `after`.
// It must be accepted, or refused as bad input with a message.
static inline void read_config_with_file(const char *before, const char *after, const void *bytes,
                                         size_t size, InputSearch search) {
    char path[] = "/tmp/fuzz_input_XXXXXX";
    int descriptor = mkstemp(path);
    Config *config = calloc(1, sizeof *config);
    if (!config || descriptor < 0 || !file_write_at(descriptor, bytes, size, 0)) {
        abort();
    }
    Buffer text = {0};
    buffer_print(&text, "%s\"%s\"%s", before, path, after);
    ConfigSource source = {.name = "fuzz.json", .text = buffer_text(&text), .search = search};
    Error error = {0};
    if (!config_read(&source, config, &error) && (error.kind != ERROR_INPUT || !error.message[0])) {
        abort();
    }
    config_free(config);
    free(config);
    buffer_free(&text);
    close(descriptor);
    unlink(path);
}

// Any bytes as a config: it is refused with a message, or its stored form reads back unchanged.
#include "config/config.h"
#include "formats/text.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// No file is opened: a CSV file of cases is always this text.
static bool read_and_store(const char *text, Buffer *stored) {
    ConfigSource source = {
        .name = "fuzz.json", .text = text, .search.detached_cases = "label\nfirst\nsecond\n"};
    Config *config = calloc(1, sizeof *config);
    Error error = {0};
    bool ok = config && config_read(&source, config, &error);
    if (ok) {
        config_write(stored, config);
    } else if (error.kind != ERROR_INPUT || !error.message[0]) {
        abort();
    }
    config_free(config);
    free(config);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {0};
    Buffer stored = {0};
    Buffer again = {0};
    Error error;
    buffer_append(&text, data, size);
    if (text_decode(&text, "fuzz.json", &error) && read_and_store(buffer_text(&text), &stored) &&
        (!read_and_store(buffer_text(&stored), &again) ||
         strcmp(buffer_text(&stored), buffer_text(&again)) != 0)) {
        abort();
    }
    buffer_free(&again);
    buffer_free(&stored);
    buffer_free(&text);
    return 0;
}

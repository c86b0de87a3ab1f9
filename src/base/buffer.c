#include "base/buffer.h"

#include "base/huge_pages.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_BYTES = 63 }; // so that a short text is not moved for each word

void *buffer_extend(Buffer *buffer, size_t size) {
    // With the size under a quarter of SIZE_MAX, doubling the capacity cannot overflow.
    if (buffer->failed || size > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        size_t capacity =
            needed > 2 * buffer->capacity ? needed + SPARE_BYTES : 2 * buffer->capacity;
        char *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        huge_pages_advise(data + buffer->size, size);
        buffer->data = data;
        buffer->capacity = capacity;
    }
    char *added = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return added;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    void *added = buffer_extend(buffer, size);
    if (added && size > 0) {
        memcpy(added, bytes, size);
    }
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *added = buffer_extend(buffer, size);
    if (added) {
        va_start(arguments, format);
        vsnprintf(added, size + 1, format, arguments);
        va_end(arguments);
    }
}

void buffer_print_list(Buffer *buffer, const char *const *words, const char *separator) {
    for (size_t i = 0; words[i]; i++) {
        buffer_print(buffer, "%s%s", i > 0 ? separator : "", words[i]);
    }
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

bool buffer_check(const Buffer *buffer, Error *error) {
    return !buffer->failed || FAIL_MEMORY(error);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

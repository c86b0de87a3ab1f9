// A growing run of bytes with a NUL after it. A zeroed Buffer is empty. Running out of memory is
// remembered, so a series of appends needs one `buffer_check` at its end.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
} Buffer;

// Adds `size` bytes that are not yet set, and returns them; NULL if memory ran out.
void *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_print(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
// `words` ends with NULL.
void buffer_print_list(Buffer *buffer, const char *const *words, const char *separator);
void buffer_truncate(Buffer *buffer, size_t size);
const char *buffer_text(const Buffer *buffer); // never NULL
bool buffer_check(const Buffer *buffer, Error *error);
void buffer_free(Buffer *buffer);

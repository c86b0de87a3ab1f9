// Text files as editors and spreadsheets save them.
#pragma once

#include "base/buffer.h"

#include <string.h>

static inline bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

#define UTF8_BYTE_ORDER_MARK "\uFEFF"

// Whether it starts with a byte-order mark of UTF-16.
bool text_is_utf16(const Buffer *text);

// Rewrites `text` as UTF-8 with no byte-order mark and with \n for every line end. Takes UTF-8, and
// UTF-16 with a byte-order mark; anything else is refused with its line. `name` is for messages.
bool text_decode(Buffer *text, const char *name, Error *error);

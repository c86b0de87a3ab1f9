#include "formats/text.h"

#include "base/utf8.h"

#include <string.h>

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

// Without a byte-order mark, UTF-16 shows as zeros in every other byte of ASCII text.
static Encoding detect_encoding(const unsigned char *bytes, size_t size) {
    if (size < 2) {
        return UTF8;
    }
    if (bytes[0] == 0xFF && bytes[1] == 0xFE) {
        return UTF16_LITTLE;
    }
    if (bytes[0] == 0xFE && bytes[1] == 0xFF) {
        return UTF16_BIG;
    }
    size_t zeros[2] = {0, 0};
    size_t sample = size < 1024 ? size : 1024;
    for (size_t i = 0; i < sample; i++) {
        zeros[i % 2] += bytes[i] == 0;
    }
    if (zeros[0] + zeros[1] <= sample / 8 || (zeros[0] > 0 && zeros[1] > 0)) {
        return UTF8;
    }
    return zeros[1] > 0 ? UTF16_LITTLE : UTF16_BIG;
}

static uint32_t utf16_unit(const Buffer *text, size_t at, Encoding encoding) {
    const unsigned char *bytes = (const unsigned char *)text->data + at;
    return encoding == UTF16_BIG ? (uint32_t)bytes[0] << 8 | bytes[1]
                                 : (uint32_t)bytes[1] << 8 | bytes[0];
}

// An unpaired surrogate comes out as malformed UTF-8, which is then reported with its line.
static bool convert_utf16(Buffer *text, Encoding encoding, const char *name, Error *error) {
    if (text->size % 2 != 0) {
        return FAIL_INPUT(error, "%s: this UTF-16 text is cut short; save it again as UTF-8", name);
    }
    Buffer converted = {0};
    for (size_t at = 0; at < text->size; at += 2) {
        uint32_t code_point = utf16_unit(text, at, encoding);
        uint32_t next = at + 2 < text->size ? utf16_unit(text, at + 2, encoding) : 0;
        if ((code_point & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        char bytes[4];
        buffer_append(&converted, bytes, utf8_encode(code_point, bytes));
    }
    buffer_free(text);
    *text = converted;
    return buffer_check(text, error);
}

bool text_decode(Buffer *text, const char *name, Error *error) {
    Encoding encoding = detect_encoding((const unsigned char *)text->data, text->size);
    if (encoding != UTF8 && !convert_utf16(text, encoding, name, error)) {
        return false;
    }
    if (text->size > 0 && text->data[text->size - 1] == '\x1A') { // DOS's end-of-file mark
        buffer_truncate(text, text->size - 1);
    }
    char *data = text->data;
    size_t read = 0;
    while (text->size - read >= 3 && memcmp(data + read, "\xEF\xBB\xBF", 3) == 0) {
        read += 3;
    }
    size_t written = 0;
    size_t line = 1;
    while (read < text->size) {
        char first = data[read];
        if (first == '\0') {
            return FAIL_INPUT(
                error,
                "%s:%zu: a zero byte, so this is not UTF-8 or UTF-16 text; save it as "
                "plain text in UTF-8",
                name, line);
        }
        if (first == '\r' || first == '\n') {
            read += first == '\r' && data[read + 1] == '\n' ? 2 : 1;
            data[written++] = '\n';
            line++;
            continue;
        }
        size_t length = first & 0x80 ? utf8_character_length(data + read, text->size - read) : 1;
        if (length == 0) {
            return FAIL_INPUT(error,
                              "%s:%zu: the text is not UTF-8 (perhaps a Windows code page, which "
                              "cannot be told from the others); save the file as UTF-8",
                              name, line);
        }
        while (length-- > 0) {
            data[written++] = data[read++];
        }
    }
    buffer_truncate(text, written);
    return true;
}

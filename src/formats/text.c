#include "formats/text.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

bool text_is_utf16(const Buffer *text) {
    return text_starts_with(buffer_text(text), "\xFF\xFE") ||
           text_starts_with(buffer_text(text), "\xFE\xFF");
}

// Drops byte-order marks and DOS's end-of-file mark, and ends each line with \n.
static void tidy(Buffer *text) {
    const char *read = buffer_text(text);
    const char *end = read + text->size;
    end -= end > read && end[-1] == '\x1A';
    while (text_starts_with(read, UTF8_BYTE_ORDER_MARK)) {
        read += strlen(UTF8_BYTE_ORDER_MARK);
    }
    size_t written = 0;
    for (; read < end; read++) {
        if (!(read[0] == '\r' && read[1] == '\n')) {
            text->data[written++] = (char)(*read == '\r' ? '\n' : *read);
        }
    }
    buffer_truncate(text, written);
}

// glibc's iconv accepts codes past Unicode's last character. Their first byte is F4 or more.
static size_t length_within_unicode(const Buffer *text) {
    size_t at = 0;
    while (at < text->size && ((unsigned char)text->data[at] < 0xF4 ||
                               utf8_character_length(text->data + at, text->size - at) > 0)) {
        at++;
    }
    return at;
}

static size_t last_line(const char *text) {
    size_t line = 1;
    for (; *text; text++) {
        line += *text == '\n';
    }
    return line;
}

bool text_decode(Buffer *text, const char *name, Error *error) {
    bool utf16 = text_is_utf16(text);
    iconv_t converter = iconv_open("UTF-8", utf16 ? "UTF-16" : "UTF-8");
    if ((intptr_t)converter == -1) {
        return FAIL_SYSTEM(error, "%s: cannot convert its text: %s", name, strerror(errno));
    }
    Buffer decoded = {0};
    char *in = text->data;
    size_t unread = text->size;
    size_t room = utf16 ? unread / 2 * 3 : unread; // two bytes of UTF-16 make at most three
    char *out = buffer_extend(&decoded, room);
    if (out) {
        (void)iconv(converter, &in, &unread, &out, &room); // it stops at the first bad byte
        buffer_truncate(&decoded, decoded.size - room);
    }
    iconv_close(converter);
    buffer_free(text);
    *text = decoded;
    if (!buffer_check(text, error)) {
        return false;
    }
    size_t valid = length_within_unicode(text);
    unread += text->size - valid;
    buffer_truncate(text, valid);
    tidy(text);
    const char *fault =
        strlen(buffer_text(text)) < text->size
            ? "a zero byte, so this is neither UTF-8 nor UTF-16 with a byte-order mark"
        : unread == 0 ? NULL
        : utf16       ? "this UTF-16 text is cut short or damaged"
                      : "the text is not UTF-8 (perhaps a Windows code page, which cannot be told "
                        "from the others)";
    return !fault || FAIL_INPUT(error, "%s:%zu: %s; save the file as UTF-8", name,
                                last_line(buffer_text(text)), fault);
}

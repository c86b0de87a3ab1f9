#include "base/utf8.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_CHARACTER = 4, LAST_CODE_POINT = 0x10FFFF };

size_t utf8_character_length(const char *text, size_t available) {
    if (available == 0 || !(*text & 0x80)) {
        return available > 0;
    }
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)converter == -1) {
        return 0;
    }
    wchar_t character = 0;
    char *in = (char *)text;
    char *out = (char *)&character;
    size_t unread = available < LONGEST_CHARACTER ? available : LONGEST_CHARACTER;
    size_t room = sizeof character;
    (void)iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    return character <= LAST_CODE_POINT ? (size_t)(in - text) : 0;
}

void utf8_make_printable(char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        size_t length = utf8_character_length(text, (size_t)(end - text));
        unsigned char first = (unsigned char)*text;
        // The C0 controls, DEL, and the C1 controls, which are C2 80 to C2 9F.
        bool control = (first < 0x20 && first != '\n' && first != '\t') || first == 0x7F ||
                       (first == 0xC2 && (unsigned char)text[1] < 0xA0);
        if (length == 0 || control) {
            *text = '?';
            length = 1;
        }
        text += length;
    }
}

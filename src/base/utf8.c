#include "base/utf8.h"

#include <stdbool.h>
#include <string.h>

size_t utf8_character_length(const char *text, size_t available) {
    static const uint32_t smallest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (available == 0 || bytes[0] < 0x80) {
        return available > 0;
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > available) {
        return 0;
    }
    uint32_t code_point = bytes[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3Fu);
    }
    bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    return code_point < smallest_of_length[length] || code_point > 0x10FFFF || surrogate ? 0
                                                                                         : length;
}

size_t utf8_encode(uint32_t code_point, char out[4]) {
    static const unsigned lead_of_length[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    out[0] = (char)(lead_of_length[length] | code_point);
    return length;
}

void utf8_make_printable(char *text) {
    const char *end = text + strlen(text);
    while (text < end) {
        size_t length = utf8_character_length(text, (size_t)(end - text));
        unsigned char first = (unsigned char)*text;
        bool control = (first < 0x20 && first != '\n' && first != '\t') || first == 0x7F ||
                       (first == 0xC2 && (unsigned char)text[1] < 0xA0);
        if (length == 0 || control) {
            *text = '?';
            length = 1;
        }
        text += length;
    }
}

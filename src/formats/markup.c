#include "formats/markup.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

void markup_append_text(Buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = utf8_character_length(text, (size_t)(end - text));
        bool is_control = (unsigned char)*text < ' ' && *text != '\n' && *text != '\t';
        bool is_noncharacter =
            length == 3 && memcmp(text, "\xef\xbf\xbe", 3) >= 0; // U+FFFE, U+FFFF
        if (length == 0 || is_control || is_noncharacter) {
            buffer_print(out, "?");
        } else if (strchr("<>&\"'", *text)) {
            buffer_print(out, "&#%d;", *text);
        } else {
            buffer_append(out, text, length);
        }
        text += length > 0 ? length : 1;
    }
}

void markup_append_link(Buffer *out, const char *name) {
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        if (isalnum(*c) || strchr("._-", *c)) {
            buffer_append(out, c, 1);
        } else {
            buffer_print(out, "%%%02X", *c);
        }
    }
}

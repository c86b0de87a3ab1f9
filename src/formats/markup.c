#include "formats/markup.h"

#include "base/utf8.h"
#include "formats/text.h"

#include <ctype.h>
#include <string.h>

// Appends the first character, or '?' if XML cannot hold it, and returns what follows.
static const char *append_character(Buffer *out, const char *text, const char *end) {
    size_t length = utf8_character_length(text, (size_t)(end - text));
    bool is_control = (unsigned char)*text < ' ' && !strchr("\n\t\r", *text);
    bool is_noncharacter = length == 3 && memcmp(text, "\xef\xbf\xbe", 3) >= 0; // U+FFFE, U+FFFF
    if (length == 0 || is_control || is_noncharacter) {
        buffer_print(out, "?");
    } else {
        buffer_append(out, text, length);
    }
    return text + (length > 0 ? length : 1);
}

void markup_append_text(Buffer *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        if (strchr("<>&\"'\r", *text)) {
            buffer_print(out, "&#%d;", *text++);
        } else {
            text = append_character(out, text, end);
        }
    }
}

bool markup_mend_svg(Buffer *svg, Error *error) {
    Buffer mended = {0};
    bool in_cdata = false; // where a terminal with `mouse` keeps its script
    const char *text = buffer_text(svg);
    for (const char *end = text + strlen(text); text < end;) {
        if (in_cdata || text_starts_with(text, "<![CDATA[")) {
            in_cdata = !text_starts_with(text, "]]>");
            text = append_character(&mended, text, end);
        } else if (text_starts_with(text, "&#x") || text_starts_with(text, "]]>")) {
            buffer_print(&mended, "&#%d;", *text++);
        } else {
            text = append_character(&mended, text, end);
        }
    }
    buffer_free(svg);
    *svg = mended;
    return buffer_check(svg, error);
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

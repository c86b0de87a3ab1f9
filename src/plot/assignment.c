#include "plot/assignment.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LONGEST_STRING = 400 }; // in bytes; no picture has room for more

// gnuplot runs backquotes and expands macros as it scans a line, and decodes octal escapes only
// later. So a character that is written as an octal escape stays text.
static void append_string(Buffer *out, const char *text) {
    buffer_print(out, "\"");
    for (size_t i = 0; text[i] && (i < LONGEST_STRING || (text[i] & 0xc0) == 0x80); i++) {
        unsigned char c = (unsigned char)text[i];
        if (c < ' ' || strchr("\"'\\`@$#;{}", c)) {
            // gnuplot 5 would take a fourth digit, and 6 would not; so the string ends before one.
            buffer_print(out, "\\%03o%s", c, isdigit((unsigned char)text[i + 1]) ? "\".\"" : "");
        } else {
            buffer_append(out, &c, 1);
        }
    }
    buffer_print(out, "\"");
}

static void append_value(Buffer *out, const Cell *cell) {
    NumberText number = number_text(cell->real);
    if (cell->text) {
        append_string(out, cell->text);
    } else if (isfinite(cell->real)) {
        buffer_print(out, "%s%s", number.text, strpbrk(number.text, ".e") ? "" : ".0");
    } else {
        buffer_print(out, isnan(cell->real) ? "NaN" : cell->real > 0 ? "Inf" : "-Inf");
    }
    buffer_print(out, "\n");
}

void assign_cell(Buffer *out, const char *name, const char *suffix, const Cell *cell) {
    buffer_print(out, "%s%s = ", name, suffix);
    append_value(out, cell);
}

void assign_text(Buffer *out, const char *name, const char *suffix, const char *text) {
    assign_cell(out, name, suffix, &(Cell){.text = text ? text : ""});
}

void assign_real(Buffer *out, const char *name, const char *suffix, double value) {
    assign_cell(out, name, suffix, &(Cell){.real = value});
}

void assign_element(Buffer *out, const char *name, size_t index, const Cell *cell) {
    buffer_print(out, "%s[%zu] = ", name, index + 1);
    append_value(out, cell);
}

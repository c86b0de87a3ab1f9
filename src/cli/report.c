// Messages to stderr, and text to stdout.
#include "cli/commands.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void report(const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    utf8_make_printable(text);
    fprintf(stderr, "%s\n", text);
}

int report_error(const Error *error) {
    report("gedanken: %s", error->message);
    return (int)error->kind;
}

void write_lines(Buffer *out, const char *prefix, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        buffer_print(out, "%s%.*s\n", prefix, (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

int print_output(Buffer *text) {
    Error error;
    bool ok = buffer_check(text, &error);
    if (ok && text->data) {
        utf8_make_printable(text->data);
        fputs(text->data, stdout);
    }
    buffer_free(text);
    return ok ? 0 : report_error(&error);
}

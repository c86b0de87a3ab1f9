// Numbers as text. The program never sets a locale, so the decimal mark is always a point.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[32];
} NumberText;

// The shortest text that reads back as the same double: `number_text(0.1).text` is "0.1".
NumberText number_text(double value);

// "1.5 MB", in powers of 1000.
NumberText number_as_bytes(double bytes);

// Reads all of `text` as a finite decimal number such as 5, -.01 or 1e6. No hex, inf or nan.
bool number_parse(const char *text, double *value);

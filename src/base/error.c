#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, ErrorKind kind, const char *key, const char *format, ...) {
    char message[sizeof error->message]; // an argument may be the old message
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    utf8_make_printable(message);
    error->kind = kind;
    error->key = key;
    memcpy(error->message, message, strlen(message) + 1);
}

void error_prefix(Error *error, const char *format, ...) {
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_set(error, error->kind, error->key, "%s%s", prefix, error->message);
}

// Errors travel up as values; only cli/ prints them.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// The values are the program's exit codes.
typedef enum {
    ERROR_NONE = 0,
    ERROR_POINT = 1,  // one point of a sweep cannot be computed; the others can
    ERROR_INPUT = 2,  // bad usage, config or input file, or a limit exceeded
    ERROR_SYSTEM = 3, // disk, memory or a child process
} ErrorKind;

typedef struct {
    ErrorKind kind;
    const char *key; // the parameter at fault, or NULL; the driver finds its place in the config
    char message[1024];
} Error;

void error_set(Error *error, ErrorKind kind, const char *key, const char *format, ...)
    PRINTF_LIKE(4);

// Puts text in front of the message, such as the place where it arose.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Each sets the error and is false: `return FAIL_INPUT(error, "%s:%d: ...", name, line);`
#define FAIL_POINT(error, ...) (error_set(error, ERROR_POINT, 0, __VA_ARGS__), false)
#define FAIL_PARAMETER(error, key, ...) (error_set(error, ERROR_POINT, key, __VA_ARGS__), false)
#define FAIL_INPUT(error, ...) (error_set(error, ERROR_INPUT, 0, __VA_ARGS__), false)
#define FAIL_SYSTEM(error, ...) (error_set(error, ERROR_SYSTEM, 0, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL_SYSTEM(error, "out of memory; use fewer threads or a smaller job")

// A command is a constant descriptor. Argument parsing, --help and the man page read it.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    const char *name;  // "--threads"
    const char *alias; // "-o", or NULL
    const char *value; // what follows, as the help shows it: "N"; NULL for a switch
    const char *help;
    bool repeats;
    // The words after its value are values too, as long as they end in this suffix. NULL for none.
    const char *list_suffix;
} Option;

typedef struct {
    const char **values; // one for each time it was given; "" for a switch
    size_t count;
} WordList;

enum { MAX_OPTIONS = 20 };

typedef struct {
    WordList operands;
    WordList options[MAX_OPTIONS]; // by index in the command's table
} Arguments;

typedef struct {
    const char *name;
    const char *operands; // as the help shows them: "CONFIG..."
    size_t min_operands, max_operands;
    const char *summary;     // one line
    const char *description; // with its line breaks, but none at the end
    const char *example;     // one or more lines, each a command
    const Option *options;
    size_t option_count;
    // Returns the exit code, having printed any error.
    int (*run)(const Arguments *arguments);
} Command;

// The value of an option that does not repeat, or NULL if it was not given.
const char *option_value(const Arguments *arguments, size_t option);

static inline int worse_status(int one, int other) {
    return other > one ? other : one;
}

// The exit code after a signal is this plus its number, as in a shell.
enum { SIGNAL_STATUS = 128 };

// Prints the error to stderr and returns its exit code.
int report_error(const Error *error);

// Prints a line to stderr, with control characters made harmless.
void report(const char *format, ...) PRINTF_LIKE(1);

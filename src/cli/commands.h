// The program's commands, and their help.
#pragma once

#include "cli/command.h"

#include "base/arena.h"
#include "base/buffer.h"

extern const Command run_command, check_command, new_command, describe_command, show_command,
    export_command, plot_command, compare_command, merge_command;

// NULL past the last.
const Command *command_at(size_t index);

// Sorts a command's words into operands and options. `help` is set if they ask for it.
bool arguments_parse(const Command *command, char **words, size_t count, Arena *arena,
                     Arguments *arguments, bool *help, Error *error);

void help_write_overview(Buffer *out);
void help_write_command(Buffer *out, const Command *command);

// Appends each of the lines with `prefix` in front.
void write_lines(Buffer *out, const char *prefix, const char *lines);

// Prints and frees the text, and returns the exit code.
int print_output(Buffer *text);

#include "cli/commands.h"

#include <stdio.h>

void help_write_overview(Buffer *out) {
    buffer_print(out, "Runs physics experiments from JSON configs, writes HDF5, and plots it.\n\n"
                      "usage: gedanken COMMAND [ARGUMENT]...\n\n");
    for (size_t i = 0; command_at(i); i++) {
        buffer_print(out, "  %-10s%s\n", command_at(i)->name, command_at(i)->summary);
    }
    buffer_print(out, "\n`gedanken COMMAND --help` says more, and shows defaults in [brackets].\n"
                      "`gedanken --version` names this build.\n\nexample:\n"
                      "  gedanken new jump > jump.json\n"
                      "  gedanken run jump.json --plot\n");
}

void help_write_command(Buffer *out, const Command *command) {
    buffer_print(out, "usage: gedanken %s %s%s\n\n%s\n", command->name, command->operands,
                 command->option_count > 0 ? " [OPTION]..." : "", command->description);
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        char form[64];
        snprintf(form, sizeof form, "%s%s%s %s", option->alias ? option->alias : "",
                 option->alias ? ", " : "", option->name, option->value ? option->value : "");
        buffer_print(out, "%s  %-26s %s%s\n", i == 0 ? "\n" : "", form, option->help,
                     option->repeats ? " (may repeat)" : "");
    }
    buffer_print(out, "\nexample:\n");
    write_lines(out, "  ", command->example);
}

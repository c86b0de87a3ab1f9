#include "cli/man_page.h"

#include "base/version.h"
#include "cli/commands.h"
#include "cli/describe_text.h"
#include "experiments/registry.h"

static const char introduction[] =
    ".SH NAME\n"
    "gedanken \\- run physics experiments from JSON configs, and plot them\n"
    ".SH SYNOPSIS\n"
    ".B gedanken\n"
    ".I COMMAND\n"
    ".RI [ ARGUMENT ]...\n"
    ".SH DESCRIPTION\n"
    "A config is a JSON object with the keys experiment, title, description, seed, parameters,\n"
    "sweep, outputs, derived, search, tolerances and plots; only the first is required.\n"
    "Its result is one HDF5 file.\n"
    "Data goes to standard output, and messages and progress to standard error.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH \"EXIT STATUS\"\n"
    ".TP\n0\nDone; for compare, a match.\n"
    ".TP\n1\nResults differ, or some points failed (the result is still written).\n"
    ".TP\n2\nBad usage, config or input file, or a limit exceeded.\n"
    ".TP\n3\nThe system failed: disk, memory or gnuplot.\n"
    ".TP\n128+n\nStopped by signal n.\n"
    ".SH ENVIRONMENT\n"
    ".TP\nGEDANKEN_SIMD\nbaseline or avx2: forces a kernel path. Results do not depend on it.\n"
    ".TP\nGEDANKEN_PLOTS\nA folder of your own plot scripts.\n"
    ".TP\nGEDANKEN_SAVE_SECONDS\nHow often a long point saves its state; 5 by default.\n"
    ".SH FILES\n"
    ".TP\n.I PREFIX/share/gedanken/\nThe articles' configs, the examples, the scripts and the JSON "
    "Schema.\n"
    ".TP\n.I PREFIX/share/doc/gedanken/\nThe manual.\n"
    ".SH \"SEE ALSO\"\n"
    ".BR gnuplot (1),\n"
    ".BR h5dump (1)\n";

static void write_command(Buffer *out, const Command *command) {
    buffer_print(out, ".SS \"gedanken %s ", command->name);
    roff_write(out, command->operands);
    buffer_print(out, "\"\n");
    roff_write(out, command->description);
    for (const Option *option = command->options;
         option && option < command->options + command->option_count; option++) {
        buffer_print(out, "\n.TP\n\\fB");
        if (option->alias) {
            roff_write(out, option->alias);
            buffer_print(out, ", ");
        }
        roff_write(out, option->name);
        buffer_print(out, "\\fR \\fI%s\\fR\n", option->value ? option->value : "");
        roff_write(out, option->help);
    }
    buffer_print(out, "\n.PP\n.EX\n");
    roff_write(out, command->example);
    buffer_print(out, "\n.EE\n");
}

void man_page_write(Buffer *out) {
    buffer_print(out, ".\\\" -*- coding: UTF-8 -*-\n.TH GEDANKEN 1 \"\" \"gedanken %s\"\n.ad l\n%s",
                 version_number(), introduction);
    for (size_t i = 0; command_at(i); i++) {
        write_command(out, command_at(i));
    }
    for (size_t i = 0; experiment_at(i); i++) {
        describe_experiment(out, experiment_at(i), STYLE_MAN);
    }
    buffer_print(out, "%s", closing);
}

#include "cli/commands.h"
#include "cli/describe_text.h"
#include "cli/man_page.h"
#include "config/schema.h"
#include "experiments/registry.h"

enum { JSON_SCHEMA, MARKDOWN, MAN };

static const Option options[] = {
    [JSON_SCHEMA] = {"--json-schema", NULL, NULL, "print a JSON Schema, for completion in editors",
                     false},
    [MARKDOWN] = {"--markdown", NULL, NULL, "print the tables as the manual has them", false},
    [MAN] = {"--man", NULL, NULL, "print the man page", false},
};

static void write_list(Buffer *out) {
    for (size_t i = 0; experiment_at(i); i++) {
        buffer_print(out, "%-12s%s\n", experiment_at(i)->name, experiment_at(i)->summary);
    }
    buffer_print(out, "\n`gedanken describe EXPERIMENT` lists its parameters and outputs.\n");
}

static int describe(const Arguments *arguments) {
    Error error;
    const Experiment *experiment = NULL;
    if (arguments->operands.count > 0 &&
        !(experiment = experiment_require(arguments->operands.values[0], &error))) {
        return report_error(&error);
    }
    Buffer text = {0};
    bool markdown = option_value(arguments, MARKDOWN) != NULL;
    if (option_value(arguments, JSON_SCHEMA)) {
        schema_write(&text, experiment);
    } else if (option_value(arguments, MAN)) {
        man_page_write(&text);
    } else if (experiment) {
        describe_experiment(&text, experiment, markdown ? STYLE_MARKDOWN : STYLE_PLAIN);
    } else {
        write_list(&text);
    }
    return print_output(&text);
}

const Command describe_command = {
    .name = "describe",
    .operands = "[EXPERIMENT]",
    .max_operands = 1,
    .summary = "list the experiments, or one's parameters and outputs",
    .description =
        "Lists an experiment's parameters with their units, defaults and ranges, and its\n"
        "outputs with their axes and tolerances. With no name, lists the experiments.",
    .example = "gedanken describe shell\n"
               "gedanken describe --json-schema > gedanken.schema.json",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = describe,
};

#include "cli/commands.h"
#include "experiments/registry.h"

#include <string.h>

// Strict JSON, with no comments, so that any tool can read it and edit it.
static int print_starter(const Arguments *arguments) {
    Error error;
    const Experiment *experiment = experiment_require(arguments->operands.values[0], &error);
    if (!experiment) {
        return report_error(&error);
    }
    Buffer text = {0};
    buffer_print(
        &text,
        "{\n  \"experiment\": \"%s\",\n  \"title\": \"My %s experiment\",\n"
        "  \"description\": \"`gedanken describe %s` lists every parameter and output.\",\n"
        "  \"seed\": 1,\n  \"parameters\": {",
        experiment->name, experiment->name, experiment->name);
    for (size_t i = 0; experiment->starter_keys[i]; i++) {
        const char *key = experiment->starter_keys[i]; // KEY for its default, or KEY=JSON
        int length = (int)strcspn(key, "=");
        buffer_print(&text, "%s\n    \"%.*s\": %s", i > 0 ? "," : "", length, key,
                     key[length] ? key + length + 1
                                 : experiment_parameter(experiment, key)->default_text);
    }
    buffer_print(&text, "\n  },\n  \"sweep\": {}\n}\n");
    return print_output(&text);
}

const Command new_command = {
    .name = "new",
    .operands = "EXPERIMENT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print a starter config",
    .description =
        "Prints a config that runs as it is, for you to edit. It lists the experiment's main\n"
        "parameters. Most are at their defaults; a few choose a better model or picture.",
    .example = "gedanken new boat > boat.json",
    .run = print_starter,
};

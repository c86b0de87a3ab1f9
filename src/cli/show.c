#include "base/file.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "result/summary.h"

#include <stdio.h>

enum { CONFIG };

static const Option options[] = {
    [CONFIG] = {"--config", NULL, NULL, "print the stored config, with its defaults filled in",
                false},
};

static bool write_summary(const Result *result, Error *error) {
    Buffer text = {0};
    bool ok = summary_write(result, &text, error);
    if (ok) {
        utf8_make_printable(text.data); // JSON's escapes can hide control characters
        fputs(text.data, stdout);
    }
    buffer_free(&text);
    return ok;
}

static bool write_config(const Result *result) {
    const char *config = result_attribute(result, "config");
    printf("%s%s", config, path_has_suffix(config, "\n") ? "" : "\n");
    return true;
}

static int run_show(const Arguments *arguments) {
    Error error = {0};
    Result *result = result_open(arguments->operands.values[0], &error);
    bool ok = result && (option_value(arguments, CONFIG) ? write_config(result)
                                                         : write_summary(result, &error));
    result_close(result);
    return ok ? 0 : report_error(&error);
}

const Command show_command = {
    .name = "show",
    .operands = "RESULT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "summarize a result",
    .description = "Prints what was run, the sweep, each output's value or range, and the points\n"
                   "that failed, with their reasons. It checks every value against its checksum.",
    .example = "gedanken show results/jump.h5\n"
               "gedanken show results/jump.h5 --config > again.json",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run_show,
};

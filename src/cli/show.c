#include "cli/commands.h"
#include "cli/places.h"
#include "report/full_text.h"
#include "report/summary.h"

enum { CONFIG, TEXT, PARTIAL };

static const Option options[] = {
    [CONFIG] = {"--config", NULL, NULL, "print the stored config, with its defaults filled in",
                false},
    [TEXT] = {"--text", NULL, NULL, "print every value, one to a line, as for `git diff`", false},
    [PARTIAL] = PARTIAL_OPTION,
};

static int run_show(const Arguments *arguments) {
    Error error = {0};
    Buffer text = {0};
    if (option_value(arguments, CONFIG) && option_value(arguments, TEXT)) {
        (void)FAIL_INPUT(&error, "give --config or --text, not both");
        return report_error(&error);
    }
    Result *result = open_result(arguments, PARTIAL, &error);
    bool ok = result != NULL;
    if (ok && option_value(arguments, CONFIG)) {
        const char *config = result_attribute(result, "config");
        write_lines(&text, "", config);
    } else if (ok && option_value(arguments, TEXT)) {
        ok = full_text_write(result, &(OutputFile){"standard output", .stream = stdout}, &error);
    } else {
        ok = ok && summary_write(result, &text, &error);
    }
    result_close(result);
    int status = ok ? print_output(&text) : report_error(&error);
    buffer_free(&text);
    return status;
}

const Command show_command = {
    .name = "show",
    .operands = "RESULT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "summarize a result",
    .description = "Prints what was run, the sweep, each output's value or range, where it is\n"
                   "least and greatest, and the points that failed, with their reasons. It checks\n"
                   "every value against its checksum.",
    .example = "gedanken show results/jump.h5\n"
               "gedanken show results/jump.h5 --config > again.json",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run_show,
};

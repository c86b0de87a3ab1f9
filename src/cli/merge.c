#include "study/merge.h"
#include "cli/commands.h"
#include "cli/console.h"

#include <inttypes.h>

enum { OUTPUT, THREADS, QUIET };

static const Option options[] = {
    [OUTPUT] = {"--output", "-o", "FILE", "the result to write; required", false},
    [THREADS] = THREADS_OPTION,
    [QUIET] = QUIET_OPTION,
};

static int merge(const Arguments *arguments) {
    const WordList *shards = &arguments->operands;
    const char *output = option_value(arguments, OUTPUT);
    bool quiet = option_value(arguments, QUIET) != NULL;
    Console console;
    Error error;
    if (!(output || FAIL_INPUT(&error, "merge needs the name of the result: -o FILE")) ||
        !console_start(&console, option_value(arguments, THREADS), quiet, &error)) {
        return report_error(&error);
    }
    RunOutcome outcome;
    bool ok = merge_shards(shards->values, shards->count, output, console.context.workers,
                           &console.observer, &outcome, &error);
    console_stop(&console);
    if (ok && !quiet) {
        report("wrote %s (%" PRIu64 " points from %zu shards)", output, outcome.points,
               shards->count);
    }
    return ok ? outcome.failed_points > 0 : report_error(&error);
}

const Command merge_command = {
    .name = "merge",
    .operands = "SHARD... -o FILE",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "join the shards of a sweep into one result",
    .description =
        "Joins the files from `run --shard I/N` into the result that one run would have\n"
        "given. If a shard is missing, given twice or from another sweep, it says which, and\n"
        "writes nothing.",
    .example = "gedanken merge results/sweep.shard-*.h5 -o results/sweep.h5",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = merge,
};

#include "base/memory_limit.h"
#include "base/number.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/study_options.h"
#include "store/destination.h"
#include "study/estimate.h"
#include "study/review.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SET, SWEEP, THREADS, INPUTS };

static const Option options[] = {
    [SET] = SET_OPTION,
    [SWEEP] = SWEEP_OPTION,
    [THREADS] = {"--threads", NULL, "N", "estimate the memory for N threads [the CPUs available]",
                 false},
    [INPUTS] = INPUTS_OPTION,
};

static int print_summary(const Study *study, int thread_count) {
    const Survey *survey = &study->survey;
    const Sweep *sweep = &study->config.sweep;
    double free_disk = destination_free_bytes("results/any.h5");
    double memory = estimate_memory(survey, thread_count);
    Buffer text = {0};
    buffer_print(&text, "%s: %s, %" PRIu64 " point%s", study->path, study->config.experiment->name,
                 sweep->point_count, sweep->point_count == 1 ? "" : "s");
    for (size_t i = 0; i < sweep->axis_count; i++) {
        buffer_print(&text, "%s%zu %s%s", i == 0 ? " (" : " x ", sweep->axes[i].length,
                     sweep->axes[i].name, i + 1 == sweep->axis_count ? ")" : "");
    }
    buffer_print(&text, "\n  output size  %s in %zu outputs, before compression\n",
                 number_as_bytes(survey->result_bytes).text, survey->layout.outputs.count);
    buffer_print(&text, "  disk         %s while it runs%s\n",
                 number_as_bytes(survey->disk_bytes).text,
                 survey->disk_bytes > free_disk ? ", which is more than is free here" : "");
    buffer_print(&text, "  memory       about %s with --threads %d%s\n",
                 number_as_bytes(memory).text, thread_count,
                 memory > memory_limit() ? ", which is more than there is here" : "");
    double seconds = estimate_seconds(survey);
    buffer_print(&text, "  CPU time     %s%s\n",
                 isnan(seconds) ? "cannot tell beforehand" : "roughly ",
                 isnan(seconds) ? "" : duration_text(seconds).text);
    buffer_print(&text, "  fingerprint  %s\n", study->fingerprint.text);
    return print_output(&text);
}

static int check_one(Console *console, const char *path, const StudyOptions *study_options) {
    Error error;
    Study *study = calloc(1, sizeof *study);
    if (!study) {
        (void)FAIL_MEMORY(&error);
        return report_error(&error);
    }
    bool ok = study_load(path, study_options, study, &error) &&
              study_review(study, &console->context, INFINITY, &console->observer, &error);
    int status = ok ? print_summary(study, console->thread_count) : report_error(&error);
    study_free(study);
    free(study);
    return status;
}

static int check(const Arguments *arguments) {
    StudyOptions study_options = study_options_of(arguments, SET, SWEEP, INPUTS);
    int status = 0;
    // Each config gets its own engine. The cache's keys hold addresses in a config's memory, which
    // the next config may reuse.
    for (size_t i = 0; i < arguments->operands.count; i++) {
        Console console;
        Error error;
        if (!console_start(&console, option_value(arguments, THREADS), false, &error)) {
            return report_error(&error);
        }
        int outcome = check_one(&console, arguments->operands.values[i], &study_options);
        status = worse_status(status, outcome);
        console_stop(&console);
    }
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "CONFIG...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "validate configs and say what they need; run nothing",
    .description = "Checks every point of each config, and prints how many there are and how much\n"
                   "disk, memory and time they need. Nothing is run or written.",
    .example = "gedanken check sweep.json --set radius=100",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = check,
};

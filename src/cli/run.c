#include "study/run.h"
#include "base/clock.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/plot.h"
#include "cli/study_options.h"
#include "device/device.h"
#include "study/estimate.h"
#include "study/review.h"

#include <inttypes.h>
#include <string.h>

enum { OUTPUT, SET, SWEEP, THREADS, DEVICE, SHARD, REUSE, RESTART, INPUTS, PLOT, QUIET };

static const Option options[] = {
    [OUTPUT] = {"--output", "-o", "PATH", "a file if it ends in .h5, else a folder [results]",
                false},
    [SET] = SET_OPTION,
    [SWEEP] = SWEEP_OPTION,
    [THREADS] = THREADS_OPTION,
    [DEVICE] = {"--device", NULL, "NAME", "cpu, opencl or opencl:N, for black holes [cpu]", false},
    [SHARD] = {"--shard", NULL, "I/N",
               "run only part I of N, counted from 0; `merge` joins the parts", false},
    [REUSE] = {"--reuse", NULL, "RESULT...", "take the points that these results already hold",
               true, ".h5"},
    [RESTART] = {"--restart", NULL, NULL, "start afresh, and discard what stopped runs have saved",
                 false},
    [INPUTS] = INPUTS_OPTION,
    [PLOT] = {"--plot", NULL, NULL, "draw each result's pictures too", false},
    [QUIET] = QUIET_OPTION,
};

typedef struct {
    const Arguments *arguments;
    RunSettings settings;
    bool quiet;
    Arena arena;
    size_t count;
    Study *studies;
    const char **outputs;
    size_t written_count; // the first so many of `outputs` have been written
} Runs;

static bool read_settings(Runs *runs, Error *error) {
    const Arguments *arguments = runs->arguments;
    const char *shard = option_value(arguments, SHARD);
    runs->settings.restart = option_value(arguments, RESTART) != NULL;
    runs->quiet = option_value(arguments, QUIET) != NULL;
    runs->settings.reuse = arguments->options[REUSE].values;
    runs->settings.reuse_count = arguments->options[REUSE].count;
    if (shard && !shard_parse(shard, &runs->settings.shard)) {
        return FAIL_INPUT(error,
                          "--shard %s: write I/N, with I from 0 to N-1 and N up to %d, as in 0/4",
                          shard, MAX_SHARDS);
    }
    if (shard && option_value(arguments, PLOT)) {
        return FAIL_INPUT(error,
                          "a shard cannot be plotted; merge the shards, then plot the result");
    }
    runs->studies = ARENA_NEW(&runs->arena, Study, runs->count, error);
    runs->outputs = ARENA_NEW(&runs->arena, const char *, runs->count, error);
    return runs->studies && runs->outputs;
}

static const char *output_path(Runs *runs, const char *config, Error *error) {
    const char *given = option_value(runs->arguments, OUTPUT);
    if (given && path_has_suffix(given, ".h5")) {
        return given;
    }
    Shard shard = runs->settings.shard;
    const char *stem = path_stem(&runs->arena, config, error);
    const char *name = !stem              ? NULL
                       : shard.count == 0 ? arena_format(&runs->arena, error, "%s.h5", stem)
                                          : arena_format(&runs->arena, error,
                                                         "%s.shard-%" PRIu64 "-of-%" PRIu64 ".h5",
                                                         stem, shard.index, shard.count);
    return name ? path_join(&runs->arena, given ? given : "results", name, error) : NULL;
}

// Whether writing to both would write one file, which need not be there yet.
static bool lead_to_one_place(const char *a, const char *b) {
    Arena arena = {0};
    Error ignored;
    a = path_follow_links(&arena, a, &ignored);
    b = path_follow_links(&arena, b, &ignored);
    bool same = a && b && strcmp(path_file_name(a), path_file_name(b)) == 0;
    a = same ? path_folder(&arena, a, &ignored) : NULL;
    b = same ? path_folder(&arena, b, &ignored) : NULL;
    same = a && b && (strcmp(a, b) == 0 || paths_are_one_file(a, b));
    arena_free(&arena);
    return same;
}

static bool check_output(const Runs *runs, size_t index, Error *error) {
    const char *const *configs = runs->arguments->operands.values;
    const char *output = runs->outputs[index];
    for (size_t i = 0; i < runs->count; i++) {
        if (i < index && lead_to_one_place(runs->outputs[i], output)) {
            return FAIL_INPUT(error,
                              "%s and %s would both be written to %s; give -o a folder, and the "
                              "configs different names",
                              configs[i], configs[index], output);
        }
        if (paths_are_one_file(configs[i], output)) {
            return FAIL_INPUT(
                error, "%s would be replaced by its own repeat; name a new file with -o", output);
        }
    }
    for (const Input *input = runs->studies[index].config.inputs.first; input;
         input = input->next) {
        if (paths_are_one_file(input->file.path, output)) {
            return FAIL_INPUT(error, "%s: that is an input file of %s; give -o another name",
                              output, configs[index]);
        }
    }
    return true;
}

// A config's tables are read before any config runs, so it does not see what an earlier one writes.
static void warn_of_replaced_inputs(const Runs *runs, size_t index) {
    const char *const *configs = runs->arguments->operands.values;
    for (const Input *input = runs->studies[index].config.inputs.first; input;
         input = input->next) {
        for (size_t i = 0; i < index; i++) {
            if (paths_are_one_file(input->file.path, runs->outputs[i])) {
                report(
                    "warning: %s reads %s as it is now, before %s replaces it; to go on from the "
                    "new result, run the two in separate commands",
                    configs[index], input->file.path, configs[i]);
            }
        }
    }
}

// Every config is checked before the first one runs, so that a typo costs no waiting.
static bool load_studies(Runs *runs, Console *console, Error *error) {
    const Arguments *arguments = runs->arguments;
    StudyOptions study_options = study_options_of(arguments, SET, SWEEP, INPUTS);
    for (size_t i = 0; i < runs->count; i++) {
        Study *study = &runs->studies[i];
        const char *output = output_path(runs, arguments->operands.values[i], error);
        runs->outputs[i] = output;
        if (!output || !study_load(arguments->operands.values[i], &study_options, study, error) ||
            !check_output(runs, i, error) ||
            !study_review(study, &console->context,
                          study_disk_allowance(output, runs->settings.shard), &console->observer,
                          error) ||
            !estimate_check_memory(&study->survey, console->thread_count, error)) {
            return false;
        }
        warn_of_replaced_inputs(runs, i);
    }
    return true;
}

static int run_study(Runs *runs, size_t index, const Console *console) {
    const char *output = runs->outputs[index];
    double started = clock_seconds();
    const Device *device = console->context.device;
    uint64_t launches = device ? device_launch_count(device) : 0;
    RunOutcome outcome;
    Error error;
    if (!study_run(&runs->studies[index], output, runs->settings, &console->context,
                   &console->observer, &runs->arena, &outcome, &error)) {
        int status = report_error(&error);
        if (outcome.kept) {
            report("the finished points are kept in %s, and the same command goes on from them",
                   outcome.kept);
        }
        return status;
    }
    if (device && device_launch_count(device) == launches) {
        report("warning: nothing in %s ran on the OpenCL device; it takes a black hole's pictures, "
               "maps and glowing gas",
               output);
    }
    if (!runs->quiet) {
        report("wrote %s (%" PRIu64 " point%s, %s)", output, outcome.points,
               outcome.points == 1 ? "" : "s", duration_text(clock_seconds() - started).text);
    }
    return outcome.failed_points > 0;
}

static int run_studies(Runs *runs) {
    Console console;
    Error error;
    if (!read_settings(runs, &error) ||
        !console_start(&console, option_value(runs->arguments, THREADS), runs->quiet, &error)) {
        return report_error(&error);
    }
    const char *device = option_value(runs->arguments, DEVICE);
    bool ready = device_open(device ? device : "cpu", &console.context.device, &error) &&
                 load_studies(runs, &console, &error);
    int status = ready ? 0 : report_error(&error);
    for (size_t i = 0; i < runs->count && status < ERROR_INPUT; i++) {
        int outcome = run_study(runs, i, &console);
        runs->written_count += outcome < ERROR_INPUT;
        status = worse_status(status, outcome);
    }
    device_close(console.context.device);
    console_stop(&console);
    for (size_t i = 0; i < runs->count; i++) {
        study_free(&runs->studies[i]);
    }
    return status;
}

static int run(const Arguments *arguments) {
    Runs runs = {.arguments = arguments, .count = arguments->operands.count};
    int status = run_studies(&runs);
    if (option_value(arguments, PLOT) && runs.written_count > 0) {
        int outcome = plot_results(runs.outputs, runs.written_count, runs.quiet);
        status = worse_status(status, outcome);
    }
    arena_free(&runs.arena);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "CONFIG...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "run configs and write their results",
    .description =
        "Runs each config and writes its result, by default to results/NAME.h5. If a run is\n"
        "stopped, the same command goes on from where it was.\n\n"
        "CONFIG may also be the name of an experiment, which runs with its defaults, or an\n"
        "earlier result, which runs again from the config stored in it.",
    .example = "gedanken run jump.json --set radius=100 --plot\n"
               "gedanken run jump --sweep radius=10:1000:50:log --plot\n"
               "gedanken run jump.json --reuse results/jump.h5\n"
               "gedanken run old.h5 -o new.h5",
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};

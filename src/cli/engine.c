#include "cli/engine.h"

#include "base/number.h"
#include "cli/command.h"
#include "config/output_choice.h"
#include "result/gather.h"
#include "result/writer.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_THREADS = 1024, CACHE_BYTES = 512 * 1000 * 1000, FAILURES_LISTED = 3 };

static bool read_thread_count(const char *text, int *count, Error *error) {
    double number = fmin(workers_available_cpus(), MAX_THREADS);
    if (text && (!number_parse(text, &number) || number != floor(number) || number < 1 ||
                 number > MAX_THREADS)) {
        return FAIL_INPUT(error, "--threads must be a whole number from 1 to %d, not \"%s\"",
                          MAX_THREADS, text);
    }
    *count = (int)number;
    return true;
}

bool engine_start(Engine *engine, const char *threads, bool quiet, Error *error) {
    RunContext *context = &engine->context;
    *context = (RunContext){
        .note = monitor_note, .progress = monitor_progress, .listener = &engine->monitor};
    if (!read_thread_count(threads, &engine->thread_count, error) ||
        !simd_choose_path(&context->simd, error) ||
        !monitor_start(&engine->monitor, quiet, error)) {
        return false;
    }
    context->workers = workers_create(engine->thread_count, error);
    context->cache = context->workers ? cache_create(CACHE_BYTES, context->workers, error) : NULL;
    if (!context->cache) {
        engine_stop(engine);
    }
    return context->cache != NULL;
}

void engine_stop(Engine *engine) {
    cache_destroy(engine->context.cache);
    workers_destroy(engine->context.workers);
    monitor_stop(&engine->monitor);
}

// A stored config gives every parameter, so one at its default earns no warning.
static bool is_default(const Assignment *given) {
    Arena arena = {0};
    Error ignored;
    const char *text = given->parameter->fallback;
    const Json *fallback = text ? json_parse(text, "default", &arena, &ignored) : NULL;
    bool same = fallback && json_equal(fallback, given->json);
    arena_free(&arena);
    return same;
}

static void warn_if_unused(const Survey *survey, const Assignment *given) {
    const Parameter *parameter = given->parameter;
    if (!survey_holds(survey, parameter->when)) {
        Error warning;
        error_at(&warning, given->place, "%s has no effect here; it is used only when %s",
                 parameter->key, parameter->when->text);
        report("warning: %s", warning.message);
    }
}

static void warn_of_parameters(const Job *job) {
    const Config *config = &job->config;
    for (size_t i = 0; i < config->given.count; i++) {
        if (!is_default(&config->given.items[i])) {
            warn_if_unused(&job->survey, &config->given.items[i]);
        }
    }
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        for (size_t j = 0; j < config->sweep.axes[i].column_count; j++) {
            warn_if_unused(&job->survey, &config->sweep.axes[i].columns[j].source);
        }
    }
    for (const Input *input = config->inputs.first; input; input = input->next) {
        if (job_input_changed(job, &input->file)) {
            report("warning: the input file %s has changed since %s was made, so the numbers may "
                   "differ",
                   input->file.path, job->path);
        }
    }
}

static void warn_of_outputs(Engine *engine, const Job *job) {
    const Config *config = &job->config;
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        const Output *output = &config->experiment->outputs[i];
        if (config->named[i] && !job->survey.layout.selected[i]) {
            report("warning: %s: the output %s is left out; it exists only when %s", config->name,
                   output->name, output->when->text);
        }
    }
    if (!config->outputs_listed && config->sweep.point_count > MAX_POINTS_WITH_ARRAYS) {
        run_note(&engine->context,
                 "%s: past %d points only the scalar outputs are written; name others in "
                 "\"outputs\" to get them",
                 config->name, MAX_POINTS_WITH_ARRAYS);
    }
}

bool engine_survey(Engine *engine, Job *job, double free_disk, Error *error) {
    if (!survey_sweep(&job->config, engine->context, free_disk, &job->survey, error)) {
        return false;
    }
    warn_of_parameters(job);
    warn_of_outputs(engine, job);
    const Findings *findings = &job->survey.findings;
    if (findings->refused_points > 0) {
        report("warning: %" PRIu64 " of %" PRIu64 " points cannot run; the first: %s",
               findings->refused_points, job->config.sweep.point_count, findings->refusal.message);
    }
    return true;
}

static void list_failures(const Checkpoint *checkpoint, const char *path) {
    const RecordTotals *totals = &checkpoint->totals;
    size_t count = (size_t)fmin((double)totals->failed_points, FAILURES_LISTED);
    Failure failures[FAILURES_LISTED];
    Error ignored; // the result has them all
    report("%s: %" PRIu64 " of %" PRIu64 " points failed%s", path, totals->failed_points,
           totals->points, count < totals->failed_points ? "; `gedanken show` lists more" : "");
    count = gather_failures(checkpoint, count, failures, &ignored) ? count : 0;
    for (size_t i = 0; i < count; i++) {
        Buffer line = {0};
        sweep_write_point(&line, &checkpoint->layout->config->sweep, failures[i].point);
        buffer_print(&line, "%s", line.size > 0 ? ": " : "");
        if (gather_reason(checkpoint, &failures[i], &line, &ignored)) {
            report("  %s", buffer_text(&line));
        }
        buffer_free(&line);
    }
}

bool engine_publish(Engine *engine, Destination *destination, const Provenance *provenance,
                    const Checkpoint *checkpoint, Shard shard, Error *error) {
    Workers *workers = engine->context.workers;
    const char *partial = destination->partial;
    bool ok = shard.count > 0 ? shard_write(partial, shard, provenance, checkpoint, workers, error)
                              : result_write(partial, provenance, checkpoint, workers, error);
    ok = ok && destination_commit(destination, error);
    monitor_end_run(&engine->monitor);
    if (ok && checkpoint->totals.failed_points > 0) {
        list_failures(checkpoint, destination->path);
    }
    return ok;
}

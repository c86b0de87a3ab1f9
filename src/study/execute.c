#include "study/execute.h"

#include "engine/evaluate.h"
#include "store/destination.h"
#include "store/point_key.h"
#include "store/state_file.h"
#include "study/sweep_points.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// One batch while it runs, and what earlier runs have left of it.
typedef struct {
    PointHistory history;
    const Execution *execution;
    uint64_t first;
    uint64_t running; // the point whose state `state` keeps
    StateFile state;
    Buffer state_paths; // of the files to remove once the batch is safe, each ending with NUL
} BatchRun;

static Recalled recall(PointHistory *history, size_t index, Point *point) {
    const BatchRun *run = (const BatchRun *)history;
    return reuse_recall(run->execution->reuse, run->first + index, point);
}

static bool name_state(StateFile *file) {
    const BatchRun *run = (const BatchRun *)((char *)file - offsetof(BatchRun, state));
    const Execution *execution = run->execution;
    const Config *config = execution->checkpoint->layout->config;
    KeyMaker maker = {.config = config};
    PointMemory memory = {0};
    Points points;
    PointKey key = {0};
    Error ignored;
    bool ok = sweep_points_apart(config, run->running, 1, &memory, &points, &ignored) &&
              point_key(&maker, points.parameters, *points.replicates, &key, &ignored);
    key = point_key_in_run(key, execution->build, file->outputs->wanted);
    point_memory_free(&memory);
    key_maker_free(&maker);
    int length = snprintf(file->path, sizeof file->path, "%s.%016" PRIx64 "%016" PRIx64 "%s",
                          execution->result_path, key.words[0], key.words[1], SAVED_POINT_SUFFIX);
    return ok && length < (int)sizeof file->path;
}

static void end_state(BatchRun *run) {
    if (run->state.is_on_disk) {
        buffer_append(&run->state_paths, run->state.path, strlen(run->state.path) + 1);
    }
    state_file_end(&run->state);
}

static StateKeeper *lend_keeper(PointHistory *history, size_t index) {
    BatchRun *run = (BatchRun *)history;
    end_state(run);
    run->running = run->first + index;
    run->state.may_exist = run->execution->has_saved_points;
    state_file_begin(&run->state);
    return &run->state.keeper;
}

static bool evaluate_batch(BatchRun *run, size_t count, Buffer *record, Error *error) {
    const Layout *layout = run->execution->checkpoint->layout;
    RunContext context = run->execution->context;
    context.wanted = layout->outputs.wanted;
    PointMemory memory = {0};
    Points points;
    size_t culprit = 0;
    record_begin(record);
    bool ok =
        run->history.recall
            ? sweep_points_apart(layout->config, run->first, count, &memory, &points, error)
            : sweep_points(layout->config, run->first, count, &context, &memory, &points, error);
    if (ok &&
        !evaluate(&context, &points, &layout->outputs, &run->history, record, &culprit, error)) {
        sweep_locate_error(layout->config, run->first + culprit, error);
        ok = false;
    }
    end_state(run);
    point_memory_free(&memory);
    return ok;
}

static bool run_batch(const Execution *execution, uint64_t batch, Error *error) {
    const Layout *layout = execution->checkpoint->layout;
    size_t count = layout_batch_points(layout, batch);
    uint64_t first = batch * layout->batch_size;
    BatchRun run = {
        .history = {reuse_has_any(execution->reuse, first, count) ? recall : NULL, lend_keeper},
        .execution = execution,
        .first = first,
        .state = {.outputs = &layout->sources,
                  .name = name_state,
                  .interval = execution->save_interval},
    };
    Buffer record = {0};
    bool ok = evaluate_batch(&run, count, &record, error) &&
              checkpoint_append(execution->checkpoint, batch, &record, error);
    for (size_t at = 0; ok && at < run.state_paths.size;
         at += strlen(run.state_paths.data + at) + 1) {
        unlink(run.state_paths.data + at);
    }
    buffer_free(&run.state_paths);
    buffer_free(&record);
    return ok;
}

typedef struct {
    const Execution *execution;
    bool stopped;
    Error *error;
} Outcome;

static void run_batch_if_missing(void *context, size_t batch) {
    Outcome *outcome = context;
    const Execution *execution = outcome->execution;
    if (__atomic_load_n(&outcome->stopped, __ATOMIC_RELAXED) ||
        execution->checkpoint->places[batch].size > 0 ||
        !shard_has_batch(execution->shard, execution->checkpoint->layout, batch)) {
        return;
    }
    Error error;
    if (!run_batch(execution, batch, &error) &&
        !__atomic_exchange_n(&outcome->stopped, true, __ATOMIC_RELAXED)) {
        *outcome->error = error;
    }
}

bool execute_batches(const Execution *execution, Error *error) {
    Outcome outcome = {execution, false, error};
    workers_run(execution->context.workers, (size_t)execution->checkpoint->layout->batch_count,
                run_batch_if_missing, &outcome);
    return !outcome.stopped;
}

static void copy_scalars(const OutputSet *outputs, const Buffer *batch, size_t count, size_t done,
                         void *const *values) {
    BatchView view;
    batch_view(outputs, batch->data, count, &view);
    for (size_t i = 0; i < outputs->count; i++) {
        size_t size = outputs->slots[i].element_size;
        memcpy((char *)values[i] + done * size, batch->data + view.sections[i], count * size);
    }
    memcpy((int8_t *)values[outputs->count] + done, view.status, count);
}

bool execute_directly(const void *direct, uint64_t first, size_t count, void *const *values,
                      Error *error) {
    enum { POINTS_AT_ONCE = 2048 }; // their columns and values stay in the processor's cache
    const Layout *layout = ((const DirectExecution *)direct)->layout;
    RunContext context = ((const DirectExecution *)direct)->context;
    context.wanted = layout->outputs.wanted;
    PointMemory memory = {.expected_points = count};
    Buffer batch = {0};
    bool ok = true;
    for (size_t done = 0; ok && done < count; done += POINTS_AT_ONCE) {
        size_t some = count - done < POINTS_AT_ONCE ? count - done : POINTS_AT_ONCE;
        Points points;
        size_t culprit = 0;
        buffer_truncate(&batch, 0);
        ok = sweep_points(layout->config, first + done, some, &context, &memory, &points, error) &&
             evaluate(&context, &points, &layout->outputs, NULL, &batch, &culprit, error);
        if (ok) {
            copy_scalars(&layout->outputs, &batch, some, done, values);
        }
    }
    buffer_free(&batch);
    point_memory_free(&memory);
    return ok;
}

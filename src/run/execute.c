#include "run/execute.h"

#include "run/batch.h"

typedef struct {
    Checkpoint *checkpoint;
    Shard shard;
    RunContext context;
    bool stopped;
    Error *error;
} Execution;

uint64_t execute_point_count(const Layout *layout, Shard shard) {
    uint64_t count = 0;
    for (uint64_t batch = 0; batch < layout->batch_count; batch++) {
        count += shard_has_batch(shard, layout, batch) ? layout_batch_points(layout, batch) : 0;
    }
    return count;
}

static void execute_batch(void *context, size_t batch) {
    Execution *execution = context;
    Checkpoint *checkpoint = execution->checkpoint;
    if (__atomic_load_n(&execution->stopped, __ATOMIC_RELAXED) ||
        checkpoint->places[batch].size > 0 ||
        !shard_has_batch(execution->shard, checkpoint->layout, batch)) {
        return;
    }
    Buffer record = {0};
    Error error;
    bool ok = batch_run(checkpoint->layout, &execution->context, batch, &record, &error) &&
              checkpoint_append(checkpoint, record.data, &error);
    buffer_free(&record);
    if (!ok && !__atomic_exchange_n(&execution->stopped, true, __ATOMIC_RELAXED)) {
        *execution->error = error;
    }
}

bool execute_batches(Checkpoint *checkpoint, Shard shard, RunContext context, Error *error) {
    context.wanted = checkpoint->layout->selected;
    Execution execution = {checkpoint, shard, context, false, error};
    workers_run(context.workers, (size_t)checkpoint->layout->batch_count, execute_batch,
                &execution);
    return !execution.stopped;
}

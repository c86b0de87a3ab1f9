#include "run/batch.h"

#include "run/cursor.h"
#include "run/survey.h"

#include <math.h>
#include <string.h>

// Arrays with an entry for each point, carved from one allocation that is not zeroed: a cheap
// point costs less than clearing its Error would.
typedef struct {
    const Layout *layout;
    const Experiment *experiment;
    uint64_t first;
    size_t count;
    Buffer memory;
    char *parameters; // with one more, for the cursor
    size_t *lengths;
    void **outputs;
    Error *errors;
    double *progress;
    Point *ready; // those that `prepare` accepted
    size_t ready_count, failed_count;
    Arena lists, scratch;
} Batch;

static bool allocate(Batch *batch, Error *error) {
    enum { PARAMETERS, LENGTHS, OUTPUTS, ERRORS, PROGRESS, READY, PARTS, ALIGNMENT = 16 };
    const size_t sizes[PARTS] = {
        [PARAMETERS] = batch->experiment->parameters_size,
        [LENGTHS] = batch->experiment->axis_count * sizeof(size_t),
        [OUTPUTS] = batch->experiment->output_count * sizeof(void *),
        [ERRORS] = sizeof(Error),
        [PROGRESS] = sizeof(double),
        [READY] = sizeof(Point),
    };
    size_t starts[PARTS + 1] = {0};
    for (size_t i = 0; i < PARTS; i++) {
        size_t bytes = (batch->count + (i == PARAMETERS)) * sizes[i];
        starts[i + 1] = (starts[i] + bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    char *memory = buffer_extend(&batch->memory, starts[PARTS]);
    if (!memory) {
        return FAIL_MEMORY(error);
    }
    batch->parameters = memory + starts[PARAMETERS];
    batch->lengths = (void *)(memory + starts[LENGTHS]);
    batch->outputs = memset(memory + starts[OUTPUTS], 0, starts[OUTPUTS + 1] - starts[OUTPUTS]);
    batch->errors = (void *)(memory + starts[ERRORS]);
    batch->progress = (void *)(memory + starts[PROGRESS]);
    batch->ready = (void *)(memory + starts[READY]);
    return true;
}

static void *parameters_of(const Batch *batch, size_t point) {
    return batch->parameters + point * batch->experiment->parameters_size;
}

static size_t *lengths_of(const Batch *batch, size_t point) {
    return batch->lengths + point * batch->experiment->axis_count;
}

static void **outputs_of(const Batch *batch, size_t point) {
    return batch->outputs + point * batch->experiment->output_count;
}

static void prepare_points(Batch *batch, const RunContext *context) {
    const Config *config = batch->layout->config;
    Cursor cursor;
    cursor_start(&cursor, config, batch->first, parameters_of(batch, batch->count));
    for (size_t i = 0; i < batch->count; i++, cursor_advance(&cursor)) {
        void *parameters = parameters_of(batch, i);
        size_t *lengths = lengths_of(batch, i);
        Plan plan;
        batch->errors[i].kind = ERROR_NONE;
        batch->progress[i] = 0;
        bool accepted =
            cursor_prepare(&cursor, context, &batch->lists, parameters, &plan, &batch->errors[i]);
        for (size_t axis = 0; axis < batch->experiment->axis_count; axis++) {
            lengths[axis] = accepted ? plan.lengths[axis] : 0;
        }
        if (accepted) {
            batch->ready[batch->ready_count++] = (Point){
                .parameters = parameters,
                .seed = config->seed,
                .replicate = cursor_replicate(&cursor),
                .outputs = outputs_of(batch, i),
                .lengths = lengths,
                .scratch = &batch->scratch,
                .error = &batch->errors[i],
                .progress = &batch->progress[i],
            };
        }
    }
}

// Writes the points' lengths into the record's head, and finds its sections.
static void view_record(const Batch *batch, Buffer *record, RecordView *view) {
    record_view(batch->layout, record->data, batch->count, view);
    memcpy(view->lengths, batch->lengths,
           batch->count * batch->layout->length_count * sizeof(size_t));
    record_view(batch->layout, record->data, batch->count, view);
}

// Gives each point its part of an output's section.
static void share_out(const Batch *batch, LayoutOutput output, char *next) {
    size_t count = batch->count;
    size_t stride = batch->experiment->output_count;
    void **slot = batch->outputs + output.index;
    for (size_t point = 0; point < count; point++, slot += stride) {
        *slot = next;
        next += output.element_size *
                (output.rank == 0 ? 1 : output_element_count(&output, lengths_of(batch, point)));
    }
}

// The points write straight into the record, so a large image is never held twice.
static bool place_outputs(Batch *batch, Buffer *record, Error *error) {
    const Layout *layout = batch->layout;
    RecordView view;
    if (!buffer_extend(record, record_head_size(layout, batch->count))) {
        return FAIL_MEMORY(error);
    }
    memset(record->data, 0, record->size);
    view_record(batch, record, &view);
    if (!buffer_extend(record, view.sections[layout->output_count] - record->size)) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < layout->output_count; i++) {
        const LayoutOutput *output = &layout->outputs[i];
        char *section = record->data + view.sections[i];
        output_fill(output->output->type, section,
                    (view.sections[i + 1] - view.sections[i]) / output->element_size);
        share_out(batch, *output, section);
    }
    return true;
}

static void run_points(Batch *batch, const RunContext *context) {
    if (batch->experiment->run_batch && batch->ready_count > 0) {
        batch->experiment->run_batch(batch->ready, batch->ready_count, context);
        return;
    }
    for (Point *point = batch->ready; point < batch->ready + batch->ready_count; point++) {
        if (batch->experiment->run(point, context)) {
            point->error->kind = ERROR_NONE;
        }
        arena_free(&batch->scratch);
    }
}

// A failed point keeps no values. Any other kind of error stops the run.
static bool settle_failures(Batch *batch, Error *error) {
    const Layout *layout = batch->layout;
    for (size_t i = 0; i < batch->count; i++) {
        ErrorKind kind = batch->errors[i].kind;
        if (kind == ERROR_POINT) {
            batch->failed_count++;
            memset(lengths_of(batch, i), 0, batch->experiment->axis_count * sizeof(size_t));
            for (size_t j = 0; j < layout->output_count; j++) {
                const LayoutOutput *output = &layout->outputs[j];
                output_fill(output->output->type, outputs_of(batch, i)[output->index],
                            output->rank == 0);
            }
        } else if (kind != ERROR_NONE) {
            *error = batch->errors[i];
            survey_locate(layout->config, batch->first + i, error);
            return false;
        }
    }
    return true;
}

// NaNs differ in sign and payload between CPUs and kernel paths.
static void make_nans_alike(OutputType type, void *section, size_t size) {
    for (size_t i = 0; type == OUTPUT_REAL && i < size / sizeof(double); i++) {
        if (isnan(((double *)section)[i])) {
            ((double *)section)[i] = NAN;
        }
    }
    for (size_t i = 0; type == OUTPUT_FLOAT && i < size / sizeof(float); i++) {
        if (isnan(((float *)section)[i])) {
            ((float *)section)[i] = NAN;
        }
    }
}

// Closes the gaps that failed points and shortened logs have left, and adds the reasons.
static bool pack(Batch *batch, Buffer *record, Error *error) {
    const Layout *layout = batch->layout;
    RecordView view;
    view_record(batch, record, &view);
    for (size_t i = 0; i < layout->output_count; i++) {
        const LayoutOutput *output = &layout->outputs[i];
        char *section = record->data + view.sections[i];
        bool scalars = output->rank == 0; // which move as one
        size_t used = 0;
        for (size_t point = 0; point < (scalars ? 1 : batch->count); point++) {
            size_t count =
                scalars ? batch->count : output_element_count(output, lengths_of(batch, point));
            const void *values = outputs_of(batch, point)[output->index];
            if (values != section + used) {
                memmove(section + used, values, count * output->element_size);
            }
            used += count * output->element_size;
        }
        memset(section + used, 0, view.sections[i + 1] - view.sections[i] - used);
        make_nans_alike(output->output->type, section, used);
    }
    buffer_truncate(record, view.sections[layout->output_count]);
    for (size_t i = 0; batch->failed_count > 0 && i < batch->count; i++) {
        const Error *failure = &batch->errors[i];
        if (failure->kind != ERROR_NONE) {
            record->data[sizeof(RecordHeader) + i] = 1; // its status; appending moves the view
            buffer_append(record, failure->message, strlen(failure->message) + 1);
        }
    }
    RecordHeader header = {.size = record->size, .batch = batch->first / layout->batch_size};
    memcpy(record->data, &header, sizeof header);
    return buffer_check(record, error);
}

static void report_progress(const Batch *batch, const RunContext *context) {
    double unreported = (double)batch->count;
    for (size_t i = 0; i < batch->count; i++) {
        unreported -= batch->progress[i];
    }
    if (context->progress) {
        context->progress(context->listener, unreported);
    }
}

bool batch_run(const Layout *layout, const RunContext *context, uint64_t index, Buffer *record,
               Error *error) {
    Batch batch = {
        .layout = layout,
        .experiment = layout->config->experiment,
        .first = index * layout->batch_size,
        .count = layout_batch_points(layout, index),
    };
    bool ok = allocate(&batch, error);
    if (ok) {
        prepare_points(&batch, context);
        ok = place_outputs(&batch, record, error);
    }
    if (ok) {
        run_points(&batch, context);
        ok = settle_failures(&batch, error) && pack(&batch, record, error);
        report_progress(&batch, context);
    }
    arena_free(&batch.scratch);
    arena_free(&batch.lists);
    buffer_free(&batch.memory);
    return ok;
}

#include "engine/evaluate.h"

#include "engine/batch_draft.h"
#include "engine/search/search.h"

#include <string.h>

typedef struct {
    RunContext context;
    const Points *points;
    const Experiment *experiment;
    PointHistory *history;
    BatchDraft draft;

    // These arrays and the draft's have an entry for each point. They are carved from `memory`,
    // which is not zeroed: a cheap point costs less than clearing its Error would.
    Buffer memory;
    Error *errors;
    double *progress;
    Recalled *recalled;
    Point *ready; // those that are planned, and have yet to run
    size_t ready_count;
    Arena lists;   // lasts for the batch
    Arena scratch; // lasts for one point
} BatchWork;

static bool allocate(BatchWork *work, Error *error) {
    enum { LENGTHS, OUTPUTS, ERRORS, PROGRESS, RECALLED, READY, PARTS, ALIGNMENT = 16 };
    const size_t sizes[PARTS] = {
        [LENGTHS] = work->experiment->axis_count * sizeof(size_t),
        [OUTPUTS] = work->experiment->output_count * sizeof(void *),
        [ERRORS] = sizeof(Error),
        [PROGRESS] = sizeof(double),
        [RECALLED] = sizeof(Recalled),
        [READY] = sizeof(Point),
    };
    size_t starts[PARTS + 1] = {0};
    for (size_t i = 0; i < PARTS; i++) {
        size_t bytes = work->points->count * sizes[i];
        starts[i + 1] = (starts[i] + bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    char *memory = buffer_extend(&work->memory, starts[PARTS]);
    if (!memory) {
        return FAIL_MEMORY(error);
    }
    work->draft.lengths = (void *)(memory + starts[LENGTHS]);
    work->draft.outputs =
        memset(memory + starts[OUTPUTS], 0, starts[OUTPUTS + 1] - starts[OUTPUTS]);
    work->errors = (void *)(memory + starts[ERRORS]);
    work->progress = (void *)(memory + starts[PROGRESS]);
    work->recalled = (void *)(memory + starts[RECALLED]);
    work->ready = (void *)(memory + starts[READY]);
    return true;
}

static void *parameters_of(const BatchWork *work, size_t point) {
    return (char *)work->points->parameters + point * work->experiment->parameters_size;
}

static size_t index_of(const BatchWork *work, const Point *point) {
    return (size_t)(point->error - work->errors);
}

static void plan_points(BatchWork *work) {
    const Points *points = work->points;
    for (size_t i = 0; i < points->count; i++) {
        size_t *lengths = draft_lengths(&work->draft, i);
        Plan plan;
        work->errors[i].kind = ERROR_NONE;
        work->progress[i] = 0;
        work->recalled[i] = RECALLED_NOTHING;
        bool accepted = point_plan(work->experiment, parameters_of(work, i), &work->context,
                                   &work->lists, &plan, &work->errors[i]);
        for (size_t axis = 0; axis < work->experiment->axis_count; axis++) {
            lengths[axis] = accepted ? plan.lengths[axis] : 0;
        }
        if (accepted) {
            work->ready[work->ready_count++] = (Point){
                .parameters = parameters_of(work, i),
                .seed = points->seed,
                .replicate = points->replicates[i],
                .outputs = draft_outputs(&work->draft, i),
                .lengths = lengths,
                .scratch = &work->scratch,
                .error = &work->errors[i],
                .progress = &work->progress[i],
            };
        }
    }
}

// Afterwards `ready` holds only the points that no earlier run could give, and that could be set
// up.
static void recall_or_set_up(BatchWork *work) {
    PointHistory *history = work->history;
    bool recalls = history && history->recall;
    if (!recalls && !work->experiment->set_up) {
        return;
    }
    size_t kept = 0;
    for (Point *point = work->ready; point < work->ready + work->ready_count; point++) {
        size_t index = index_of(work, point);
        Recalled recalled = recalls ? history->recall(history, index, point) : RECALLED_NOTHING;
        work->recalled[index] = recalled;
        // A formula may read a parameter that setting up resolves.
        if (recalled != RECALLED_ALL &&
            point_set_up(work->experiment, parameters_of(work, index), &work->context, &work->lists,
                         point->error) &&
            recalled == RECALLED_NOTHING) {
            work->ready[kept++] = *point;
        }
    }
    work->ready_count = kept;
}

static void run_points(BatchWork *work) {
    const Search *search = additions_search(work->experiment);
    if (work->experiment->run_batch && work->ready_count > 0) {
        work->experiment->run_batch(work->ready, work->ready_count, &work->context);
        return;
    }
    for (Point *point = work->ready; point < work->ready + work->ready_count; point++) {
        if (work->history) {
            point->keeper = work->history->keeper(work->history, index_of(work, point));
        }
        if (search ? search_run(search, point, &work->context)
                   : work->experiment->run(point, &work->context)) {
            point->error->kind = ERROR_NONE;
        }
        arena_free(&work->scratch);
    }
}

static void derive_points(const BatchWork *work) {
    for (size_t i = 0; work->experiment->additions && i < work->points->count; i++) {
        if (work->errors[i].kind == ERROR_NONE && work->recalled[i] != RECALLED_ALL) {
            additions_derive(work->experiment, &(FormulaInputs){parameters_of(work, i),
                                                                draft_outputs(&work->draft, i),
                                                                draft_lengths(&work->draft, i)});
        }
    }
}

// A failed point keeps its reason and no values. Any other kind of error stops the run.
static bool finish_batch(const BatchWork *work, size_t *culprit, Error *error) {
    size_t count = work->points->count;
    bool any_failed = false;
    for (size_t i = 0; i < count; i++) {
        ErrorKind kind = work->errors[i].kind;
        if (kind == ERROR_POINT) {
            any_failed = true;
            draft_clear_point(&work->draft, i);
        } else if (kind != ERROR_NONE) {
            *error = work->errors[i];
            *culprit = i;
            return false;
        }
    }
    draft_pack(&work->draft);
    for (size_t i = 0; any_failed && i < count; i++) {
        if (work->errors[i].kind == ERROR_POINT) {
            draft_add_failure(&work->draft, i, work->errors[i].message);
        }
    }
    return buffer_check(work->draft.values, error);
}

static void report_progress(const RunContext *context, double points_gained) {
    if (context->progress) {
        context->progress(context->listener, points_gained);
    }
}

static bool evaluate_one_by_one(BatchWork *work, size_t *culprit, Error *error) {
    if (!allocate(work, error)) {
        return false;
    }
    plan_points(work);
    if (!draft_make_room(&work->draft, &work->lists, error)) {
        return false;
    }
    recall_or_set_up(work);
    run_points(work);
    derive_points(work);
    double unreported = (double)work->points->count;
    for (size_t i = 0; i < work->points->count; i++) {
        unreported -= work->progress[i];
    }
    report_progress(&work->context, unreported);
    return finish_batch(work, culprit, error);
}

// Nothing is kept for each point: none can fail, and all their outputs are scalars.
static bool evaluate_columns(BatchWork *work, Error *error) {
    size_t count = work->points->count;
    void *sections[MAX_OUTPUTS] = {0};
    if (!draft_make_columns(&work->draft, sections, &work->lists, error)) {
        return false;
    }
    const PointColumns *columns = work->points->columns;
    work->experiment->run_columns(columns, sections, &work->context);
    additions_derive(work->experiment,
                     &(FormulaInputs){columns->shared, sections, .columns = columns});
    for (size_t i = additions_base(work->experiment)->output_count;
         i < work->experiment->output_count; i++) {
        make_nans_alike(OUTPUT_REAL, sections[i], sections[i] ? count * sizeof(double) : 0);
    }
    report_progress(&work->context, (double)count);
    return true;
}

bool evaluate(const RunContext *context, const Points *points, const OutputSet *outputs,
              PointHistory *history, Buffer *values, size_t *culprit, Error *error) {
    BatchWork work = {.context = *context,
                      .points = points,
                      .experiment = outputs->experiment,
                      .history = history,
                      .draft = {outputs, points->count, values, values->size}};
    work.context.wanted = outputs->wanted;
    *culprit = 0;
    bool ok = points->columns ? evaluate_columns(&work, error)
                              : evaluate_one_by_one(&work, culprit, error);
    arena_free(&work.scratch);
    arena_free(&work.lists);
    buffer_free(&work.memory);
    return ok;
}

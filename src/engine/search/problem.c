#include "engine/search/problem.h"

#include "engine/evaluate.h"
#include "engine/number_key.h"
#include "numerics/portable_math.h"

#include <string.h>

void problem_start(Problem *problem, const Search *search, Point *point,
                   const RunContext *context) {
    *problem = (Problem){
        .search = search,
        .given = (const char *)point->parameters + search->trial->parameters_size,
        .point = point,
        .context = context,
        .value_count = search->aim == AIM_FIT ? search->data.count : search->quantity_count,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    bool selected[MAX_OUTPUTS] = {0};
    for (size_t i = 0; i < search->quantity_count; i++) {
        selected[search->first_quantity + i] = true;
        problem->scales[i] = 1;
    }
    output_set_init(&problem->quantities, search->trial, selected);
}

double varied_value(const Varied *varied, double share) {
    if (share <= 0 || share >= 1) {
        return share <= 0 ? varied->low : varied->high;
    }
    double value = varied->log ? varied->low * portable_pow(varied->high / varied->low, share)
                               : varied->low + share * (varied->high - varied->low);
    return fmin(fmax(value, varied->low), varied->high);
}

double varied_share(const Varied *varied, double value) {
    return varied->log
               ? portable_log(value / varied->low) / portable_log(varied->high / varied->low)
               : (value - varied->low) / (varied->high - varied->low);
}

double varied_unit_share(const Varied *varied, double share) {
    const double least = 1e-3; // for a value at or near zero
    double unit = varied->log ? 1 / portable_log(varied->high / varied->low)
                              : fabs(varied_value(varied, share)) / (varied->high - varied->low);
    return fmin(fmax(unit, least), 1);
}

bool search_place_apply(const Search *search, const double *shares, void *parameters, Arena *arena,
                        Error *error) {
    for (size_t i = 0; i < search->varied_count; i++) {
        const Varied *varied = &search->varied[i];
        if (!number_key_set(varied->key, varied_value(varied, shares[i]), parameters, arena,
                            error)) {
            return false;
        }
    }
    return true;
}

double search_usual_evaluations(const Search *search) {
    enum { FOR_EACH_KEY = 15 }; // a guess, which sets only the progress bar and the size of batches
    return (double)(search->spread + FOR_EACH_KEY * search->varied_count);
}

bool problem_stop(Problem *problem, const Error *error) {
    pthread_mutex_lock(&problem->lock);
    if (problem->fault.kind == ERROR_NONE) {
        problem->fault = *error;
    }
    pthread_mutex_unlock(&problem->lock);
    return false;
}

bool problem_stop_for_memory(Problem *problem) {
    Error error;
    (void)FAIL_MEMORY(&error);
    return problem_stop(problem, &error);
}

bool problem_is_stopped(Problem *problem) {
    pthread_mutex_lock(&problem->lock);
    bool stopped = problem->fault.kind != ERROR_NONE;
    pthread_mutex_unlock(&problem->lock);
    return stopped;
}

// The number of evaluations is not known in advance, so after n of them the progress is given as
// 1 - exp(-n / usual).
static void count_evaluation(Problem *problem) {
    double usual = search_usual_evaluations(problem->search);
    double done = (double)__atomic_fetch_add(&problem->evaluations, 1, __ATOMIC_RELAXED);
    point_progress(problem->point, problem->context,
                   portable_exp(-done / usual) - portable_exp(-(done + 1) / usual));
}

// One evaluation: a run for each set of measured parameters, or else a single one.
typedef struct {
    Problem *problem;
    const double *shares;
    double *values;
    size_t failed_run; // the first, so that the reason does not depend on the threads
    Error reason;
} Evaluation;

static bool set_measured(const Measurements *data, const MeasuredRun *run, void *parameters,
                         Arena *arena, Error *error) {
    if (data->times) {
        *(RealList *)((char *)parameters + data->times->offset) = run->times;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < data->key_count; i++) {
        ok = number_key_set(data->keys[i], run->key_values[i], parameters, arena, error);
    }
    return ok;
}

bool problem_run(const Problem *problem, Trial *trial, Error *error) {
    const Search *search = problem->search;
    RunContext context = *problem->context;
    context.note = trial->gives_notes ? context.note : NULL;
    context.progress = NULL;
    Arena arena = {0};
    void *parameters = arena_alloc(&arena, 1, search->trial->parameters_size, error);
    Points points = {1, problem->point->seed, parameters, &problem->point->replicate};
    size_t culprit = 0;
    bool ok = parameters && memcpy(parameters, problem->given, search->trial->parameters_size) &&
              search_place_apply(search, trial->shares, parameters, &arena, error) &&
              (!trial->run || set_measured(&search->data, trial->run, parameters, &arena, error)) &&
              evaluate(&context, &points, trial->outputs, NULL, &trial->batch, &culprit, error);
    arena_free(&arena);
    if (!ok) {
        return false;
    }
    batch_view(trial->outputs, trial->batch.data, 1, &trial->view);
    return trial->view.status[0] == POINT_GOOD ||
           FAIL_POINT(error, "%s", trial->batch.data + trial->view.sections[trial->outputs->count]);
}

// The last sample of a quantity that is not NaN, or 0.
static size_t last_defined(const Trial *trial, size_t quantity) {
    const double *series = trial_values(trial, quantity);
    const size_t *sections = trial->view.sections;
    size_t last = (sections[quantity + 1] - sections[quantity]) / sizeof *series - 1;
    while (last > 0 && isnan(series[last])) {
        last--;
    }
    return last;
}

// A series that ends early, as a jump's does at its landing, stays at its last value. A NaN before
// that end is a gap in the model, which fails the run.
static bool take_values(const Search *search, const Trial *trial, double *values, Error *error) {
    const MeasuredRun *run = trial->run;
    size_t first = run ? run->first : 0;
    size_t end = first + (run ? run->count : search->quantity_count);
    size_t quantity = SIZE_MAX;
    size_t last = 0;
    for (size_t i = first; i < end; i++) {
        Measurement item = run ? search->data.items[i] : (Measurement){.quantity = i};
        if (item.quantity != quantity) {
            quantity = item.quantity;
            last = last_defined(trial, quantity);
        }
        const double *series = trial_values(trial, quantity);
        values[i] = series[item.sample < last ? item.sample : last];
        if (!isfinite(values[i])) {
            return FAIL_POINT(error, "%s has no finite value",
                              trial->outputs->slots[quantity].output->name);
        }
    }
    return true;
}

static void evaluate_run(void *context, size_t index) {
    Evaluation *evaluation = context;
    Problem *problem = evaluation->problem;
    const Search *search = problem->search;
    Trial trial = {evaluation->shares, &problem->quantities,
                   .run = search->aim == AIM_FIT ? &search->data.runs[index] : NULL};
    Error error;
    if (!problem_run(problem, &trial, &error) ||
        !take_values(search, &trial, evaluation->values, &error)) {
        if (error.kind != ERROR_POINT) {
            problem_stop(problem, &error);
        }
        pthread_mutex_lock(&problem->lock);
        if (index < evaluation->failed_run) {
            evaluation->failed_run = index;
            evaluation->reason = error;
        }
        pthread_mutex_unlock(&problem->lock);
    }
    buffer_free(&trial.batch);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the runs fill `values` in
bool problem_values(Problem *problem, const double *shares, double *values, Error *reason) {
    const Search *search = problem->search;
    if (problem_is_stopped(problem)) {
        return reason && FAIL_POINT(reason, "the search was stopped");
    }
    Evaluation evaluation = {problem, shares, values, SIZE_MAX};
    workers_run(problem->context->workers, search->aim == AIM_FIT ? search->data.run_count : 1,
                evaluate_run, &evaluation);
    count_evaluation(problem);
    if (reason && evaluation.failed_run != SIZE_MAX) {
        *reason = evaluation.reason;
    }
    return evaluation.failed_run == SIZE_MAX;
}

double problem_residuals(const Problem *problem, double *values) {
    const Search *search = problem->search;
    if (search->aim == AIM_MINIMIZE || search->aim == AIM_MAXIMIZE) {
        return search->aim == AIM_MINIMIZE ? values[0] : -values[0];
    }
    double cost = 0;
    for (size_t i = 0; i < problem->value_count; i++) {
        values[i] = search->aim == AIM_FIT
                        ? (values[i] - search->data.items[i].value) * search->data.items[i].weight
                        : (values[i] - search->targets[i]) / problem->scales[i];
        cost += values[i] * values[i];
    }
    return cost;
}

double problem_cost(Problem *problem, const double *shares, double *residuals) {
    return problem_values(problem, shares, residuals, NULL) ? problem_residuals(problem, residuals)
                                                            : INFINITY;
}

#include "study/survey.h"

#include "base/number.h"
#include "engine/additions.h"
#include "study/estimate.h"
#include "study/sweep_points.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

enum {
    BLOCK_POINTS = 128 * MAX_BATCH_POINTS, // that one thread surveys at a time
    COLUMN_POINTS = 8 * MAX_BATCH_POINTS,  // surveyed at once, while they go as columns
    BATCH_BYTES = 1 << 20,                 // the most that a batch of several points should hold
    LEAST_BATCHES = 1024,    // so that threads and shards share even a small sweep evenly
    MOST_BATCHES = 1 << 22,  // bounds the memory of the checkpoint's index
    SHARED_WORK_SLOTS = 256, // about how many kinds of shared work are remembered at once
};
// A batch should take about this long: enough to hide the cost of its record, and little to lose.
#define BATCH_SECONDS 0.02

typedef struct {
    const Config *config;
    RunContext context;
    double fixed_bytes; // the part of the result that does not depend on the outputs
    double free_disk;
    Survey *survey;
    pthread_mutex_t lock;
    bool stopped;
    Error *error;
} Surveyor;

static size_t condition_index(const Conditions *conditions, const Condition *condition) {
    size_t index = 0;
    while (index < conditions->count && conditions->items[index] != condition) {
        index++;
    }
    return index;
}

static void add_condition(Conditions *conditions, const Condition *condition) {
    if (condition && condition_index(conditions, condition) == conditions->count) {
        conditions->items[conditions->count++] = condition;
    }
}

static void collect_conditions(const Config *config, Conditions *conditions) {
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        add_condition(conditions, config->requested[i] || config->needed[i]
                                      ? config->experiment->outputs[i].when
                                      : NULL);
    }
    for (size_t i = 0; i < config->varied.count; i++) {
        add_condition(conditions, config->varied.items[i].parameter->when);
    }
    for (size_t i = 0; i < config->given.count; i++) {
        add_condition(conditions, config->given.items[i].parameter->when);
    }
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        for (size_t j = 0; j < config->sweep.axes[i].column_count; j++) {
            add_condition(conditions, config->sweep.axes[i].columns[j].source.parameter->when);
        }
    }
}

bool survey_holds(const Survey *survey, const Condition *condition) {
    return !condition || survey->findings.holds[condition_index(&survey->conditions, condition)];
}

static void widen(SurveyFindings *findings, size_t axis_count, const size_t *lengths, double memory,
                  double seconds) {
    for (size_t i = 0; i < axis_count; i++) {
        findings->longest[i] =
            lengths[i] > findings->longest[i] ? lengths[i] : findings->longest[i];
    }
    findings->most_memory = memory > findings->most_memory ? memory : findings->most_memory;
    findings->most_seconds = seconds > findings->most_seconds ? seconds : findings->most_seconds;
}

// The keys of the shared work that recent points have planned. Like the cache, it forgets: a new
// key takes the place of the one in its slot.
typedef struct {
    uint32_t keys[SHARED_WORK_SLOTS];
    int payers[SHARED_WORK_SLOTS];
} RecentWork;

// The time that a point saves because earlier ones have done its shared work.
static double seconds_saved(RecentWork *recent, const SharedWork *work, uint32_t replicate) {
    uint32_t key = work->key + replicate;
    size_t slot = key % SHARED_WORK_SLOTS;
    if (recent->keys[slot] != key) {
        recent->keys[slot] = key;
        recent->payers[slot] = 0;
    }
    return recent->payers[slot]++ < work->payers ? 0 : work->seconds;
}

// `weight` is the number of points that this one stands for.
static bool survey_point(const Surveyor *surveyor, uint64_t point, void *parameters, size_t weight,
                         uint32_t replicate, RecentWork *recent, SurveyFindings *findings,
                         Error *error) {
    const Experiment *experiment = surveyor->config->experiment;
    const Conditions *conditions = &surveyor->survey->conditions;
    Arena lists = {0};
    Plan plan;
    bool ok = true;
    if (point_plan(experiment, parameters, &surveyor->context, &lists, &plan, error)) {
        widen(findings, experiment->axis_count, plan.lengths, plan.memory_bytes,
              plan.seconds > 0 ? plan.seconds : BATCH_SECONDS);
        findings->total_seconds +=
            (plan.seconds - seconds_saved(recent, &plan.shared, replicate)) * (double)weight;
        findings->has_unknown_time |= plan.seconds == 0 || plan.time_is_unsure;
        for (size_t i = 0; i < conditions->count; i++) {
            findings->holds[i] = findings->holds[i] || conditions->items[i]->holds(parameters);
        }
    } else if (error->kind != ERROR_POINT) {
        sweep_locate_error(surveyor->config, point, error);
        ok = false;
    } else if (findings->refused_points++ == 0) {
        findings->first_refused = point;
        findings->refusal = *error;
    }
    arena_free(&lists);
    return ok;
}

// Of points that the experiment takes as columns, the first speaks for all.
static bool survey_points(const Surveyor *surveyor, uint64_t first, uint64_t end,
                          SurveyFindings *findings, Error *error) {
    const Config *config = surveyor->config;
    PointMemory memory = {.expected_points = (size_t)(end - first)};
    RecentWork recent = {0};
    bool ok = true;
    for (size_t count = 0, most = MAX_BATCH_POINTS; ok && first < end; first += count) {
        count = end - first < most ? (size_t)(end - first) : most;
        Points points = {0};
        ok = sweep_points(config, first, count, &surveyor->context, &memory, &points, error);
        size_t weight = points.columns ? count : 1;
        most = points.columns ? COLUMN_POINTS : MAX_BATCH_POINTS;
        findings->has_points_apart |= !points.columns;
        if (points.columns) {
            ok = sweep_points_apart(config, first, 1, &memory, &points, error);
        }
        for (size_t i = 0; ok && i < points.count; i++) {
            void *parameters = (char *)points.parameters + i * config->experiment->parameters_size;
            ok = survey_point(surveyor, first + i, parameters, weight, points.replicates[i],
                              &recent, findings, error);
        }
    }
    point_memory_free(&memory);
    return ok;
}

static void combine(Survey *survey, const SurveyFindings *part) {
    SurveyFindings *all = &survey->findings;
    widen(all, MAX_AXES, part->longest, part->most_memory, part->most_seconds);
    all->total_seconds += part->total_seconds;
    all->has_unknown_time |= part->has_unknown_time;
    all->has_points_apart |= part->has_points_apart;
    for (size_t i = 0; i < survey->conditions.count; i++) {
        all->holds[i] |= part->holds[i];
    }
    if (part->refused_points > 0 &&
        (all->refused_points == 0 || part->first_refused < all->first_refused)) {
        all->first_refused = part->first_refused;
        all->refusal = part->refusal;
    }
    all->refused_points += part->refused_points;
}

// It depends on the config alone, so that every shard and every resumed run finds the same.
static size_t choose_batch_size(const SurveyFindings *findings, double points, double point_bytes) {
    double size = fmin(BATCH_SECONDS / findings->most_seconds, BATCH_BYTES / point_bytes);
    size = fmax(fmin(size, points / LEAST_BATCHES), points / MOST_BATCHES);
    return (size_t)fmax(1, fmin(size, MAX_BATCH_POINTS));
}

// The sizes only grow as more points are seen, so a sweep that is too large is refused early.
static bool lay_out(const Surveyor *surveyor, Error *error) {
    const Config *config = surveyor->config;
    Survey *survey = surveyor->survey;
    bool selected[MAX_OUTPUTS] = {0};
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        selected[i] =
            config->requested[i] && survey_holds(survey, config->experiment->outputs[i].when);
    }
    layout_init(&survey->layout, config, selected, 1);
    double points = (double)config->sweep.point_count;
    double point_bytes = output_set_point_bytes(&survey->layout.outputs, survey->findings.longest);
    double held_bytes =
        point_bytes + output_set_passing_bytes(&survey->layout.outputs, survey->findings.longest);
    size_t batch_size = choose_batch_size(&survey->findings, points, held_bytes);
    layout_init(&survey->layout, config, selected, batch_size);
    survey->result_bytes =
        surveyor->fixed_bytes + estimate_result_bytes(&survey->layout, point_bytes);
    survey->disk_bytes = survey->result_bytes + points * point_bytes;
    survey->batch_memory = (double)batch_size * held_bytes + survey->findings.most_memory;
    if (!layout_check_size(config, survey->result_bytes, error)) {
        return false;
    }
    // Only the values count, once in the checkpoint and once in the result. The size of HDF5's own
    // structures is too rough a guess to refuse a run for.
    double least_bytes = 2 * points * point_bytes;
    return least_bytes <= surveyor->free_disk ||
           FAIL_SYSTEM(error,
                       "%s: the result and its checkpoint need %s or more, and the disk has %s "
                       "free; free some space, choose another place with -o, or list fewer "
                       "\"outputs\"",
                       config->name, number_as_bytes(least_bytes).text,
                       number_as_bytes(surveyor->free_disk).text);
}

static void survey_block(void *context, size_t block) {
    Surveyor *surveyor = context;
    if (__atomic_load_n(&surveyor->stopped, __ATOMIC_RELAXED)) {
        return;
    }
    uint64_t first = (uint64_t)block * BLOCK_POINTS;
    uint64_t points = surveyor->config->sweep.point_count;
    SurveyFindings findings = {0};
    Error error;
    bool ok = survey_points(surveyor, first,
                            points - first < BLOCK_POINTS ? points : first + BLOCK_POINTS,
                            &findings, &error);
    pthread_mutex_lock(&surveyor->lock);
    combine(surveyor->survey, &findings);
    ok = ok && lay_out(surveyor, &error);
    if (!ok && !surveyor->stopped) {
        *surveyor->error = error;
        __atomic_store_n(&surveyor->stopped, true, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&surveyor->lock);
}

static bool try_set_up(const Surveyor *surveyor, void *parameters, Arena *arena, Error *error) {
    static const bool no_outputs[MAX_OUTPUTS];
    const Experiment *experiment = surveyor->config->experiment;
    RunContext context = surveyor->context;
    Plan plan;
    if (!point_plan(experiment, parameters, &context, arena, &plan, error)) {
        return false;
    }
    context.wanted = plan.set_up_is_slow ? no_outputs : context.wanted;
    return point_set_up(experiment, parameters, &context, arena, error);
}

// Planning cannot see every fault. So that a config of which no point can run is refused, points
// are set up until one succeeds; the cache keeps that work for the run.
static bool set_up_one(const Surveyor *surveyor, Error *error) {
    const Config *config = surveyor->config;
    PointMemory memory = {0};
    Error fault = {.kind = ERROR_POINT};
    for (uint64_t point = 0; fault.kind == ERROR_POINT && point < config->sweep.point_count;
         point++) {
        Points points;
        if (sweep_points_apart(config, point, 1, &memory, &points, &fault) &&
            try_set_up(surveyor, points.parameters, &memory.arena, &fault)) {
            fault.kind = ERROR_NONE;
        } else if (point == 0 || fault.kind != ERROR_POINT) {
            *error = fault;
            sweep_locate_error(config, point, error);
        }
    }
    point_memory_free(&memory);
    return fault.kind == ERROR_NONE;
}

bool survey_sweep(const Config *config, RunContext context, double text_bytes, double free_disk,
                  Survey *survey, Error *error) {
    memset(survey, 0, sizeof *survey);
    collect_conditions(config, &survey->conditions);
    bool wanted[MAX_OUTPUTS];
    memcpy(wanted, config->requested, sizeof wanted);
    additions_mark_sources(config->experiment, wanted);
    context.wanted = wanted;
    Surveyor surveyor = {.config = config,
                         .context = context,
                         .fixed_bytes = text_bytes + estimate_axis_bytes(config),
                         .free_disk = free_disk,
                         .survey = survey,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .error = error};
    uint64_t points = config->sweep.point_count;
    workers_run(context.workers, (size_t)((points + BLOCK_POINTS - 1) / BLOCK_POINTS), survey_block,
                &surveyor);
    SurveyFindings *findings = &survey->findings;
    if (!surveyor.stopped && findings->refused_points > 0) {
        sweep_locate_error(config, findings->first_refused, &findings->refusal);
        *error = findings->refusal;
    }
    return !surveyor.stopped && findings->refused_points < points &&
           (!config->experiment->set_up || set_up_one(&surveyor, error));
}

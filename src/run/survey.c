#include "run/survey.h"

#include "base/number.h"
#include "run/cursor.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

enum {
    BLOCK_POINTS = 4096,
    PROGRAM_BYTES = 40 * 1000 * 1000, // libraries, and the writer's buffers
    BATCH_BYTES = 1 << 20,
    LEAST_BATCHES = 1024, // so that threads and shards share even a small sweep evenly
    MOST_BATCHES = 1 << 22,
};
#define BATCH_SECONDS 0.02

typedef struct {
    const Config *config;
    RunContext context;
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
        add_condition(conditions,
                      config->requested[i] ? config->experiment->outputs[i].when : NULL);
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

void survey_locate(const Config *config, uint64_t point, Error *error) {
    ErrorKind kind = error->kind;
    const char *key = error->key;
    Buffer text = {0};
    if (key && !strstr(error->message, key)) {
        buffer_print(&text, "%s: ", key);
    }
    buffer_print(&text, "%s", error->message);
    if (config->sweep.axis_count > 0) {
        buffer_print(&text, " (at ");
        sweep_write_point(&text, &config->sweep, point);
        buffer_print(&text, ")");
    }
    error_at(error, config_place_of(config, key), "%s", buffer_text(&text));
    error->kind = kind == ERROR_POINT ? ERROR_INPUT : kind;
    buffer_free(&text);
}

static void widen(Findings *findings, size_t axis_count, const size_t *lengths, double memory,
                  double seconds) {
    for (size_t i = 0; i < axis_count; i++) {
        findings->longest[i] =
            lengths[i] > findings->longest[i] ? lengths[i] : findings->longest[i];
    }
    findings->most_memory = memory > findings->most_memory ? memory : findings->most_memory;
    findings->most_seconds = seconds > findings->most_seconds ? seconds : findings->most_seconds;
}

static bool survey_points(const Surveyor *surveyor, uint64_t first, uint64_t end,
                          Findings *findings, Error *error) {
    const Experiment *experiment = surveyor->config->experiment;
    const Conditions *conditions = &surveyor->survey->conditions;
    Arena memory = {0};
    Arena lists = {0};
    void *parameters = arena_alloc(&memory, 1, experiment->parameters_size, error);
    void *room = arena_alloc(&memory, 1, experiment->parameters_size, error);
    bool ok = parameters && room;
    Cursor cursor;
    if (ok) {
        cursor_start(&cursor, surveyor->config, first, room);
    }
    for (uint64_t point = first; ok && point < end; point++, cursor_advance(&cursor)) {
        Plan plan;
        if (cursor_prepare(&cursor, &surveyor->context, &lists, parameters, &plan, error)) {
            widen(findings, experiment->axis_count, plan.lengths, plan.memory_bytes,
                  plan.seconds > 0 ? plan.seconds : BATCH_SECONDS);
            findings->total_seconds += plan.seconds;
            for (size_t i = 0; i < conditions->count; i++) {
                findings->holds[i] = findings->holds[i] || conditions->items[i]->holds(parameters);
            }
        } else if (error->kind != ERROR_POINT) {
            survey_locate(surveyor->config, point, error);
            ok = false;
        } else if (findings->refused_points++ == 0) {
            findings->first_refused = point;
            findings->refusal = *error;
        }
        arena_free(&lists);
    }
    arena_free(&memory);
    return ok;
}

static void combine(Survey *survey, const Findings *part) {
    Findings *all = &survey->findings;
    widen(all, MAX_AXES, part->longest, part->most_memory, part->most_seconds);
    all->total_seconds += part->total_seconds;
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
static size_t choose_batch_size(const Findings *findings, double points, double point_bytes) {
    double size = fmin(BATCH_SECONDS / findings->most_seconds, BATCH_BYTES / point_bytes);
    size = fmax(fmin(size, points / LEAST_BATCHES), points / MOST_BATCHES);
    return (size_t)fmax(1, fmin(size, MAX_BATCH_POINTS));
}

// The sizes only grow as more points are seen, so a sweep that is too large is refused early.
static bool lay_out(const Config *config, double free_disk, Survey *survey, Error *error) {
    bool selected[MAX_OUTPUTS] = {0};
    for (size_t i = 0; i < config->experiment->output_count; i++) {
        selected[i] =
            config->requested[i] && survey_holds(survey, config->experiment->outputs[i].when);
    }
    layout_init(&survey->layout, config, selected, 1);
    double points = (double)config->sweep.point_count;
    double point_bytes = layout_point_bytes(&survey->layout, survey->findings.longest);
    size_t batch_size = choose_batch_size(&survey->findings, points, point_bytes);
    layout_init(&survey->layout, config, selected, batch_size);
    survey->result_bytes = points * point_bytes;
    survey->batch_memory = (double)batch_size * point_bytes + survey->findings.most_memory;
    if (!layout_check_size(config, survey->result_bytes, error)) {
        return false;
    }
    return 2 * survey->result_bytes <= free_disk ||
           FAIL_SYSTEM(error,
                       "%s: the result and its checkpoint need %s or more, and the disk has %s "
                       "free; free some space, choose another place with -o, or list fewer "
                       "\"outputs\"",
                       config->name, number_as_bytes(2 * survey->result_bytes).text,
                       number_as_bytes(free_disk).text);
}

static void survey_block(void *context, size_t block) {
    Surveyor *surveyor = context;
    if (__atomic_load_n(&surveyor->stopped, __ATOMIC_RELAXED)) {
        return;
    }
    uint64_t first = (uint64_t)block * BLOCK_POINTS;
    uint64_t points = surveyor->config->sweep.point_count;
    Findings findings = {0};
    Error error;
    bool ok = survey_points(surveyor, first,
                            points - first < BLOCK_POINTS ? points : first + BLOCK_POINTS,
                            &findings, &error);
    pthread_mutex_lock(&surveyor->lock);
    combine(surveyor->survey, &findings);
    ok = ok && lay_out(surveyor->config, surveyor->free_disk, surveyor->survey, &error);
    if (!ok && !surveyor->stopped) {
        *surveyor->error = error;
        __atomic_store_n(&surveyor->stopped, true, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&surveyor->lock);
}

bool survey_sweep(const Config *config, RunContext context, double free_disk, Survey *survey,
                  Error *error) {
    memset(survey, 0, sizeof *survey);
    collect_conditions(config, &survey->conditions);
    context.wanted = config->requested;
    Surveyor surveyor = {config, context, free_disk, survey, PTHREAD_MUTEX_INITIALIZER,
                         false,  error};
    uint64_t points = config->sweep.point_count;
    workers_run(context.workers, (size_t)((points + BLOCK_POINTS - 1) / BLOCK_POINTS), survey_block,
                &surveyor);
    Findings *findings = &survey->findings;
    if (!surveyor.stopped && findings->refused_points > 0) {
        survey_locate(config, findings->first_refused, &findings->refusal);
        *error = findings->refusal;
    }
    return !surveyor.stopped && findings->refused_points < points;
}

double survey_memory(const Survey *survey, int thread_count) {
    const Layout *layout = &survey->layout;
    double batches = (double)layout->batch_count;
    return PROGRAM_BYTES + (double)layout->config->arena.bytes + batches * 2 * sizeof(uint64_t) +
           fmin(thread_count, batches) * survey->batch_memory;
}

// Plans a searched point by planning a typical place of its search.
#include "engine/points.h"
#include "engine/search/methods.h"

#include <string.h>

// A log's length may depend on the varied keys, so it needs room for the longest of the spread.
static bool wants_a_log(const Experiment *trial, const bool *wanted) {
    OutputSet outputs;
    output_set_init(&outputs, trial, wanted);
    for (const OutputSlot *slot = outputs.slots; slot < outputs.slots + outputs.count; slot++) {
        if (slot->rank > 0 && trial->axes[slot->axes[0]].is_log) {
            return true;
        }
    }
    return false;
}

static double output_bytes(const Experiment *trial, const bool *wanted, const size_t *lengths) {
    OutputSet outputs;
    output_set_init(&outputs, trial, wanted);
    return output_set_point_bytes(&outputs, lengths);
}

static bool plan_place(const Search *search, const void *given, size_t index, void *parameters,
                       const RunContext *context, Arena *arena, Plan *plan, Error *error) {
    double shares[MAX_VARIED];
    spread_place(search, given, index, shares);
    memcpy(parameters, given, search->trial->parameters_size);
    return search_place_apply(search, shares, parameters, arena, error) &&
           point_plan(search->trial, parameters, context, arena, plan, error);
}

static bool lengthen_logs(const Search *search, const void *given, size_t first,
                          const RunContext *context, Arena *arena, Plan *plan, Error *error) {
    const Experiment *trial = search->trial;
    void *parameters = arena_alloc(arena, 1, trial->parameters_size, error);
    for (size_t index = first; parameters && index < search->spread; index++) {
        Plan other;
        Error ignored;
        bool planned =
            plan_place(search, given, index, parameters, context, arena, &other, &ignored);
        for (size_t i = 0; planned && i < trial->axis_count; i++) {
            if (trial->axes[i].is_log && other.lengths[i] > plan->lengths[i]) {
                plan->lengths[i] = other.lengths[i];
            }
        }
    }
    return parameters != NULL;
}

bool search_plan(const Search *search, void *parameters, const RunContext *context, Arena *arena,
                 Plan *plan, Error *error) {
    const Experiment *trial = search->trial;
    void *given =
        memcpy((char *)parameters + trial->parameters_size, parameters, trial->parameters_size);
    bool wanted[MAX_OUTPUTS] = {0};
    memcpy(wanted, context->wanted, search->first_quantity * sizeof *wanted);
    memset(wanted + search->first_quantity, true, search->quantity_count * sizeof *wanted);
    additions_mark_sources(trial, wanted);
    RunContext quiet = *context;
    quiet.wanted = wanted;
    quiet.note = NULL;

    // The first place that can be planned serves. If none can, the first one's reason is given.
    size_t index = 0;
    Error later;
    Error *refusal = error;
    while (!plan_place(search, given, index, parameters, &quiet, arena, plan, refusal)) {
        if (refusal->kind != ERROR_POINT) {
            *error = *refusal;
        }
        if (error->kind != ERROR_POINT || ++index == search->spread) {
            return false;
        }
        refusal = &later;
    }
    error->kind = ERROR_NONE;
    plan->memory_bytes += output_bytes(trial, wanted, plan->lengths);
    if (wants_a_log(trial, wanted) &&
        !lengthen_logs(search, given, index + 1, &quiet, arena, plan, error)) {
        return false;
    }
    plan->seconds *= search_usual_evaluations(search);
    plan->time_is_unsure = true;
    if (search->aim == AIM_FIT) {
        enum { COPIES = 4 * MAX_STARTS }; // of the slopes: each start has ours and GSL's
        plan->lengths[search->outputs.measurement_axis] = search->data.count;
        plan->seconds *= (double)search->data.run_count;
        plan->memory_bytes +=
            (double)(COPIES * search->data.count * (search->varied_count + 1) * sizeof(double));
    }
    return true;
}

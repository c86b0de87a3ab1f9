#include "engine/points.h"

#include "engine/search/search.h"
#include "experiments/registry.h"

bool point_plan(const Experiment *experiment, void *parameters, const RunContext *context,
                Arena *arena, Plan *plan, Error *error) {
    plan->memory_bytes = plan->seconds = 0;
    plan->time_is_unsure = plan->set_up_is_slow = false;
    plan->shared = (SharedWork){0};
    for (size_t i = 0; i < experiment->axis_count; i++) {
        plan->lengths[i] = axis_label_count(&experiment->axes[i]);
    }
    const Search *search = additions_search(experiment);
    return search ? search_plan(search, parameters, context, arena, plan, error)
                  : experiment->plan(parameters, context, arena, plan, error);
}

bool point_set_up(const Experiment *experiment, void *parameters, const RunContext *context,
                  Arena *arena, Error *error) {
    return !experiment->set_up || experiment->set_up(parameters, context, arena, error);
}

#include "run/cursor.h"

#include "experiments/registry.h"

#include <string.h>

void cursor_start(Cursor *cursor, const Config *config, uint64_t point) {
    *cursor = (Cursor){.config = config, .replicate_axis = MAX_SWEEP_AXES};
    sweep_indices(&config->sweep, point, cursor->indices);
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        if (config->sweep.axes[i].kind == SWEEP_REPLICATES) {
            cursor->replicate_axis = i;
        }
    }
    for (size_t i = 0; i < config->experiment->axis_count; i++) {
        cursor->blank_plan.lengths[i] = axis_label_count(&config->experiment->axes[i]);
    }
}

void cursor_advance(Cursor *cursor) {
    const Sweep *sweep = &cursor->config->sweep;
    for (size_t i = sweep->axis_count; i-- > 0 && ++cursor->indices[i] == sweep->axes[i].length;) {
        cursor->indices[i] = 0;
    }
}

bool cursor_prepare(const Cursor *cursor, const RunContext *context, Arena *arena, void *parameters,
                    Plan *plan, Error *error) {
    const Config *config = cursor->config;
    memcpy(parameters, config->parameters, config->experiment->parameters_size);
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        sweep_axis_apply(&config->sweep.axes[i], cursor->indices[i], parameters);
    }
    *plan = cursor->blank_plan;
    return config->experiment->prepare(parameters, context, arena, plan, error);
}

uint32_t cursor_replicate(const Cursor *cursor) {
    return cursor->replicate_axis < MAX_SWEEP_AXES
               ? (uint32_t)cursor->indices[cursor->replicate_axis]
               : 0;
}

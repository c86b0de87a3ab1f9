#include "run/cursor.h"

#include "experiments/registry.h"

#include <string.h>

static void enter_row(Cursor *cursor) {
    const Config *config = cursor->config;
    memcpy(cursor->row, config->parameters, config->experiment->parameters_size);
    for (size_t i = 0; i + 1 < config->sweep.axis_count; i++) {
        sweep_axis_apply(&config->sweep.axes[i], cursor->indices[i], cursor->row);
    }
}

void cursor_start(Cursor *cursor, const Config *config, uint64_t point, void *room) {
    *cursor = (Cursor){.config = config, .replicate_axis = MAX_SWEEP_AXES, .row = room};
    sweep_indices(&config->sweep, point, cursor->indices);
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        if (config->sweep.axes[i].kind == SWEEP_REPLICATES) {
            cursor->replicate_axis = i;
        }
    }
    for (size_t i = 0; i < config->experiment->axis_count; i++) {
        cursor->blank_plan.lengths[i] = axis_label_count(&config->experiment->axes[i]);
    }
    enter_row(cursor);
}

void cursor_advance(Cursor *cursor) {
    const Sweep *sweep = &cursor->config->sweep;
    size_t axis = sweep->axis_count;
    while (axis > 0 && ++cursor->indices[axis - 1] == sweep->axes[axis - 1].length) {
        cursor->indices[--axis] = 0;
    }
    if (axis < sweep->axis_count) {
        enter_row(cursor);
    }
}

bool cursor_prepare(const Cursor *cursor, const RunContext *context, Arena *arena, void *parameters,
                    Plan *plan, Error *error) {
    const Config *config = cursor->config;
    memcpy(parameters, cursor->row, config->experiment->parameters_size);
    if (config->sweep.axis_count > 0) {
        size_t last = config->sweep.axis_count - 1;
        sweep_axis_apply(&config->sweep.axes[last], cursor->indices[last], parameters);
    }
    *plan = cursor->blank_plan;
    return config->experiment->prepare(parameters, context, arena, plan, error);
}

uint32_t cursor_replicate(const Cursor *cursor) {
    return cursor->replicate_axis < MAX_SWEEP_AXES
               ? (uint32_t)cursor->indices[cursor->replicate_axis]
               : 0;
}

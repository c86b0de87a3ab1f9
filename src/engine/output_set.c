#include "engine/output_set.h"

#include "engine/additions.h"
#include "experiments/registry.h"

#include <math.h>
#include <string.h>

static void add_output(OutputSet *set, const Output *output, size_t index) {
    const Experiment *experiment = set->experiment;
    OutputSlot *slot = &set->slots[set->end++];
    *slot = (OutputSlot){output, index, output_element_size(output->type), output_rank(output)};
    for (size_t i = 0; i < slot->rank; i++) {
        slot->axes[i] = (size_t)(experiment_axis(experiment, output->axes[i]) - experiment->axes);
    }
}

void output_set_init(OutputSet *set, const Experiment *experiment, const bool *selected) {
    *set = (OutputSet){.experiment = experiment};
    for (size_t i = 0; i < experiment->output_count; i++) {
        if (selected[i]) {
            add_output(set, &experiment->outputs[i], i);
            set->wanted[i] = true;
            if (set->slots[set->count++].rank > 0) {
                set->length_count = experiment->axis_count;
            }
        }
    }
    additions_mark_sources(experiment, set->wanted);
    for (size_t i = 0; i < experiment->output_count; i++) {
        if (set->wanted[i] && !selected[i]) {
            add_output(set, &experiment->outputs[i], i);
        }
    }
}

const OutputSlot *output_set_find(const OutputSet *set, const char *name) {
    for (size_t i = 0; i < set->count; i++) {
        if (strcmp(set->slots[i].output->name, name) == 0) {
            return &set->slots[i];
        }
    }
    return NULL;
}

static double slots_bytes(const OutputSlot *first, const OutputSlot *end, const size_t *lengths) {
    double bytes = 0;
    for (const OutputSlot *slot = first; slot < end; slot++) {
        double size = (double)slot->element_size;
        for (size_t i = 0; i < slot->rank; i++) {
            size *= (double)lengths[slot->axes[i]];
        }
        bytes += size;
    }
    return bytes;
}

double output_set_point_bytes(const OutputSet *set, const size_t *lengths) {
    return 1 + slots_bytes(set->slots, set->slots + set->count, lengths); // with its status
}

double output_set_passing_bytes(const OutputSet *set, const size_t *lengths) {
    return slots_bytes(set->slots + set->count, set->slots + set->end, lengths);
}

void output_fill(OutputType type, void *elements, size_t count) {
    if (type == OUTPUT_REAL) {
        for (size_t i = 0; i < count; i++) {
            ((double *)elements)[i] = NAN;
        }
    } else if (type == OUTPUT_FLOAT) {
        for (size_t i = 0; i < count; i++) {
            ((float *)elements)[i] = NAN;
        }
    } else if (type == OUTPUT_INTEGER) {
        for (size_t i = 0; i < count; i++) {
            ((int64_t *)elements)[i] = OUTPUT_INTEGER_FILL;
        }
    } else {
        memset(elements, type == OUTPUT_SMALL ? OUTPUT_SMALL_FILL : 0, count);
    }
}

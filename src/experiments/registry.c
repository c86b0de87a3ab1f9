#include "experiments/registry.h"

#include <string.h>

extern const Experiment shell_experiment __attribute__((weak));
extern const Experiment jump_experiment __attribute__((weak));
extern const Experiment boat_experiment __attribute__((weak));
extern const Experiment billiards_experiment __attribute__((weak));
extern const Experiment black_hole_experiment __attribute__((weak));

static const Experiment *const experiments[] = {
    &shell_experiment,     &jump_experiment,       &boat_experiment,
    &billiards_experiment, &black_hole_experiment,
};

const Experiment *experiment_at(size_t index) {
    for (size_t i = 0; i < COUNT_OF(experiments); i++) {
        if (experiments[i] && index-- == 0) {
            return experiments[i];
        }
    }
    return NULL;
}

const Experiment *experiment_find(const char *name) {
    for (size_t i = 0; experiment_at(i); i++) {
        if (strcmp(experiment_at(i)->name, name) == 0) {
            return experiment_at(i);
        }
    }
    return NULL;
}

const Parameter *experiment_parameter(const Experiment *experiment, const char *key) {
    for (size_t i = 0; i < experiment->parameter_count; i++) {
        if (strcmp(experiment->parameters[i].key, key) == 0) {
            return &experiment->parameters[i];
        }
    }
    return NULL;
}

const Output *experiment_output(const Experiment *experiment, const char *name) {
    for (size_t i = 0; i < experiment->output_count; i++) {
        if (strcmp(experiment->outputs[i].name, name) == 0) {
            return &experiment->outputs[i];
        }
    }
    return NULL;
}

const Axis *experiment_axis(const Experiment *experiment, const char *name) {
    for (size_t i = 0; i < experiment->axis_count; i++) {
        if (strcmp(experiment->axes[i].name, name) == 0) {
            return &experiment->axes[i];
        }
    }
    return NULL;
}

size_t output_rank(const Output *output) {
    size_t rank = 0;
    while (rank < MAX_OUTPUT_RANK && output->axes[rank]) {
        rank++;
    }
    return rank;
}

size_t output_element_size(OutputType type) {
    static const size_t sizes[] = {
        [OUTPUT_REAL] = sizeof(double),     [OUTPUT_FLOAT] = sizeof(float),
        [OUTPUT_INTEGER] = sizeof(int64_t), [OUTPUT_SMALL] = sizeof(int8_t),
        [OUTPUT_PIXEL] = sizeof(uint8_t),
    };
    return sizes[type];
}

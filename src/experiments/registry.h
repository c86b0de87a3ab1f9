// The experiments that this build has, and look-ups in their tables.
#pragma once

#include "experiments/experiment.h"

// NULL past the last.
const Experiment *experiment_at(size_t index);

// Each returns NULL for an unknown name.
const Experiment *experiment_find(const char *name);
const Parameter *experiment_parameter(const Experiment *experiment, const char *key);
const Output *experiment_output(const Experiment *experiment, const char *name);
const Axis *experiment_axis(const Experiment *experiment, const char *name);

// As experiment_find, with an error that lists the known names.
const Experiment *experiment_require(const char *name, Error *error);

size_t axis_label_count(const Axis *axis);
size_t output_rank(const Output *output);
size_t output_element_size(OutputType type);

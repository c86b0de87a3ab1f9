// What part a dataset plays in its result. Summaries, tables, comparisons and plots all ask this.
#pragma once

#include "result/read/reader.h"

#define STANDARD_ERROR_SUFFIX "_standard_error"

// Whether each point has an array of values, and not just one.
bool dataset_has_own_axes(const Dataset *dataset);
size_t dataset_values_per_point(const Dataset *dataset);

// Whether it holds the values that the sweep gives a parameter.
bool dataset_is_swept_key(const Dataset *dataset);

// Whether it says where each place along its last axis is, as `time` does for `sample`.
bool dataset_is_coordinate(const Result *result, const Dataset *dataset);

bool name_is_of_standard_errors(const char *name);

// The dataset NAME_standard_error, if it holds a real number for each value of `dataset`; else
// NULL. NAME is the first `name_length` bytes of the dataset's name.
const Dataset *dataset_standard_errors(const Result *result, const Dataset *dataset,
                                       size_t name_length);

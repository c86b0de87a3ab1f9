#include "report/datasets.h"

#include "base/file.h"

#include <string.h>

bool dataset_has_own_axes(const Dataset *dataset) {
    return dataset->rank > 0 && !dataset->axes[dataset->rank - 1]->swept;
}

size_t dataset_values_per_point(const Dataset *dataset) {
    size_t count = 1;
    for (size_t d = 0; d < dataset->rank; d++) {
        count *= dataset->axes[d]->swept ? 1 : dataset->shape[d];
    }
    return count;
}

bool dataset_is_swept_key(const Dataset *dataset) {
    return dataset->rank == 1 && dataset->axes[0]->swept &&
           (dataset->role == ROLE_PARAMETER ||
            (dataset->role == ROLE_AXIS && dataset->axes[0]->kind == ALONG_GRID));
}

bool dataset_is_coordinate(const Result *result, const Dataset *dataset) {
    return dataset->rank > 0 &&
           axis_coordinate(result, dataset->axes[dataset->rank - 1]) == dataset;
}

bool name_is_of_standard_errors(const char *name) {
    return path_has_suffix(name, STANDARD_ERROR_SUFFIX);
}

static bool have_same_axes(const Dataset *first, const Dataset *second) {
    bool same = first->rank == second->rank;
    for (size_t d = 0; same && d < first->rank; d++) {
        same = first->axes[d] == second->axes[d];
    }
    return same;
}

const Dataset *dataset_standard_errors(const Result *result, const Dataset *dataset,
                                       size_t name_length) {
    for (size_t i = 0; i < result->dataset_count; i++) {
        const Dataset *errors = &result->datasets[i];
        if (strncmp(errors->name, dataset->name, name_length) == 0 &&
            strcmp(errors->name + name_length, STANDARD_ERROR_SUFFIX) == 0) {
            return errors->content == HOLDS_REALS && have_same_axes(errors, dataset) ? errors
                                                                                     : NULL;
        }
    }
    return NULL;
}

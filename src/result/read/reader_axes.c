// Matches each dimension of each dataset with its dimension scale. A dimension that another
// program has left without one, and that fits no axis, gets its own, so that `compare` can say what
// differs.
#include "result/read/reader_parts.h"

#include "experiments/registry.h"

#include <math.h>
#include <string.h>

// An empty dataset may declare any length for its other axes, so the file's size does not bound
// them.
#define MAX_UNSCALED_LENGTH 1e10
#define MAX_POINTS_WITHOUT_DATA 1e5 // a larger sweep must have a dataset as large as itself

const ResultAxis *result_axis(const Result *result, const char *name) {
    for (size_t i = 0; i < result->axis_count; i++) {
        if (strcmp(result->axes[i].name, name) == 0) {
            return &result->axes[i];
        }
    }
    return NULL;
}

const Dataset *axis_coordinate(const Result *result, const ResultAxis *axis) {
    const Experiment *experiment = experiment_find(result_attribute(result, "experiment"));
    const Axis *declared = experiment ? experiment_axis(experiment, axis->name) : NULL;
    const Dataset *coordinate =
        declared && declared->coordinate ? result_dataset(result, declared->coordinate) : NULL;
    return coordinate && dataset_has_axis(coordinate, axis) ? coordinate : axis->scale;
}

bool dataset_has_axis(const Dataset *dataset, const ResultAxis *axis) {
    for (size_t d = 0; d < dataset->rank; d++) {
        if (dataset->axes[d] == axis) {
            return true;
        }
    }
    return false;
}

static const ResultAxis *add_axis(Result *result, ResultAxis axis, Error *error) {
    if (result->axis_count == RESULT_MAX_AXES) {
        (void)FAIL_INPUT(error, "%s: not a gedanken result: over %d axes", result->path,
                         RESULT_MAX_AXES);
        return NULL;
    }
    axis.id = result->axis_count++;
    result->axes[axis.id] = axis;
    return &result->axes[axis.id];
}

static bool add_scale(Result *result, const Dataset *scale, bool swept, Error *error) {
    if (!scale || scale->rank != 1 || result_axis(result, scale->name)) {
        return true;
    }
    ResultAxis axis = {.name = scale->name, .length = scale->count, .scale = scale, .swept = swept};
    return add_axis(result, axis, error) != NULL;
}

static bool add_scales(Result *result, Error *error) {
    const char *listed = result_attribute(result, "sweep_axes");
    char *names = arena_format(&result->arena, error, "%s", listed ? listed : "");
    if (!names) {
        return false;
    }
    for (char *name = NULL; (name = strsep(&names, " "));) {
        if (!add_scale(result, result_dataset(result, name), true, error)) {
            return false;
        }
    }
    result->sweep_rank = result->axis_count;
    for (size_t i = 0; i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset->role == ROLE_AXIS && !add_scale(result, dataset, false, error)) {
            return false;
        }
    }
    return true;
}

// The first scale that is attached to each dimension, as a reference that is compared but never
// followed; 0 where there is none.
static bool read_attached_scales(const Dataset *dataset, hobj_ref_t *scales, Error *error) {
    if (H5Aexists(dataset->handle, "DIMENSION_LIST") <= 0) {
        return true;
    }
    hvl_t lists[RESULT_MAX_RANK] = {0};
    hid_t attribute = H5Aopen(dataset->handle, "DIMENSION_LIST", H5P_DEFAULT);
    hid_t space = H5Aget_space(attribute);
    hid_t type = H5Tvlen_create(H5T_STD_REF_OBJ);
    bool ok = H5Sget_simple_extent_npoints(space) == (hssize_t)dataset->rank &&
              H5Aread(attribute, type, lists) >= 0;
    for (size_t d = 0; d < dataset->rank; d++) {
        scales[d] = ok && lists[d].len > 0 ? *(const hobj_ref_t *)lists[d].p : 0;
        H5free_memory(lists[d].p);
    }
    H5Tclose(type);
    H5Sclose(space);
    H5Aclose(attribute);
    return ok || FAIL_DAMAGED(error, dataset->path, dataset->name);
}

// A parameter lies along the axis of cases or of draws. Those are told from a swept key's axis by
// their long_name, which repeats their name. NULL unless exactly one such axis has the right
// length.
static const ResultAxis *axis_of_parameter(const Result *result, const Dataset *dataset) {
    const ResultAxis *found = NULL;
    size_t count = 0;
    for (const ResultAxis *axis = result->axes; axis < result->axes + result->sweep_rank; axis++) {
        if (axis->length == dataset->count && strcmp(axis->scale->long_name, axis->name) == 0) {
            found = axis;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

// The axis that the writer gives this dimension. It is needed for a dataset that was copied from
// another file, which detaches its scales.
static const ResultAxis *usual_axis(const Result *result, const Dataset *dataset,
                                    size_t dimension) {
    if (dataset->role == ROLE_PARAMETER) {
        return axis_of_parameter(result, dataset);
    }
    if (dataset->role == ROLE_FAILURE) {
        return result_axis(result, "failure");
    }
    if (dimension < result->sweep_rank) {
        return &result->axes[dimension];
    }
    const Experiment *experiment = experiment_find(result_attribute(result, "experiment"));
    const Output *output = experiment ? experiment_output(experiment, dataset->name) : NULL;
    size_t own = dimension - result->sweep_rank;
    const char *name = output && own < MAX_OUTPUT_RANK ? output->axes[own] : NULL;
    return name ? result_axis(result, name) : NULL;
}

static bool fits(const ResultAxis *axis, const Dataset *dataset, size_t dimension) {
    return axis && axis->length == dataset->shape[dimension] && !dataset_has_axis(dataset, axis);
}

// HDF5 1.14 leaves stale references in a dataset that it copies, and one may name an axis by
// chance. So an attached axis that does not fit is passed over. NULL if the usual one does not
// fit either.
static const ResultAxis *known_axis(const Result *result, const Dataset *dataset, size_t dimension,
                                    hobj_ref_t attached, const hobj_ref_t *references) {
    for (size_t i = 0; i < result->axis_count; i++) {
        const ResultAxis *axis = &result->axes[i];
        if ((axis->scale == dataset || (attached && references[i] == attached)) &&
            fits(axis, dataset, dimension)) {
            return axis;
        }
    }
    const ResultAxis *usual = usual_axis(result, dataset, dimension);
    return fits(usual, dataset, dimension) ? usual : NULL;
}

static bool find_dataset_axes(Result *result, Dataset *dataset, const hobj_ref_t *references,
                              Error *error) {
    hobj_ref_t attached[RESULT_MAX_RANK] = {0};
    if (!read_attached_scales(dataset, attached, error)) {
        return false;
    }
    for (size_t d = 0; d < dataset->rank; d++) {
        const ResultAxis *axis = known_axis(result, dataset, d, attached[d], references);
        if (!axis) {
            if ((double)dataset->shape[d] > MAX_UNSCALED_LENGTH) {
                return FAIL_INPUT(error, "%s: refused: '%s' declares a huge shape", result->path,
                                  dataset->name);
            }
            const char *name = arena_format(&result->arena, error, "%s_axis_%zu", dataset->name, d);
            ResultAxis own = {.name = name, .length = dataset->shape[d]};
            axis = name ? add_axis(result, own, error) : NULL;
        }
        if (!axis) {
            return false;
        }
        dataset->axes[d] = axis;
    }
    return true;
}

// Short axes multiply to any number of points, so some dataset must have a value for each.
static bool check_point_count(const Result *result, Error *error) {
    double points = 1;
    double most = MAX_POINTS_WITHOUT_DATA;
    for (size_t i = 0; i < result->sweep_rank; i++) {
        points *= (double)result->axes[i].length;
    }
    for (size_t i = 0; i < result->dataset_count; i++) {
        most = fmax(most, (double)result->datasets[i].count);
    }
    return points <= most ||
           FAIL_INPUT(error,
                      "%s: refused: it declares a sweep of %.3g points, and has no data for them",
                      result->path, points);
}

bool reader_find_axes(Result *result, Error *error) {
    if (!add_scales(result, error)) {
        return false;
    }
    hobj_ref_t references[RESULT_MAX_AXES] = {0};
    for (size_t i = 0; i < result->axis_count; i++) {
        if (H5Rcreate(&references[i], result->handle, result->axes[i].name, H5R_OBJECT, -1) < 0) {
            return FAIL_DAMAGED(error, result->path, result->axes[i].name);
        }
    }
    for (size_t i = 0; i < result->dataset_count; i++) {
        if (!find_dataset_axes(result, &result->datasets[i], references, error)) {
            return false;
        }
    }
    return check_point_count(result, error);
}

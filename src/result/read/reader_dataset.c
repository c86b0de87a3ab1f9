// Opens one dataset, and refuses what a result never holds.
#include "result/read/reader_parts.h"

#include "base/number.h"
#include "experiments/output.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NETCDF_REAL_FILL 9.9692099683868690e+36 // NC_FILL_DOUBLE, which equals NC_FILL_FLOAT

enum {
    MAX_CHUNK_BYTES = 256 << 20,
    MAX_FIXED_TEXT_BYTES = 1024,
    BEST_COMPRESSION = 1100, // deflate cannot pass 1032 to 1
    SMALL_BYTES = 1 << 16,   // too few to matter, however they are stored
};

static bool refuse(const Dataset *dataset, const char *reason, Error *error) {
    return FAIL_INPUT(error, "%s: refused: '%s' %s, which a result never does", dataset->path,
                      dataset->name, reason);
}

static bool read_type(Dataset *dataset, size_t *element_bytes, Error *error) {
    hid_t type = H5Dget_type(dataset->handle);
    H5T_class_t class = H5Tget_class(type);
    size_t bytes = H5Tget_size(type);
    bool known = bytes >= 1 && bytes <= sizeof(double) && H5Tget_precision(type) == 8 * bytes;
    if (class == H5T_STRING) {
        dataset->content = HOLDS_TEXT;
        snprintf(dataset->type, sizeof dataset->type, "text");
        known = bytes >= 1 && bytes <= MAX_FIXED_TEXT_BYTES;
    } else if (class == H5T_FLOAT && known) {
        dataset->content = HOLDS_REALS;
        snprintf(dataset->type, sizeof dataset->type, "float%zu", 8 * bytes);
    } else if (class == H5T_INTEGER && known) {
        dataset->content = HOLDS_INTEGERS;
        snprintf(dataset->type, sizeof dataset->type, "%sint%zu",
                 H5Tget_sign(type) == H5T_SGN_NONE ? "u" : "", 8 * bytes);
    } else {
        known = false;
    }
    H5Tclose(type);
    *element_bytes = bytes;
    return known || refuse(dataset, "holds something other than numbers or text", error);
}

static bool has_only_known_filters(hid_t creation) {
    int count = H5Pget_nfilters(creation);
    for (unsigned i = 0; (int)i < count; i++) {
        H5Z_filter_t filter = H5Pget_filter2(creation, i, NULL, NULL, NULL, 0, NULL, NULL);
        if (filter != H5Z_FILTER_DEFLATE && filter != H5Z_FILTER_SHUFFLE &&
            filter != H5Z_FILTER_FLETCHER32) {
            return false;
        }
    }
    return count >= 0;
}

static double chunk_elements(hid_t creation) {
    hsize_t shape[H5S_MAX_RANK];
    int rank =
        H5Pget_layout(creation) == H5D_CHUNKED ? H5Pget_chunk(creation, H5S_MAX_RANK, shape) : 0;
    double count = 1;
    for (int d = 0; d < rank; d++) {
        count *= (double)shape[d];
    }
    return count;
}

// This comes before any look at the shape, which for a virtual dataset opens its sources.
static bool check_storage(const Dataset *dataset, size_t element_bytes, Error *error) {
    hid_t creation = H5Dget_create_plist(dataset->handle);
    if (creation < 0) {
        return FAIL_DAMAGED(error, dataset->path, dataset->name);
    }
    const char *reason = NULL;
    if (H5Pget_layout(creation) == H5D_VIRTUAL) {
        reason = "is a virtual dataset that takes its values from elsewhere";
    } else if (H5Pget_external_count(creation) != 0) {
        reason = "keeps its values in external storage";
    } else if (!has_only_known_filters(creation)) {
        reason = "needs a filter other than deflate, shuffle and fletcher32";
    } else if (chunk_elements(creation) * (double)element_bytes > MAX_CHUNK_BYTES) {
        reason = "declares huge chunks";
    }
    H5Pclose(creation);
    return !reason || refuse(dataset, reason, error);
}

static bool read_shape(Dataset *dataset, size_t element_bytes, uint64_t *bytes_left, Error *error) {
    hsize_t shape[H5S_MAX_RANK];
    hid_t space = H5Dget_space(dataset->handle);
    int rank = H5Sget_simple_extent_dims(space, shape, NULL);
    bool has_shape = rank >= 0 && H5Sget_simple_extent_type(space) != H5S_NULL;
    H5Sclose(space);
    uint64_t stored = H5Dget_storage_size(dataset->handle);
    if (!has_shape || stored > *bytes_left) {
        return FAIL_DAMAGED(error, dataset->path, dataset->name);
    }
    *bytes_left -= stored;
    dataset->rank = (size_t)rank;
    dataset->count = 1;
    double declared = (double)element_bytes;
    for (int d = 0; d < rank; d++) {
        dataset->shape[d] = shape[d];
        dataset->count *= shape[d];
        declared *= (double)shape[d];
    }
    return declared <= BEST_COMPRESSION * (double)stored + SMALL_BYTES ||
           FAIL_INPUT(error,
                      "%s: refused: '%s' declares a shape of %s, but the file holds %s of it",
                      dataset->path, dataset->name, number_as_bytes(declared).text,
                      number_as_bytes((double)stored).text);
}

static bool read_description(Result *result, Dataset *dataset, Error *error) {
    static const char *const roles[] = {[ROLE_OUTPUT] = "output",
                                        [ROLE_AXIS] = "axis",
                                        [ROLE_PARAMETER] = "parameter",
                                        [ROLE_STATUS] = "status",
                                        [ROLE_FAILURE] = "failure"};
    const char *role = "";
    dataset->units = dataset->long_name = dataset->coordinates = "";
    dataset->rtol = dataset->atol = NAN;
    hid_t object = dataset->handle;
    if (!reader_real_attribute(result, object, "rtol", &dataset->rtol, error) ||
        !reader_real_attribute(result, object, "atol", &dataset->atol, error) ||
        !reader_text_attribute(result, object, "role", &role, error) ||
        !reader_text_attribute(result, object, "units", &dataset->units, error) ||
        !reader_text_attribute(result, object, "long_name", &dataset->long_name, error) ||
        !reader_text_attribute(result, object, "coordinates", &dataset->coordinates, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        dataset->role = strcmp(role, roles[i]) == 0 ? (DatasetRole)i : dataset->role;
    }
    dataset->units = strcmp(dataset->units, "1") == 0 ? "" : dataset->units;
    return true;
}

// Without a _FillValue, netCDF marks a missing value with its default for the type.
static bool read_fill(const Result *result, Dataset *dataset, Error *error) {
    hid_t object = dataset->handle;
    if (H5Aexists(object, "scale_factor") > 0 || H5Aexists(object, "add_offset") > 0) {
        return refuse(dataset, "packs its values with scale_factor or add_offset", error);
    }
    const char *name = H5Aexists(object, "_FillValue") > 0 ? "_FillValue" : "missing_value";
    if (dataset->content == HOLDS_REALS) {
        dataset->real_fill = NETCDF_REAL_FILL;
        return reader_real_attribute(result, object, name, &dataset->real_fill, error);
    }
    if (dataset->content == HOLDS_INTEGERS) {
        bool is_small = strcmp(dataset->type, "int8") == 0;
        dataset->fill = is_small ? OUTPUT_SMALL_FILL : OUTPUT_INTEGER_FILL;
        return reader_integer_attribute(result, object, name, &dataset->fill, error);
    }
    return true;
}

bool reader_passes_over(Result *result, hid_t object) {
    static const char bare_dimension[] = "This is a netCDF dimension but not a netCDF variable";
    const char *scale_name = "";
    Error ignored;
    return H5Iget_type(object) == H5I_GROUP ||
           (reader_text_attribute(result, object, "NAME", &scale_name, &ignored) &&
            strncmp(scale_name, bare_dimension, strlen(bare_dimension)) == 0);
}

bool reader_open_dataset(Result *result, Dataset *dataset, uint64_t *bytes_left, Error *error) {
    if (H5Iget_type(dataset->handle) != H5I_DATASET) {
        return FAIL_DAMAGED(error, result->path, dataset->name);
    }
    size_t element_bytes = 0;
    return read_type(dataset, &element_bytes, error) &&
           check_storage(dataset, element_bytes, error) &&
           read_shape(dataset, element_bytes, bytes_left, error) &&
           reader_check_chunks(dataset, error) && read_description(result, dataset, error) &&
           read_fill(result, dataset, error);
}

// Reads the values of attributes and datasets.
#include "result/read/reader_parts.h"

#include "base/utf8.h"
#include "result/seal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_attribute(hid_t object) {
    return H5Iget_type(object) == H5I_ATTR;
}

// HDF5 clears its buffers for converting text at every read, and by default they take 2 MB.
static herr_t read_dataset_texts(hid_t dataset, hid_t type, hid_t memory_space, hid_t file_space,
                                 void *raw) {
    enum { CONVERSION_BYTES = 32 << 10 };
    hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    H5Pset_buffer(transfer, CONVERSION_BYTES, NULL, NULL);
    herr_t status = H5Dread(dataset, type, memory_space, file_space, transfer, raw);
    H5Pclose(transfer);
    return status;
}

// Reads `count` strings of an attribute, or those of a dataset's selection as printable text.
static bool read_texts(hid_t object, hid_t memory_space, hid_t file_space, size_t count,
                       Arena *arena, const char **texts, Error *error) {
    hid_t stored = is_attribute(object) ? H5Aget_type(object) : H5Dget_type(object);
    bool varying = H5Tis_variable_str(stored) > 0;
    size_t width = varying ? sizeof(char *) : H5Tget_size(stored) + 1;
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, varying ? H5T_VARIABLE : width);
    H5Tset_cset(type, H5Tget_cset(stored));
    void *raw = calloc(count + 1, width);
    bool ok = raw && (is_attribute(object)
                          ? H5Aread(object, type, raw)
                          : read_dataset_texts(object, type, memory_space, file_space, raw)) >= 0;
    for (size_t i = 0; raw && i < count; i++) {
        char *source = varying ? ((char **)raw)[i] : (char *)raw + i * width;
        char *text = ok ? arena_copy(arena, source, source ? strlen(source) : 0, error) : NULL;
        ok = text != NULL;
        if (ok && !is_attribute(object)) { // `merge` and a repeat need attributes as they were
            utf8_make_printable(text);
        }
        texts[i] = text;
        if (varying) {
            H5free_memory(source);
        }
    }
    free(raw);
    H5Tclose(type);
    H5Tclose(stored);
    return ok;
}

// netCDF stores an empty text as an attribute with no elements.
static bool holds_one(hid_t attribute, H5T_class_t class) {
    hid_t type = H5Aget_type(attribute);
    hid_t space = H5Aget_space(attribute);
    H5T_class_t found = H5Tget_class(type);
    hssize_t count = H5Sget_simple_extent_npoints(space);
    H5Sclose(space);
    H5Tclose(type);
    return (found == class || (found == H5T_INTEGER && class == H5T_FLOAT)) &&
           (count == 1 || (count == 0 && class == H5T_STRING));
}

bool reader_is_text_attribute(hid_t object, const char *name) {
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    bool is_text = holds_one(attribute, H5T_STRING);
    H5Aclose(attribute);
    return is_text;
}

// Sets `attribute` to one that holds a single value of the class, or to a negative number if there
// is none of that name.
static bool open_attribute(const Result *result, hid_t object, const char *name, H5T_class_t class,
                           hid_t *attribute, Error *error) {
    static const char *const kinds[] = {
        [H5T_INTEGER] = "integer", [H5T_FLOAT] = "number", [H5T_STRING] = "text"};
    htri_t exists = H5Aexists(object, name);
    *attribute = exists > 0 ? H5Aopen(object, name, H5P_DEFAULT) : H5I_INVALID_HID;
    if (*attribute < 0) {
        return exists == 0 || FAIL_DAMAGED(error, result->path, name);
    }
    if (!holds_one(*attribute, class)) {
        H5Aclose(*attribute);
        return FAIL_INPUT(error, "%s: not a gedanken result: the attribute '%.80s' is not one %s",
                          result->path, name, kinds[class]);
    }
    return true;
}

bool reader_text_attribute(Result *result, hid_t object, const char *name, const char **text,
                           Error *error) {
    hid_t attribute = H5I_INVALID_HID;
    bool ok = open_attribute(result, object, name, H5T_STRING, &attribute, error);
    if (ok && attribute >= 0) {
        ok = read_texts(attribute, H5S_ALL, H5S_ALL, 1, &result->arena, text, error) ||
             FAIL_DAMAGED(error, result->path, name);
        H5Aclose(attribute);
    }
    return ok;
}

static bool read_number_attribute(const Result *result, hid_t object, const char *name, hid_t type,
                                  void *value, Error *error) {
    hid_t attribute = H5I_INVALID_HID;
    bool ok = open_attribute(result, object, name, H5Tget_class(type), &attribute, error);
    if (ok && attribute >= 0) {
        ok = H5Aread(attribute, type, value) >= 0 || FAIL_DAMAGED(error, result->path, name);
        H5Aclose(attribute);
    }
    return ok;
}

bool reader_integer_attribute(const Result *result, hid_t object, const char *name, int64_t *value,
                              Error *error) {
    return read_number_attribute(result, object, name, H5T_NATIVE_INT64, value, error);
}

bool reader_real_attribute(const Result *result, hid_t object, const char *name, double *value,
                           Error *error) {
    return read_number_attribute(result, object, name, H5T_NATIVE_DOUBLE, value, error);
}

bool reader_check_seal(const Result *result, Error *error) {
    Seal stored = seal_read(result->path);
    Seal found = {0};
    for (size_t i = 0; stored.present && i < result->dataset_count; i++) {
        const Dataset *dataset = &result->datasets[i];
        if (dataset->rank == 0 && dataset->content != HOLDS_TEXT) {
            hid_t type = H5Dget_type(dataset->handle);
            uint64_t value = 0;
            if (H5Dread(dataset->handle, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value) >= 0) {
                seal_add(&found, dataset->name, &value, H5Tget_size(type));
            }
            H5Tclose(type);
        }
    }
    return !stored.present || found.sum == stored.sum ||
           FAIL_DAMAGED(error, result->path, "its scalars");
}

size_t box_element_count(const Box *box, size_t rank) {
    size_t count = 1;
    for (size_t d = 0; d < rank; d++) {
        count *= box->count[d];
    }
    return count;
}

typedef struct {
    hid_t memory, file;
    size_t count;
    bool ok;
} Spaces;

static Spaces select_box(const Dataset *dataset, const Box *box) {
    if (!box || dataset->rank == 0) {
        return (Spaces){H5S_ALL, H5S_ALL, dataset->count, true};
    }
    hsize_t start[RESULT_MAX_RANK];
    hsize_t count[RESULT_MAX_RANK];
    for (size_t d = 0; d < dataset->rank; d++) {
        start[d] = box->start[d];
        count[d] = box->count[d];
    }
    Spaces spaces = {H5Screate_simple((int)dataset->rank, count, NULL),
                     H5Dget_space(dataset->handle), box_element_count(box, dataset->rank), false};
    spaces.ok = H5Sselect_hyperslab(spaces.file, H5S_SELECT_SET, start, NULL, count, NULL) >= 0;
    return spaces;
}

static void close_spaces(const Spaces *spaces) {
    if (spaces->file != H5S_ALL) {
        H5Sclose(spaces->memory);
        H5Sclose(spaces->file);
    }
}

// Turns each missing real into NaN, and each missing integer into the dataset's fill. Integers are
// compared as doubles, because xarray converts them so, which rounds a 64-bit fill to a neighbor.
static void mark_missing(const Dataset *dataset, ReadType type, void *values, size_t count) {
    if (type == READ_DOUBLE && dataset->content == HOLDS_REALS) {
        double *reals = values;
        for (size_t i = 0; i < count; i++) {
            reals[i] = reals[i] == dataset->real_fill ? NAN : reals[i];
        }
    } else if (type == READ_INT64 && dataset->content == HOLDS_INTEGERS) {
        int64_t *integers = values;
        for (size_t i = 0; i < count; i++) {
            integers[i] =
                (double)integers[i] == (double)dataset->fill ? dataset->fill : integers[i];
        }
    }
}

bool dataset_read(const Dataset *dataset, const Box *box, ReadType type, void *values,
                  Error *error) {
    const hid_t types[] = {[READ_DOUBLE] = H5T_NATIVE_DOUBLE, [READ_FLOAT] = H5T_NATIVE_FLOAT,
                           [READ_INT64] = H5T_NATIVE_INT64,   [READ_INT8] = H5T_NATIVE_INT8,
                           [READ_UINT8] = H5T_NATIVE_UINT8,   [READ_UINT16] = H5T_NATIVE_UINT16};
    Spaces spaces = select_box(dataset, box);
    bool ok = spaces.ok && H5Dread(dataset->handle, types[type], spaces.memory, spaces.file,
                                   H5P_DEFAULT, values) >= 0;
    mark_missing(dataset, type, values, ok ? spaces.count : 0);
    close_spaces(&spaces);
    return ok || FAIL_DAMAGED(error, dataset->path, dataset->name);
}

bool dataset_read_text(const Dataset *dataset, const Box *box, Arena *arena, const char **texts,
                       Error *error) {
    Spaces spaces = select_box(dataset, box);
    bool ok =
        spaces.ok && dataset->content == HOLDS_TEXT &&
        read_texts(dataset->handle, spaces.memory, spaces.file, spaces.count, arena, texts, error);
    close_spaces(&spaces);
    return ok || FAIL_DAMAGED(error, dataset->path, dataset->name);
}

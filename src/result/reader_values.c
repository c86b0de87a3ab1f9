// Reads the values of attributes and datasets.
#include "result/reader_parts.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

static bool is_attribute(hid_t object) {
    return H5Iget_type(object) == H5I_ATTR;
}

// Reads `count` strings of an attribute, or of a dataset's selection, as printable text.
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
                          : H5Dread(object, type, memory_space, file_space, H5P_DEFAULT, raw)) >= 0;
    for (size_t i = 0; raw && i < count; i++) {
        char *source = varying ? ((char **)raw)[i] : (char *)raw + i * width;
        char *text = ok ? arena_copy(arena, source, source ? strlen(source) : 0, error) : NULL;
        ok = text != NULL;
        if (ok) {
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

// Sets `attribute` to one that holds a single value of the class, or to a negative number if there
// is none of that name.
static bool open_attribute(const Result *result, hid_t object, const char *name, H5T_class_t class,
                           hid_t *attribute, Error *error) {
    htri_t exists = H5Aexists(object, name);
    *attribute = exists > 0 ? H5Aopen(object, name, H5P_DEFAULT) : H5I_INVALID_HID;
    if (*attribute < 0) {
        return exists == 0 || FAIL_DAMAGED(error, result->path, name);
    }
    hid_t type = H5Aget_type(*attribute);
    hid_t space = H5Aget_space(*attribute);
    bool fits = H5Tget_class(type) == class && H5Sget_simple_extent_npoints(space) == 1;
    H5Sclose(space);
    H5Tclose(type);
    if (!fits) {
        H5Aclose(*attribute);
        return FAIL_INPUT(error, "%s: not a gedanken result: the attribute '%.80s' is not %s",
                          result->path, name, class == H5T_STRING ? "one text" : "one integer");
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

bool reader_integer_attribute(const Result *result, hid_t object, const char *name, int64_t *value,
                              Error *error) {
    hid_t attribute = H5I_INVALID_HID;
    bool ok = open_attribute(result, object, name, H5T_INTEGER, &attribute, error);
    if (ok && attribute >= 0) {
        ok = H5Aread(attribute, H5T_NATIVE_INT64, value) >= 0 ||
             FAIL_DAMAGED(error, result->path, name);
        H5Aclose(attribute);
    }
    return ok;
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

bool dataset_read(const Dataset *dataset, const Box *box, ReadType type, void *values,
                  Error *error) {
    const hid_t types[] = {[READ_DOUBLE] = H5T_NATIVE_DOUBLE,
                           [READ_INT64] = H5T_NATIVE_INT64,
                           [READ_UINT8] = H5T_NATIVE_UINT8};
    Spaces spaces = select_box(dataset, box);
    bool ok = spaces.ok && H5Dread(dataset->handle, types[type], spaces.memory, spaces.file,
                                   H5P_DEFAULT, values) >= 0;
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

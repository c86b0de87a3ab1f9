#include "result/read/reader_parts.h"

#include "base/utf8.h"
#include "base/version.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Far more than a result has.
enum { MAX_DATASETS = 1000, MAX_ATTRIBUTES = 200, MAX_NAME_BYTES = 256 };

// HDF5's own defaults, but for the size, which is that of a Column's window.
enum { CHUNK_CACHE_SLOTS = 521, CHUNK_CACHE_BYTES = 4 << 20 };
#define CHUNK_CACHE_PREEMPTION 0.75

static bool open_file(Result *result, uint64_t *size, Error *error) {
    const char *path = result->path;
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        return FAIL_INPUT(error, "%s: cannot open it: %s; check the path", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || H5Fis_hdf5(path) <= 0) {
        return FAIL_INPUT(
            error, "%s: not an HDF5 file; give the .h5 result that 'gedanken run' wrote", path);
    }
    *size = (uint64_t)status.st_size;
    hid_t access_list = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_cache(access_list, 0, CHUNK_CACHE_SLOTS, CHUNK_CACHE_BYTES, CHUNK_CACHE_PREEMPTION);
    result->handle = H5Fopen(path, H5F_ACC_RDONLY, access_list);
    H5Pclose(access_list);
    return result->handle >= 0 ||
           FAIL_INPUT(error, "%s: the file is cut short or damaged; copy it or run it again", path);
}

static bool check_format_version(const Result *result, Error *error) {
    int64_t version = 0;
    if (!reader_integer_attribute(result, result->handle, "format_version", &version, error)) {
        return false;
    }
    if (version < 1) {
        return FAIL_INPUT(error, "%s: an HDF5 file, but not a gedanken result: no format_version",
                          result->path);
    }
    return version <= RESULT_FORMAT_VERSION ||
           FAIL_INPUT(error,
                      "%s: its format version is %lld, and this gedanken reads up to %d; "
                      "install a newer release",
                      result->path, (long long)version, RESULT_FORMAT_VERSION);
}

typedef struct {
    Result *result;
    Error *error;
    bool failed;
} Visit;

static bool add_attribute(Result *result, hid_t object, const char *name, Error *error) {
    if (result->attribute_count == MAX_ATTRIBUTES) {
        return FAIL_INPUT(error, "%s: not a gedanken result: over %d attributes", result->path,
                          MAX_ATTRIBUTES);
    }
    ResultAttribute *attribute = &result->attributes[result->attribute_count++];
    attribute->name = arena_copy(&result->arena, name, strlen(name), error);
    return attribute->name && reader_text_attribute(result, object, name, &attribute->text, error);
}

static herr_t visit_attribute(hid_t object, const char *name, const H5A_info_t *info, void *data) {
    (void)info;
    Visit *visit = data;
    visit->failed = reader_is_text_attribute(object, name) &&
                    !add_attribute(visit->result, object, name, visit->error);
    return visit->failed ? -1 : 0;
}

static bool read_attributes(Result *result, Error *error) {
    result->attributes = ARENA_NEW(&result->arena, ResultAttribute, MAX_ATTRIBUTES, error);
    if (!result->attributes) {
        return false;
    }
    Visit visit = {result, error, false};
    hid_t root = result->handle;
    if (H5Aiterate2(root, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, visit_attribute, &visit) < 0) {
        return !visit.failed && FAIL_DAMAGED(error, result->path, "its attributes");
    }
    static const char *const required[] = {"experiment", "config"};
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        if (!result_attribute(result, required[i])) {
            return FAIL_INPUT(error, "%s: not a gedanken result: it has no text attribute '%s'",
                              result->path, required[i]);
        }
    }
    return true;
}

static bool read_config(Result *result, Error *error) {
    const char *source = arena_format(&result->arena, error, "%s (stored config)", result->path);
    if (!source) {
        return false;
    }
    result->config = json_parse(result_attribute(result, "config"), source, &result->arena, error);
    return result->config && (result->config->type == JSON_OBJECT ||
                              FAIL_AT(error, result->config->place, "it is not a JSON object"));
}

static bool check_kind(const Result *result, bool want_shard, Error *error) {
    const char *shard = result_attribute(result, "shard");
    if (shard && !want_shard) {
        return FAIL_INPUT(error,
                          "%s: this is shard %.20s of a result; join all its shards first, with "
                          "'gedanken merge SHARD... -o FILE'",
                          result->path, shard);
    }
    return shard || !want_shard ||
           FAIL_INPUT(error, "%s: a whole result, not a shard; give the files of 'run --shard I/N'",
                      result->path);
}

static bool add_dataset(Result *result, const char *name, H5L_type_t link, Error *error) {
    char *copy = arena_copy(&result->arena, name, strnlen(name, MAX_NAME_BYTES), error);
    if (!copy) {
        return false;
    }
    utf8_make_printable(copy);
    if (link != H5L_TYPE_HARD) {
        return FAIL_INPUT(error, "%s: refused: '%s' is %s link, which a result never has",
                          result->path, copy, link == H5L_TYPE_SOFT ? "a soft" : "an external");
    }
    // With a slash, the name would be a path, and might lead through a link.
    if (strcmp(copy, name) != 0 || strpbrk(name, "/\n\t")) {
        return FAIL_INPUT(error, "%s: not a gedanken result: '%s' is no name for a dataset",
                          result->path, copy);
    }
    hid_t object = H5Oopen(result->handle, name, H5P_DEFAULT);
    if (reader_passes_over(result, object)) {
        H5Oclose(object);
        return true;
    }
    if (result->dataset_count == MAX_DATASETS) {
        H5Oclose(object);
        return FAIL_INPUT(error, "%s: not a gedanken result: over %d datasets", result->path,
                          MAX_DATASETS);
    }
    result->datasets[result->dataset_count++] =
        (Dataset){.name = copy, .path = result->path, .handle = object};
    return true;
}

static herr_t visit_link(hid_t group, const char *name, const H5L_info_t *info, void *data) {
    (void)group;
    Visit *visit = data;
    visit->failed = !add_dataset(visit->result, name, info->type, visit->error);
    return visit->failed ? -1 : 0;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Dataset *)a)->name, ((const Dataset *)b)->name);
}

static bool open_datasets(Result *result, uint64_t file_size, Error *error) {
    result->datasets = ARENA_NEW(&result->arena, Dataset, MAX_DATASETS, error);
    if (!result->datasets) {
        return false;
    }
    Visit visit = {result, error, false};
    if (H5Literate(result->handle, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, visit_link, &visit) < 0) {
        return !visit.failed && FAIL_DAMAGED(error, result->path, "its list of datasets");
    }
    qsort(result->datasets, result->dataset_count, sizeof(Dataset), compare_names);
    for (size_t i = 0; i < result->dataset_count; i++) {
        if (!reader_open_dataset(result, &result->datasets[i], &file_size, error)) {
            return false;
        }
    }
    return true;
}

Result *reader_open(const char *path, bool want_shard, Error *error) {
    Result *result = calloc(1, sizeof *result);
    if (!result) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    result->handle = H5I_INVALID_HID;
    result->path = arena_copy(&result->arena, path, strlen(path), error);
    uint64_t size = 0;
    if (result->path && open_file(result, &size, error) && check_format_version(result, error) &&
        read_attributes(result, error) && check_kind(result, want_shard, error) &&
        read_config(result, error) && open_datasets(result, size, error) &&
        reader_check_seal(result, error) && reader_find_axes(result, error) &&
        reader_describe_sweep(result, error)) {
        return result;
    }
    result_close(result);
    return NULL;
}

Result *result_open(const char *path, Error *error) {
    return reader_trial(path, false, error) ? reader_open(path, false, error) : NULL;
}

Result *result_open_shard(const char *path, Error *error) {
    return reader_trial(path, true, error) ? reader_open(path, true, error) : NULL;
}

void result_close(Result *result) {
    if (!result) {
        return;
    }
    for (size_t i = 0; i < result->dataset_count; i++) {
        if (result->datasets[i].handle >= 0) {
            H5Oclose(result->datasets[i].handle);
        }
    }
    if (result->handle >= 0) {
        H5Fclose(result->handle);
    }
    arena_free(&result->arena);
    free(result);
}

bool result_rename(Result *result, const char *path, Error *error) {
    const char *copy = arena_copy(&result->arena, path, strlen(path), error);
    for (size_t i = 0; copy && i < result->dataset_count; i++) {
        result->datasets[i].path = copy;
    }
    result->path = copy ? copy : result->path;
    return copy != NULL;
}

const char *result_attribute(const Result *result, const char *name) {
    for (size_t i = 0; i < result->attribute_count; i++) {
        if (strcmp(result->attributes[i].name, name) == 0) {
            return result->attributes[i].text;
        }
    }
    return NULL;
}

const Dataset *result_dataset(const Result *result, const char *name) {
    const Dataset key = {.name = name};
    return bsearch(&key, result->datasets, result->dataset_count, sizeof key, compare_names);
}

const char *result_attribute_or_empty(const Result *result, const char *name) {
    const char *text = result_attribute(result, name);
    return text ? text : "";
}

const Json *result_parameter(const Result *result, const char *key) {
    return json_get(json_get(result->config, "parameters"), key);
}

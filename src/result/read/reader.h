// Opens a result, or a shard of one, for reading. The file may be anyone's: whatever would reach
// outside it, or cost more than its size warrants, is refused. Use it on one thread.
#pragma once

#include "config/json.h"

#include <stdint.h>

enum { RESULT_MAX_RANK = 32, RESULT_MAX_AXES = 96 };

typedef enum { ROLE_OUTPUT, ROLE_AXIS, ROLE_PARAMETER, ROLE_STATUS, ROLE_FAILURE } DatasetRole;
typedef enum { HOLDS_REALS, HOLDS_INTEGERS, HOLDS_TEXT } DatasetContent;

// What changes along an axis. All but the first are axes of the sweep.
typedef enum { ALONG_OUTPUT, ALONG_GRID, ALONG_CASES, ALONG_DRAWS, ALONG_REPLICATES } AxisKind;

typedef struct Dataset Dataset;

typedef struct {
    const char *name;
    size_t length;
    size_t id;            // its place in Result.axes
    const Dataset *scale; // NULL only if another program has changed the file
    bool swept;
    AxisKind kind;
    const Dataset **keys; // the parameters that cases or draws set, in the order of their names
    size_t key_count;
    const Dataset *leading_key; // the key that labels the axis in a plot, or NULL
} ResultAxis;

struct Dataset {
    const char *name, *path;                     // `path` is the file's
    const char *units, *long_name, *coordinates; // "" for none
    DatasetRole role;
    DatasetContent content;
    char type[16];        // "float64", "uint8", "text"
    bool swept_by_ratios; // a key whose range has logarithmic spacing
    int64_t fill;         // the integer that stands for a missing value
    double real_fill;     // the same for reals; it is read as NaN
    double rtol, atol;    // NaN unless the file states them
    size_t rank, count;
    size_t shape[RESULT_MAX_RANK];
    const ResultAxis *axes[RESULT_MAX_RANK]; // all different, and as long as `shape` says
    int64_t handle;
};

typedef struct {
    const char *name, *text;
} ResultAttribute;

typedef struct {
    const char *path;
    const Json *config; // an object
    Dataset *datasets;  // in the order of their names
    size_t dataset_count;
    ResultAxis axes[RESULT_MAX_AXES]; // the sweep's come first, in order
    size_t axis_count, sweep_rank;
    ResultAttribute *attributes;
    size_t attribute_count;
    const char *partial; // "12 of 30 points" if only those have finished; else NULL
    bool sweep_is_cut;   // a partial one whose axes stop where the run has reached
    Arena arena;
    int64_t handle;
} Result;

// Each returns NULL on failure. The first refuses a shard, and the second a whole result.
Result *result_open(const char *path, Error *error);
Result *result_open_shard(const char *path, Error *error);
void result_close(Result *result); // takes NULL

// Gives an open result another path, for messages and for the names of its pictures.
bool result_rename(Result *result, const char *path, Error *error);

// Each returns NULL if there is none. "experiment" and "config" are always there.
const char *result_attribute(const Result *result, const char *name);
const char *result_attribute_or_empty(const Result *result, const char *name);
const Dataset *result_dataset(const Result *result, const char *name);
const ResultAxis *result_axis(const Result *result, const char *name);

// A parameter of the stored config, or NULL.
const Json *result_parameter(const Result *result, const char *key);

// The output that places each element along the axis, as `time` does for `sample`; else the axis's
// scale, which may be NULL.
const Dataset *axis_coordinate(const Result *result, const ResultAxis *axis);

// Whether its places are in no order.
static inline bool axis_is_random(const ResultAxis *axis) {
    return axis->kind == ALONG_DRAWS || axis->kind == ALONG_REPLICATES;
}

// A rectangular part of a dataset. Where one is asked for, NULL means the whole.
typedef struct {
    size_t start[RESULT_MAX_RANK], count[RESULT_MAX_RANK];
} Box;

typedef enum { READ_DOUBLE, READ_FLOAT, READ_INT64, READ_INT8, READ_UINT8, READ_UINT16 } ReadType;

// Fills `values` in row-major order. Fails on a box that is not inside the dataset.
bool dataset_read(const Dataset *dataset, const Box *box, ReadType type, void *values,
                  Error *error);
bool dataset_read_text(const Dataset *dataset, const Box *box, Arena *arena, const char **texts,
                       Error *error);

typedef struct {
    const void *data;
    size_t size;
} StoredChunk;

// A box of bytes that has been read from the file, and may still be compressed.
typedef struct {
    const Dataset *dataset;
    uint8_t *bytes; // the box, once it is unpacked
    StoredChunk *chunks;
    size_t chunk_count, chunk_bytes;
} Fetched;

// These read a box of bytes in two steps. The second is the costly one; it needs no HDF5, so it is
// safe on any thread. The box has one element along each dimension before `dimension`.
bool dataset_fetch(const Dataset *dataset, const Box *box, size_t dimension, Arena *arena,
                   Fetched *fetched, Error *error);
bool fetched_unpack(const Fetched *fetched, Error *error);

size_t box_element_count(const Box *box, size_t rank);
bool dataset_has_axis(const Dataset *dataset, const ResultAxis *axis);

// What the files of the reader share.
#pragma once

#include "result/h5_library.h"
#include "result/read/reader.h"

#define FAIL_DAMAGED(error, path, what)                                                            \
    FAIL_INPUT(error, "%s: the file is damaged: cannot read %.80s; copy it or run it again", path, \
               what)

Result *reader_open(const char *path, bool want_shard, Error *error);

// As reader_open, and reads all the file's text too. It is only for a child process, which may
// crash or be ended for passing a limit.
Result *reader_open_confined(const char *path, bool want_shard, Error *error);

// Opens the file in a child process, and fails if that fails or does not survive.
bool reader_trial(const char *path, bool want_shard, Error *error);

// Fails unless every chunk is there. The index of chunks has no checksum, and HDF5 gives zeros for
// one that it cannot find.
bool reader_check_chunks(const Dataset *dataset, Error *error);

// Each leaves the value as it is if the attribute is absent, and fails on one of another type.
bool reader_text_attribute(Result *result, hid_t object, const char *name, const char **text,
                           Error *error);
bool reader_integer_attribute(const Result *result, hid_t object, const char *name, int64_t *value,
                              Error *error);
bool reader_real_attribute(const Result *result, hid_t object, const char *name, double *value,
                           Error *error);

// Whether it holds one text, which may be empty, and not a list or a number.
bool reader_is_text_attribute(hid_t object, const char *name);

// Fails if the file has a seal that its scalars do not match.
bool reader_check_seal(const Result *result, Error *error);

// Whether the object is a group or a bare netCDF dimension, which only another program adds.
bool reader_passes_over(Result *result, hid_t object);

// Vets and describes the dataset whose name and handle are set. `bytes_left` is what the datasets
// so far leave of the file's size.
bool reader_open_dataset(Result *result, Dataset *dataset, uint64_t *bytes_left, Error *error);

// Fills in the result's axes and those of each dataset.
bool reader_find_axes(Result *result, Error *error);

// Follows reader_find_axes. It sets the kind of each axis of the sweep, and the keys along it.
bool reader_describe_sweep(Result *result, Error *error);

// The files that a config names: where they are found, and their checksums.
#pragma once

#include "base/input_file.h"
#include "base/warning_list.h"
#include "config/json.h"
#include "experiments/earlier_result.h"

enum { MAX_INPUT_FILES = 10000, MAX_INPUT_FOLDERS = 8 };

typedef struct {
    const char *folders[MAX_INPUT_FOLDERS]; // tried in order
    size_t folder_count;
    bool moved; // also look for the bare file name in each folder
    // For a stored config whose points are to be named but not run: nothing is opened, and a CSV
    // file of cases is this text.
    const char *detached_cases;
    // Lent by a layer that can read results; NULL if no table may come from one.
    EarlierResult *(*open_result)(const char *path, Error *error);
} InputSearch;

typedef struct Input {
    InputFile file;
    const TableFormat *table_format; // set once it has been read as a table
    Table table;
    const char *inherited; // if it is a result: the value that the table's `inherited_key` had
    bool in_use;           // false if --set has replaced the value that named it
    struct Input *next;
} Input;

typedef struct {
    InputSearch search;
    Input *first; // in the order of their names
    size_t count;
    WarningList warnings; // from reading tables
} Inputs;

// Finds the file that a JSON string names, once for each name.
Input *inputs_add(Inputs *inputs, const Json *name, Arena *arena, Error *error);

// The same for a file that is known to be at `path`. With NULL, it is looked for.
Input *inputs_add_at(Inputs *inputs, const Json *name, const char *path, Arena *arena,
                     Error *error);

// `file` came from inputs_add, or is NULL.
const char *input_inherited(const InputFile *file);
void inputs_mark_in_use(const InputFile *file);
void inputs_drop_unused(Inputs *inputs);

// Adds the .bin files that glTF files among the inputs name, so that they have checksums too, and
// sets `with_companions` in each glTF file.
bool inputs_add_companions(Inputs *inputs, Arena *arena, Error *error);

// Whether a file that starts with these bytes is in HDF5, as results are.
#define RESULT_SIGNATURE "\211HDF\r\n\032\n"
bool starts_as_result(const char *bytes, size_t size);

// Reads a file into an empty buffer, and decodes it.
bool input_read_text(const InputFile *file, Buffer *text, Error *error);

// Appends a line for each file, as sha256sum prints it.
void inputs_write_checksums(const Inputs *inputs, Buffer *out);

// The same for the files that have companions, with `with_companions` as the checksum.
void inputs_write_companions(const Inputs *inputs, Buffer *out);

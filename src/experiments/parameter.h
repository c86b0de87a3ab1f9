// How an experiment declares its parameters. Parsing, error messages, sweeps, `describe`, `new`,
// the JSON Schema, the manual's tables and the stored config all read these declarations.
#pragma once

#include "base/arena.h"
#include "base/input_file.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {         // the member's C type        its value when "auto" or not given
    PARAMETER_REAL,    // double                     NaN
    PARAMETER_INTEGER, // int64_t                    INTEGER_AUTO
    PARAMETER_BOOLEAN, // bool
    PARAMETER_CHOICE,  // int, an index in `choices`
    PARAMETER_FLAGS,   // unsigned, a bit for each of `choices`; a list in the config
    PARAMETER_REALS,   // RealList                   no values
    PARAMETER_FILE,    // const InputFile *          NULL
    PARAMETER_TABLE,   // Table                      no rows
} ParameterType;

#define INTEGER_AUTO INT64_MIN
#define AUTO "\"auto\""

// Gives a real parameter its value if it is "auto".
static inline void resolve_auto(double *value, double resolved) {
    if (isnan(*value)) {
        *value = resolved;
    }
}

typedef struct {
    const double *values;
    size_t count;
} RealList;

// Both ends are allowed, unless `above_min` or `below_max` says otherwise.
typedef struct {
    double min, max;
    bool above_min, below_max;
} Range;

// Rows of numbers: a list of objects in the config, or the name of a file.
typedef struct {
    const double *values; // row by row, the fields in their declared order
    size_t row_count;
    const InputFile *file;   // NULL if the rows stood in the config
    bool other_format;       // the file was read by TableFormat.read_other
    const void *from_result; // what TableFormat.read_result keeps besides the rows, or NULL
} Table;

enum { MAX_EXPORTED_NAMES = 2 };

typedef struct {
    const char *name;       // the key in a row's object
    const char *columns[3]; // the CSV header of each number; with several, the key takes a list
    const char *unit;
    Range range;
    bool optional;
    double default_value;
    const char *exported[MAX_EXPORTED_NAMES]; // outputs that give it, in a file from `export`
} TableField;

typedef struct EarlierResult EarlierResult; // see earlier_result.h

typedef struct {
    const TableField *fields;
    size_t field_count;
    size_t min_rows, max_rows;
    // A file format besides CSV, or NULL. `text` is decoded; the driver checks the fields' ranges.
    bool (*is_other)(const char *text);
    bool (*read_other)(const char *text, const char *name, Arena *arena, Table *table,
                       Error *error);
    // Takes the rows from a result, or is NULL. The driver checks the fields' ranges.
    bool (*read_result)(const EarlierResult *result, Arena *arena, Table *table, Error *error);
    const char *inherited_key; // a choice whose default then comes from that result, or NULL
    const char *exported_axis; // the axis that numbers the rows in a file from `export`, or NULL
    bool blanks_hold;          // an empty cell repeats the one above, in place of the default
} TableFormat;

// When a parameter has an effect or an output exists. `holds` sees planned parameters.
typedef struct {
    const char *text; // completes "only when ...": "method is cube"
    bool (*holds)(const void *parameters);
} Condition;

typedef struct Parameter {
    const char *key; // dotted
    ParameterType type;
    size_t offset;               // in the experiment's parameter struct
    const char *unit;            // a symbol; NULL for none
    const char *default_text;    // the default as JSON text, or AUTO; NULL if it may be left unset
    bool may_be_auto;            // "auto" is allowed, though it is not the default
    Range range;                 // of a number, or of each number in a list
    const char *help;            // one line; says what "auto" means
    const char *const *choices;  // ends with NULL
    size_t min_count, max_count; // of a RealList
    const TableFormat *table;
    const Condition *when;   // NULL if always used
    const char *file_column; // lets a RealList name a CSV file: this column's distinct values
    // Only for a key such as `inertia[0]`, which a config makes up: a real number in this list.
    const struct Parameter *list;
    size_t element;
} Parameter;

// Parameters or groups of which one is in force, such as {"mass", "draft"} or {"rack", "gas",
// "balls"}. The first is the default; the others need no default unless they are groups. The driver
// stores the index of the one in force as an int, and the others' members mean nothing.
typedef struct {
    const char *keys[6];
    size_t offset;
} Alternatives;

// The choices among alternatives that giving a parameter makes.
typedef struct {
    struct {
        size_t offset;
        int option;
    } items[4];
    size_t count;
} Selections;

static inline void selections_apply(const Selections *selections, void *parameters) {
    for (size_t i = 0; i < selections->count; i++) {
        *(int *)((char *)parameters + selections->items[i].offset) = selections->items[i].option;
    }
}

static inline bool selections_hold(const Selections *selections, const void *parameters) {
    for (size_t i = 0; i < selections->count; i++) {
        if (*(const int *)((const char *)parameters + selections->items[i].offset) !=
            selections->items[i].option) {
            return false;
        }
    }
    return true;
}

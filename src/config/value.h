// One parameter's value: from JSON into its member of the experiment's struct, and back.
#pragma once

#include "config/element_keys.h"
#include "config/inputs.h"

// What every part of reading a config needs.
typedef struct {
    const Experiment *experiment;
    Arena *arena;
    Inputs *inputs;
    Error *error;
    ElementKeys *elements;
} ConfigReader;

// Room for a member of any type.
typedef union {
    double real;
    int64_t integer;
    bool boolean;
    int choice;
    unsigned flags;
    RealList reals;
    const InputFile *file;
    Table table;
} Value;

size_t value_size(const Parameter *parameter);
bool value_is_number(const Parameter *parameter);
bool value_may_be_auto(const Parameter *parameter);
// Whether it can name an input file, which a result lists with its checksum.
bool value_may_be_input(const Parameter *parameter);

// `member` has the parameter's C type; a Value will do.
bool value_read(const ConfigReader *reader, const Parameter *parameter, const Json *json,
                void *member);
bool value_read_default(const ConfigReader *reader, const Parameter *parameter, void *member);

// Each copies between a value and its place among an experiment's parameters.
void value_load(const Parameter *parameter, const void *parameters, Value *value);
bool value_store(const Parameter *parameter, const Value *value, void *parameters, Arena *arena,
                 Error *error);

// Whether a real or an integer parameter, or each number of a list, may have this value.
bool value_allows_number(const Parameter *parameter, double number);

// Rounds if the parameter is an integer.
void value_set_number(const Parameter *parameter, double number, void *member);

// Whether the member holds a value, rather than "auto" or nothing.
bool value_is_set(const Parameter *parameter, const void *member);

// The file that the value names, or NULL.
const InputFile *value_file(const Parameter *parameter, const void *member);

// Appends the value as JSON.
void value_write(Buffer *out, const Parameter *parameter, const void *member);

// Appends what the parameter allows: "a number above 0 and up to 1e+09".
void value_write_allowed(Buffer *out, const Parameter *parameter);

bool range_holds(Range range, double number);
void range_write(Buffer *out, Range range); // "from 0 to 1"
// Fails unless the range holds the number, which `label` names in the message.
bool range_check(Range range, const char *label, double number, Place place, Error *error);

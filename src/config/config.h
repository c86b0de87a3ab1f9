// A config, read and checked: the experiment, its parameters, the sweep and the outputs.
#pragma once

#include "config/sweep.h"

enum { CONFIG_MAX_BYTES = 32 * 1000 * 1000 };

typedef struct {
    const char *name; // for messages
    const char *text; // UTF-8
    InputSearch search;
    FlagTexts set, swept;
} ConfigSource;

typedef struct {
    Arena arena; // holds all of it
    const char *name;
    const Json *json;
    const Experiment *experiment; // with the outputs that the config adds
    const char *title;
    uint64_t seed;
    void *parameters;  // as given, before the sweep and `plan` change them
    Assignments given; // by "parameters" or --set, and in force
    Sweep sweep;
    Assignments varied;             // by the search
    const InputFile *fit_file;      // or NULL
    const char *const *fit_columns; // the columns of it that are used, then NULL
    Inputs inputs;
    ElementKeys elements;
    bool outputs_listed;         // the config has the key "outputs"
    bool requested[MAX_OUTPUTS]; // by "outputs", or by default
    bool named[MAX_OUTPUTS];     // by name in "outputs"
    bool needed[MAX_OUTPUTS];    // by a formula or the search
} Config;

// `config` must be zeroed. Call config_free whether or not this succeeds.
bool config_read(const ConfigSource *source, Config *config, Error *error);
void config_free(Config *config);

// Whether the parameter may differ from one point to another.
bool config_varies(const Config *config, const Parameter *parameter);

// Where a parameter was given, or the config as a whole if it was not.
Place config_place_of(const Config *config, const char *key);

// Appends the config as results store it: JSON that repeats the run, with the defaults filled in.
void config_write(Buffer *out, const Config *config);
// Each appends one part of that, if the config has it.
void config_write_derived(Buffer *out, const Config *config);
void config_write_search(Buffer *out, const Config *config);

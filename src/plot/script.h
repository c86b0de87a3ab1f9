// A gnuplot script, and what its "#@" lines ask for. docs/plot_scripts.md describes them.
#pragma once

#include "config/json.h"

enum { SCRIPT_MAX_WORDS = 48, SCRIPT_MAX_ITEMS = 32, SCRIPT_MAX_BYTES = 10 * 1000 * 1000 };

typedef enum { NEED_TABLE, NEED_VALUES, NEED_MAP, NEED_IMAGE, NEED_SENSITIVITY } NeedKind;

typedef struct {
    const char *items[SCRIPT_MAX_WORDS];
    size_t count;
} ScriptWords;

// One "#@" line that asks for data.
typedef struct {
    NeedKind kind;
    const char *name; // NULL for values
    ScriptWords columns;
} Need;

typedef struct {
    const char *name;
    const Json *default_json;
} ScriptOption;

typedef struct {
    const char *name; // in the private folder
    const char *text;
} ScriptFile;

typedef struct {
    const char *path;
    ScriptFile files[SCRIPT_MAX_ITEMS]; // the script, what it uses, the style and the frame loop
    size_t file_count;
    Need needs[SCRIPT_MAX_ITEMS];
    size_t need_count;
    ScriptOption options[SCRIPT_MAX_ITEMS];
    size_t option_count;
    ScriptWords along;
    const char *animate;
    bool average, errors, trend, each, split, panels;
    size_t max_blocks, width, height, panel_columns;
} Script;

// Returns NULL on failure.
const Script *script_load(const char *path, Arena *arena, Error *error);

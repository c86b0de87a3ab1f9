#include "plot/script.h"

#include "base/file.h"
#include "base/number.h"
#include "base/suggestion.h"
#include "config/plot_scripts.h"
#include "config/plots.h"
#include "formats/text.h"

#include <ctype.h>
#include <string.h>

enum { DEFAULT_BLOCKS = 12 };                       // style.gp has that many colors
enum { DEFAULT_WIDTH = 900, DEFAULT_HEIGHT = 560 }; // pixels

typedef struct {
    Script *script;
    Arena *arena;
    Error *error;
} Loader;

typedef struct {
    ScriptWords words; // after the directive's name
    const char *rest;  // the text after the first of them
} ScriptLine;

static bool add_file(const Loader *loader, const char *path, const char *name) {
    Script *script = loader->script;
    if (script->file_count == SCRIPT_MAX_ITEMS) {
        return FAIL_INPUT(loader->error, "the script uses too many files");
    }
    Buffer text = {0};
    ScriptFile file = {name, NULL};
    if (file_read(path, SCRIPT_MAX_BYTES, &text, loader->error) &&
        text_decode(&text, path, loader->error)) {
        file.text = arena_copy(loader->arena, buffer_text(&text), text.size, loader->error);
        script->files[script->file_count++] = file;
    }
    buffer_free(&text);
    return file.text != NULL;
}

static bool check_identifier(const char *name, Error *error) {
    return (plot_name_is_valid(name) && !strchr(name, '-') && isalpha((unsigned char)name[0])) ||
           FAIL_INPUT(error, "'%.100s' cannot name a gnuplot variable", name);
}

static bool add_need(const Loader *loader, NeedKind kind, const ScriptLine *line) {
    Script *script = loader->script;
    if (script->need_count == SCRIPT_MAX_ITEMS) {
        return FAIL_INPUT(loader->error, "a script has at most %d such lines", SCRIPT_MAX_ITEMS);
    }
    Need *need = &script->needs[script->need_count++];
    *need = (Need){.kind = kind, .name = kind == NEED_VALUES ? NULL : line->words.items[0]};
    for (size_t i = need->name ? 1 : 0; i < line->words.count; i++) {
        need->columns.items[need->columns.count++] = line->words.items[i];
    }
    return !need->name || check_identifier(need->name, loader->error);
}

static bool read_table(const Loader *loader, const ScriptLine *line) {
    return add_need(loader, NEED_TABLE, line);
}

static bool read_values(const Loader *loader, const ScriptLine *line) {
    return add_need(loader, NEED_VALUES, line);
}

static bool read_map(const Loader *loader, const ScriptLine *line) {
    return add_need(loader, NEED_MAP, line);
}

static bool read_image(const Loader *loader, const ScriptLine *line) {
    return add_need(loader, NEED_IMAGE, line);
}

static bool read_sensitivity(const Loader *loader, const ScriptLine *line) {
    return add_need(loader, NEED_SENSITIVITY, line);
}

static bool read_along(const Loader *loader, const ScriptLine *line) {
    loader->script->along = line->words;
    return true;
}

static bool read_animate(const Loader *loader, const ScriptLine *line) {
    loader->script->animate = line->words.items[0];
    return true;
}

static bool read_counts(const ScriptLine *line, size_t *const *counts, Error *error) {
    for (size_t i = 0; counts[i] && i < line->words.count; i++) {
        double value = 0;
        if (!number_parse(line->words.items[i], &value) || value < 1 || value > PLOT_MAX_SIDE) {
            return FAIL_INPUT(error, "'%.100s' is not a number from 1 to %d", line->words.items[i],
                              PLOT_MAX_SIDE);
        }
        *counts[i] = (size_t)value;
    }
    return true;
}

static bool read_blocks(const Loader *loader, const ScriptLine *line) {
    return read_counts(line, (size_t *[]){&loader->script->max_blocks, NULL}, loader->error);
}

static bool read_size(const Loader *loader, const ScriptLine *line) {
    Script *script = loader->script;
    return read_counts(line,
                       (size_t *[]){&script->width, &script->height, &script->panel_columns, NULL},
                       loader->error);
}

static bool read_panels(const Loader *loader, const ScriptLine *line) {
    loader->script->panels = true;
    return read_size(loader, line);
}

static bool read_option(const Loader *loader, const ScriptLine *line) {
    Script *script = loader->script;
    if (script->option_count == SCRIPT_MAX_ITEMS) {
        return FAIL_INPUT(loader->error, "a script has at most %d options", SCRIPT_MAX_ITEMS);
    }
    const Json *default_json = json_parse(line->rest, "the default", loader->arena, loader->error);
    script->options[script->option_count++] = (ScriptOption){line->words.items[0], default_json};
    return default_json && check_identifier(line->words.items[0], loader->error);
}

static bool read_uses(const Loader *loader, const ScriptLine *line) {
    const Script *script = loader->script;
    const char *name = line->words.items[0];
    for (size_t i = 0; i < script->file_count; i++) {
        if (strcmp(script->files[i].name, name) == 0) {
            return true;
        }
    }
    const char *stem = path_stem(loader->arena, name, loader->error);
    const char *folder = path_folder(loader->arena, script->path, loader->error);
    const char *beside = folder ? path_join(loader->arena, folder, name, loader->error) : NULL;
    if (!stem || !beside) {
        return false;
    }
    if (strchr(name, '/')) {
        return FAIL_INPUT(loader->error, "'%.100s' must be a file beside the script", name);
    }
    if (add_file(loader, beside, name)) {
        return true;
    }
    Error ignored;
    const char *installed = plot_script_find(stem, loader->arena, &ignored);
    return installed && add_file(loader, installed, name);
}

typedef struct {
    const char *name, *usage;
    size_t min_words, max_words;
    bool (*read)(const Loader *loader, const ScriptLine *line); // NULL for a switch
    size_t switch_offset;
} Directive;

static const Directive directives[] = {
    {"table", "NAME COLUMN...", 2, SCRIPT_MAX_WORDS, read_table, 0},
    {"values", "COLUMN...", 1, SCRIPT_MAX_WORDS, read_values, 0},
    {"map", "NAME VALUE X Y", 4, 4, read_map, 0},
    {"image", "NAME DATASET", 2, 2, read_image, 0},
    {"sensitivity", "NAME OUTPUT", 2, 2, read_sensitivity, 0},
    {"along", "KEY...", 1, SCRIPT_MAX_WORDS, read_along, 0},
    {"animate", "AXIS", 1, 1, read_animate, 0},
    {"blocks", "N", 1, 1, read_blocks, 0},
    {"size", "WIDTH HEIGHT", 2, 2, read_size, 0},
    {"panels", "WIDTH HEIGHT [COLUMNS]", 2, 3, read_panels, 0},
    {"option", "NAME DEFAULT", 2, SCRIPT_MAX_WORDS, read_option, 0},
    {"uses", "FILE.gp", 1, 1, read_uses, 0},
    {"average", "", 0, 0, NULL, offsetof(Script, average)},
    {"errors", "", 0, 0, NULL, offsetof(Script, errors)},
    {"trend", "", 0, 0, NULL, offsetof(Script, trend)},
    {"each", "", 0, 0, NULL, offsetof(Script, each)},
    {"split", "", 0, 0, NULL, offsetof(Script, split)},
};

static bool apply_directive(const Loader *loader, const char *name, const ScriptLine *line) {
    Suggestion suggestion = {.typed = name};
    for (const Directive *known = directives; known < directives + COUNT_OF(directives); known++) {
        suggestion_consider(&suggestion, known->name);
        if (strcmp(known->name, name) != 0) {
            continue;
        }
        if (line->words.count < known->min_words || line->words.count > known->max_words) {
            return FAIL_INPUT(loader->error, "write it as '#@ %s %s'", name, known->usage);
        }
        if (!known->read) {
            *(bool *)((char *)loader->script + known->switch_offset) = true;
        }
        return !known->read || known->read(loader, line);
    }
    return FAIL_INPUT(loader->error, "unknown line '#@ %.100s'%s", name,
                      suggestion_hint(&suggestion, "'").text);
}

static bool read_line(const Loader *loader, const char *text) {
    char *copy = arena_format(loader->arena, loader->error, "%s", text);
    if (!copy) {
        return false;
    }
    ScriptLine line = {.rest = ""};
    char *state = NULL;
    const char *name = strtok_r(copy, " \t", &state);
    for (const char *word = NULL; name && (word = strtok_r(NULL, " \t", &state));) {
        if (line.words.count == SCRIPT_MAX_WORDS) {
            return FAIL_INPUT(loader->error, "a line has at most %d words", SCRIPT_MAX_WORDS);
        }
        line.rest = line.words.count == 1 ? text + (word - copy) : line.rest;
        line.words.items[line.words.count++] = word;
    }
    return apply_directive(loader, name ? name : "", &line);
}

static bool read_directives(const Loader *loader, const char *text, const char *source) {
    char *lines = arena_format(loader->arena, loader->error, "%s", text);
    if (!lines) {
        return false;
    }
    const char *line = NULL;
    for (size_t number = 1; (line = strsep(&lines, "\n")); number++) {
        if (strncmp(line, "#@", 2) == 0 && !read_line(loader, line + 2)) {
            error_prefix(loader->error, "%s:%zu: ", source, number);
            return false;
        }
    }
    return true;
}

static bool add_installed(const Loader *loader, const char *stem, const char *name) {
    const char *path = plot_script_find(stem, loader->arena, loader->error);
    return path && add_file(loader, path, name);
}

const Script *script_load(const char *path, Arena *arena, Error *error) {
    Script *script = ARENA_NEW(arena, Script, 1, error);
    if (!script) {
        return NULL;
    }
    *script = (Script){.path = path,
                       .max_blocks = DEFAULT_BLOCKS,
                       .width = DEFAULT_WIDTH,
                       .height = DEFAULT_HEIGHT};
    Loader loader = {script, arena, error};
    bool ok = add_file(&loader, path, "script.gp");
    for (size_t i = 0; ok && i < script->file_count; i++) {
        ok = read_directives(&loader, script->files[i].text, i == 0 ? path : script->files[i].name);
    }
    return ok && add_installed(&loader, "style", "style.gp") &&
                   add_installed(&loader, "draw", "draw.gp")
               ? script
               : NULL;
}

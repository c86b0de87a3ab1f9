#include "compare/pairing.h"

#include "base/file.h"
#include "compare/table_file.h"
#include "config/config.h"
#include "formats/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FOLDER_DEPTH = 16 }; // stops a link that leads in a circle

typedef struct {
    Arena *arena;
    Buffer *pairs;
    const char *golden_root;
    Error *error;
} PairSearch;

typedef bool EntryVisitor(PairSearch *search, const FilePair *entry);

bool path_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

// Skips the folders of version control.
static int may_matter(const struct dirent *entry) {
    static const char *const others[] = {".", "..", ".git", ".hg", ".svn"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (strcmp(entry->d_name, others[i]) == 0) {
            return false;
        }
    }
    return true;
}

// On a foreign disk, macOS leaves a file ._NAME beside each file NAME.
static bool is_resource_fork(const char *path) {
    static const char magic[] = {0, 5, 0x16, 7}; // of an AppleDouble file
    char start[sizeof magic] = {1};
    FILE *file = strncmp(path_file_name(path), "._", 2) == 0 && path_is_file(path)
                     ? fopen(path, "rbe")
                     : NULL;
    bool is_fork =
        file && fread(start, sizeof start, 1, file) == 1 && memcmp(start, magic, sizeof magic) == 0;
    if (file) {
        fclose(file);
    }
    return is_fork;
}

static bool walk_folder(PairSearch *search, const FilePair *folder, bool on_golden_side, int depth,
                        EntryVisitor *visit) {
    const char *listed = on_golden_side ? folder->golden : folder->actual;
    struct dirent **entries = NULL;
    int count = scandir(listed, &entries, may_matter, alphasort);
    // What cannot be listed on the actual side fails anyway, if a golden needs it.
    bool ok = count >= 0 || !on_golden_side ||
              FAIL_INPUT(search->error, "%s: cannot list it: %s", listed, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        FilePair inner = {PAIR_OF_FILES,
                          path_join(search->arena, folder->name, name, search->error),
                          path_join(search->arena, folder->golden, name, search->error),
                          path_join(search->arena, folder->actual, name, search->error)};
        ok = ok && inner.golden && inner.actual && inner.name;
        const char *path = on_golden_side ? inner.golden : inner.actual;
        if (ok && !path_is_folder(path)) {
            ok = is_resource_fork(path) || visit(search, &inner);
        } else if (ok && depth == MAX_FOLDER_DEPTH) {
            ok = !on_golden_side ||
                 FAIL_INPUT(search->error,
                            "%s: folders nest too deep; is a link leading in a circle?", path);
        } else if (ok && (on_golden_side || !paths_are_one_file(path, search->golden_root))) {
            ok = walk_folder(search, &inner, on_golden_side, depth + 1, visit);
        }
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool add_pair(PairSearch *search, FilePair pair, PairKind kind, const char *remark) {
    pair.kind = kind;
    pair.remark = remark;
    buffer_append(search->pairs, &pair, sizeof pair);
    return buffer_check(search->pairs, search->error);
}

// The file with this suffix in place of its own, if there is one.
static const char *sibling(PairSearch *search, const char *path, const char *suffix) {
    Error ignored;
    const char *dot = strrchr(path_file_name(path), '.');
    const char *other =
        dot ? arena_format(search->arena, &ignored, "%.*s%s", (int)(dot - path), path, suffix)
            : NULL;
    return other && path_is_taken(other) ? other : NULL;
}

// Finds an actual file with another suffix, such as jump.csv for jump.h5. One that has a golden of
// its own suffix is not taken.
static const char *stand_in(PairSearch *search, const FilePair *entry) {
    static const char *const suffixes[] = {".h5", ".csv", ".tsv"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        const char *actual = sibling(search, entry->actual, suffixes[i]);
        if (actual && !sibling(search, entry->golden, suffixes[i])) {
            return actual;
        }
    }
    return NULL;
}

// Whether the config names this file. `output_times` does not count: a config may take its times
// from the very table that is its golden.
static bool mentions(const Json *json, const char *name) {
    bool found = json && json->type == JSON_STRING &&
                 strcmp(path_file_name(json->string), name) == 0 &&
                 !(json->key && strcmp(json->key, "output_times") == 0);
    for (size_t i = 0; json && !found && i < json->count; i++) {
        found = mentions(&json->items[i], name);
    }
    return found;
}

// NULL unless the file is a config.
static const Json *read_config(const char *path, Arena *arena) {
    Error ignored;
    Buffer text = {0};
    const Json *json = path_has_suffix(path, ".json") && path_is_file(path) &&
                               file_read(path, CONFIG_MAX_BYTES, &text, &ignored) &&
                               text_decode(&text, path, &ignored)
                           ? json_parse(buffer_text(&text), path, arena, &ignored)
                           : NULL;
    buffer_free(&text);
    return json_get(json, "experiment") ? json : NULL;
}

static bool file_mentions(const char *path, const char *name) {
    Arena arena = {0};
    Error ignored;
    Result *result = path_has_suffix(path, ".h5") ? result_open(path, &ignored) : NULL;
    bool found = mentions(result ? result->config : read_config(path, &arena), name);
    result_close(result);
    arena_free(&arena);
    return found;
}

// Whether a config or a result in its folder, or in the one above, reads it.
static bool is_an_input(PairSearch *search, const char *path) {
    Error ignored;
    bool found = false;
    const char *folder = path_folder(search->arena, path, &ignored);
    for (int level = 0; folder && !found && level < 2; level++) {
        struct dirent **entries = NULL;
        int count = scandir(folder, &entries, may_matter, alphasort);
        for (int i = 0; i < count; i++) {
            const char *other = path_join(search->arena, folder, entries[i]->d_name, &ignored);
            found = found || (other && file_mentions(other, path_file_name(path)));
            free(entries[i]);
        }
        free(entries);
        folder = paths_are_one_file(folder, search->golden_root)
                     ? NULL
                     : path_join(search->arena, folder, "..", &ignored);
    }
    return found;
}

static bool table_has_outputs(const char *path) {
    Arena arena = {0};
    Error ignored;
    const Experiment *experiment = NULL;
    Csv *csv = ARENA_NEW(&arena, Csv, 1, &ignored);
    bool has = false;
    bool is_read =
        csv && path_is_file(path) && table_file_peek(path, &arena, csv, &experiment, &ignored);
    for (size_t i = 0; is_read && i < csv->column_count; i++) {
        const char *name = csv->columns[i].name;
        has |= column_output(experiment, name) && strcmp(name, "time") != 0;
    }
    arena_free(&arena);
    return has;
}

// Goldens share their folder with cases, schedules and exports, which are tables too.
static const char *why_table_is_no_golden(PairSearch *search, const char *path, bool has_actual) {
    if (has_actual && table_has_outputs(path)) {
        return NULL;
    }
    return sibling(search, path, ".h5") ? "the result of the same name is the golden"
           : is_an_input(search, path)  ? "a config reads it"
           : has_actual || table_has_outputs(path)
               ? NULL
               : "it has no column of an output, and no actual file";
}

static bool visit_golden(PairSearch *search, const FilePair *entry) {
    bool is_table = path_is_table(entry->golden);
    bool is_data = is_table || path_has_suffix(entry->golden, ".h5");
    // A broken link with no suffix may have led to a whole folder of goldens.
    if (access(entry->golden, F_OK) != 0 &&
        (is_data || !strchr(path_file_name(entry->golden) + 1, '.'))) {
        return add_pair(search, *entry, PAIR_BROKEN,
                        "a link that leads nowhere; mend or remove it");
    }
    if (!is_data) {
        bool lacks_golden = !sibling(search, entry->golden, ".h5") &&
                            !sibling(search, entry->golden, ".csv") &&
                            !sibling(search, entry->golden, ".tsv") && !stand_in(search, entry) &&
                            read_config(entry->golden, search->arena);
        return !lacks_golden || add_pair(search, *entry, PAIR_UNCHECKED_CONFIG,
                                         "a config with no golden and no result");
    }
    FilePair pair = *entry;
    const char *actual = path_is_taken(entry->actual) ? entry->actual : stand_in(search, entry);
    pair.actual = actual ? actual : entry->actual;
    const char *reason =
        is_table ? why_table_is_no_golden(search, entry->golden, actual != NULL) : NULL;
    return add_pair(search, pair, reason ? PAIR_PASSED_OVER : PAIR_OF_FILES, reason);
}

static bool visit_actual(PairSearch *search, const FilePair *entry) {
    const FilePair *pairs = (const void *)search->pairs->data;
    bool is_table = path_is_table(entry->actual);
    bool is_new =
        (is_table || path_has_suffix(entry->actual, ".h5")) && !path_is_taken(entry->golden);
    for (size_t i = 0; is_new && i < search->pairs->size / sizeof *pairs; i++) {
        is_new = pairs[i].kind != PAIR_OF_FILES || strcmp(pairs[i].actual, entry->actual) != 0;
    }
    return !is_new || (is_table && !table_has_outputs(entry->actual)) ||
           add_pair(search, *entry, PAIR_WITHOUT_GOLDEN, "it has no golden");
}

bool pairs_find(const char *golden, const char *actual, Arena *arena, Buffer *pairs, Error *error) {
    PairSearch search = {arena, pairs, golden, error};
    FilePair roots = {PAIR_OF_FILES, "", golden, actual};
    return (!path_is_taken(golden) || walk_folder(&search, &roots, true, 0, visit_golden)) &&
           walk_folder(&search, &roots, false, 0, visit_actual);
}

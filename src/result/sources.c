#include "result/sources.h"

#include "base/file.h"
#include "base/input_file.h"
#include "config/config.h"
#include "formats/text.h"

#include <string.h>

enum { CHECKSUM_DIGITS = sizeof(Sha256) - 1, NAME_COLUMN = CHECKSUM_DIGITS + 2 };

bool guess_input_folders(const char *result_path, const char *stored_folder, Arena *arena,
                         const char *folders[INPUT_FOLDER_GUESSES], Error *error) {
    folders[0] = stored_folder;
    const char *start = path_folder(arena, result_path, error);
    for (size_t i = 1; i < INPUT_FOLDER_GUESSES; i++) {
        folders[i] = start ? path_join(arena, start, stored_folder, error) : NULL;
        if (!folders[i]) {
            return false;
        }
        start = path_join(arena, start, "..", error);
    }
    return true;
}

// A config is not parsed, so that one with a typo in it is spared too. No table or report starts
// with a brace or a comment.
bool output_spares_configs(const char *output, const char *option, Error *error) {
    Buffer contents = {0};
    Error ignored;
    bool is_text = path_is_file(output) &&
                   file_read(output, CONFIG_MAX_BYTES, &contents, &ignored) &&
                   text_decode(&contents, output, &ignored);
    const char *text = is_text ? buffer_text(&contents) : "";
    text += strspn(text, " \t\r\n");
    bool is_config = (*text == '{' || *text == '/') && strstr(text, "\"experiment\"");
    buffer_free(&contents);
    return !is_config ||
           FAIL_INPUT(error, "%s: that is a config; give %s another name", output, option);
}

// Empty if there is no such file.
static Sha256 checksum_of(const char *path) {
    Buffer contents = {0};
    Error ignored;
    Sha256 checksum = {0};
    if (path_is_file(path) && file_read(path, INPUT_FILE_MAX_BYTES, &contents, &ignored)) {
        checksum = sha256_of(buffer_text(&contents), contents.size);
    }
    buffer_free(&contents);
    return checksum;
}

// Finds an input that has been edited since the run: the first file of that name in the folders
// where it may be. NULL if there is none, or if one of them still has the checksum.
static const char *find_edited(const Result *result, const char *name, const char *checksum,
                               Arena *arena, Error *error) {
    const char *stored = result_attribute(result, "input_folder");
    const char *folders[INPUT_FOLDER_GUESSES];
    if (!guess_input_folders(result->path, stored ? stored : ".", arena, folders, error)) {
        return NULL;
    }
    const char *first = NULL;
    for (size_t i = 0; i < INPUT_FOLDER_GUESSES; i++) {
        const char *path = path_join(arena, folders[i], name, error);
        if (path && strncmp(checksum_of(path).hex, checksum, CHECKSUM_DIGITS) == 0) {
            return NULL;
        }
        first = !first && path && path_is_file(path) ? path : first;
    }
    return first;
}

// `line` is the input's checksum and name, as sha256sum prints them.
static bool spares_input(const char *output, const Sha256 *contents, const Result *result,
                         char *line, Arena *arena, Error *error) {
    if (strlen(line) <= NAME_COLUMN) {
        return true;
    }
    if (strncmp(contents->hex, line, CHECKSUM_DIGITS) == 0) {
        return false;
    }
    for (char *slash = line; (slash = strchr(slash, '\\'));) {
        *slash = '/'; // a config written on Windows
    }
    const char *edited = find_edited(result, line + NAME_COLUMN, line, arena, error);
    return !edited || !paths_are_one_file(edited, output);
}

bool output_spares_sources(const char *output, const char *option, const Result *result,
                           Error *error) {
    if (paths_are_one_file(output, result->path)) {
        return FAIL_INPUT(error, "%s: that is the result itself; give %s another name", output,
                          option);
    }
    const char *inputs = result_attribute(result, "inputs");
    if (!inputs || !inputs[0] || !path_is_file(output)) {
        return true;
    }
    Sha256 contents = checksum_of(output);
    Arena arena = {0};
    char *rest = arena_copy(&arena, inputs, strlen(inputs), error);
    bool ok = rest != NULL;
    while (ok && rest) {
        ok = spares_input(output, &contents, result, strsep(&rest, "\n"), &arena, error) ||
             FAIL_INPUT(error, "%s: that is an input file of %s; give %s another name", output,
                        result->path, option);
    }
    arena_free(&arena);
    return ok;
}

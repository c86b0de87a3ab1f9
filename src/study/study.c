#include "study/study.h"

#include "base/file.h"
#include "experiments/registry.h"
#include "formats/text.h"
#include "result/earlier.h"
#include "result/sources.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Goes by the name, and by the first bytes of a plain file. Looking into a pipe would drain it.
static bool is_result(const char *path) {
    char start[sizeof RESULT_SIGNATURE] = {0};
    struct stat status;
    int file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY) : -1;
    if (file >= 0) {
        file_read_at(file, start, sizeof start, 0);
        close(file);
    }
    return path_has_suffix(path, ".h5") || starts_as_result(start, sizeof start);
}

// Passes over NULL, and then returns false.
static bool add_folder(InputSearch *search, const char *folder) {
    if (folder && search->folder_count < MAX_INPUT_FOLDERS) {
        search->folders[search->folder_count++] = folder;
    }
    return folder != NULL;
}

// The inputs of a result are looked for where they were, then beside it, then in the current
// folder.
static bool search_for_result(const char *path, const char *stored_folder, Arena *arena,
                              InputSearch *search, Error *error) {
    const char *guesses[INPUT_FOLDER_GUESSES] = {0};
    if (stored_folder && !guess_input_folders(path, stored_folder, arena, guesses, error)) {
        return false;
    }
    for (size_t i = 0; i < INPUT_FOLDER_GUESSES; i++) {
        add_folder(search, guesses[i]);
    }
    search->moved = true;
    return add_folder(search, path_folder(arena, path, error)) && add_folder(search, ".");
}

static bool load_stored(Study *study, ConfigSource *source, const char **input_folder,
                        Error *error) {
    Arena *arena = &study->config.arena;
    Result *result = result_open(study->path, error);
    if (!result) {
        return false;
    }
    const char *inputs = result_attribute(result, "inputs");
    const char *folder = result_attribute(result, "input_folder");
    folder = folder ? arena_format(arena, error, "%s", folder) : NULL;
    *input_folder = *input_folder ? *input_folder : folder;
    study->earlier_inputs = arena_format(arena, error, "%s", inputs ? inputs : "");
    source->name = arena_format(arena, error, "%s (stored config)", study->path);
    source->text = arena_format(arena, error, "%s", result_attribute(result, "config"));
    result_close(result);
    return study->earlier_inputs && source->name && source->text &&
           search_for_result(study->path, folder, arena, &source->search, error);
}

static bool load_json(Study *study, ConfigSource *source, Buffer *text, const char **input_folder,
                      Error *error) {
    const char *folder = path_folder(&study->config.arena, study->path, error);
    if (!add_folder(&source->search, folder) ||
        !file_read(study->path, CONFIG_MAX_BYTES, text, error) ||
        !text_decode(text, study->path, error)) {
        return false;
    }
    if (source->set.count + source->swept.count > 0) { // a flag may name a file where the shell is
        add_folder(&source->search, ".");
    }
    *input_folder = *input_folder ? *input_folder : folder;
    source->name = study->path;
    source->text = buffer_text(text);
    return true;
}

static bool load_defaults(Study *study, ConfigSource *source, const char **input_folder,
                          Error *error) {
    add_folder(&source->search, ".");
    *input_folder = *input_folder ? *input_folder : ".";
    source->name = study->path;
    source->text =
        arena_format(&study->config.arena, error, "{\"experiment\": \"%s\"}", study->path);
    return source->text != NULL;
}

bool study_load(const char *path, const StudyOptions *options, Study *study, Error *error) {
    study->path = path;
    study->earlier_inputs = "";
    ConfigSource source = {.set = options->set, .swept = options->swept};
    const char *input_folder = options->inputs_folder;
    if (input_folder && !path_is_folder(input_folder)) {
        return FAIL_INPUT(error, "--inputs %s: there is no such folder; check the path",
                          input_folder);
    }
    source.search.open_result = earlier_result_open;
    source.search.moved = add_folder(&source.search, input_folder);
    Buffer text = {0};
    bool is_name = experiment_find(path) && (access(path, F_OK) != 0 || path_is_folder(path));
    bool ok = (is_name           ? load_defaults(study, &source, &input_folder, error)
               : is_result(path) ? load_stored(study, &source, &input_folder, error)
                                 : load_json(study, &source, &text, &input_folder, error)) &&
              config_read(&source, &study->config, error);
    buffer_free(&text);
    return ok &&
           provenance_of(&study->config, input_folder, &study->config.arena, &study->provenance,
                         error) &&
           provenance_fingerprint(&study->provenance, &study->fingerprint, error);
}

void study_free(Study *study) {
    config_free(&study->config);
}

#include "config/inputs.h"

#include "base/file.h"
#include "formats/text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The first place where the file is; failing that, the first place tried, for the message.
static const char *locate(const InputSearch *search, const char *name, Arena *arena, Error *error) {
    char *portable = arena_format(arena, error, "%s", name);
    if (!portable) {
        return NULL;
    }
    for (char *slash = portable; (slash = strchr(slash, '\\'));) {
        *slash = '/'; // a config written on Windows
    }
    const char *spellings[] = {name, portable, path_file_name(portable)};
    size_t spelling_count = COUNT_OF(spellings) - !search->moved; // the bare name only if moved
    for (size_t i = 0; i < search->folder_count; i++) {
        for (size_t j = 0; j < spelling_count; j++) {
            const char *path = path_join(arena, search->folders[i], spellings[j], error);
            if (!path || access(path, F_OK) == 0) {
                return path;
            }
        }
    }
    return path_join(arena, search->folder_count > 0 ? search->folders[0] : ".", name, error);
}

static bool take_checksum(const InputSearch *search, InputFile *file, Place place, Arena *arena,
                          Error *error) {
    file->path = file->path ? file->path : locate(search, file->name, arena, error);
    if (!file->path) {
        return false;
    }
    struct stat status; // it is read twice, which a pipe or a device would not bear
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return FAIL_AT(error, place, "%s is not a regular file; name one", file->path);
    }
    Buffer contents = {0};
    bool ok = file_read(file->path, INPUT_FILE_MAX_BYTES, &contents, error);
    file->checksum = sha256_of(buffer_text(&contents), contents.size);
    buffer_free(&contents);
    if (!ok && error->kind == ERROR_INPUT) {
        error_at(error, place, "%s (%s)", error->message,
                 search->moved ? "--inputs DIR finds input files that have moved"
                               : "file names are relative to the config");
    }
    return ok;
}

Input *inputs_add(Inputs *inputs, const Json *name, Arena *arena, Error *error) {
    return inputs_add_at(inputs, name, NULL, arena, error);
}

Input *inputs_add_at(Inputs *inputs, const Json *name, const char *path, Arena *arena,
                     Error *error) {
    Input **link = &inputs->first;
    while (*link && strcmp((*link)->file.name, name->string) < 0) {
        link = &(*link)->next;
    }
    if (*link && strcmp((*link)->file.name, name->string) == 0) {
        return *link;
    }
    if (inputs->count == MAX_INPUT_FILES) {
        error_at(error, name->place, "more than the limit of %d input files; split the sweep",
                 MAX_INPUT_FILES);
        return NULL;
    }
    if (!*name->string || strchr(name->string, '\n')) {
        error_at(error, name->place, "a file name must be one line, and not empty");
        return NULL;
    }
    Input *input = ARENA_NEW(arena, Input, 1, error);
    if (!input) {
        return NULL;
    }
    input->file.name = name->string;
    input->file.path = inputs->search.detached_cases ? name->string : path;
    if (!inputs->search.detached_cases &&
        !take_checksum(&inputs->search, &input->file, name->place, arena, error)) {
        return NULL;
    }
    inputs->count++;
    input->next = *link;
    return *link = input;
}

// The file is its Input's first member.
const char *input_inherited(const InputFile *file) {
    return file ? ((const Input *)file)->inherited : NULL;
}

void inputs_mark_in_use(const InputFile *file) {
    if (file) {
        ((Input *)file)->in_use = true;
    }
}

void inputs_drop_unused(Inputs *inputs) {
    for (Input **link = &inputs->first; *link;) {
        if ((*link)->in_use) {
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
            inputs->count--;
        }
    }
}

bool starts_as_result(const char *bytes, size_t size) {
    size_t length = strlen(RESULT_SIGNATURE);
    return size >= length && memcmp(bytes, RESULT_SIGNATURE, length) == 0;
}

bool input_read_text(const InputFile *file, Buffer *text, Error *error) {
    return input_file_read(file, text, error) && text_decode(text, file->path, error);
}

void inputs_write_checksums(const Inputs *inputs, Buffer *out) {
    for (const Input *input = inputs->first; input; input = input->next) {
        buffer_print(out, "%s  %s\n", input->file.checksum.hex, input->file.name);
    }
}

void inputs_write_companions(const Inputs *inputs, Buffer *out) {
    for (const Input *input = inputs->first; input; input = input->next) {
        if (input->file.with_companions.hex[0]) {
            buffer_print(out, "%s  %s\n", input->file.with_companions.hex, input->file.name);
        }
    }
}

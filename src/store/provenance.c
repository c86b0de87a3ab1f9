#include "store/provenance.h"

#include "base/utf8.h"
#include "base/version.h"

#include <libdeflate.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>

static const char *keep(Buffer *text, Arena *arena, Error *error) {
    const char *copy =
        buffer_check(text, error) ? arena_copy(arena, text->data, text->size, error) : NULL;
    buffer_free(text);
    return copy;
}

// The part of the program's file that is loaded. What follows is for debuggers, and is most of it.
static size_t loaded_bytes(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system gives the address as a number
    const ElfW(Phdr) *segments = (const void *)getauxval(AT_PHDR);
    size_t end = 0;
    for (size_t i = 0; i < getauxval(AT_PHNUM); i++) {
        size_t last = segments[i].p_offset + segments[i].p_filesz;
        end = last > end ? last : end;
    }
    return end;
}

// Two quick 32-bit checksums serve as one of 64 bits. The file is read in pieces, since fresh
// memory for all of it would cost more than the sums do.
static void print_program_checksums(Buffer *text) {
    FILE *program = fopen("/proc/self/exe", "rbe");
    if (!program) {
        return;
    }
    char piece[1 << 15];
    uint32_t crc = 0;
    uint32_t adler = 1;
    for (size_t done = 0, end = loaded_bytes(); done < end; done += sizeof piece) {
        size_t size = fread(piece, 1, sizeof piece, program);
        crc = libdeflate_crc32(crc, piece, size);
        adler = libdeflate_adler32(adler, piece, size);
    }
    fseek(program, 0, SEEK_END);
    long file_size = ftell(program);
    fclose(program);
    buffer_print(text, " %08x%08x", libdeflate_crc32(crc, &file_size, sizeof file_size), adler);
}

// The commit alone would miss uncommitted edits and other compiler flags.
static const char *name_build(Arena *arena, Error *error) {
    Buffer text = {0};
    buffer_print(&text, "%s %s", version_number(), version_commit());
    print_program_checksums(&text);
    return keep(&text, arena, error);
}

bool provenance_check_build(const char *build, const char *path, Error *error) {
    Arena arena = {0};
    const char *ours = name_build(&arena, error);
    bool same = ours && (strcmp(ours, build) == 0 ||
                         FAIL_INPUT(error,
                                    "%s comes from another build of gedanken (%.80s, and this is "
                                    "%s); use that one, or run it again",
                                    path, build, ours));
    arena_free(&arena);
    return same;
}

bool provenance_of(const Config *config, const char *input_folder, Arena *arena,
                   Provenance *provenance, Error *error) {
    *provenance = (Provenance){
        .experiment = config->experiment->name, .title = config->title, .input_folder = ""};
    Buffer text = {0};
    config_write(&text, config);
    provenance->config = keep(&text, arena, error);
    inputs_write_checksums(&config->inputs, &text);
    provenance->inputs = keep(&text, arena, error);
    inputs_write_companions(&config->inputs, &text);
    provenance->companions = keep(&text, arena, error);
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        buffer_print(&text, "%s%s", i > 0 ? " " : "", config->sweep.axes[i].name);
    }
    provenance->sweep_axes = keep(&text, arena, error);
    const InputFile *cases = sweep_cases_file(&config->sweep);
    if (cases && !input_read_text(cases, &text, error)) {
        buffer_free(&text);
        return false;
    }
    provenance->cases = keep(&text, arena, error);
    provenance->build = name_build(arena, error);
    if (config->inputs.count > 0 && input_folder) {
        char *folder = arena_format(arena, error, "%s", input_folder);
        if (!folder) {
            return false;
        }
        utf8_make_printable(folder);
        provenance->input_folder = folder;
    }
    return provenance->config && provenance->inputs && provenance->companions &&
           provenance->sweep_axes && provenance->cases && provenance->build;
}

bool provenance_fingerprint(const Provenance *provenance, Fingerprint *fingerprint, Error *error) {
    Buffer text = {0};
    buffer_print(&text, "%s\n%s\n%s", provenance->build, provenance->config, provenance->inputs);
    *fingerprint = (Fingerprint){0};
    memcpy(fingerprint->text, sha256_of(buffer_text(&text), text.size).hex,
           sizeof fingerprint->text - 1);
    fingerprint->seed = libdeflate_crc32(0, fingerprint->text, sizeof fingerprint->text);
    bool ok = buffer_check(&text, error);
    buffer_free(&text);
    return ok;
}

bool provenance_read_config(const Provenance *provenance, const char *name, Config *config,
                            Error *error) {
    ConfigSource source = {
        .name = name, .text = provenance->config, .search.detached_cases = provenance->cases};
    if (!config_read(&source, config, error)) {
        return false;
    }
    for (Input *input = config->inputs.first; input; input = input->next) {
        InputFile *file = &input->file;
        provenance_find_input(provenance->inputs, file->name, &file->checksum);
        provenance_find_input(provenance->companions, file->name, &file->with_companions);
    }
    return true;
}

bool provenance_find_input(const char *inputs, const char *name, Sha256 *checksum) {
    enum { DIGITS = sizeof checksum->hex - 1, NAME_START = DIGITS + 2 };
    size_t name_length = strlen(name);
    for (const char *line = inputs, *end; (end = strchr(line, '\n')); line = end + 1) {
        if ((size_t)(end - line) == NAME_START + name_length &&
            memcmp(line + NAME_START, name, name_length) == 0) {
            *checksum = (Sha256){0};
            memcpy(checksum->hex, line, DIGITS);
            return true;
        }
    }
    return false;
}

bool provenance_input_has_changed(const char *inputs, const InputFile *file) {
    Sha256 then;
    return provenance_find_input(inputs, file->name, &then) &&
           strcmp(then.hex, file->checksum.hex) != 0;
}

#include "result/provenance.h"

#include "base/file.h"
#include "base/utf8.h"
#include "base/version.h"

#include <libdeflate.h>
#include <string.h>

static const char *keep(Buffer *text, Arena *arena, Error *error) {
    const char *copy =
        buffer_check(text, error) ? arena_copy(arena, text->data, text->size, error) : NULL;
    buffer_free(text);
    return copy;
}

// The commit alone would miss uncommitted edits and other compiler flags.
const char *provenance_build(Arena *arena, Error *error) {
    Buffer text = {0};
    Buffer program = {0};
    Error ignored;
    buffer_print(&text, "%s %s", version_number(), version_commit());
    if (file_read("/proc/self/exe", INPUT_FILE_MAX_BYTES, &program, &ignored)) {
        buffer_print(&text, " %08x%08x", libdeflate_crc32(0, program.data, program.size),
                     libdeflate_adler32(1, program.data, program.size));
    }
    buffer_free(&program);
    return keep(&text, arena, error);
}

bool provenance_of(const Config *config, const char *input_folder, Arena *arena,
                   Provenance *provenance, Error *error) {
    *provenance = (Provenance){.experiment = config->experiment->name, .title = config->title};
    Buffer text = {0};
    config_write(&text, config);
    provenance->config = keep(&text, arena, error);
    inputs_write_checksums(&config->inputs, &text);
    provenance->inputs = keep(&text, arena, error);
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        buffer_print(&text, "%s%s", i > 0 ? " " : "", config->sweep.axes[i].name);
    }
    provenance->sweep_axes = keep(&text, arena, error);
    provenance->build = provenance_build(arena, error);
    if (config->inputs.count > 0 && input_folder) {
        char *folder = arena_format(arena, error, "%s", input_folder);
        if (!folder) {
            return false;
        }
        utf8_make_printable(folder);
        provenance->input_folder = folder;
    }
    return provenance->config && provenance->inputs && provenance->sweep_axes && provenance->build;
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

void provenance_write(H5Output *file, const Provenance *provenance) {
    h5_output_integer_attribute(file, "format_version", RESULT_FORMAT_VERSION);
    h5_output_text_attribute(file, "experiment", provenance->experiment);
    h5_output_text_attribute(file, "title", provenance->title);
    h5_output_text_attribute(file, "config", provenance->config);
    h5_output_text_attribute(file, "version", version_number());
    h5_output_text_attribute(file, "commit", version_commit());
    h5_output_text_attribute(file, "inputs", provenance->inputs);
    if (provenance->input_folder) {
        h5_output_text_attribute(file, "input_folder", provenance->input_folder);
    }
    h5_output_text_attribute(file, "sweep_axes", provenance->sweep_axes);
}

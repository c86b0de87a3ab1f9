#include "store/description.h"

#include <string.h>

// The body is the texts below, each ending with NUL, and then this. The build comes first, so that
// any other build can tell that the rest is not for it.
typedef struct {
    uint64_t batch_size;
    uint8_t selected[MAX_OUTPUTS];
} Batching;

enum { SEED = 0 }; // the fingerprint is not known until the record has been read

static const size_t texts[] = {
    offsetof(Provenance, build),      offsetof(Provenance, experiment),
    offsetof(Provenance, title),      offsetof(Provenance, config),
    offsetof(Provenance, inputs),     offsetof(Provenance, input_folder),
    offsetof(Provenance, sweep_axes), offsetof(Provenance, cases),
    offsetof(Provenance, companions),
};

bool description_write(const Provenance *provenance, const Layout *layout, Buffer *record,
                       Error *error) {
    record_begin(record);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = *(const char *const *)((const char *)provenance + texts[i]);
        buffer_append(record, text, strlen(text) + 1);
    }
    Batching batching = {.batch_size = layout->batch_size};
    for (size_t i = 0; i < layout->outputs.count; i++) {
        batching.selected[layout->outputs.slots[i].index] = true;
    }
    buffer_append(record, &batching, sizeof batching);
    if (!buffer_check(record, error)) {
        return false;
    }
    record_seal(record, RECORD_DESCRIPTION, SEED);
    return true;
}

bool description_is_sealed(const Buffer *record) {
    return record_is_sealed(record, SEED) && record_header(record)->batch == RECORD_DESCRIPTION;
}

static bool fail_as_damaged(const char *path, Error *error) {
    return FAIL_INPUT(error, "%s: this file is damaged; run it again with --restart", path);
}

bool description_read(const Buffer *record, const char *path, RunDescription *description,
                      Error *error) {
    if (!description_is_sealed(record)) {
        return fail_as_damaged(path, error);
    }
    Arena *arena = &description->config.arena;
    size_t size = record->size - sizeof(RecordHeader);
    const char *body = arena_copy(arena, record_body(record), size, error);
    if (!body || !provenance_check_build(body, path, error)) {
        return false;
    }
    size_t at = 0;
    for (size_t i = 0; i < COUNT_OF(texts) && at < size; i++) {
        *(const char **)((char *)&description->provenance + texts[i]) = body + at;
        at += strlen(body + at) + 1;
    }
    Batching batching;
    if (at + sizeof batching != size) {
        return fail_as_damaged(path, error);
    }
    memcpy(&batching, body + at, sizeof batching);
    if (batching.batch_size < 1 || batching.batch_size > MAX_BATCH_POINTS) {
        return fail_as_damaged(path, error);
    }
    if (!provenance_read_config(&description->provenance, path, &description->config, error)) {
        return false;
    }
    bool selected[MAX_OUTPUTS];
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        selected[i] = batching.selected[i];
    }
    layout_init(&description->layout, &description->config, selected, (size_t)batching.batch_size);
    return provenance_fingerprint(&description->provenance, &description->fingerprint, error);
}

void description_free(RunDescription *description) {
    config_free(&description->config);
}

#include "store/state_file.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/number.h"

#include <errno.h>
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The file holds the stage, the point's own fields, the experiment's, and a CRC-32 of them all.

#define USUAL_INTERVAL 5.0 // seconds
#define WORK_PER_SAVE 25.0 // a slow save comes less often, so that saving costs at most 4%

bool state_file_interval(double *seconds, Error *error) {
    const char *text = getenv("GEDANKEN_SAVE_SECONDS");
    *seconds = USUAL_INTERVAL;
    return !text || !*text || (number_parse(text, seconds) && *seconds >= 0) ||
           FAIL_INPUT(error, "GEDANKEN_SAVE_SECONDS must be a number, 0 or more, not \"%.40s\"",
                      text);
}

static void transfer_all(SavedState *state, const StateFile *file, const Resumable *work,
                         double *progress) {
    const OutputSet *outputs = file->outputs;
    Point *point = work->point;
    uint64_t stage = work->stage;
    STATE_FIELD(state, stage);
    STATE_FIELD(state, *progress);
    state_field(state, point->lengths, outputs->length_count * sizeof(size_t));
    for (const OutputSlot *slot = outputs->slots; slot < outputs->slots + outputs->count; slot++) {
        if (!slot->output->set_at_end) {
            state_field(state, point->outputs[slot->index],
                        output_element_count(slot, point->lengths) * slot->element_size);
        }
    }
    work->fields(state, work->owner);
}

typedef struct {
    SavedState state;
    FILE *stream;
    uint32_t checksum;
} Saving;

static void write_field(SavedState *state, void *bytes, size_t size) {
    Saving *saving = (Saving *)state;
    if (size > 0) {
        saving->checksum = libdeflate_crc32(saving->checksum, bytes, size);
        fwrite(bytes, 1, size, saving->stream);
    }
}

// The earlier state stays until the new one is whole.
static bool write_file(const StateFile *file, const Resumable *work) {
    char temporary[sizeof file->path + sizeof STATE_FILE_UNFINISHED];
    snprintf(temporary, sizeof temporary, "%s" STATE_FILE_UNFINISHED, file->path);
    unlink(temporary);
    Saving saving = {{write_field, false}, fopen(temporary, "wbxe"), 0};
    if (!saving.stream) {
        return false;
    }
    transfer_all(&saving.state, file, work, work->point->progress);
    fwrite(&saving.checksum, sizeof saving.checksum, 1, saving.stream);
    bool written = !ferror(saving.stream);
    if (fclose(saving.stream) == 0 && written && rename(temporary, file->path) == 0) {
        return true;
    }
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

// A save that fails costs nothing unless the run is killed, so the run goes on.
static void save(StateKeeper *keeper, const Resumable *work) {
    StateFile *file = (StateFile *)keeper;
    double started = clock_seconds();
    if (file->name(file) && write_file(file, work)) {
        file->is_on_disk = true;
    } else {
        run_note(work->context,
                 "a point under way could not be saved (%s), so it would lose its "
                 "work if the run were stopped",
                 strerror(errno));
    }
    double now = clock_seconds();
    file->next_save = now + fmax(file->interval, WORK_PER_SAVE * (now - started));
}

static bool is_due(StateKeeper *keeper) {
    return clock_seconds() >= ((StateFile *)keeper)->next_save;
}

// A damaged file is as good as none: the point starts over.
static bool read_file(StateFile *file) {
    Error ignored;
    Buffer *saved = &file->saved;
    uint32_t checksum = 0;
    file->is_on_disk = file->name(file) && access(file->path, F_OK) == 0;
    if (!file->is_on_disk || !file_read(file->path, SIZE_MAX / 2, saved, &ignored) ||
        saved->size < sizeof file->stage + sizeof checksum) {
        return false;
    }
    memcpy(&file->stage, saved->data, sizeof file->stage);
    memcpy(&checksum, saved->data + saved->size - sizeof checksum, sizeof checksum);
    return checksum == libdeflate_crc32(0, saved->data, saved->size - sizeof checksum);
}

static bool saved_stage(StateKeeper *keeper, uint64_t *stage) {
    StateFile *file = (StateFile *)keeper;
    if (file->may_exist && !read_file(file)) {
        buffer_free(&file->saved);
    }
    file->may_exist = false;
    *stage = file->stage;
    return file->saved.size > 0;
}

typedef struct {
    SavedState state;
    const char *next, *end;
} Restoring;

static void read_field(SavedState *state, void *bytes, size_t size) {
    Restoring *restoring = (Restoring *)state;
    if (size > 0 && size <= (size_t)(restoring->end - restoring->next)) {
        memcpy(bytes, restoring->next, size);
        restoring->next += size;
    }
}

static void restore(StateKeeper *keeper, const Resumable *work) {
    StateFile *file = (StateFile *)keeper;
    Restoring restoring = {
        {read_field, true}, file->saved.data, file->saved.data + file->saved.size};
    double progress = 0;
    transfer_all(&restoring.state, file, work, &progress);
    buffer_free(&file->saved);
    point_progress(work->point, work->context, progress - *work->point->progress);
    run_note(work->context, "resuming inside a point, from the state that it had saved");
    file->next_save = clock_seconds() + file->interval;
}

void state_file_begin(StateFile *file) {
    file->keeper = (StateKeeper){saved_stage, is_due, save, restore};
    file->is_on_disk = false;
    file->next_save = clock_seconds() + file->interval;
}

void state_file_end(StateFile *file) {
    buffer_free(&file->saved);
}

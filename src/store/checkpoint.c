#include "store/checkpoint.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A killed process loses nothing that it has written; this bounds what a power cut loses.
enum { SYNC_SECONDS = 5 };

static void enter(Checkpoint *checkpoint, const Buffer *record) {
    checkpoint->places[record_header(record)->batch] = (RecordPlace){checkpoint->end, record->size};
    checkpoint->end += record->size;
    record_totals_add(&checkpoint->totals, checkpoint->layout, record);
}

// False at the end of the file, at a torn record, and when memory runs out.
static bool read_next(const Checkpoint *checkpoint, uint64_t file_size, Buffer *record) {
    RecordHeader header;
    buffer_truncate(record, 0);
    return file_read_at(checkpoint->descriptor, &header, sizeof header, checkpoint->end) &&
           checkpoint->end <= file_size && header.size <= file_size - checkpoint->end &&
           buffer_extend(record, (size_t)header.size) &&
           file_read_at(checkpoint->descriptor, record->data, record->size, checkpoint->end);
}

// Opens the file, and reads its first record if it has one.
static bool open_file(Checkpoint *checkpoint, const char *path, int flags, uint64_t *file_size,
                      Buffer *first, Error *error) {
    *checkpoint =
        (Checkpoint){.path = path, .lock = PTHREAD_MUTEX_INITIALIZER, .last_sync = clock_seconds()};
    record_totals_init(&checkpoint->totals);
    checkpoint->descriptor = open(path, flags | O_NOFOLLOW | O_CLOEXEC, 0666);
    struct stat status;
    if (checkpoint->descriptor < 0 || fstat(checkpoint->descriptor, &status) != 0) {
        return FAIL_FILE(error, flags & O_CREAT ? "create" : "read", path);
    }
    *file_size = (uint64_t)status.st_size;
    if (!read_next(checkpoint, *file_size, first)) {
        buffer_truncate(first, 0);
    }
    return buffer_check(first, error);
}

// Takes the sound records from `end` on.
static bool take_up_records(Checkpoint *checkpoint, uint64_t file_size, Error *error) {
    checkpoint->places = calloc((size_t)checkpoint->layout->batch_count, sizeof(RecordPlace));
    if (!checkpoint->places) {
        return FAIL_MEMORY(error);
    }
    Buffer record = {0};
    while (checkpoint->end > 0 && read_next(checkpoint, file_size, &record) &&
           record_is_sound(checkpoint->layout, &record, checkpoint->seed) &&
           checkpoint->places[record_header(&record)->batch].size == 0) {
        enter(checkpoint, &record);
    }
    bool ok = buffer_check(&record, error);
    buffer_free(&record);
    return ok;
}

static void release(Checkpoint *checkpoint) {
    if (checkpoint->descriptor >= 0) {
        close(checkpoint->descriptor);
    }
    buffer_free(&checkpoint->description);
    free(checkpoint->places);
}

bool checkpoint_open(Checkpoint *checkpoint, const char *path, const Provenance *provenance,
                     const Layout *layout, uint32_t seed, Error *error) {
    uint64_t file_size = 0;
    Buffer first = {0};
    bool ok = open_file(checkpoint, path, O_RDWR | O_CREAT, &file_size, &first, error) &&
              description_write(provenance, layout, &checkpoint->description, error);
    checkpoint->layout = layout;
    checkpoint->seed = seed;
    // The fingerprint in its name says that it is this run's, even if its input folder differs.
    checkpoint->end = ok && description_is_sealed(&first) ? first.size : 0;
    buffer_free(&first);
    // Truncate only if there is a torn tail: ext4 flushes a truncated file when it is closed, even
    // one that has been deleted.
    ok = ok && take_up_records(checkpoint, file_size, error) &&
         (checkpoint->end == file_size ||
          ftruncate(checkpoint->descriptor, (off_t)checkpoint->end) == 0 ||
          FAIL_FILE(error, "write", path));
    if (!ok) {
        release(checkpoint);
    }
    return ok;
}

static bool write_at_end(const Checkpoint *checkpoint, const Buffer *record, Error *error) {
    return file_write_at(checkpoint->descriptor, record->data, record->size, checkpoint->end) ||
           FAIL_FILE(error, "write", checkpoint->path);
}

bool checkpoint_append(Checkpoint *checkpoint, uint64_t batch, Buffer *record, Error *error) {
    record_seal(record, batch, checkpoint->seed);
    pthread_mutex_lock(&checkpoint->lock);
    if (checkpoint->end == 0 && write_at_end(checkpoint, &checkpoint->description, error)) {
        checkpoint->end = checkpoint->description.size;
    }
    bool ok = checkpoint->end > 0 && write_at_end(checkpoint, record, error);
    if (ok) {
        enter(checkpoint, record);
    }
    double now = clock_seconds();
    bool sync_due = now - checkpoint->last_sync >= SYNC_SECONDS;
    checkpoint->last_sync = sync_due ? now : checkpoint->last_sync;
    pthread_mutex_unlock(&checkpoint->lock);
    if (ok && sync_due && fdatasync(checkpoint->descriptor) != 0 && errno != EINVAL) {
        return FAIL_FILE(error, "write", checkpoint->path);
    }
    return ok;
}

bool checkpoint_read(const Checkpoint *checkpoint, void *bytes, size_t size, uint64_t offset,
                     Error *error) {
    return file_read_at(checkpoint->descriptor, bytes, size, offset) ||
           FAIL_FILE(error, "read", checkpoint->path);
}

bool checkpoint_view(const Checkpoint *checkpoint, uint64_t batch, Buffer *head, BatchView *view,
                     Error *error) {
    const OutputSet *outputs = &checkpoint->layout->outputs;
    size_t point_count = layout_batch_points(checkpoint->layout, batch);
    buffer_truncate(head, 0);
    if (!buffer_extend(head, sizeof(RecordHeader) + batch_head_size(outputs, point_count))) {
        return FAIL_MEMORY(error);
    }
    if (!checkpoint_read(checkpoint, head->data, head->size, checkpoint->places[batch].offset,
                         error)) {
        return false;
    }
    const RecordHeader *header = record_header(head);
    if (header->batch != batch || header->size != checkpoint->places[batch].size) {
        return FAIL_SYSTEM(error, "%s: another program has changed it; run again with --restart",
                           checkpoint->path);
    }
    batch_view(outputs, record_body(head), point_count, view);
    return true;
}

void checkpoint_close(Checkpoint *checkpoint, bool keep) {
    if (!keep || checkpoint->totals.points == 0) {
        unlink(checkpoint->path);
    }
    release(checkpoint);
}

Snapshot *snapshot_open(const char *path, Error *error) {
    Snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    Checkpoint *checkpoint = &snapshot->checkpoint;
    uint64_t file_size = 0;
    Buffer first = {0};
    bool ok = open_file(checkpoint, path, O_RDONLY, &file_size, &first, error) &&
              description_read(&first, path, &snapshot->description, error);
    checkpoint->description = first;
    checkpoint->layout = &snapshot->description.layout;
    checkpoint->seed = snapshot->description.fingerprint.seed;
    checkpoint->end = first.size;
    if (!ok || !take_up_records(checkpoint, file_size, error)) {
        snapshot_close(snapshot);
        return NULL;
    }
    return snapshot;
}

void snapshot_close(Snapshot *snapshot) {
    if (snapshot) {
        release(&snapshot->checkpoint);
        description_free(&snapshot->description);
    }
    free(snapshot);
}

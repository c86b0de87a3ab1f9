#include "result/checkpoint.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// A killed process loses nothing that it has written; this bounds what a power cut loses.
enum { SYNC_SECONDS = 5 };

static void enter(Checkpoint *checkpoint, void *record) {
    const RecordHeader *header = record;
    checkpoint->places[header->batch] = (RecordPlace){checkpoint->end, header->size};
    checkpoint->end += header->size;
    record_totals_add(&checkpoint->totals, checkpoint->layout, record);
}

static bool take_up_records(Checkpoint *checkpoint, Error *error) {
    struct stat status;
    if (fstat(checkpoint->descriptor, &status) != 0) {
        return FAIL_FILE(error, "read", checkpoint->path);
    }
    Buffer record = {0};
    RecordHeader header;
    while (file_read_at(checkpoint->descriptor, &header, sizeof header, checkpoint->end) &&
           header.size <= (uint64_t)status.st_size - checkpoint->end) {
        buffer_truncate(&record, 0);
        if (!buffer_extend(&record, (size_t)header.size) ||
            !file_read_at(checkpoint->descriptor, record.data, record.size, checkpoint->end) ||
            !record_is_sound(checkpoint->layout, record.data, record.size, checkpoint->seed) ||
            checkpoint->places[header.batch].size > 0) {
            break;
        }
        enter(checkpoint, record.data);
    }
    bool ok = buffer_check(&record, error);
    buffer_free(&record);
    // Only when needed: ext4 writes a truncated file out when it is closed, even a deleted one.
    return ok && (checkpoint->end == (uint64_t)status.st_size ||
                  ftruncate(checkpoint->descriptor, (off_t)checkpoint->end) == 0 ||
                  FAIL_FILE(error, "write", checkpoint->path));
}

bool checkpoint_open(Checkpoint *checkpoint, const char *path, const Layout *layout, uint32_t seed,
                     Error *error) {
    *checkpoint = (Checkpoint){.layout = layout, .path = path, .seed = seed};
    checkpoint->last_sync = clock_seconds();
    record_totals_init(&checkpoint->totals);
    checkpoint->descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (checkpoint->descriptor < 0) {
        return FAIL_FILE(error, "create", path);
    }
    checkpoint->places = calloc((size_t)layout->batch_count, sizeof *checkpoint->places);
    if (!(checkpoint->places ? take_up_records(checkpoint, error) : FAIL_MEMORY(error))) {
        free(checkpoint->places);
        close(checkpoint->descriptor);
        return false;
    }
    pthread_mutex_init(&checkpoint->lock, NULL);
    return true;
}

bool checkpoint_append(Checkpoint *checkpoint, void *record, Error *error) {
    record_seal(record, checkpoint->seed);
    pthread_mutex_lock(&checkpoint->lock);
    bool ok = file_write_at(checkpoint->descriptor, record, (size_t)((RecordHeader *)record)->size,
                            checkpoint->end) ||
              FAIL_FILE(error, "write", checkpoint->path);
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

bool checkpoint_view(const Checkpoint *checkpoint, uint64_t batch, Buffer *head, RecordView *view,
                     Error *error) {
    size_t point_count = layout_batch_points(checkpoint->layout, batch);
    buffer_truncate(head, 0);
    if (!buffer_extend(head, record_head_size(checkpoint->layout, point_count))) {
        return FAIL_MEMORY(error);
    }
    if (!checkpoint_read(checkpoint, head->data, head->size, checkpoint->places[batch].offset,
                         error)) {
        return false;
    }
    const RecordHeader *header = (const void *)head->data;
    if (header->batch != batch || header->size != checkpoint->places[batch].size) {
        return FAIL_SYSTEM(error, "%s: another program has changed it; run again with --restart",
                           checkpoint->path);
    }
    record_view(checkpoint->layout, head->data, point_count, view);
    return true;
}

void checkpoint_close(Checkpoint *checkpoint, bool keep) {
    if (!keep || checkpoint->end == 0) {
        unlink(checkpoint->path);
    }
    close(checkpoint->descriptor);
    pthread_mutex_destroy(&checkpoint->lock);
    free(checkpoint->places);
}

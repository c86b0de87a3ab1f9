#include "result/shard_file.h"

#include "result/write/writer.h"

#include <inttypes.h>
#include <string.h>

// The dataset's bytes: the run's description, then the records in the order of their batches.
typedef struct {
    const Checkpoint *checkpoint;
    // Where each batch's record starts, and then the end. A batch that is absent takes no room.
    uint64_t *starts;
} ShardBytes;

static bool shard_bytes(const void *context, uint64_t first, size_t count, void *values,
                        Error *error) {
    const ShardBytes *bytes = context;
    const Checkpoint *checkpoint = bytes->checkpoint;
    uint64_t end = first + count;
    if (first < checkpoint->description.size) {
        size_t left = checkpoint->description.size - (size_t)first;
        memcpy(values, checkpoint->description.data + first, left < count ? left : count);
    }
    uint64_t batch = 0; // bisection finds the last that starts at or before `first`
    for (uint64_t past = checkpoint->layout->batch_count; past - batch > 1;) {
        uint64_t middle = batch + (past - batch) / 2;
        *(bytes->starts[middle] <= first ? &batch : &past) = middle;
    }
    for (; batch < checkpoint->layout->batch_count && bytes->starts[batch] < end; batch++) {
        uint64_t from = bytes->starts[batch] > first ? bytes->starts[batch] : first;
        uint64_t to = bytes->starts[batch + 1] < end ? bytes->starts[batch + 1] : end;
        if (!checkpoint_read(checkpoint, (char *)values + (from - first), (size_t)(to - from),
                             checkpoint->places[batch].offset + from - bytes->starts[batch],
                             error)) {
            return false;
        }
    }
    return true;
}

bool shard_file_write(const char *path, Shard shard, const Provenance *provenance,
                      const Checkpoint *checkpoint, Workers *workers, Error *error) {
    const Layout *layout = checkpoint->layout;
    Arena arena = {0};
    ShardBytes bytes = {.checkpoint = checkpoint};
    bytes.starts = ARENA_NEW(&arena, uint64_t, (size_t)layout->batch_count + 1, error);
    const char *name =
        arena_format(&arena, error, "%" PRIu64 "/%" PRIu64, shard.index, shard.count);
    bool ok = bytes.starts && name;
    if (ok) {
        bytes.starts[0] = checkpoint->description.size;
        for (uint64_t i = 0; i < layout->batch_count; i++) {
            bytes.starts[i + 1] = bytes.starts[i] + checkpoint->places[i].size;
        }
        H5Output file;
        h5_output_create(&file, path, workers, error);
        write_provenance(&file, provenance);
        h5_output_text_attribute(&file, "shard", name);
        h5_output_dataset(&file,
                          &(DatasetPlan){.name = "records",
                                         .long_name = "finished points, for gedanken merge",
                                         .role = "output",
                                         .rank = 1,
                                         .shape = {(size_t)bytes.starts[layout->batch_count]},
                                         .numbers = shard_bytes,
                                         .context = &bytes,
                                         .type = OUTPUT_PIXEL,
                                         .compressed = layout->outputs.length_count > 0});
        ok = h5_output_close(&file);
    }
    arena_free(&arena);
    return ok;
}

static bool fail_as_damaged(const ShardFile *shard, Error *error) {
    return FAIL_INPUT(error, "%s: this shard is damaged; run it again with --restart",
                      shard->file->path);
}

static bool read_bytes(const ShardFile *shard, uint64_t offset, uint64_t size, Buffer *out,
                       Error *error) {
    if (offset > shard->records->count || size > shard->records->count - offset) {
        return fail_as_damaged(shard, error);
    }
    void *room = buffer_extend(out, (size_t)size);
    Box box = {.start = {(size_t)offset}, .count = {(size_t)size}};
    return room ? size == 0 || dataset_read(shard->records, &box, READ_UINT8, room, error)
                : FAIL_MEMORY(error);
}

bool shard_file_open(const char *path, ShardFile *shard, Error *error) {
    Result *file = result_open_shard(path, error);
    *shard = (ShardFile){.file = file};
    if (!file) {
        return false;
    }
    shard->config = result_attribute(file, "config");
    shard->inputs = result_attribute(file, "inputs");
    shard->build = result_attribute(file, "build");
    shard->records = result_dataset(file, "records");
    return (shard->inputs && shard->build &&
            shard_parse(result_attribute(file, "shard"), &shard->shard) && shard->records &&
            shard->records->rank == 1) ||
           fail_as_damaged(shard, error);
}

static bool read_record(const ShardFile *shard, uint64_t offset, uint64_t batch, Buffer *record,
                        Error *error) {
    buffer_truncate(record, 0);
    if (!read_bytes(shard, offset, sizeof(RecordHeader), record, error)) {
        return false;
    }
    RecordHeader header = *record_header(record);
    if (header.size < sizeof header || header.batch != batch) {
        return fail_as_damaged(shard, error);
    }
    return read_bytes(shard, offset + sizeof header, header.size - sizeof header, record, error);
}

static bool read_description(const ShardFile *shard, Buffer *record, Error *error) {
    return read_record(shard, 0, RECORD_DESCRIPTION, record, error) &&
           (description_is_sealed(record) || fail_as_damaged(shard, error));
}

bool shard_file_describe(const ShardFile *shard, RunDescription *description, Error *error) {
    const char *path = shard->file->path;
    Buffer record = {0};
    bool ok = provenance_check_build(shard->build, path, error) &&
              read_description(shard, &record, error) &&
              description_read(&record, path, description, error);
    buffer_free(&record);
    return ok;
}

bool shard_file_copy_records(const ShardFile *shard, Checkpoint *checkpoint, Error *error) {
    Buffer record = {0};
    bool ok = read_description(shard, &record, error);
    uint64_t offset = record.size;
    for (uint64_t batch = 0; ok && batch < checkpoint->layout->batch_count; batch++) {
        if (shard_has_batch(shard->shard, checkpoint->layout, batch)) {
            ok = read_record(shard, offset, batch, &record, error) &&
                 (record_is_sound(checkpoint->layout, &record, checkpoint->seed) ||
                  fail_as_damaged(shard, error)) &&
                 checkpoint_append(checkpoint, batch, &record, error);
            offset += record.size;
        }
    }
    buffer_free(&record);
    return ok;
}

#include "result/shard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool shard_parse(const char *text, Shard *shard) {
    size_t before = strspn(text, "0123456789");
    size_t after = text[before] == '/' ? strspn(text + before + 1, "0123456789") : 0;
    if (before == 0 || after == 0 || text[before + 1 + after] != '\0') {
        return false;
    }
    *shard = (Shard){strtoull(text, NULL, 10), strtoull(text + before + 1, NULL, 10)};
    return shard->index < shard->count && shard->count <= MAX_SHARDS;
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

// Batches are dealt in turn. Where an axis repeats in step with the deal, one shard would always
// get its costly end; so the deal moves on by one each time that the two come round together.
bool shard_has_batch(Shard shard, const Layout *layout, uint64_t batch) {
    if (shard.count <= 1) {
        return true;
    }
    const Sweep *sweep = &layout->config->sweep;
    uint64_t turn = batch;
    uint64_t points = 1;
    uint64_t last_cycle = 0;
    for (size_t i = sweep->axis_count; i-- > 1;) {
        points *= sweep->axes[i].length;
        uint64_t period = points / greatest_common_divisor(points, layout->batch_size);
        uint64_t common = greatest_common_divisor(period, shard.count);
        uint64_t cycle = period / common * shard.count;
        if (common > 1 && cycle != last_cycle) {
            turn += batch / cycle;
            last_cycle = cycle;
        }
    }
    return turn % shard.count == shard.index;
}

// The dataset's bytes: the preamble, then the records in the order of their batches.
typedef struct {
    const Checkpoint *checkpoint;
    Buffer preamble;
    uint64_t
        *starts; // of each batch's record, and of the end; a batch that is absent takes no room
} ShardBytes;

static bool shard_bytes(const void *context, uint64_t first, size_t count, void *values,
                        Error *error) {
    const ShardBytes *bytes = context;
    const Checkpoint *checkpoint = bytes->checkpoint;
    uint64_t end = first + count;
    if (first < bytes->preamble.size) {
        size_t left = bytes->preamble.size - (size_t)first;
        memcpy(values, bytes->preamble.data + first, left < count ? left : count);
    }
    uint64_t batch = 0;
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

static bool make_preamble(const Layout *layout, Buffer *out, Error *error) {
    const Sweep *sweep = &layout->config->sweep;
    Buffer cases = {0};
    bool ok = true;
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        ok = ok && (!axis->file || axis->overridden || input_read_text(axis->file, &cases, error));
    }
    ShardPreamble preamble = {.batch_size = layout->batch_size, .cases_size = cases.size};
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        preamble.selected[i] = layout->selected[i];
    }
    buffer_append(out, &preamble, sizeof preamble);
    buffer_append(out, cases.data, cases.size);
    buffer_free(&cases);
    return ok && buffer_check(out, error);
}

bool shard_write(const char *path, Shard shard, const Provenance *provenance,
                 const Checkpoint *checkpoint, Workers *workers, Error *error) {
    const Layout *layout = checkpoint->layout;
    Arena arena = {0};
    ShardBytes bytes = {.checkpoint = checkpoint};
    bytes.starts = ARENA_NEW(&arena, uint64_t, (size_t)layout->batch_count + 1, error);
    const char *name =
        arena_format(&arena, error, "%" PRIu64 "/%" PRIu64, shard.index, shard.count);
    bool ok = bytes.starts && name && make_preamble(layout, &bytes.preamble, error);
    if (ok) {
        bytes.starts[0] = bytes.preamble.size;
        for (uint64_t i = 0; i < layout->batch_count; i++) {
            bytes.starts[i + 1] = bytes.starts[i] + checkpoint->places[i].size;
        }
        H5Output file;
        h5_output_create(&file, path, workers, error);
        provenance_write(&file, provenance);
        h5_output_text_attribute(&file, "shard", name);
        h5_output_text_attribute(&file, "build", provenance->build);
        h5_output_dataset(&file,
                          &(DatasetPlan){.name = "records",
                                         .long_name = "finished points, for gedanken merge",
                                         .role = "output",
                                         .rank = 1,
                                         .shape = {(size_t)bytes.starts[layout->batch_count]},
                                         .numbers = shard_bytes,
                                         .context = &bytes,
                                         .type = OUTPUT_PIXEL,
                                         .compressed = layout->length_count > 0});
        ok = h5_output_close(&file);
    }
    buffer_free(&bytes.preamble);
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

bool shard_open(const char *path, ShardFile *shard, Error *error) {
    Result *file = result_open_shard(path, error);
    *shard = (ShardFile){.file = file};
    if (!file) {
        return false;
    }
    Provenance *provenance = &shard->provenance;
    *provenance = (Provenance){
        .experiment = result_attribute(file, "experiment"),
        .title = result_attribute(file, "title"),
        .config = result_attribute(file, "config"),
        .inputs = result_attribute(file, "inputs"),
        .input_folder = result_attribute(file, "input_folder"),
        .sweep_axes = result_attribute(file, "sweep_axes"),
        .build = result_attribute(file, "build"),
    };
    const char *name = result_attribute(file, "shard");
    shard->records = result_dataset(file, "records");
    if (!provenance->title || !provenance->inputs || !provenance->sweep_axes ||
        !provenance->build || !name || !shard_parse(name, &shard->shard) || !shard->records ||
        shard->records->rank != 1) {
        return fail_as_damaged(shard, error);
    }
    Buffer bytes = {0};
    bool ok = read_bytes(shard, 0, sizeof shard->preamble, &bytes, error);
    if (ok) {
        memcpy(&shard->preamble, bytes.data, sizeof shard->preamble);
    }
    buffer_free(&bytes);
    const ShardPreamble *preamble = &shard->preamble;
    return ok && ((preamble->batch_size >= 1 && preamble->batch_size <= MAX_BATCH_POINTS &&
                   preamble->cases_size <= INPUT_FILE_MAX_BYTES) ||
                  fail_as_damaged(shard, error));
}

bool shard_read_cases(const ShardFile *shard, Buffer *text, Error *error) {
    return read_bytes(shard, sizeof shard->preamble, shard->preamble.cases_size, text, error);
}

static bool copy_record(const ShardFile *shard, uint64_t offset, uint64_t batch, Buffer *record,
                        Checkpoint *checkpoint, Error *error) {
    RecordHeader header;
    buffer_truncate(record, 0);
    if (!read_bytes(shard, offset, sizeof header, record, error)) {
        return false;
    }
    memcpy(&header, record->data, sizeof header);
    if (header.size < sizeof header || header.batch != batch) {
        return fail_as_damaged(shard, error);
    }
    return read_bytes(shard, offset + sizeof header, header.size - sizeof header, record, error) &&
           (record_is_sound(checkpoint->layout, record->data, record->size, checkpoint->seed) ||
            fail_as_damaged(shard, error)) &&
           checkpoint_append(checkpoint, record->data, error);
}

bool shard_copy_records(const ShardFile *shard, Checkpoint *checkpoint, Error *error) {
    uint64_t offset = sizeof shard->preamble + shard->preamble.cases_size;
    Buffer record = {0};
    bool ok = true;
    for (uint64_t batch = 0; ok && batch < checkpoint->layout->batch_count; batch++) {
        if (shard_has_batch(shard->shard, checkpoint->layout, batch)) {
            ok = copy_record(shard, offset, batch, &record, checkpoint, error);
            offset += record.size;
        }
    }
    buffer_free(&record);
    return ok;
}

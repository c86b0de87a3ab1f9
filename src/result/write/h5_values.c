#include "result/write/h5_values.h"

#include "base/file.h"
#include "experiments/registry.h"
#include "result/write/chunk_codec.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BYTES = 512 * 1024, // within a reader's default chunk cache
    MOST_TURNS = 16,          // in a wave
    WAVE_CHUNKS = 64,         // bounds a wave's memory, unless a single turn has more chunks
    TEXTS_AT_ONCE = 4096,
};

hid_t h5_checked(H5Output *file, hid_t result) {
    if (result < 0 && !file->failed) {
        file->failed = true;
        file_error(file->error, "write", file->path);
    }
    errno = 0; // so that a later failure is not blamed on an old cause
    return result;
}

Chunking h5_chunking(const DatasetPlan *plan, size_t element_size) {
    size_t room = CHUNK_BYTES / element_size;
    Chunking chunking = {.split = plan->rank - 1, .row_elements = 1};
    while (chunking.split > 0 && plan->shape[chunking.split] <= room / chunking.row_elements) {
        chunking.shape[chunking.split] = plan->shape[chunking.split];
        chunking.row_elements *= plan->shape[chunking.split--];
    }
    size_t length = plan->shape[chunking.split];
    size_t most_rows = room / chunking.row_elements;
    size_t parts = (length + most_rows - 1) / most_rows;
    size_t rows = (length + parts - 1) / parts; // even parts waste least in the last one
    chunking.shape[chunking.split] = rows;
    chunking.count = chunking.per_split = (length + rows - 1) / rows;
    for (size_t i = 0; i < chunking.split; i++) {
        chunking.shape[i] = 1;
        chunking.count *= plan->shape[i];
    }
    return chunking;
}

// A turn is one chunk of each dataset. The turns of a wave are encoded side by side, and then
// written in order.
typedef struct {
    const ChunkedDatasets *datasets;
    uint64_t first_chunk;
    Buffer *chunks; // by turn and dataset
    Buffer spares[MOST_TURNS];
    Error errors[MOST_TURNS];
    bool ok[MOST_TURNS];
} ChunkWave;

static bool encode_turn(const ChunkedDatasets *datasets, uint64_t chunk, Buffer *chunks,
                        Buffer *spare, Error *error) {
    const Chunking *chunking = &datasets->chunking;
    size_t length = datasets->shape->shape[chunking->split];
    size_t full_rows = (size_t)chunking->shape[chunking->split];
    size_t first_row = (size_t)(chunk % chunking->per_split) * full_rows;
    size_t rows = length - first_row < full_rows ? length - first_row : full_rows;
    uint64_t first = (chunk / chunking->per_split * length + first_row) * chunking->row_elements;
    void *values[MAX_OUTPUTS + 1];
    for (size_t i = 0; i < datasets->member_count; i++) {
        size_t row_bytes = chunking->row_elements * output_element_size(datasets->members[i].type);
        buffer_truncate(&chunks[i], 0);
        values[i] = buffer_extend(&chunks[i], full_rows * row_bytes);
        if (!values[i]) {
            return FAIL_MEMORY(error);
        }
        memset(chunks[i].data + rows * row_bytes, 0, (full_rows - rows) * row_bytes);
    }
    bool ok =
        datasets->source(datasets->context, first, rows * chunking->row_elements, values, error);
    for (size_t i = 0; ok && i < datasets->member_count; i++) {
        const GroupMember *member = &datasets->members[i];
        ok = chunk_encode(&chunks[i], member->type, member->compressed, spare, error);
    }
    return ok;
}

static void encode_in_wave(void *context, size_t turn) {
    ChunkWave *wave = context;
    wave->ok[turn] = encode_turn(wave->datasets, wave->first_chunk + turn,
                                 wave->chunks + turn * wave->datasets->member_count,
                                 &wave->spares[turn], &wave->errors[turn]);
}

static void write_turn(H5Output *file, const ChunkWave *wave, size_t turn) {
    if (!wave->ok[turn]) {
        file->failed = true;
        *file->error = wave->errors[turn];
        return;
    }
    const ChunkedDatasets *datasets = wave->datasets;
    const Chunking *chunking = &datasets->chunking;
    uint64_t chunk = wave->first_chunk + turn;
    hsize_t corner[H5_OUTPUT_MAX_RANK] = {0};
    corner[chunking->split] = chunk % chunking->per_split * chunking->shape[chunking->split];
    chunk /= chunking->per_split;
    for (size_t i = chunking->split; i-- > 0;) {
        corner[i] = chunk % datasets->shape->shape[i];
        chunk /= datasets->shape->shape[i];
    }
    for (size_t i = 0; i < datasets->member_count && !file->failed; i++) {
        const Buffer *bytes = &wave->chunks[turn * datasets->member_count + i];
        h5_checked(file, H5Dwrite_chunk(datasets->members[i].handle, H5P_DEFAULT, 0, corner,
                                        bytes->size, bytes->data));
    }
}

// Lets the disk work while the next chunks are encoded, so that the final fsync has little left.
static void start_writeback(const H5Output *file) {
    void *descriptor = NULL;
    if (H5Fget_vfd_handle(file->handle, H5P_DEFAULT, &descriptor) >= 0) {
        sync_file_range(*(int *)descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
}

// One thread has nothing to gain from a longer wave, and keeps a single turn in its cache.
static size_t wave_length(const H5Output *file, size_t member_count) {
    size_t turns = workers_count(file->workers) == 1 ? 1 : WAVE_CHUNKS / member_count;
    return turns < 1 ? 1 : turns < MOST_TURNS ? turns : MOST_TURNS;
}

void h5_write_chunks(H5Output *file, const ChunkedDatasets *datasets) {
    size_t turns = wave_length(file, datasets->member_count);
    size_t buffer_count = turns * datasets->member_count;
    ChunkWave wave = {.datasets = datasets, .chunks = calloc(buffer_count, sizeof(Buffer))};
    if (!wave.chunks) {
        file->failed = !FAIL_MEMORY(file->error);
        return;
    }
    uint64_t chunk_count = datasets->chunking.count;
    for (; wave.first_chunk < chunk_count && !file->failed; wave.first_chunk += turns) {
        uint64_t left = chunk_count - wave.first_chunk;
        size_t count = left < turns ? (size_t)left : turns;
        workers_run(file->workers, count, encode_in_wave, &wave);
        for (size_t turn = 0; turn < count && !file->failed; turn++) {
            write_turn(file, &wave, turn);
        }
        if (chunk_count > 1) {
            start_writeback(file);
        }
    }
    for (size_t i = 0; i < buffer_count; i++) {
        buffer_free(&wave.chunks[i]);
    }
    for (size_t turn = 0; turn < turns; turn++) {
        buffer_free(&wave.spares[turn]);
    }
    free(wave.chunks);
}

static bool numbers_of_one(const void *context, uint64_t first, size_t count, void *const *values,
                           Error *error) {
    const DatasetPlan *plan = context;
    return plan->numbers(plan->context, first, count, values[0], error);
}

void h5_write_numbers(H5Output *file, hid_t dataset, hid_t type, const DatasetPlan *plan) {
    if (plan->rank == 0) {
        union {
            double real;
            int64_t integer;
        } value = {0};
        file->failed = !plan->numbers(plan->context, 0, 1, &value, file->error);
        h5_checked(file, H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value));
        seal_add(&file->seal, plan->name, &value, output_element_size(plan->type));
        return;
    }
    GroupMember only = {dataset, plan->type, plan->compressed};
    h5_write_chunks(file,
                    &(ChunkedDatasets){plan, h5_chunking(plan, output_element_size(plan->type)),
                                       &only, 1, numbers_of_one, plan});
}

static void write_text_block(H5Output *file, hid_t dataset, hid_t type, hsize_t first,
                             hsize_t count, const char *joined) {
    const char *texts[TEXTS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        texts[i] = joined;
        joined += strlen(joined) + 1;
    }
    hid_t in_memory = h5_checked(file, H5Screate_simple(1, &count, NULL));
    hid_t in_file = h5_checked(file, H5Dget_space(dataset));
    h5_checked(file, H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &first, NULL, &count, NULL));
    h5_checked(file, H5Dwrite(dataset, type, in_memory, in_file, H5P_DEFAULT, texts));
    H5Sclose(in_file);
    H5Sclose(in_memory);
}

void h5_write_texts(H5Output *file, hid_t dataset, hid_t type, const DatasetPlan *plan) {
    Buffer joined = {0};
    for (size_t first = 0; first < plan->shape[0] && !file->failed; first += TEXTS_AT_ONCE) {
        size_t left = plan->shape[0] - first;
        size_t count = left < TEXTS_AT_ONCE ? left : TEXTS_AT_ONCE;
        buffer_truncate(&joined, 0);
        for (size_t i = 0; i < count && !file->failed; i++) {
            file->failed = !plan->texts(plan->context, first + i, &joined, file->error);
            buffer_append(&joined, "", 1);
        }
        file->failed = file->failed || !buffer_check(&joined, file->error);
        if (!file->failed) {
            write_text_block(file, dataset, type, first, count, joined.data);
        }
    }
    buffer_free(&joined);
}

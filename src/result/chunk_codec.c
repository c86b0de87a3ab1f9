#include "result/chunk_codec.h"

#include <libdeflate.h>
#include <stdint.h>

static void replace(Buffer *chunk, Buffer replacement) {
    buffer_free(chunk);
    *chunk = replacement;
}

// The first byte of every element, then the second of every element, and so on.
static void shuffle(Buffer *chunk, size_t element_size) {
    Buffer shuffled = {0};
    char *out = buffer_extend(&shuffled, chunk->size);
    size_t count = chunk->size / element_size;
    for (size_t byte = 0; out && byte < element_size; byte++) {
        const char *in = chunk->data + byte;
        for (size_t i = 0; i < count; i++) {
            out[byte * count + i] = in[i * element_size];
        }
    }
    replace(chunk, shuffled);
}

static void deflate_chunk(Buffer *chunk) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(CHUNK_DEFLATE_LEVEL);
    Buffer packed = {.failed = !compressor || chunk->failed};
    if (buffer_extend(&packed, libdeflate_zlib_compress_bound(NULL, chunk->size))) {
        buffer_truncate(&packed, libdeflate_zlib_compress(compressor, chunk->data, chunk->size,
                                                          packed.data, packed.size));
    }
    libdeflate_free_compressor(compressor);
    replace(chunk, packed);
}

// HDF5 sums in ones' complement, where a multiple of 65535 comes out as 65535 and not 0.
static uint64_t fold(uint64_t sum) {
    return sum == 0 ? 0 : (sum - 1) % 65535 + 1;
}

// Over big-endian 16-bit words. An odd last byte pairs with the NUL after the buffer.
static void append_fletcher32(Buffer *chunk) {
    enum { BLOCK_BYTES = 1 << 20 }; // short enough that the sums fit in 64 bits
    const unsigned char *bytes = (const unsigned char *)chunk->data;
    uint64_t low = 0;
    uint64_t high = 0;
    for (size_t start = 0; start < chunk->size; start += BLOCK_BYTES) {
        size_t end = start + BLOCK_BYTES < chunk->size ? start + BLOCK_BYTES : chunk->size;
        for (size_t i = start; i < end; i += 2) {
            low += (uint64_t)bytes[i] << 8 | bytes[i + 1];
            high += low;
        }
        low = fold(low);
        high = fold(high);
    }
    unsigned char checksum[] = {low & 0xFF, (low >> 8) & 0xFF, high & 0xFF, (high >> 8) & 0xFF};
    buffer_append(chunk, checksum, sizeof checksum);
}

bool chunk_encode(Buffer *chunk, size_t element_size, bool compress, Error *error) {
    if (compress && element_size > 1) {
        shuffle(chunk, element_size);
    }
    if (compress) {
        deflate_chunk(chunk);
    }
    append_fletcher32(chunk);
    return buffer_check(chunk, error);
}

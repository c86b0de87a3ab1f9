#include "result/write/chunk_codec.h"

#include "experiments/registry.h"
#include "result/write/deflate_pixels.h"
#include "result/write/deflate_runs.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdint.h>
#include <string.h>

static void swap(Buffer *a, Buffer *b) {
    Buffer old_a = *a;
    *a = *b;
    *b = old_a;
}

static void unzip(const char *restrict in, size_t pairs, char *restrict evens,
                  char *restrict odds) {
    enum { LANES = 16 }; // a loop of fixed length is vectorized
    size_t at = 0;
    for (; at + LANES <= pairs; at += LANES) {
        for (size_t i = 0; i < LANES; i++) {
            evens[at + i] = in[2 * (at + i)];
            odds[at + i] = in[2 * (at + i) + 1];
        }
    }
    for (; at < pairs; at++) {
        evens[at] = in[2 * at];
        odds[at] = in[2 * at + 1];
    }
}

// The first byte of every element, then the second of every element, and so on. For elements of
// 2^n bytes, that is the even bytes put before the odd ones, n times over.
static void shuffle(Buffer *chunk, size_t element_size, Buffer *spare) {
    size_t half = chunk->size / 2;
    for (; element_size > 1; element_size /= 2) {
        buffer_truncate(spare, 0);
        char *out = buffer_extend(spare, chunk->size);
        if (!out) {
            return;
        }
        unzip(chunk->data, half, out, out + half);
        swap(chunk, spare);
    }
}

// ISA-L would be three times as fast on pictures, but its bytes depend on the CPU.
static void deflate_fully(const Buffer *chunk, Buffer *packed) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(CHUNK_DEFLATE_LEVEL);
    packed->failed |= !compressor;
    if (buffer_extend(packed, libdeflate_zlib_compress_bound(NULL, chunk->size))) {
        buffer_truncate(packed, libdeflate_zlib_compress(compressor, chunk->data, chunk->size,
                                                         packed->data, packed->size));
    }
    libdeflate_free_compressor(compressor);
}

// Runs of equal bytes are packed first, which is quick. Full deflate follows only if it may gain
// much more: not on doubles, and not if the runs have already shrunk the chunk by AMPLE_RATIO.
static void deflate_chunk(Buffer *chunk, OutputType type, Buffer *spare) {
    enum { AMPLE_RATIO = 32 };
    buffer_truncate(spare, 0);
    if (type == OUTPUT_PIXEL && deflate_pixels(chunk->data, chunk->size, spare)) {
        swap(chunk, spare);
        return;
    }
    deflate_runs(chunk->data, chunk->size, spare);
    if (type != OUTPUT_REAL && spare->size > chunk->size / AMPLE_RATIO) {
        buffer_truncate(spare, 0);
        deflate_fully(chunk, spare);
    }
    swap(chunk, spare);
}

// HDF5 sums in ones' complement, where a multiple of 65535 comes out as 65535 and not 0.
static uint64_t fold(uint64_t sum) {
    return sum == 0 ? 0 : (sum - 1) % UINT16_MAX + 1;
}

// Sums of big-endian 16-bit words: `low` of the words, and `high` of the running values of `low`.
typedef struct {
    uint64_t low, high;
} Fletcher;

// A block is ROWS rows of WORDS words. Each column is summed apart, which the compiler vectorizes.
//
// The word in row r and column i counts in `high` once for itself and once for each later word of
// the block: WORDS (ROWS - r) - i times. In its column's `highs` it counts ROWS - r times. So the
// block adds WORDS highs[i] - i lows[i] for each column. With 256 rows, `highs` fits in 32 bits.
enum { WORDS = 8, ROWS = 256, BLOCK_BYTES = 2 * WORDS * ROWS };

static void add_block(Fletcher *sums, const unsigned char *bytes) {
    uint32_t lows[WORDS] = {0};
    uint32_t highs[WORDS] = {0};
    for (size_t row = 0; row < ROWS; row++, bytes += 2 * WORDS) {
        uint16_t words[WORDS];
        memcpy(words, bytes, sizeof words);
        for (size_t i = 0; i < WORDS; i++) {
            lows[i] += be16toh(words[i]);
            highs[i] += lows[i];
        }
    }
    sums->high += sums->low * WORDS * ROWS;
    for (size_t i = 0; i < WORDS; i++) {
        sums->low += lows[i];
        sums->high += (uint64_t)WORDS * highs[i] - i * lows[i];
    }
    *sums = (Fletcher){fold(sums->low), fold(sums->high)};
}

// An odd last byte pairs with the NUL after the buffer.
static void append_fletcher32(Buffer *chunk) {
    const unsigned char *bytes = (const unsigned char *)chunk->data;
    Fletcher sums = {0};
    size_t at = 0;
    for (; at + BLOCK_BYTES <= chunk->size; at += BLOCK_BYTES) {
        add_block(&sums, bytes + at);
    }
    for (; at < chunk->size; at += 2) {
        sums.low += (uint64_t)bytes[at] << 8 | bytes[at + 1];
        sums.high += sums.low;
    }
    uint64_t low = fold(sums.low);
    uint64_t high = fold(sums.high);
    unsigned char checksum[] = {low & 0xFF, (low >> 8) & 0xFF, high & 0xFF, (high >> 8) & 0xFF};
    buffer_append(chunk, checksum, sizeof checksum);
}

bool chunk_encode(Buffer *chunk, OutputType type, bool compress, Buffer *spare, Error *error) {
    if (compress) {
        shuffle(chunk, output_element_size(type), spare);
        deflate_chunk(chunk, type, spare);
    }
    append_fletcher32(chunk);
    return buffer_check(chunk, error);
}

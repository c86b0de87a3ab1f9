#include "result/write/deflate_pixels.h"

#include "result/write/deflate_codes.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum {
    PIXEL_BYTES = 3,
    WORD_BYTES = sizeof(uint64_t),
    MOST_LITERALS = WORD_BYTES - SHORTEST_MATCH + 1, // at a time; their 54 bits fit in a word
    DARK_LEVELS = 32,                                // a byte below this is dark
    GRAIN_SHARE = 8,  // it gives up if more than 1 in this many bytes are dark and do not repeat
    FRAME_BYTES = 32, // room for the header, the checksum, and the word that `flush` writes ahead
};

typedef struct {
    Bits literals[UINT8_MAX + 1], matches[LONGEST_MATCH + 1];
} PixelCodes;

typedef struct {
    uint8_t *next;
    uint64_t waiting;
    unsigned count;
} WordStream;

static void add(WordStream *stream, Bits bits) {
    stream->waiting |= (uint64_t)bits.value << stream->count;
    stream->count += bits.count;
}

// Writes a whole word, and moves past the bytes of it that are complete.
static void flush(WordStream *stream) {
    uint64_t word = htole64(stream->waiting);
    memcpy(stream->next, &word, sizeof word);
    stream->next += stream->count / 8;
    stream->waiting >>= stream->count / 8 * 8;
    stream->count %= 8;
}

// The next eight bytes, XORed with those one pixel back. A byte is 0 where the picture repeats.
static uint64_t changes_at(const uint8_t *bytes) {
    uint64_t here;
    uint64_t before;
    memcpy(&here, bytes, sizeof here);
    memcpy(&before, bytes - PIXEL_BYTES, sizeof before);
    return le64toh(here ^ before);
}

// How many bytes come before the first three in a row that repeat. Adding 0x7f to the low seven
// bits of a byte sets its top bit unless they are all zero, so `repeats` has the top bit of each
// zero byte.
static unsigned literals_ahead(uint64_t changes) {
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    uint64_t repeats = ~(((changes & low_bits) + low_bits) | changes | low_bits);
    uint64_t starts = repeats & repeats >> 8 & repeats >> 16;
    return starts ? (unsigned)__builtin_ctzll(starts) / 8 : MOST_LITERALS;
}

// `room` is at least a word.
static unsigned match_length(const uint8_t *bytes, size_t room) {
    unsigned length = 0;
    for (; length + WORD_BYTES <= room && length + WORD_BYTES <= LONGEST_MATCH;
         length += WORD_BYTES) {
        uint64_t changes = changes_at(bytes + length);
        if (changes) {
            return length + (unsigned)__builtin_ctzll(changes) / 8;
        }
    }
    return length;
}

static inline void put_literals(WordStream *stream, const PixelCodes *codes, const uint8_t *bytes,
                                size_t count) {
    for (size_t i = 0; i < count; i++) {
        add(stream, codes->literals[bytes[i]]);
    }
    flush(stream);
}

// Returns the end of the stream's bytes, or NULL if it gave up.
static uint8_t *put_block(WordStream stream, const PixelCodes *codes, const uint8_t *in,
                          size_t size) {
    add(&stream, (Bits){FIXED_CODE_BLOCK | LAST_BLOCK, BLOCK_HEADER_BITS});
    size_t at = size < PIXEL_BYTES ? size : PIXEL_BYTES;
    put_literals(&stream, codes, in, at);
    for (size_t grain = 0; at + WORD_BYTES <= size;) {
        unsigned count = literals_ahead(changes_at(in + at));
        if (count > 0) {
            put_literals(&stream, codes, in + at, count);
            grain += in[at] < DARK_LEVELS ? count : 0;
            if (grain > size / GRAIN_SHARE) {
                return NULL;
            }
        } else {
            count = match_length(in + at, size - at);
            add(&stream, codes->matches[count]);
            flush(&stream);
        }
        at += count;
    }
    for (; at < size; at++) {
        put_literals(&stream, codes, in + at, 1);
    }
    add(&stream, fixed_code(END_OF_BLOCK));
    flush(&stream);
    return stream.next + (stream.count > 0);
}

bool deflate_pixels(const void *bytes, size_t size, Buffer *packed) {
    PixelCodes codes;
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        codes.literals[value] = fixed_code(value);
    }
    for (unsigned length = SHORTEST_MATCH; length <= LONGEST_MATCH; length++) {
        codes.matches[length] = fixed_match(length, PIXEL_BYTES);
    }
    // A literal takes at most 9 bits.
    size_t start = packed->size;
    WordStream stream = {buffer_extend(packed, size + size / 8 + FRAME_BYTES), ZLIB_HEADER, 16};
    uint8_t *end = stream.next ? put_block(stream, &codes, bytes, size) : NULL;
    if (end) {
        uint32_t checksum = htobe32(libdeflate_adler32(1, bytes, size));
        memcpy(end, &checksum, sizeof checksum);
    }
    buffer_truncate(packed, end ? (size_t)((char *)end - packed->data) + sizeof(uint32_t) : start);
    return end != NULL;
}

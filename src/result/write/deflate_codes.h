// The fixed codes of RFC 1951 (deflate), and the header of RFC 1950 (zlib).
#pragma once

#include <stdint.h>

enum {
    ZLIB_HEADER = 0x0178,
    BLOCK_HEADER_BITS = 3,
    LAST_BLOCK = 1,
    STORED_BLOCK = 0,
    FIXED_CODE_BLOCK = 2,
    LONGEST_STORED = 0xFFFF,
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 258,
    DISTANCE_BITS = 5, // for distances up to four, the code is the distance less one
    FIRST_LITERAL_CODE = 0x30,
    FIRST_9_BIT_SYMBOL = 144,
    FIRST_9_BIT_CODE = 0x190,
    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    FIRST_8_BIT_SYMBOL = 280,
    FIRST_8_BIT_CODE = 0xC0,
    LONGEST_MATCH_SYMBOL = 285,
};

typedef struct {
    uint32_t value; // the lowest bit goes first
    unsigned count;
} Bits;

// A Huffman code is sent with its highest bit first, unlike any other field (section 3.1.1).
static inline Bits reversed_code(unsigned code, unsigned count) {
    Bits bits = {0, count};
    for (unsigned i = 0; i < count; i++) {
        bits.value = bits.value << 1 | (code >> i & 1);
    }
    return bits;
}

// The table of section 3.2.6.
static inline Bits fixed_code(unsigned symbol) {
    if (symbol < END_OF_BLOCK) {
        return symbol < FIRST_9_BIT_SYMBOL
                   ? reversed_code(symbol + FIRST_LITERAL_CODE, 8)
                   : reversed_code(symbol - FIRST_9_BIT_SYMBOL + FIRST_9_BIT_CODE, 9);
    }
    return symbol < FIRST_8_BIT_SYMBOL
               ? reversed_code(symbol - END_OF_BLOCK, 7)
               : reversed_code(symbol - FIRST_8_BIT_SYMBOL + FIRST_8_BIT_CODE, 8);
}

// A match of `length` bytes that starts 1 to 4 bytes back (section 3.2.5). The first eight symbols
// for lengths have no extra bits, and each further group of four has one more.
static inline Bits fixed_match(unsigned length, unsigned distance) {
    unsigned excess = length - SHORTEST_MATCH;
    unsigned extra = 0;
    while (length < LONGEST_MATCH && excess >> extra >= 8) {
        extra++;
    }
    Bits code =
        fixed_code(length < LONGEST_MATCH ? FIRST_LENGTH_SYMBOL + 4 * extra + (excess >> extra)
                                          : LONGEST_MATCH_SYMBOL);
    return (Bits){code.value | (excess & ((1U << extra) - 1)) << code.count |
                      reversed_code(distance - 1, DISTANCE_BITS).value << (code.count + extra),
                  code.count + extra + DISTANCE_BITS};
}

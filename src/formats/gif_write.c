#include "formats/gif_write.h"

#include "formats/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIXEL_BITS = 8,
    CLEAR_CODE = 1 << PIXEL_BITS,
    END_CODE,
    FIRST_FREE_CODE,
    MAX_CODE_BITS = 12,
    CODE_COUNT = 1 << MAX_CODE_BITS,
    SLOT_BITS = 14,
    MAX_BLOCK_BYTES = 255,
};

typedef struct {
    Buffer *out;
    uint8_t block[1 + MAX_BLOCK_BYTES]; // its length comes first
    uint32_t pending, pending_bits;
    uint32_t code_bits, next_code;
    // A hash table of the strings seen: (prefix code, last pixel, code), or 0 for a free slot.
    uint32_t slots[1 << SLOT_BITS];
} Lzw;

static void flush_block(Lzw *lzw) {
    if (lzw->block[0] > 0) {
        buffer_append(lzw->out, lzw->block, 1U + lzw->block[0]);
        lzw->block[0] = 0;
    }
}

static void put_bits(Lzw *lzw, uint32_t value, uint32_t bits) {
    lzw->pending |= value << lzw->pending_bits;
    for (lzw->pending_bits += bits; lzw->pending_bits >= 8; lzw->pending_bits -= 8) {
        lzw->block[++lzw->block[0]] = (uint8_t)lzw->pending;
        lzw->pending >>= 8;
        if (lzw->block[0] == MAX_BLOCK_BYTES) {
            flush_block(lzw);
        }
    }
}

static void put_code(Lzw *lzw, uint32_t code) {
    put_bits(lzw, code, lzw->code_bits);
    if (code == CLEAR_CODE) {
        memset(lzw->slots, 0, sizeof lzw->slots);
        lzw->code_bits = PIXEL_BITS + 1;
        lzw->next_code = FIRST_FREE_CODE;
    } else if (lzw->next_code >= 1U << lzw->code_bits && lzw->code_bits < MAX_CODE_BITS) {
        lzw->code_bits++;
    }
}

static uint32_t *find_slot(Lzw *lzw, uint32_t string) {
    uint32_t slot = (string * 2654435761U) >> (32 - SLOT_BITS);
    while (lzw->slots[slot] != 0 && lzw->slots[slot] >> MAX_CODE_BITS != string) {
        slot = (slot + 1) % (1U << SLOT_BITS);
    }
    return &lzw->slots[slot];
}

static void append_compressed(Buffer *out, const uint8_t *indices, size_t count) {
    Lzw lzw = {.out = out, .code_bits = PIXEL_BITS + 1};
    buffer_append(out, &(uint8_t){PIXEL_BITS}, 1);
    put_code(&lzw, CLEAR_CODE);
    uint32_t prefix = indices[0];
    for (size_t i = 1; i < count; i++) {
        uint32_t string = prefix << PIXEL_BITS | indices[i];
        uint32_t *slot = find_slot(&lzw, string);
        if (*slot != 0) {
            prefix = *slot % CODE_COUNT;
            continue;
        }
        put_code(&lzw, prefix);
        prefix = indices[i];
        if (lzw.next_code < CODE_COUNT - 1) {
            *slot = string << MAX_CODE_BITS | lzw.next_code++;
        } else {
            put_code(&lzw, CLEAR_CODE);
        }
    }
    put_code(&lzw, prefix);
    put_code(&lzw, END_CODE);
    put_bits(&lzw, 0, 7);
    flush_block(&lzw);
    buffer_append(out, "", 1);
}

static void append_word(Buffer *out, size_t value) {
    buffer_append(out, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

void gif_append_header(Buffer *out, size_t width, size_t height) {
    static const char no_global_palette[] = {0x70, 0, 0};
    static const char loop_for_ever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00";
    buffer_print(out, "GIF89a");
    append_word(out, width);
    append_word(out, height);
    buffer_append(out, no_global_palette, sizeof no_global_palette);
    buffer_append(out, loop_for_ever, sizeof loop_for_ever);
}

// Delays are whole hundredths of a second. Rounding the clock, not each delay, keeps the mean rate.
static size_t frame_delay(size_t frame, double frame_rate) {
    return (size_t)(round(100 * (double)(frame + 1) / frame_rate) -
                    round(100 * (double)frame / frame_rate));
}

bool gif_append_frame(Buffer *out, const RgbImage *image, size_t frame, double frame_rate,
                      Error *error) {
    static const uint8_t control[] = {0x21, 0xf9, 4, 0x04};
    static const uint8_t control_end_and_corner[] = {0, 0, 0x2c, 0, 0, 0, 0};
    static const uint8_t has_palette_of_256 = 0x87;
    size_t count = image->width * image->height;
    uint8_t *indices = malloc(count);
    Palette palette;
    bool ok = indices ? palette_reduce(image, &palette, indices, error) : FAIL_MEMORY(error);
    if (ok) {
        buffer_append(out, control, sizeof control);
        append_word(out, frame_delay(frame, frame_rate));
        buffer_append(out, control_end_and_corner, sizeof control_end_and_corner);
        append_word(out, image->width);
        append_word(out, image->height);
        buffer_append(out, &has_palette_of_256, 1);
        buffer_append(out, palette.colors, sizeof palette.colors);
        append_compressed(out, indices, count);
    }
    free(indices);
    return ok && buffer_check(out, error);
}

void gif_append_trailer(Buffer *out) {
    buffer_print(out, ";");
}

#include "experiments/black_hole/picture/bloom.h"

enum { MAX_LEVELS = 16, SMALLEST_SIDE = 12, BLOCK_ROWS = 32 };

// One step between two sizes.
typedef struct {
    const BloomLevel *fine, *coarse;
    float fine_share; // on the way up: how much of its own the finer copy keeps
} Step;

bool bloom_level_create(BloomLevel *level, int width, int height, Arena *arena, Error *error) {
    *level =
        (BloomLevel){width, height, ARENA_NEW(arena, Color, (size_t)width * (size_t)height, error)};
    return level->cells != NULL;
}

// The cells at the border go on beyond it.
static int clamped(int index, int count) {
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static Color *row_of(const BloomLevel *level, int row) {
    return level->cells + (size_t)clamped(row, level->height) * (size_t)level->width;
}

static int block_end(size_t block, int height) {
    int end = ((int)block + 1) * BLOCK_ROWS;
    return end < height ? end : height;
}

static Color blur_four(Color a, Color b, Color c, Color d) {
    return 0.125F * (a + d) + 0.375F * (b + c);
}

static Color blur_column(Color *const rows[4], int column) {
    return blur_four(rows[0][column], rows[1][column], rows[2][column], rows[3][column]);
}

static void shrink_rows(void *context, size_t block) {
    const Step *step = context;
    int width = step->fine->width;
    for (int row = (int)block * BLOCK_ROWS; row < block_end(block, step->coarse->height); row++) {
        Color *rows[4];
        for (int k = 0; k < 4; k++) {
            rows[k] = row_of(step->fine, 2 * row - 1 + k);
        }
        Color *out = row_of(step->coarse, row);
        Color first = blur_column(rows, 0);
        Color second = first;
        for (int column = 0; column < step->coarse->width; column++) {
            Color third = blur_column(rows, clamped(2 * column + 1, width));
            Color fourth = blur_column(rows, clamped(2 * column + 2, width));
            out[column] = blur_four(first, second, third, fourth);
            first = third;
            second = fourth;
        }
    }
}

static void grow_rows(void *context, size_t block) {
    const Step *step = context;
    int width = step->coarse->width;
    float share = 1 - step->fine_share;
    for (int row = (int)block * BLOCK_ROWS; row < block_end(block, step->fine->height); row++) {
        const Color *near = row_of(step->coarse, row / 2);
        const Color *far = row_of(step->coarse, row / 2 + (row % 2 ? 1 : -1));
        Color *out = row_of(step->fine, row);
        Color here = share * (0.75F * near[0] + 0.25F * far[0]);
        Color before = here;
        for (int column = 0; column < width; column++) {
            int next = clamped(column + 1, width);
            Color after = share * (0.75F * near[next] + 0.25F * far[next]);
            Color *pair = out + 2 * column;
            pair[0] = step->fine_share * pair[0] + (0.75F * here + 0.25F * before);
            if (2 * column + 1 < step->fine->width) {
                pair[1] = step->fine_share * pair[1] + (0.75F * here + 0.25F * after);
            }
            before = here;
            here = after;
        }
    }
}

static size_t count_blocks(const BloomLevel *level) {
    return (size_t)(level->height + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

bool bloom_spread(BloomLevel *base, Workers *workers, Arena *arena, Error *error) {
    BloomLevel levels[MAX_LEVELS] = {*base};
    int last = 0;
    while (last == 0 || levels[last].width + levels[last].height > 2 * SMALLEST_SIDE) {
        const BloomLevel *fine = levels + last++;
        if (!bloom_level_create(levels + last, (fine->width + 1) / 2, (fine->height + 1) / 2, arena,
                                error)) {
            return false;
        }
        Step step = {fine, levels + last, 0};
        workers_run(workers, count_blocks(step.coarse), shrink_rows, &step);
    }
    // The base keeps none of its own, whose square cells would show.
    for (int level = last - 1; level >= 0; level--) {
        Step step = {levels + level, levels + level + 1,
                     level > 0 ? 1 / (float)(last - level + 1) : 0};
        workers_run(workers, count_blocks(step.fine), grow_rows, &step);
    }
    return true;
}

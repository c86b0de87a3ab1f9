#include "experiments/billiards/measure/hexatic.h"

#include "experiments/billiards/billiards.h"

#include <string.h>

enum { HEXATIC_NEIGHBORS = 6, CANDIDATE_BATCH = 64 };

// The search starts within one cell's side of a ball. That circle then holds 11 balls on average,
// and seldom fewer than six.
static const double BALLS_PER_CELL = 3.5;

// A candidate is its squared distance, with its index in place of the lowest bits, so that
// candidates can be ordered without a branch. Distances within 1e-9 of each other count as equal.
#define CANDIDATE_INDEX_MASK ((UINT64_C(1) << 22) - 1)
_Static_assert(BILLIARDS_MAX_BALLS <= CANDIDATE_INDEX_MASK, "the mask holds any ball's index");

bool sorted_balls_create(SortedBalls *sorted, const Playfield *field, Arena *arena, Error *error) {
    Vec2 size = field->size;
    double cell_count = field->ball_count / BALLS_PER_CELL;
    double side = greater(sqrt(size.x * size.y / cell_count), greater(size.x, size.y) / cell_count);
    Vec2 counts = {greater(floor(size.x / side), 1), greater(floor(size.y / side), 1)};
    uint32_t *ends = ARENA_NEW(arena, uint32_t, (size_t)(counts.x * counts.y) + 1, error);
    *sorted = (SortedBalls){field,
                            (int32_t)counts.x,
                            (int32_t)counts.y,
                            {size.x / counts.x, size.y / counts.y},
                            ends ? ends + 1 : NULL,
                            HUGE_PAGES_NEW(arena, Vec2, field->ball_count, error)};
    return ends && sorted->centers;
}

// A ball that a stepped method has let out counts as in the cell at the edge.
static BallCell cell_of(const SortedBalls *sorted, Vec2 center) {
    return (BallCell){
        (int32_t)lesser(greater(center.x / sorted->cell_size.x, 0), sorted->columns - 1),
        (int32_t)lesser(greater(center.y / sorted->cell_size.y, 0), sorted->rows - 1)};
}

static uint32_t *cell_end(const SortedBalls *sorted, BallCell cell) {
    return &sorted->cell_ends[(ptrdiff_t)cell.y * sorted->columns + cell.x];
}

// A counting sort. Each cell's entry is first its count, then its start, and at last its end.
void sorted_balls_update(SortedBalls *sorted, const Game *game) {
    size_t cell_count = (size_t)sorted->columns * (size_t)sorted->rows;
    memset(sorted->cell_ends, 0, cell_count * sizeof *sorted->cell_ends);
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        ++*cell_end(sorted, cell_of(sorted, game_position(game, i)));
    }
    uint32_t start = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        uint32_t count = sorted->cell_ends[cell];
        sorted->cell_ends[cell] = start;
        start += count;
    }
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        Vec2 center = game_position(game, i);
        sorted->centers[(*cell_end(sorted, cell_of(sorted, center)))++] = center;
    }
}

// The cells near a ball along one axis. On a periodic table they may go on from cell 0.
typedef struct {
    int32_t first, count;
    double reach; // every ball this near along the axis is in them
    bool wraps;   // offsets may pass through the seam
} NearCells;

HOT_INLINE NearCells near_cells(int32_t cell, int32_t rings, int32_t total, double side,
                                bool periodic) {
    if (2 * rings + 1 >= total) {
        return (NearCells){0, total, INFINITY, periodic};
    }
    int32_t first = cell - rings;
    int32_t end = cell + rings + 1;
    if (periodic) {
        return (NearCells){first < 0 ? first + total : first, end - first, rings * side,
                           first < 0 || end > total};
    }
    first = first < 0 ? 0 : first;
    return (NearCells){first, (end < total ? end : total) - first, rings * side, false};
}

typedef struct {
    const SortedBalls *sorted;
    Vec2 center;
    double reach_squared;
    bool wraps;
    double nearest[HEXATIC_NEIGHBORS]; // rising; infinite where there is none yet
    double batch[CANDIDATE_BATCH];
    size_t batch_count;
} NeighborSearch;

HOT_INLINE Vec2 offset_to(const NeighborSearch *search, uint32_t index) {
    Vec2 other = search->sorted->centers[index];
    return search->wraps ? playfield_offset(search->sorted->field, search->center, other)
                         : vec2_subtract(other, search->center);
}

// Inserts each candidate of the batch into the sorted `nearest`, without a branch.
HOT_INLINE void rank_batch(NeighborSearch *search) {
    double nearest[HEXATIC_NEIGHBORS];
    memcpy(nearest, search->nearest, sizeof nearest);
    for (size_t i = 0; i < search->batch_count; i++) {
        double candidate = search->batch[i];
#pragma GCC unroll 5
        for (int rank = HEXATIC_NEIGHBORS - 1; rank > 0; rank--) {
            nearest[rank] = lesser(nearest[rank], greater(nearest[rank - 1], candidate));
        }
        nearest[0] = lesser(nearest[0], candidate);
    }
    memcpy(search->nearest, nearest, sizeof nearest);
    search->batch_count = 0;
}

// Tries the balls in `count` cells of a row.
HOT_INLINE void try_cells(NeighborSearch *search, BallCell first, int32_t count) {
    const uint32_t *before = cell_end(search->sorted, first) - 1;
    size_t taken = search->batch_count;
    for (uint32_t i = before[0], end = before[count]; i < end; i++) {
        Vec2 offset = offset_to(search, i);
        double squared = vec2_dot(offset, offset);
        uint64_t bits = 0;
        memcpy(&bits, &squared, sizeof bits);
        bits = (bits & ~CANDIDATE_INDEX_MASK) | i;
        memcpy(&search->batch[taken], &bits, sizeof bits);
        taken += (squared > 0) & (squared < search->reach_squared);
        if (taken == CANDIDATE_BATCH) {
            search->batch_count = taken;
            rank_batch(search);
            taken = 0;
        }
    }
    search->batch_count = taken;
}

HOT_INLINE void search_within(NeighborSearch *search, int32_t rings) {
    const SortedBalls *sorted = search->sorted;
    bool periodic = sorted->field->boundary == BOUNDARY_PERIODIC;
    BallCell cell = cell_of(sorted, search->center);
    NearCells x = near_cells(cell.x, rings, sorted->columns, sorted->cell_size.x, periodic);
    NearCells y = near_cells(cell.y, rings, sorted->rows, sorted->cell_size.y, periodic);
    search->reach_squared = lesser(x.reach, y.reach) * lesser(x.reach, y.reach);
    search->wraps = x.wraps || y.wraps;
    search->batch_count = 0;
    for (int rank = 0; rank < HEXATIC_NEIGHBORS; rank++) {
        search->nearest[rank] = INFINITY;
    }
    int32_t past_seam = x.first + x.count - sorted->columns;
    for (int32_t row = y.first; row < y.first + y.count; row++) {
        int32_t wrapped = row < sorted->rows ? row : row - sorted->rows;
        try_cells(search, (BallCell){x.first, wrapped}, x.count - (past_seam > 0 ? past_seam : 0));
        if (past_seam > 0) {
            try_cells(search, (BallCell){0, wrapped}, past_seam);
        }
    }
    rank_batch(search);
}

// exp(6iθ) for the direction θ of an offset: the cube of exp(2iθ), which needs no root.
HOT_INLINE Vec2 sixfold(Vec2 offset) {
    double per_squared = 1 / vec2_dot(offset, offset);
    double cosine = (offset.x * offset.x - offset.y * offset.y) * per_squared;
    double sine = 2 * offset.x * offset.y * per_squared;
    return (Vec2){cosine * (cosine * cosine - 3 * sine * sine),
                  sine * (3 * cosine * cosine - sine * sine)};
}

Vec2 billiards_hexatic(const SortedBalls *sorted, Vec2 center) {
    NeighborSearch search; // its batch is too large to clear for each ball
    search.sorted = sorted;
    search.center = center;
    int32_t rings = 1;
    do {
        search_within(&search, rings);
        rings *= 2;
    } while (isinf(search.nearest[HEXATIC_NEIGHBORS - 1]) && !isinf(search.reach_squared));

    Vec2 sum = {0, 0};
    int count = 0;
    for (; count < HEXATIC_NEIGHBORS && !isinf(search.nearest[count]); count++) {
        uint64_t bits = 0;
        memcpy(&bits, &search.nearest[count], sizeof bits);
        sum = vec2_add(sum, sixfold(offset_to(&search, (uint32_t)(bits & CANDIDATE_INDEX_MASK))));
    }
    return vec2_scale(sum, 1 / greater(count, 1));
}

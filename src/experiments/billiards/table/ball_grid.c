#include "experiments/billiards/table/ball_grid.h"

#include "experiments/billiards/table/cell_size.h"

#include <string.h>

enum {
    // A level has at least this many, so that the cells around a ball never share a bucket.
    MIN_BUCKETS = 128,
    // With this many, few cells that hold a disc share a bucket. Rounding up to a power of two may
    // double it.
    BUCKETS_PER_DISC = 3,
    // A level's stride is 5 modulo 8, so that a column or a diagonal of balls spreads over many
    // buckets, as a row does.
    STRIDE_MODULUS = 8,
    STRIDE_RESIDUE = 5,
    // On an open table. Its neighbors' numbers still fit 32 bits.
    FARTHEST_CELL = 1 << 30,
    // Saved or restored at once, through the stack.
    DISCS_PER_PACK = 2048,
};

typedef struct {
    int64_t low, high;
} CellSpan;

bool ball_grid_create(BallGrid *grid, const Playfield *field, Arena *arena, Error *error) {
    size_t count = field->disc_count;
    size_t level_count = count < MAX_GRID_LEVELS ? count : MAX_GRID_LEVELS;
    *grid = (BallGrid){
        .field = *field,
        .cells = HUGE_PAGES_NEW(arena, BallCell, count, error),
        .bucket_pool = HUGE_PAGES_NEW(
            arena, uint32_t, count * 2 * BUCKETS_PER_DISC + MIN_BUCKETS * level_count, error),
        .found = ARENA_NEW(arena, uint32_t, count + LIST_PADDING, error),
    };
    if (!grid->cells || !grid->bucket_pool || !grid->found) {
        return false;
    }
    ball_grid_rebuild(grid);
    return true;
}

static void lay_out_cells(BallGrid *grid) {
    CellLayout layout = billiards_cell_layout(&grid->field, grid->bucket_pool);
    Vec2 counts = {greater(floor(layout.extent.x / layout.side), 1),
                   greater(floor(layout.extent.y / layout.side), 1)};
    grid->origin = layout.corner;
    grid->cell_size = (Vec2){greater(layout.extent.x / counts.x, layout.side),
                             greater(layout.extent.y / counts.y, layout.side)};
    if (grid->field.boundary == BOUNDARY_PERIODIC) {
        grid->cell_size = (Vec2){layout.extent.x / counts.x, layout.extent.y / counts.y};
    }
    grid->cells_per_length = (Vec2){1 / grid->cell_size.x, 1 / grid->cell_size.y};
    grid->first = (BallCell){0, 0};
    grid->last = (BallCell){(int32_t)counts.x - 1, (int32_t)counts.y - 1};
}

static int coarseness_for(const BallGrid *grid, double radius) {
    double side = lesser(grid->cell_size.x, grid->cell_size.y);
    int coarseness = 0;
    for (; 2 * CELL_MARGIN * radius > side && coarseness < MAX_GRID_LEVELS - 1; coarseness++) {
        side *= 2;
    }
    return coarseness;
}

// The cell (x, y) has the bucket x + y·stride, modulo their number. Where the buckets suffice, the
// rows of cells lie one after another; otherwise the buckets tile the table in rough squares.
static void size_level(const BallGrid *grid, GridLevel *level, uint32_t disc_count) {
    double columns = (grid->last.x >> level->coarseness) + 1;
    double rows = (grid->last.y >> level->coarseness) + 1;
    uint32_t size = MIN_BUCKETS;
    while (size < lesser(BUCKETS_PER_DISC * disc_count,
                         (columns + STRIDE_MODULUS) * (rows + STRIDE_MODULUS))) {
        size *= 2;
    }
    uint32_t least = (uint32_t)lesser(columns, greater(size / (rows + STRIDE_MODULUS), sqrt(size)));
    level->stride = least + (STRIDE_RESIDUE - least) % STRIDE_MODULUS;
    level->mask = size - 1;
}

static void lay_out_levels(BallGrid *grid) {
    uint32_t counts[MAX_GRID_LEVELS] = {0};
    double radii[MAX_GRID_LEVELS] = {0};
    for (uint32_t i = 0; i < grid->field.disc_count; i++) {
        double radius = grid->field.discs[i].radius;
        int coarseness = coarseness_for(grid, radius);
        counts[coarseness]++;
        radii[coarseness] = greater(radii[coarseness], radius);
    }
    uint32_t *buckets = grid->bucket_pool;
    grid->level_count = 0;
    for (int coarseness = 0; coarseness < MAX_GRID_LEVELS; coarseness++) {
        if (counts[coarseness] > 0) {
            GridLevel *level = &grid->levels[grid->level_count++];
            *level = (GridLevel){
                .buckets = buckets, .coarseness = coarseness, .radius = radii[coarseness]};
            size_level(grid, level, counts[coarseness]);
            buckets += level->mask + 1;
        }
    }
    memset(grid->bucket_pool, 0xFF, (size_t)(buckets - grid->bucket_pool) * sizeof *buckets);
    grid->small_radius = radii[0];
}

static uint32_t *bucket_of(const BallGrid *grid, uint32_t disc) {
    const GridLevel *level = grid->levels;
    while (grid->field.discs[disc].radius > level->radius) {
        level++;
    }
    BallCell cell = grid->cells[disc];
    return grid_level_bucket(level, cell.x >> level->coarseness, cell.y >> level->coarseness);
}

static void file_disc(BallGrid *grid, uint32_t disc, BallCell cell) {
    grid->cells[disc] = cell;
    uint32_t *bucket = bucket_of(grid, disc);
    grid->field.discs[disc].next = *bucket;
    *bucket = disc;
}

static int32_t cell_along(double cells_from_origin, int32_t first, int32_t last) {
    double held = lesser(greater(cells_from_origin, first), last);
    int32_t whole = (int32_t)held;
    return whole - (held < whole);
}

static BallCell cell_at(const BallGrid *grid, Vec2 place) {
    Vec2 offset = vec2_subtract(place, grid->origin);
    return (BallCell){cell_along(offset.x * grid->cells_per_length.x, grid->first.x, grid->last.x),
                      cell_along(offset.y * grid->cells_per_length.y, grid->first.y, grid->last.y)};
}

void ball_grid_rebuild(BallGrid *grid) {
    lay_out_cells(grid);
    lay_out_levels(grid);
    if (grid->field.boundary == BOUNDARY_OPEN) {
        grid->first = (BallCell){-FARTHEST_CELL, -FARTHEST_CELL};
        grid->last = (BallCell){FARTHEST_CELL, FARTHEST_CELL};
    }
    for (uint32_t i = 0; i < grid->field.disc_count; i++) {
        file_disc(grid, i, cell_at(grid, grid->field.discs[i].position));
    }
}

// Only the members before `radius` change, so only those are saved.
static void disc_fields(SavedState *state, Playfield *field) {
    char packed[DISCS_PER_PACK][offsetof(Ball, radius)];
    for (uint32_t first = 0; first < field->disc_count; first += DISCS_PER_PACK) {
        Ball *discs = &field->discs[first];
        uint32_t left = field->disc_count - first;
        uint32_t count = left < DISCS_PER_PACK ? left : DISCS_PER_PACK;
        for (uint32_t i = 0; i < count; i++) {
            memcpy(packed[i], &discs[i], sizeof packed[i]);
        }
        state_field(state, packed, count * sizeof packed[0]);
        for (uint32_t i = 0; state->restoring && i < count; i++) {
            memcpy(&discs[i], packed[i], sizeof packed[i]);
        }
    }
}

// A bucket's first disc is the one in its chain that follows no other.
static void restore_buckets(BallGrid *grid) {
    uint32_t *buckets = grid->bucket_pool;
    for (GridLevel *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        level->buckets = buckets;
        buckets += (size_t)level->mask + 1;
    }
    memset(grid->bucket_pool, 0xFF, (size_t)(buckets - grid->bucket_pool) * sizeof *buckets);
    uint32_t *follows = grid->found;
    memset(follows, 0, grid->field.disc_count * sizeof *follows);
    for (uint32_t i = 0; i < grid->field.disc_count; i++) {
        if (grid->field.discs[i].next != NO_BALL) {
            follows[grid->field.discs[i].next] = 1;
        }
    }
    for (uint32_t i = 0; i < grid->field.disc_count; i++) {
        if (!follows[i]) {
            *bucket_of(grid, i) = i;
        }
    }
}

void ball_grid_fields(SavedState *state, BallGrid *grid) {
    disc_fields(state, &grid->field);
    if (grid->laps) {
        state_field(state, grid->laps, grid->field.ball_count * sizeof(Vec2));
    }
    state_field(state, grid->cells, grid->field.disc_count * sizeof(BallCell));
    STATE_FIELD(state, grid->origin);
    STATE_FIELD(state, grid->cell_size);
    STATE_FIELD(state, grid->cells_per_length);
    STATE_FIELD(state, grid->first);
    STATE_FIELD(state, grid->last);
    STATE_FIELD(state, grid->small_radius);
    STATE_FIELD(state, grid->level_count);
    for (GridLevel *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        STATE_FIELD(state, level->mask);
        STATE_FIELD(state, level->stride);
        STATE_FIELD(state, level->coarseness);
        STATE_FIELD(state, level->radius);
    }
    if (state->restoring) {
        restore_buckets(grid);
    }
}

void ball_grid_move(BallGrid *grid, uint32_t disc, BallCell cell) {
    uint32_t *link = bucket_of(grid, disc);
    while (*link != disc) {
        link = &grid->field.discs[*link].next;
    }
    *link = grid->field.discs[disc].next;
    file_disc(grid, disc, cell);
}

void ball_grid_place(BallGrid *grid, uint32_t disc, Vec2 unwrapped) {
    Vec2 place = playfield_wrap(&grid->field, unwrapped);
    if (place.x != unwrapped.x || place.y != unwrapped.y) {
        Vec2 size = grid->field.size;
        ball_grid_count_laps(grid, disc,
                             (Vec2){round((unwrapped.x - place.x) / size.x),
                                    round((unwrapped.y - place.y) / size.y)});
    }
    grid->field.discs[disc].position = place;
    BallCell cell = cell_at(grid, place);
    if (cell.x != grid->cells[disc].x || cell.y != grid->cells[disc].y) {
        ball_grid_move(grid, disc, cell);
    }
}

// The cells within `distance` of a cell, along one axis. Half of the cells' margin goes to cover
// round-off, so discs that fit a cell still reach only the next one.
static CellSpan span_around(int32_t cell, double distance, double cells_per_length) {
    double cells = distance * cells_per_length * (1 + (CELL_MARGIN - 1) / 2);
    int64_t reach = (int64_t)lesser(cells, 2.0 * FARTHEST_CELL) + 1;
    return (CellSpan){cell - reach, cell + reach};
}

// The part of a span that lies in one periodic copy of the table, in the table's own cells.
static CellSpan span_in_copy(CellSpan span, int copy, int32_t first, int32_t last) {
    int64_t start = copy * ((int64_t)last + 1);
    return (CellSpan){span.low - start > first ? span.low - start : first,
                      span.high - start < last ? span.high - start : last};
}

// Lists the first disc of each bucket that holds one of these cells, no bucket twice.
static size_t add_chains(const GridLevel *level, CellSpan x, CellSpan y, uint32_t *list,
                         size_t count) {
    if (x.low > x.high || y.low > y.high) {
        return count;
    }
    x = (CellSpan){x.low >> level->coarseness, x.high >> level->coarseness};
    y = (CellSpan){y.low >> level->coarseness, y.high >> level->coarseness};
    if (x.high - x.low >= level->stride ||
        (y.high - y.low) * level->stride + x.high - x.low > level->mask) {
        // The cells would share buckets, so each bucket is taken once instead.
        x = (CellSpan){0, level->mask};
        y = (CellSpan){0, 0};
    }
    for (int64_t row = y.low; row <= y.high; row++) {
        for (int64_t column = x.low; column <= x.high; column++) {
            count = ball_list_add(list, count, *grid_level_bucket(level, column, row));
        }
    }
    return count;
}

static size_t list_in_copy(const BallGrid *grid, int first_level, BallCell cell, double distance,
                           BallCell copy) {
    size_t count = 0;
    for (int i = first_level; i < grid->level_count; i++) {
        const GridLevel *level = &grid->levels[i];
        CellSpan x = span_around(cell.x, distance + level->radius, grid->cells_per_length.x);
        CellSpan y = span_around(cell.y, distance + level->radius, grid->cells_per_length.y);
        count =
            add_chains(level, span_in_copy(x, copy.x, grid->first.x, grid->last.x),
                       span_in_copy(y, copy.y, grid->first.y, grid->last.y), grid->found, count);
    }
    for (size_t i = 0; i < count; i++) {
        count = ball_list_add(grid->found, count, grid->field.discs[grid->found[i]].next);
    }
    return count;
}

static void visit_levels(const BallGrid *grid, int first_level, uint32_t ball, double distance,
                         NeighborVisitor *visitor, void *context) {
    BallCell cell = grid->cells[ball];
    BallCell low = {0, 0};
    BallCell high = {0, 0};
    if (grid->field.boundary == BOUNDARY_PERIODIC) {
        double farthest = distance + grid->levels[grid->level_count - 1].radius;
        CellSpan x = span_around(cell.x, farthest, grid->cells_per_length.x);
        CellSpan y = span_around(cell.y, farthest, grid->cells_per_length.y);
        low = (BallCell){-(x.low < 0), -(y.low < 0)};
        high = (BallCell){x.high > grid->last.x, y.high > grid->last.y};
    }
    for (BallCell copy = low; copy.y <= high.y; copy.y++) {
        for (copy.x = low.x; copy.x <= high.x; copy.x++) {
            Vec2 shift = {-copy.x * grid->field.size.x, -copy.y * grid->field.size.y};
            size_t count = list_in_copy(grid, first_level, cell, distance, copy);
            if (count > 0) {
                visitor(context, grid->found, count, shift);
            }
        }
    }
}

void ball_grid_visit(const BallGrid *grid, uint32_t ball, double distance, NeighborVisitor *visitor,
                     void *context) {
    visit_levels(grid, 0, ball, distance, visitor, context);
}

void ball_grid_visit_large(const BallGrid *grid, uint32_t ball, double distance,
                           NeighborVisitor *visitor, void *context) {
    int first_large_level = grid->small_radius > 0 ? 1 : 0;
    visit_levels(grid, first_large_level, ball, distance, visitor, context);
}

// Finds the discs near a ball, whatever their sizes and however they are spread.
//
// Every disc lies in a cell, and a cell seldom holds two. Cells are hashed into buckets, so an open
// table needs no bounds. A disc too large for a cell is filed on a coarser level, whose cells are
// 2, 4, 8... times as wide; so a few large balls do not slow down the many small ones.
#pragma once

#include "base/arena.h"
#include "experiments/billiards/table/ball.h"
#include "experiments/saved_state.h"

enum { MAX_GRID_LEVELS = 32 };
enum { LIST_PADDING = 4 }; // spare entries after a list of discs, so that it can fill vectors

typedef struct {
    int32_t x, y;
} BallCell;

typedef struct {
    uint32_t *buckets; // the first disc of each chain
    uint32_t mask, stride;
    int coarseness; // its cells are 2^coarseness wide
    double radius;  // of its largest disc
} GridLevel;

typedef struct {
    Playfield field;
    Vec2 origin, cell_size, cells_per_length;
    BallCell first, last;              // the range of cells; what lies beyond is filed at the edge
    GridLevel levels[MAX_GRID_LEVELS]; // by rising radius
    int level_count;
    double small_radius; // discs up to this fit a cell, and are the first level; 0 if none does
    BallCell *cells;     // by disc
    uint32_t *bucket_pool;
    uint32_t *found; // room for one list of all discs
    // By ball: how often it has gone round a periodic table, along each axis. It is NULL unless
    // the grid's owner sets it, and is then kept up to date.
    Vec2 *laps;
} BallGrid;

// Allocates, and then files the discs.
bool ball_grid_create(BallGrid *grid, const Playfield *field, Arena *arena, Error *error);

// Fits the cells to the discs' `position`s, and files them anew.
void ball_grid_rebuild(BallGrid *grid);

// Saves or restores the discs, and how they are filed. Their radii and masses must be set already.
void ball_grid_fields(SavedState *state, BallGrid *grid);

// Files a disc in another cell.
void ball_grid_move(BallGrid *grid, uint32_t disc, BallCell cell);

// Sets a disc's `position`, within the table if that is periodic, and its cell to match.
void ball_grid_place(BallGrid *grid, uint32_t disc, Vec2 unwrapped);

// Takes a list that it may overwrite. The offset from the ball to a disc in it is the difference
// of their positions less `shift`, which is zero except across the seam of a periodic table.
typedef void NeighborVisitor(void *context, uint32_t *discs, size_t count, Vec2 shift);

// Shows the visitor every disc whose rim can come within `distance` of the ball's center while both
// stay in their cells. Others may be among them, the ball itself too.
void ball_grid_visit(const BallGrid *grid, uint32_t ball, double distance, NeighborVisitor *visitor,
                     void *context);

// The same, for the discs that are not small.
void ball_grid_visit_large(const BallGrid *grid, uint32_t ball, double distance,
                           NeighborVisitor *visitor, void *context);

// For a ball whose `position` has been moved back by this many widths and heights of the table.
static inline void ball_grid_count_laps(BallGrid *grid, uint32_t ball, Vec2 laps) {
    if (grid->laps) {
        grid->laps[ball] = vec2_add(grid->laps[ball], laps);
    }
}

static inline uint32_t *grid_level_bucket(const GridLevel *level, int64_t x, int64_t y) {
    return &level->buckets[((uint32_t)x + (uint32_t)y * level->stride) & level->mask];
}

// Appends to a list without a branch: the processor cannot predict which buckets are empty.
static inline size_t ball_list_add(uint32_t *list, size_t count, uint32_t disc) {
    list[count] = disc;
    return count + (disc != NO_BALL);
}

// Finds, among many things with bounding boxes, those near a place or a segment.
#pragma once

#include "base/arena.h"
#include "geometry/bounds.h"

#include <stdint.h>

// A grid with this many cells along a side of a mesh is a little coarser than the round-off of
// single-precision files.
enum { MORTON_CELLS = 1 << 20 };
#define MORTON_LEAST_SIDE 1e-30 // keeps the cells of a mesh that is one point from having no size

// The point's cell, with the bits of z, y and x interleaved (Morton order). Sorted by it, things
// that are near in space are near in memory. The point is within MORTON_CELLS cells of `middle`.
uint64_t morton_key(Vec3 point, Vec3 middle, double cell);

typedef struct {
    const struct BoxTreeNode *nodes;
    const uint32_t *items;
    size_t node_count;
} BoxTree;

typedef Bounds ItemBounds(const void *context, uint32_t item);

// The items are numbered from 0.
bool box_tree_build(BoxTree *tree, size_t count, ItemBounds *bounds_of, const void *context,
                    Arena *arena, Error *error);

// Returns false to end the search.
typedef bool ItemVisitor(void *context, uint32_t item);

// Each visits every item whose box meets the place or the segment, and may visit others nearby.
// False if a visitor ended the search.
bool box_tree_visit(const BoxTree *tree, Bounds place, ItemVisitor *visit, void *context);
bool box_tree_visit_along(const BoxTree *tree, Vec3 from, Vec3 to, ItemVisitor *visit,
                          void *context);

#include "experiments/billiards/table/cell_size.h"

#include <string.h>

// Wider cells mean fewer crossings, and more neighbors to try at each event.
static const double DISCS_PER_CELL = 0.4;

// Leaves room in 32 bits for the cells that a ball on an open table crosses between rebuilds.
static const double MAX_CELLS_ACROSS = 0x1p27;

// An even spread has a crowding of about 1.4. Above this, finer cells pay.
static const double MAX_CROWDING = 2.5;

// A second level of cells costs more than somewhat wider cells do, unless it holds only a few
// discs. So cells are widened in steps, until at most this share of the discs is too large.
static const double MAX_LARGE_SHARE = 0.05;
static const double WIDENING_STEP = 1.25;
enum { MAX_WIDENINGS = 4 };

// No ball gets this far from the origin: the parameters bound its speed and the duration.
static const double BEYOND_REACH = 1e100;

// 2⁶⁴ over the golden ratio, for Knuth's multiplicative hash.
static const uint64_t HASH_MULTIPLIER = 0x9E3779B97F4A7C15U;

static CellLayout bounds(const Playfield *field) {
    if (field->boundary != BOUNDARY_OPEN) {
        return (CellLayout){.extent = field->size};
    }
    Vec2 low = field->discs[0].position;
    Vec2 high = low;
    for (uint32_t i = 1; i < field->disc_count; i++) {
        Vec2 place = field->discs[i].position;
        low = (Vec2){lesser(low.x, place.x), lesser(low.y, place.y)};
        high = (Vec2){greater(high.x, place.x), greater(high.y, place.y)};
    }
    return (CellLayout){.corner = low, .extent = vec2_subtract(high, low)};
}

static uint64_t cell_number(double distance, double side) {
    return (uint64_t)lesser(greater(distance / side, 0), MAX_CELLS_ACROSS);
}

// How many others share a disc's cell, on average, plus about 1. That comes from hashing the cells
// into as many counters as there are discs.
static double crowding(const Playfield *field, const CellLayout *layout, uint32_t *counters) {
    memset(counters, 0, field->disc_count * sizeof *counters);
    uint64_t columns = cell_number(layout->extent.x, layout->side) + 1;
    uint64_t pairs = 0;
    for (uint32_t i = 0; i < field->disc_count; i++) {
        Vec2 place = vec2_subtract(field->discs[i].position, layout->corner);
        uint64_t cell =
            cell_number(place.x, layout->side) + columns * cell_number(place.y, layout->side);
        uint64_t scattered = cell * HASH_MULTIPLIER >> 32;
        pairs += counters[scattered * field->disc_count >> 32]++;
    }
    return 2 * (double)pairs / field->disc_count;
}

static double share_wider_than(const Playfield *field, double side) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < field->disc_count; i++) {
        count += 2 * CELL_MARGIN * field->discs[i].radius > side;
    }
    return (double)count / field->disc_count;
}

static double widen_for_large_discs(const Playfield *field, double side, double widest) {
    for (int i = 0; i < MAX_WIDENINGS && side * WIDENING_STEP < widest &&
                    share_wider_than(field, side) > MAX_LARGE_SHARE;
         i++) {
        side *= WIDENING_STEP;
    }
    return widest <= side * WIDENING_STEP ? greater(side, widest) : side;
}

CellLayout billiards_cell_layout(const Playfield *field, uint32_t *scratch) {
    if (field->disc_count <= FEW_DISCS && field->boundary != BOUNDARY_PERIODIC) {
        return (CellLayout){.corner = {-BEYOND_REACH, -BEYOND_REACH},
                            .extent = {2 * BEYOND_REACH, 2 * BEYOND_REACH},
                            .side = 2 * BEYOND_REACH};
    }
    double narrowest = INFINITY;
    double widest = 0;
    for (uint32_t i = 0; i < field->disc_count; i++) {
        double width = 2 * CELL_MARGIN * field->discs[i].radius;
        narrowest = lesser(narrowest, width);
        widest = greater(widest, width);
    }
    CellLayout layout = bounds(field);
    double length = greater(layout.extent.x, layout.extent.y);
    double least = greater(narrowest, length / MAX_CELLS_ACROSS);
    double cell_count = field->disc_count / DISCS_PER_CELL;
    double if_spread = sqrt(layout.extent.x * layout.extent.y / cell_count);
    layout.side = greater(greater(if_spread, length / cell_count), least);

    // Balls that keep to a part of the table need finer cells than an even spread would.
    while (layout.side > least) {
        double others = crowding(field, &layout, scratch);
        if (others < MAX_CROWDING) {
            break;
        }
        layout.side = greater(layout.side / sqrt(others - 1), least);
    }
    layout.side = widen_for_large_discs(field, layout.side, widest);
    return layout;
}

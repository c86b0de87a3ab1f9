#include "experiments/billiards/start/lattice.h"

#include "base/arena.h"
#include "numerics/scalar.h"

// The periodic search tries about this many lattices. For each number of columns it tries a few
// numbers of rows, since one with some empty sites may fit the table better.
enum { SEARCH_BUDGET = 20000, ROW_COUNTS_TRIED = 4 };

// The length of a lattice's shortest vector, by Lagrange's reduction of its basis.
static double shortest_vector(Vec2 a, Vec2 b) {
    for (;;) {
        b = vec2_add_scaled(b, a, -floor(vec2_dot(a, b) / vec2_dot(a, a) + 0.5));
        if (vec2_dot(b, b) >= vec2_dot(a, a)) {
            return vec2_length(a);
        }
        Vec2 longer = a;
        a = b;
        b = longer;
    }
}

// Rows fit a periodic table if their shifts add up to whole columns. With few long rows that gives
// the upright triangular lattice, and with many short ones a tilted one, which may fit far better.
static Lattice periodic_lattice(uint32_t count) {
    Lattice best = {0};
    uint32_t tried = 0;
    // An upright triangular lattice has its rows √¾ of a column apart.
    for (uint32_t columns = (uint32_t)sqrt(count * sqrt(0.75)) + 2;
         columns > 0 && tried < SEARCH_BUDGET; columns--) {
        uint32_t least_rows = (count + columns - 1) / columns;
        for (uint32_t rows = least_rows; rows < least_rows + ROW_COUNTS_TRIED; rows++) {
            Vec2 step = {1.0 / columns, 1.0 / rows};
            for (uint32_t turns = 0; turns <= rows / 2; turns++, tried++) {
                double shift = (double)turns / rows;
                double spacing = shortest_vector((Vec2){step.x, 0}, (Vec2){shift * step.x, step.y});
                if (spacing > best.spacing) {
                    best = (Lattice){columns, rows, .row_shift = shift, .step = step,
                                     .spacing = spacing};
                }
            }
        }
    }
    return best;
}

// Spreads the rows so that the outermost discs touch the cushions.
static Lattice fit_between_cushions(Lattice lattice, uint32_t count) {
    uint32_t in_two_rows = 2 * lattice.columns - lattice.short_odd_rows;
    uint32_t rest = count % in_two_rows;
    lattice.rows = count / in_two_rows * 2 + (rest > 0) + (rest > lattice.columns);
    // The centers first fill the unit square, and then shrink to leave a radius all round.
    double overhang = lattice.short_odd_rows ? 0 : lattice.row_shift;
    Vec2 step = {1 / (lattice.columns - 1 + overhang), 1 / greater(lattice.rows - 1, 1)};
    double to_next_row = vec2_length((Vec2){lattice.row_shift * step.x, step.y});
    double between_centers = lesser(lesser(step.x, to_next_row), 2 * step.y);
    lattice.spacing = between_centers / (1 + between_centers);
    lattice.first = (Vec2){lattice.spacing / 2, lattice.spacing / 2};
    lattice.step = vec2_scale(step, 1 - lattice.spacing);
    return lattice;
}

static Lattice cushioned_lattice(uint32_t count) {
    if (count == 1) {
        return (Lattice){1, 1, .first = {0.5, 0.5}, .spacing = 1};
    }
    const Lattice patterns[] = {
        {.row_shift = 0.5, .short_odd_rows = true}, {.row_shift = 0.5}, {.row_shift = 0}};
    Lattice best = {0};
    for (uint32_t columns = 2; (columns - 2) * (columns - 2) <= count; columns++) {
        for (size_t i = 0; i < COUNT_OF(patterns); i++) {
            Lattice lattice = patterns[i];
            lattice.columns = columns;
            lattice = fit_between_cushions(lattice, count);
            best = lattice.spacing > best.spacing ? lattice : best;
        }
    }
    return best;
}

Lattice billiards_lattice(uint32_t count, bool periodic) {
    return periodic ? periodic_lattice(count) : cushioned_lattice(count);
}

#include "experiments/billiards/predict.h"

#include <float.h>

typedef struct {
    const Ball *discs;
    const Ball *ball;
    Vec2 position; // at `now`
    double now;
    Event first;
} Search;

// Another disc, as the ball sees it.
typedef struct {
    Vec2 offset, velocity;
    double contact_distance;
    double separating;   // offset · velocity
    double discriminant; // of |offset + velocity t| = contact_distance; positive if the paths touch
} Encounter;

static inline Encounter encounter(const Search *search, const Ball *other, Vec2 shift) {
    Vec2 offset = vec2_subtract(ball_position_at(other, search->now), search->position);
    offset = vec2_subtract(offset, shift);
    Vec2 velocity = vec2_subtract(other->velocity, search->ball->velocity);
    double contact_distance = other->radius + search->ball->radius;
    // Unlike b² - ac, this form keeps its digits when the discs are small and far apart.
    double miss = vec2_cross(offset, velocity);
    double discriminant =
        vec2_dot(velocity, velocity) * (contact_distance * contact_distance) - miss * miss;
    return (Encounter){offset, velocity, contact_distance, vec2_dot(offset, velocity),
                       discriminant};
}

static inline bool on_collision_course(Encounter pair) {
    return lesser(-pair.separating, pair.discriminant) > 0;
}

static inline double taxicab_length(Vec2 vector) {
    return fabs(vector.x) + fabs(vector.y);
}

static inline void time_impacts(Search *search, const uint32_t *discs, size_t count, Vec2 shift) {
    for (size_t i = 0; i < count; i++) {
        const Ball *other = &search->discs[discs[i]];
        Encounter pair = encounter(search, other, shift);
        // An impact cannot reverse an approach that is lost in the velocities' round-off, and so
        // would repeat for ever.
        double speeds = taxicab_length(other->velocity) + taxicab_length(search->ball->velocity);
        if (-pair.separating <= 8 * DBL_EPSILON * pair.contact_distance * speeds) {
            continue;
        }
        // Discs that round-off has left overlapping collide at once.
        double gap = vec2_dot(pair.offset, pair.offset) -
                     pair.contact_distance * pair.contact_distance;
        double wait = greater(gap, 0) / (sqrt(pair.discriminant) - pair.separating);
        Event impact = event_make(search->now + wait, event_ball(search->first), discs[i]);
        search->first = event_earlier(search->first, impact);
    }
}

static void search_list(void *context, uint32_t *discs, size_t count, Vec2 shift) {
    Search search = *(Search *)context;
    size_t on_course = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t disc = discs[i];
        discs[on_course] = disc;
        on_course += on_collision_course(encounter(&search, &search.discs[disc], shift));
    }
    time_impacts(&search, discs, on_course, shift);
    ((Search *)context)->first = search.first;
}

// The usual case, which is most of the running time: one pass follows the chains of nine cells and
// sifts their discs, and its end is the only branch.
static inline void search_adjacent_cells(Search *search, const BallGrid *grid, Cell cell) {
    const GridLevel level = grid->levels[0];
    uint32_t *discs = grid->found;
    size_t count = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        uint32_t first = *grid_level_bucket(&level, cell.x + i % 3 - 1, cell.y + i / 3 - 1);
        count = ball_list_add(discs, count, first);
    }
    size_t on_course = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t disc = discs[i];
        const Ball *other = &search->discs[disc];
        count = ball_list_add(discs, count, other->next);
        discs[on_course] = disc;
        on_course += on_collision_course(encounter(search, other, (Vec2){0, 0}));
    }
    time_impacts(search, discs, on_course, (Vec2){0, 0});
}

// Along one axis: the time from `position` to the cell's edge, or to a cushion before it.
static inline double time_to_edge(double position, double velocity, double edge, double lowest,
                                  double highest) {
    double stop = lesser(greater(edge, lowest), highest);
    return velocity == 0 ? INFINITY : (stop - position) / velocity;
}

static inline Event leave_cell(const BallGrid *grid, uint32_t index, double now) {
    const Ball *ball = &grid->field.discs[index];
    Cell cell = grid->cells[index];
    double inset = grid->field.boundary == BOUNDARY_CUSHIONS ? ball->radius : -INFINITY;
    double edge_x = cell_edge(grid->origin.x, grid->cell_size.x, cell.x, ball->velocity.x > 0);
    double edge_y = cell_edge(grid->origin.y, grid->cell_size.y, cell.y, ball->velocity.y > 0);
    double x = ball->time + time_to_edge(ball->position.x, ball->velocity.x, edge_x, inset,
                                         grid->field.size.x - inset);
    double y = ball->time + time_to_edge(ball->position.y, ball->velocity.y, edge_y, inset,
                                         grid->field.size.y - inset);
    return event_make(greater(lesser(x, y), now), index, PARTNER_EDGE_X + (y < x));
}

static inline bool at_seam(const BallGrid *grid, Cell cell) {
    return grid->field.boundary == BOUNDARY_PERIODIC &&
           ((cell.x == 0) | (cell.y == 0) | (cell.x == grid->last.x) | (cell.y == grid->last.y));
}

Event billiards_predict(const BallGrid *grid, uint32_t ball, double now) {
    const Ball *discs = grid->field.discs;
    Search search = {discs, &discs[ball], ball_position_at(&discs[ball], now), now,
                     leave_cell(grid, ball, now)};
    Cell cell = grid->cells[ball];
    if (grid->one_size && !at_seam(grid, cell)) {
        search_adjacent_cells(&search, grid, cell);
        return search.first;
    }
    Search shared = search; // leaves `search` in registers
    ball_grid_visit(grid, ball, discs[ball].radius, search_list, &shared);
    return shared.first;
}

// Most of the event method's time is spent here, and a branch on a disc's state is a coin toss. So
// every nearby disc gets the whole calculation, a lane each, and masks pick the result.
#include "experiments/billiards/event/predict.h"
#include "numerics/lanes.h"

#include <float.h>

// Discs are tried this many at a time, whatever the number of lanes.
enum { GROUP = LIST_PADDING };

// As a share of the speeds: a bound on what the few roundings of an impact can do to a velocity.
#define VELOCITY_ROUND_OFF (8 * DBL_EPSILON)

typedef struct {
    const Ball *discs;
    uint32_t ball;
    double now;
    Event first; // with 0 for the ball
} ImpactSearch;

typedef struct {
    Doubles x, y;
} Vec2Lanes;

LANES_INLINE Doubles dot(Vec2Lanes a, Vec2Lanes b) {
    return a.x * b.x + a.y * b.y;
}

// When the ball meets each of the discs; infinite if it does not.
LANES_INLINE Doubles impact_times(const Ball *ball, const Ball *const discs[DOUBLE_LANES],
                                  double now, Vec2 shift) {
    Vec2 center = ball_position_at(ball, now);
    Vec2Lanes position = {GATHER(discs, position.x), GATHER(discs, position.y)};
    Vec2Lanes velocity = {GATHER(discs, velocity.x), GATHER(discs, velocity.y)};
    Doubles flight = now - GATHER(discs, time);
    Doubles contact_distance = ball->radius + GATHER(discs, radius);
    Vec2Lanes offset = {position.x + velocity.x * flight - center.x - shift.x,
                        position.y + velocity.y * flight - center.y - shift.y};
    Vec2Lanes relative = {velocity.x - ball->velocity.x, velocity.y - ball->velocity.y};

    // The discs touch when |offset + relative t| = contact_distance, which squares to
    //
    //     relative² t² - 2 approach t + gap = 0.
    //
    // The first root is gap / (approach + √discriminant), a form in which nothing cancels. The
    // discriminant is approach² - relative² gap. As approach² + miss² = offset² relative², it is
    // also the form below, which keeps its digits when the discs are small and far apart.
    Doubles contact_squared = contact_distance * contact_distance;
    Doubles approach = -dot(offset, relative);
    Doubles miss = offset.x * relative.y - offset.y * relative.x;
    Doubles discriminant = dot(relative, relative) * contact_squared - miss * miss;
    // Discs that round-off has left overlapping collide at once.
    Doubles gap = doubles_max(dot(offset, offset) - contact_squared, doubles_splat(0));
    Doubles wait = gap / (approach + doubles_sqrt(doubles_abs(discriminant)));

    // An impact cannot reverse an approach that is lost in the velocities' round-off, and so would
    // repeat for ever.
    Doubles speeds = doubles_abs(velocity.x) + doubles_abs(velocity.y) +
                     (fabs(ball->velocity.x) + fabs(ball->velocity.y));
    Doubles least_approach = VELOCITY_ROUND_OFF * contact_distance * speeds;
    DoubleMask meets = (approach > least_approach) & (discriminant > 0);
    return doubles_select(meets, now + wait, doubles_splat(INFINITY));
}

// Tries GROUP discs, any of which may be NO_BALL. Returns NO_BALL if each is the last in its chain:
// that has all its bits set, so it survives `&` only if every `next` is NO_BALL.
LANES_INLINE uint32_t search_group(ImpactSearch *search, const uint32_t group[GROUP], Vec2 shift) {
    uint32_t next = NO_BALL;
#pragma GCC unroll 2
    for (size_t i = 0; i < GROUP; i += DOUBLE_LANES) {
        const Ball *discs[DOUBLE_LANES];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
            discs[lane] = disc_or_blank(search->discs, group[i + lane]);
            next &= discs[lane]->next;
        }
        Doubles times = impact_times(&search->discs[search->ball], discs, search->now, shift);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
            search->first =
                event_earlier(search->first, event_make(times[lane], 0, group[i + lane]));
        }
    }
    return next;
}

static void search_list(void *context, uint32_t *list, size_t count, Vec2 shift) {
    ImpactSearch search = *(ImpactSearch *)context;
    memset(&list[count], 0xFF, GROUP * sizeof *list);
    for (size_t i = 0; i < count; i += GROUP) {
        search_group(&search, &list[i], shift);
    }
    ((ImpactSearch *)context)->first = search.first;
}

// Tries the chain from `whole`, and those after each of the `firsts`.
static Event search_chains(ImpactSearch search, uint32_t *list, uint32_t whole,
                           const uint32_t *firsts, size_t first_count) {
    size_t count = ball_list_add(list, 0, whole);
    for (size_t i = 0; i < first_count; i++) {
        count = ball_list_add(list, count, disc_or_blank(search.discs, firsts[i])->next);
    }
    for (size_t i = 0; i < count; i++) {
        count = ball_list_add(list, count, search.discs[list[i]].next);
    }
    search_list(&search, list, count, (Vec2){0, 0});
    return search.first;
}

LANES_INLINE uint32_t first_in(const BallGrid *grid, int32_t x, int32_t y) {
    return *grid_level_bucket(&grid->levels[0], x, y);
}

// Cells seldom hold two discs, so the first discs of the cells go straight into the lanes.
LANES_INLINE Event search_around(ImpactSearch search, const BallGrid *grid, BallCell cell) {
    int32_t x = cell.x;
    int32_t y = cell.y;
    const uint32_t firsts[2 * GROUP] = {first_in(grid, x - 1, y - 1), first_in(grid, x, y - 1),
                                        first_in(grid, x + 1, y - 1), first_in(grid, x - 1, y),
                                        first_in(grid, x + 1, y),     first_in(grid, x - 1, y + 1),
                                        first_in(grid, x, y + 1),     first_in(grid, x + 1, y + 1)};
    uint32_t next = search.discs[search.ball].next;
    next &= search_group(&search, firsts, (Vec2){0, 0});
    next &= search_group(&search, firsts + GROUP, (Vec2){0, 0});
    uint32_t own = first_in(grid, x, y);
    if (((own ^ search.ball) | ~next) == 0) {
        return search.first; // the ball is alone in its cell, and no chain goes on
    }
    return search_chains(search, grid->found, own, firsts, COUNT_OF(firsts));
}

// Only the three cells that the step has brought next to the ball.
LANES_INLINE Event search_ahead(ImpactSearch search, const BallGrid *grid, BallCell cell,
                                BallCell step) {
    int32_t x = cell.x + step.x;
    int32_t y = cell.y + step.y;
    const uint32_t firsts[GROUP] = {first_in(grid, x - step.y, y - step.x), first_in(grid, x, y),
                                    first_in(grid, x + step.y, y + step.x), NO_BALL};
    if (search_group(&search, firsts, (Vec2){0, 0}) == NO_BALL) {
        return search.first;
    }
    return search_chains(search, grid->found, NO_BALL, firsts, COUNT_OF(firsts));
}

// For cells of any size, and across seams.
static Event search_widely(ImpactSearch search, const BallGrid *grid, bool only_large) {
    (only_large ? ball_grid_visit_large : ball_grid_visit)(
        grid, search.ball, search.discs[search.ball].radius, search_list, &search);
    return search.first;
}

static inline bool at_seam(const BallGrid *grid, BallCell cell) {
    return grid->field.boundary == BOUNDARY_PERIODIC &&
           ((cell.x == 0) | (cell.y == 0) | (cell.x == grid->last.x) | (cell.y == grid->last.y));
}

Event KERNEL(billiards_first_impact)(const BallGrid *grid, uint32_t ball, BallCell step,
                                     double now) {
    ImpactSearch search = {grid->field.discs, ball, now, event_make(INFINITY, 0, NO_BALL)};
    BallCell cell = grid->cells[ball];
    double radius = grid->field.discs[ball].radius;
    if (radius > grid->small_radius || at_seam(grid, cell)) {
        search.first = search_widely(search, grid, false);
    } else {
        search.first = step.x | step.y ? search_ahead(search, grid, cell, step)
                                       : search_around(search, grid, cell);
        if (grid->level_count > 1) {
            search.first = search_widely(search, grid, true);
        }
    }
    return search.first | event_make(0, ball, 0);
}

// Overlapping pairs are pushed apart, sweep after sweep. Between sweeps each ball coasts on the way
// that it was pushed, which carries pressure across a crowd far faster than pushes alone.
#include "experiments/billiards/start/relax.h"

#include "experiments/billiards/table/overlap.h"

// Balls that still overlap after this many sweeps are taken to be jammed.
enum { MAX_SWEEPS = 2000 };

// Of a ball's last move. Under 1, so that the motion dies away.
static const double COASTING_SHARE = 0.9;

// The pushes work on discs that are this much too large, so they need not finish the job.
// They stop once no overlap is left that would show at the true size.
static const double SWELLING = 0.004;
static const double HARMLESS_OVERLAP_SHARE = 0.9; // of the swelling

// The number of sweeps is not known ahead. So the point's progress nears this share as they go on,
// and is halfway there after the usual number.
static const double MOST_PROGRESS = 0.25;
static const double USUAL_SWEEPS = 100;

static Vec2 within_cushions(const Playfield *field, Vec2 place, double radius) {
    if (field->boundary != BOUNDARY_CUSHIONS) {
        return place;
    }
    return (Vec2){lesser(greater(place.x, radius), field->size.x - radius),
                  lesser(greater(place.y, radius), field->size.y - radius)};
}

// `before` holds the balls as the last sweep found them. Returns the deepest overlap that it met.
static double sweep(BallGrid *grid, Ball *before) {
    const Playfield *field = &grid->field;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        Vec2 place = field->discs[i].position;
        Vec2 last_move = playfield_offset(field, before[i].position, place);
        before[i].position = place;
        ball_grid_place(grid, i, vec2_add_scaled(place, last_move, COASTING_SHARE));
    }
    double deepest = 0;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        for (uint32_t j = i; (j = billiards_next_overlap(grid, i, j, 0)) != NO_BALL;) {
            deepest = greater(deepest, billiards_overlap(field, i, j, 0));
            billiards_push_apart(grid, i, j);
        }
        // No later pair of this sweep moves the ball.
        const Ball *ball = &field->discs[i];
        ball_grid_place(grid, i, within_cushions(field, ball->position, ball->radius));
    }
    return deepest;
}

typedef struct {
    Playfield *field;
    BallGrid grid; // of the swollen discs
    int sweeps;
} Relaxation;

static void relaxation_fields(SavedState *state, void *owner) {
    Relaxation *relaxation = owner;
    state_field(state, relaxation->field->discs, relaxation->field->ball_count * sizeof(Ball));
    ball_grid_fields(state, &relaxation->grid);
    STATE_FIELD(state, relaxation->sweeps);
}

static double progress_after(int sweeps) {
    return MOST_PROGRESS * sweeps / (sweeps + USUAL_SWEEPS);
}

static bool relax_in(Playfield *field, Resumable work, Arena *arena, Error *error) {
    Playfield swollen = *field;
    swollen.discs = discs_create(arena, field->disc_count, error);
    if (!swollen.discs) {
        return false;
    }
    for (uint32_t i = 0; i < field->disc_count; i++) {
        double radius = field->discs[i].radius * (1 + SWELLING);
        // Masses go with the areas here, so that small balls make way for large ones.
        swollen.discs[i] =
            (Ball){.position = field->discs[i].position, .radius = radius, .mass = radius * radius};
    }
    Relaxation relaxation = {.field = field};
    BallGrid *grid = &relaxation.grid;
    if (!ball_grid_create(grid, &swollen, arena, error)) {
        return false;
    }
    const double harmless = HARMLESS_OVERLAP_SHARE * SWELLING;
    work.fields = relaxation_fields;
    work.owner = &relaxation;
    point_restore(&work);
    while (relaxation.sweeps < MAX_SWEEPS) {
        if (sweep(grid, field->discs) < harmless &&
            billiards_all_overlaps(grid, 0).deepest < harmless) {
            for (uint32_t ball = 0; ball < field->ball_count; ball++) {
                field->discs[ball].position = swollen.discs[ball].position;
            }
            return true;
        }
        int done = ++relaxation.sweeps;
        point_progress(work.point, work.context, progress_after(done) - progress_after(done - 1));
        point_save_if_due(&work);
    }
    return FAIL_PARAMETER(error, "gas.packing",
                          "the balls jam before they all find room; lower gas.packing%s",
                          field->disc_count > field->ball_count ? ", or shrink the obstacles" : "");
}

bool billiards_relax(Playfield *field, Resumable work, Error *error) {
    Arena arena = {0};
    bool done = point_has_passed(work.point, work.stage) || relax_in(field, work, &arena, error);
    arena_free(&arena);
    return done;
}

// The article's loop and its two cures. Each step moves every ball, resolves the overlapping pairs
// in the order of a loop over all i < j, and then tries the cushions.
#include "experiments/billiards/table/impact.h"
#include "experiments/billiards/table/overlap.h"

// The cells are fitted anew this often, in case the balls have clumped or spread.
enum { STEPS_PER_REBUILD = 256 };

typedef struct {
    bool asks_if_approaching;
    bool pushes_apart;
    int64_t steps, steps_to_pause;
} BallStepper;

// Whether to bounce at this contact.
static bool takes_impact(Game *game, const BallStepper *stepper, double approach) {
    if (stepper->asks_if_approaching) {
        return approach > 0;
    }
    game->ledger.receding_impacts += approach < 0;
    return approach != 0;
}

static void resolve_pair(Game *game, const BallStepper *stepper, uint32_t ball, uint32_t disc) {
    const Ball *a = &game->field.discs[ball];
    const Ball *b = &game->field.discs[disc];
    double overlap = billiards_overlap(&game->field, ball, disc, 0);
    game->ledger.max_overlap = greater(game->ledger.max_overlap, overlap);
    if (overlap >= CONCENTRIC_OVERLAP) {
        return;
    }
    Vec2 offset = stepper->pushes_apart ? billiards_push_apart(&game->grid, ball, disc)
                                        : playfield_offset(&game->field, a->position, b->position);
    if (takes_impact(game, stepper, vec2_dot(offset, vec2_subtract(a->velocity, b->velocity)))) {
        bool both_move = disc < game->field.ball_count;
        impact_with_disc(game, ball, disc, offset,
                         both_move ? game->rules.restitution : game->rules.cushion_restitution);
    }
}

static void resolve_cushion(Game *game, const BallStepper *stepper, uint32_t index,
                            Cushion cushion) {
    Ball *ball = &game->field.discs[index];
    double contact = cushion_contact(&game->field, cushion, ball->radius);
    if ((*cushion_part(&ball->position, cushion) - contact) * cushion_side(cushion) <= 0) {
        return;
    }
    if (stepper->pushes_apart) {
        Vec2 place = ball->position;
        *cushion_part(&place, cushion) = contact;
        ball_grid_place(&game->grid, index, place);
    }
    double approach = *cushion_part(&ball->velocity, cushion) * cushion_side(cushion);
    if (takes_impact(game, stepper, approach)) {
        billiards_impact_with_cushion(game, index, cushion, game->rules.cushion_restitution);
    }
}

static void step(Game *game, BallStepper *stepper) {
    const Playfield *field = &game->field;
    double time_step = game->rules.time_step;
    game->clock_origin.rounded = (double)++stepper->steps * time_step;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        ball_grid_place(&game->grid, i, ball_position_at(&field->discs[i], time_step));
        game->ledger.path += time_step * vec2_length(field->discs[i].velocity);
    }
    if (stepper->steps % STEPS_PER_REBUILD == 0) {
        ball_grid_rebuild(&game->grid);
    }
    // A push may make or end an overlap, so each next one is sought afresh.
    for (uint32_t i = 0; i < field->ball_count; i++) {
        for (uint32_t j = i; (j = billiards_next_overlap(&game->grid, i, j, 0)) != NO_BALL;) {
            resolve_pair(game, stepper, i, j);
        }
    }
    for (uint32_t i = 0; field->boundary == BOUNDARY_CUSHIONS && i < field->ball_count; i++) {
        resolve_cushion(game, stepper, i, CUSHION_LEFT);
        resolve_cushion(game, stepper, i, CUSHION_RIGHT);
        resolve_cushion(game, stepper, i, CUSHION_BOTTOM);
        resolve_cushion(game, stepper, i, CUSHION_TOP);
    }
}

// Takes the whole steps that fit. For the time that is left, `now` shows the balls flying straight.
static PlayOutcome advance(Game *game, double time, Error *error) {
    (void)error;
    BallStepper *stepper = game->method_state;
    int64_t steps = (int64_t)periods_in(time, game->rules.time_step);
    game->now = 0;
    while (stepper->steps < steps) {
        step(game, stepper);
        if (--stepper->steps_to_pause == 0) {
            stepper->steps_to_pause = passes_per_pause(&game->field);
            return PLAY_PAUSED;
        }
    }
    double coast = time - game->clock_origin.rounded;
    game->now = coast > TIME_ROUND_OFF * time ? coast : 0;
    return PLAY_ARRIVED;
}

static void fields(SavedState *state, Game *game) {
    BallStepper *stepper = game->method_state;
    STATE_FIELD(state, stepper->steps);
    STATE_FIELD(state, stepper->steps_to_pause);
}

static bool start(Game *game, BallStepper stepper, Arena *arena, Error *error) {
    stepper.steps_to_pause = passes_per_pause(&game->field);
    game->method_state = arena_copy(arena, &stepper, sizeof stepper, error);
    return game->method_state != NULL;
}

static bool start_overlap(Game *game, Arena *arena, Error *error) {
    return start(game, (BallStepper){0}, arena, error);
}

static bool start_approach(Game *game, Arena *arena, Error *error) {
    return start(game, (BallStepper){.asks_if_approaching = true}, arena, error);
}

static bool start_separate(Game *game, Arena *arena, Error *error) {
    return start(game, (BallStepper){.asks_if_approaching = true, .pushes_apart = true}, arena,
                 error);
}

const BilliardsMethod billiards_overlap_method = {start_overlap, advance, fields};
const BilliardsMethod billiards_approach_method = {start_approach, advance, fields};
const BilliardsMethod billiards_separate_method = {start_separate, advance, fields};

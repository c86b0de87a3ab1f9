// The exact method: balls fly straight from one event to the next. A ball's position is brought up
// to date only at its own impacts, and it has one event in the queue. If its partner changes course
// first, the event is void, and when its time comes the ball just looks again.
#include "base/number.h"
#include "experiments/billiards/event/cell_exit.h"
#include "experiments/billiards/event/guards.h"
#include "experiments/billiards/event/predict.h"
#include "experiments/billiards/table/impact.h"

// An epoch lasts this many events for each disc. Then the clock starts again from zero, which keeps
// the times precise, and the grid is fitted anew. That also has a fixed cost, which counts as a few
// more discs.
enum { EPOCH_EVENTS_PER_DISC = 64, EPOCH_EXTRA_DISCS = 4 };

#define NO_STEP ((BallCell){0, 0})

// The ball's next event. If it has just crossed into a cell, `step` is that move: the impact that
// it remembers then still counts, and only its new neighbors are tried. Otherwise `step` is
// NO_STEP.
HOT_INLINE Event predict(const Game *game, EventEngine *engine, uint32_t ball, BallCell step) {
    BallMemory *memory = &engine->memories[ball];
    Event impact =
        KERNEL_FOR(game->simd, billiards_first_impact)(&game->grid, ball, step, game->now);
    Event leaving = cell_exit(&game->grid, ball, game->now);
    uint32_t turns = disc_or_blank(game->field.discs, event_partner(impact))->turns;
    if (step.x | step.y) {
        Event known = event_make(memory->impact_time, ball, memory->partner);
        turns = impact < known ? turns : memory->partner_turns;
        impact = event_earlier(known, impact);
    }
    memory->impact_time = event_time(impact);
    memory->partner = event_partner(impact);
    memory->partner_turns = turns;
    return event_earlier(impact, leaving);
}

// Brings a ball up to the present, and returns how long it flew.
HOT_INLINE double fly(Game *game, Ball *ball) {
    double flight = game->now - ball->time;
    ball->position = ball_position_at(ball, game->now);
    ball->time = game->now;
    game->ledger.path += flight * vec2_length(ball->velocity);
    return flight;
}

static void schedule_all(const Game *game, EventEngine *engine) {
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        engine->queue.nodes[engine->queue.first_leaf + i] = predict(game, engine, i, NO_STEP);
    }
    event_queue_order(&engine->queue);
    int64_t end = engine->events +
                  EPOCH_EVENTS_PER_DISC * ((int64_t)game->field.disc_count + EPOCH_EXTRA_DISCS);
    engine->epoch_end = end < game->rules.max_events ? end : game->rules.max_events;
}

static void begin_epoch(Game *game, EventEngine *engine) {
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        fly(game, &game->field.discs[i]);
        game->field.discs[i].time = 0;
    }
    compensated_add(&game->clock_origin, game->now);
    game->now = 0;
    ball_grid_rebuild(&game->grid);
    schedule_all(game, engine);
}

// Voids the predictions that count on the ball, and says whether it is jammed.
HOT_INLINE bool finish_impact(Game *game, EventEngine *engine, uint32_t ball, double gap_closed) {
    game->field.discs[ball].turns++;
    return guard_is_jammed(game, engine, ball, gap_closed);
}

HOT_INLINE void collide(Game *game, EventEngine *engine, uint32_t ball, uint32_t disc) {
    Ball *a = &game->field.discs[ball];
    Ball *b = &game->field.discs[disc];
    bool both_move = disc < game->field.ball_count;
    double flight_a = fly(game, a);
    double flight_b = both_move ? fly(game, b) : 0;
    Vec2 offset = playfield_offset(&game->field, a->position, b->position);
    double per_contact_distance = 1 / (a->radius + b->radius);
    double normal_speed =
        vec2_dot(offset, vec2_subtract(a->velocity, b->velocity)) * per_contact_distance;
    if (normal_speed <= 0) {
        return; // round-off has turned a graze into a miss
    }
    double restitution = both_move ? game->rules.restitution : game->rules.cushion_restitution;
    if (restitution < 1) {
        bool a_in_burst = guard_burst(game, engine, ball, flight_a);
        bool b_in_burst = both_move && guard_burst(game, engine, disc, flight_b);
        restitution =
            guard_collapse(game, engine, restitution, normal_speed, a_in_burst || b_in_burst);
    }
    impact_with_disc(game, ball, disc, offset, restitution);
    bool a_jammed = finish_impact(game, engine, ball, flight_a * normal_speed);
    bool b_jammed = both_move && finish_impact(game, engine, disc, flight_b * normal_speed);
    if (a_jammed || b_jammed) {
        guard_stop(game, engine, ball);
        if (both_move) {
            guard_stop(game, engine, disc);
        }
    }
    double overlap = 1 - vec2_length(offset) * per_contact_distance;
    game->ledger.max_overlap = greater(game->ledger.max_overlap, overlap);
    game->ledger.contact_error = greater(game->ledger.contact_error, fabs(overlap));
}

static void bounce(Game *game, EventEngine *engine, uint32_t index, Cushion cushion) {
    Ball *ball = &game->field.discs[index];
    double flight = fly(game, ball);
    *cushion_part(&ball->position, cushion) = cushion_contact(&game->field, cushion, ball->radius);
    double normal_speed = fabs(*cushion_part(&ball->velocity, cushion));
    double restitution = game->rules.cushion_restitution;
    if (restitution < 1) {
        bool in_burst = guard_burst(game, engine, index, flight);
        restitution = guard_collapse(game, engine, restitution, normal_speed, in_burst);
    }
    billiards_impact_with_cushion(game, index, cushion, restitution);
    if (finish_impact(game, engine, index, flight * normal_speed)) {
        guard_stop(game, engine, index);
    }
}

// Whether a cushion comes before the edge of the cell, for a ball that would take this step.
HOT_INLINE bool cushion_bars(const BallGrid *grid, uint32_t ball, BallCell step) {
    Vec2 corner = cell_corner_ahead(grid, ball);
    Vec2 size = grid->field.size;
    double radius = grid->field.discs[ball].radius;
    return ((step.x < 0) & (corner.x <= radius)) | ((step.x > 0) & (corner.x >= size.x - radius)) |
           ((step.y < 0) & (corner.y <= radius)) | ((step.y > 0) & (corner.y >= size.y - radius));
}

HOT_INLINE Cushion cushion_ahead(BallCell step) {
    static const Cushion cushions[2][2] = {{CUSHION_LEFT, CUSHION_RIGHT},
                                           {CUSHION_BOTTOM, CUSHION_TOP}};
    return cushions[step.y != 0][step.x + step.y > 0];
}

// The ball has come to a cushion or to the edge of its cell. Returns its step to another cell.
HOT_INLINE BallCell reach_edge(Game *game, EventEngine *engine, uint32_t index, uint32_t edge) {
    BallGrid *grid = &game->grid;
    Ball *ball = &game->field.discs[index];
    BallCell step = crossing_step(ball, edge);
    if (game->field.boundary == BOUNDARY_CUSHIONS && cushion_bars(grid, index, step)) {
        bounce(game, engine, index, cushion_ahead(step));
        return NO_STEP;
    }
    BallCell cell = {grid->cells[index].x + step.x, grid->cells[index].y + step.y};
    // Only on a periodic table does a ball get past the last cell.
    if (cell.x < grid->first.x || cell.x > grid->last.x) {
        cell.x = step.x > 0 ? grid->first.x : grid->last.x;
        ball->position.x -= step.x * game->field.size.x;
        ball_grid_count_laps(grid, index, (Vec2){step.x, 0});
    } else if (cell.y < grid->first.y || cell.y > grid->last.y) {
        cell.y = step.y > 0 ? grid->first.y : grid->last.y;
        ball->position.y -= step.y * game->field.size.y;
        ball_grid_count_laps(grid, index, (Vec2){0, step.y});
    }
    ball_grid_move(grid, index, cell);
    return step;
}

HOT_INLINE void handle(Game *game, EventEngine *engine, Event event) {
    uint32_t ball = event_ball(event);
    uint32_t partner = event_partner(event);
    BallCell step = NO_STEP;
    if (partner >= PARTNER_EDGE_X) {
        step = reach_edge(game, engine, ball, partner);
    } else if (game->field.discs[partner].turns == engine->memories[ball].partner_turns) {
        collide(game, engine, ball, partner);
        if (partner < game->field.ball_count) {
            // With both predictions under way before either is needed, their waits overlap.
            Event first = predict(game, engine, ball, NO_STEP);
            Event second = predict(game, engine, partner, NO_STEP);
            event_queue_set(&engine->queue, first);
            event_queue_set(&engine->queue, second);
            return;
        }
    }
    event_queue_set(&engine->queue, predict(game, engine, ball, step));
}

// Returns false if the epoch ends, or a pause is due, first.
static bool play_until(Game *game, EventEngine *engine, double time) {
    int64_t stop = engine->epoch_end < engine->next_pause ? engine->epoch_end : engine->next_pause;
    for (;; engine->events++) {
        Event event = engine->queue.nodes[QUEUE_ROOT];
        if (event_time(event) > time) {
            game->now = game->grid_time = time;
            return true;
        }
        game->now = event_time(event);
        if (engine->events == stop) {
            return false;
        }
        handle(game, engine, event);
        if (game->field.ball_count >= LOOKAHEAD_MIN_BALLS) {
            billiards_look_ahead(game, engine, event);
        }
    }
}

static PlayOutcome advance(Game *game, double time, Error *error) {
    EventEngine *engine = game->method_state;
    const CompensatedSum *origin = &game->clock_origin;
    while (!play_until(game, engine, (time - origin->rounded) - origin->remainder)) {
        if (engine->events == engine->next_pause) {
            engine->next_pause += WORK_PER_PAUSE;
            return PLAY_PAUSED;
        }
        if (engine->events == game->rules.max_events) {
            (void)FAIL_PARAMETER(
                error, "max_events",
                "the game took %s events to reach the time %.6g s, as when balls rattle in a "
                "narrow gap; raise max_events, shorten the duration or give the balls more room",
                number_text((double)engine->events).text, game_time(game));
            return PLAY_FAILED;
        }
        begin_epoch(game, engine);
    }
    return PLAY_ARRIVED;
}

// A ball's event is the earlier of the impact that it remembers and its leaving the cell, as when
// it was predicted. No event lies before the present, so it does not matter that time has passed.
static void restore_queue(const Game *game, EventEngine *engine) {
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        const BallMemory *memory = &engine->memories[i];
        engine->queue.nodes[engine->queue.first_leaf + i] =
            event_earlier(event_make(memory->impact_time, i, memory->partner),
                          cell_exit(&game->grid, i, game->now));
    }
    event_queue_order(&engine->queue);
}

// The rest of the game is restored first. The lookahead is not saved, as it changes no result.
static void fields(SavedState *state, Game *game) {
    EventEngine *engine = game->method_state;
    state_field(state, engine->memories, game->field.ball_count * sizeof(BallMemory));
    STATE_FIELD(state, engine->collapse_speed);
    STATE_FIELD(state, engine->events);
    STATE_FIELD(state, engine->epoch_end);
    STATE_FIELD(state, engine->next_pause);
    if (state->restoring) {
        restore_queue(game, engine);
    }
}

static bool start(Game *game, Arena *arena, Error *error) {
    uint32_t count = game->field.ball_count;
    EventEngine *engine = ARENA_NEW(arena, EventEngine, 1, error);
    if (!engine || !event_queue_create(&engine->queue, count, arena, error)) {
        return false;
    }
    engine->memories = HUGE_PAGES_NEW(arena, BallMemory, count, error);
    if (!engine->memories) {
        return false;
    }
    double squared_speeds = 0;
    for (uint32_t i = 0; i < count; i++) {
        squared_speeds += vec2_dot(game->field.discs[i].velocity, game->field.discs[i].velocity);
    }
    engine->collapse_speed = COLLAPSE_SPEED_SHARE * sqrt(squared_speeds / count);
    engine->next_pause = WORK_PER_PAUSE;
    game->method_state = engine;
    schedule_all(game, engine);
    return true;
}

const BilliardsMethod billiards_event_method = {start, advance, fields};

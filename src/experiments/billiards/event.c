// The exact method: balls fly straight from one event to the next. A ball's position is brought up
// to date only at its own impacts, and it has one event in the queue. If its partner changes course
// first, the event is void, and when its time comes the ball just looks again.
#include "base/number.h"
#include "experiments/billiards/impact.h"
#include "experiments/billiards/predict.h"

// After this many events for each ball, the clock starts from zero and the grid is fitted anew.
enum { EPOCH_EVENTS_PER_BALL = 64 };

// The guard against inelastic collapse. An impact is elastic if it is slower than this share of the
// starting rms speed, or if a ball is more than IMPACT_BURST impacts ahead of one each
// `contact_time`. The second is the TC model of Luding and McNamara, with an allowance that lets a
// blow pass through touching balls.
static const double COLLAPSE_SPEED_SHARE = 1e-9;
static const float IMPACT_BURST = 64;

// The guard against jams. A ball is stopped after this many impacts in a row that each closed a gap
// of under JAM_GAP_SHARE of its radius.
enum { JAM_IMPACTS = 10000 };
static const double JAM_GAP_SHARE = 1e-9;

typedef struct {
    uint32_t partner_turns; // when the ball's event was predicted
    uint32_t wedged_impacts;
    float burst;
} BallMemory;

typedef struct {
    EventQueue queue;
    BallMemory *memories;
    double collapse_speed;
    int64_t events, epoch_end;
} Engine;

static inline Event predict(const Game *game, Engine *engine, uint32_t ball) {
    Event event = billiards_predict(&game->grid, ball, game->now);
    uint32_t partner = event_partner(event);
    engine->memories[ball].partner_turns =
        game->field.discs[partner < PARTNER_EDGE_X ? partner : ball].turns;
    return event;
}

static inline void reschedule(const Game *game, Engine *engine, uint32_t ball) {
    event_queue_set(&engine->queue, predict(game, engine, ball));
}

// Brings a ball up to the present, and returns how long it flew.
static inline double fly(Game *game, Ball *ball) {
    double flight = game->now - ball->time;
    ball->position = ball_position_at(ball, game->now);
    ball->time = game->now;
    game->ledger.path += flight * vec2_length(ball->velocity);
    return flight;
}

static void schedule_all(const Game *game, Engine *engine) {
    uint32_t count = game->field.ball_count;
    for (uint32_t i = 0; i < count; i++) {
        engine->queue.nodes[count + i] = predict(game, engine, i);
    }
    event_queue_order(&engine->queue);
    int64_t end = engine->events + EPOCH_EVENTS_PER_BALL * ((int64_t)game->field.disc_count + 2);
    engine->epoch_end = end < game->rules.max_events ? end : game->rules.max_events;
}

static void begin_epoch(Game *game, Engine *engine) {
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        fly(game, &game->field.discs[i]);
        game->field.discs[i].time = 0;
    }
    compensated_add(&game->clock_origin, game->now);
    game->now = 0;
    ball_grid_rebuild(&game->grid);
    schedule_all(game, engine);
}

static bool is_in_burst(const Game *game, Engine *engine, uint32_t ball, double flight) {
    float *burst = &engine->memories[ball].burst;
    *burst = (float)lesser(greater(*burst - flight / game->rules.contact_time, 0) + 1,
                           2 * IMPACT_BURST);
    return *burst > IMPACT_BURST;
}

static double guard_restitution(Game *game, const Engine *engine, double restitution,
                                double normal_speed, bool in_burst) {
    if (restitution < 1 && (in_burst || normal_speed < engine->collapse_speed)) {
        game->ledger.collapse_guards++;
        return 1;
    }
    return restitution;
}

// The table takes the ball's momentum, and its energy is lost.
static void stop_jammed_ball(Game *game, Ball *ball) {
    Ledger *ledger = &game->ledger;
    ledger->jam_stops++;
    ledger->cushion_impulse = vec2_add_scaled(ledger->cushion_impulse, ball->velocity, -ball->mass);
    compensated_add(&ledger->lost_energy, ball->mass * vec2_dot(ball->velocity, ball->velocity) / 2);
    ball->velocity = (Vec2){0, 0};
}

static inline void finish_impact(Game *game, Engine *engine, uint32_t index, double gap_closed) {
    Ball *ball = &game->field.discs[index];
    uint32_t *wedged_impacts = &engine->memories[index].wedged_impacts;
    ball->turns++;
    if (gap_closed >= JAM_GAP_SHARE * ball->radius) {
        *wedged_impacts = 0;
    } else if (*wedged_impacts < JAM_IMPACTS) {
        ++*wedged_impacts;
    } else if (vec2_length(ball->velocity) > 0) {
        stop_jammed_ball(game, ball);
    }
}

static inline void collide(Game *game, Engine *engine, uint32_t ball, uint32_t disc) {
    Ball *a = &game->field.discs[ball];
    Ball *b = &game->field.discs[disc];
    bool both_move = disc < game->field.ball_count;
    double flight_a = fly(game, a);
    double flight_b = both_move ? fly(game, b) : INFINITY;
    Vec2 offset = playfield_offset(&game->field, a->position, b->position);
    double per_contact_distance = 1 / (a->radius + b->radius);
    double normal_speed =
        vec2_dot(offset, vec2_subtract(a->velocity, b->velocity)) * per_contact_distance;
    // Round-off can turn a graze into a miss.
    if (normal_speed > 0) {
        double overlap = 1 - vec2_length(offset) * per_contact_distance;
        game->ledger.max_overlap = greater(game->ledger.max_overlap, overlap);
        game->ledger.contact_error = greater(game->ledger.contact_error, fabs(overlap));
        double restitution = both_move ? game->rules.restitution : game->rules.cushion_restitution;
        if (restitution < 1) {
            bool a_in_burst = is_in_burst(game, engine, ball, flight_a);
            bool b_in_burst = both_move && is_in_burst(game, engine, disc, flight_b);
            restitution = guard_restitution(game, engine, restitution, normal_speed,
                                            a_in_burst || b_in_burst);
        }
        impact_with_disc(game, ball, disc, offset, restitution);
        finish_impact(game, engine, ball, flight_a * normal_speed);
        if (both_move) {
            finish_impact(game, engine, disc, flight_b * normal_speed);
        }
    }
    if (both_move) {
        reschedule(game, engine, disc);
    }
}

static void bounce(Game *game, Engine *engine, uint32_t index, Cushion cushion) {
    Ball *ball = &game->field.discs[index];
    double flight = fly(game, ball);
    *cushion_part(&ball->position, cushion) = cushion_contact(&game->field, cushion, ball->radius);
    double normal_speed = fabs(*cushion_part(&ball->velocity, cushion));
    double restitution = guard_restitution(game, engine, game->rules.cushion_restitution,
                                           normal_speed, is_in_burst(game, engine, index, flight));
    billiards_impact_with_cushion(game, index, cushion, restitution);
    finish_impact(game, engine, index, flight * normal_speed);
}

// The ball has come to a cushion or to the edge of its cell.
static inline void reach_edge(Game *game, Engine *engine, uint32_t index, bool along_y) {
    BallGrid *grid = &game->grid;
    Ball *ball = &game->field.discs[index];
    bool rising = (along_y & (ball->velocity.y > 0)) | (!along_y & (ball->velocity.x > 0));
    Cell cell = grid->cells[index];
    if (game->field.boundary == BOUNDARY_CUSHIONS) {
        Cushion cushion = (Cushion)(2 * along_y + rising);
        double edge = along_y ? cell_edge(grid->origin.y, grid->cell_size.y, cell.y, rising)
                              : cell_edge(grid->origin.x, grid->cell_size.x, cell.x, rising);
        double contact = cushion_contact(&game->field, cushion, ball->radius);
        if ((edge - contact) * cushion_side(cushion) >= 0) {
            bounce(game, engine, index, cushion);
            return;
        }
    }
    int32_t step = 2 * rising - 1;
    cell = (Cell){cell.x + step * !along_y, cell.y + step * along_y};
    // Only on a periodic table does a ball get past the last cell.
    if (cell.x < grid->first.x || cell.x > grid->last.x) {
        cell.x = rising ? grid->first.x : grid->last.x;
        ball->position.x -= step * game->field.size.x;
    } else if (cell.y < grid->first.y || cell.y > grid->last.y) {
        cell.y = rising ? grid->first.y : grid->last.y;
        ball->position.y -= step * game->field.size.y;
    }
    ball_grid_move(grid, index, cell);
}

static inline void handle(Game *game, Engine *engine, Event event) {
    uint32_t ball = event_ball(event);
    uint32_t partner = event_partner(event);
    if (partner >= PARTNER_EDGE_X) {
        reach_edge(game, engine, ball, partner == PARTNER_EDGE_Y);
    } else if (game->field.discs[partner].turns == engine->memories[ball].partner_turns) {
        collide(game, engine, ball, partner);
    }
    reschedule(game, engine, ball);
}

// Returns false if the epoch ends first.
static bool play_until(Game *game, Engine *engine, double time) {
    for (; event_time(engine->queue.nodes[1]) <= time; engine->events++) {
        game->now = event_time(engine->queue.nodes[1]);
        if (engine->events == engine->epoch_end) {
            return false;
        }
        handle(game, engine, engine->queue.nodes[1]);
    }
    return true;
}

static bool advance(Game *game, double time, Error *error) {
    Engine *engine = game->method_state;
    for (;;) {
        double end = (time - game->clock_origin.rounded) - game->clock_origin.remainder;
        if (play_until(game, engine, end)) {
            game->now = game->grid_time = end;
            return true;
        }
        if (engine->events == game->rules.max_events) {
            return FAIL_PARAMETER(
                error, "max_events",
                "the game took %s events to reach the time %.6g s, which happens when balls rattle "
                "in a narrow gap; raise max_events, shorten duration or give the balls more room",
                number_text((double)engine->events).text,
                compensated_total(game->clock_origin) + game->now);
        }
        begin_epoch(game, engine);
    }
}

static bool start(Game *game, Arena *arena, Error *error) {
    uint32_t count = game->field.ball_count;
    Engine *engine = ARENA_NEW(arena, Engine, 1, error);
    Event *nodes = ARENA_NEW(arena, Event, 2 * (size_t)count, error);
    BallMemory *memories = ARENA_NEW(arena, BallMemory, count, error);
    if (!engine || !nodes || !memories) {
        return false;
    }
    double squared_speeds = 0;
    for (uint32_t i = 0; i < count; i++) {
        squared_speeds += vec2_dot(game->field.discs[i].velocity, game->field.discs[i].velocity);
    }
    *engine = (Engine){.queue = {nodes, count},
                       .memories = memories,
                       .collapse_speed = COLLAPSE_SPEED_SHARE * sqrt(squared_speeds / count)};
    game->method_state = engine;
    schedule_all(game, engine);
    return true;
}

const BilliardsMethod billiards_event_method = {start, advance};

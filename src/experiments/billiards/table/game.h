// A game in progress: what every method works on, and the books that it keeps.
#pragma once

#include "experiments/billiards/table/ball_grid.h"
#include "numerics/compensated_sum.h"
#include "numerics/kernel.h"

typedef struct {
    double restitution, cushion_restitution;
    double time_step;    // of the stepped methods
    double contact_time; // of the guard against inelastic collapse
    int64_t max_events;
} Rules;

typedef enum { IMPACT_BALL, IMPACT_CUSHION, IMPACT_OBSTACLE, IMPACT_KINDS } ImpactKind;

// The event log gives these numbers.
typedef enum { CUSHION_LEFT = 0, CUSHION_RIGHT = 1, CUSHION_BOTTOM = 2, CUSHION_TOP = 3 } Cushion;

typedef struct {
    int64_t impacts[IMPACT_KINDS];
    int64_t receding_impacts, collapse_guards, jam_stops;
    Vec2 cushion_impulse; // on the balls, from cushions, obstacles and jams
    CompensatedSum lost_energy;
    double virial;        // the sum of impulse times distance, over impacts between discs
    double path;          // of all balls, each up to its own `time`
    double max_overlap;   // as shares of the contact distance
    double contact_error; // of an impact, by gap or by overlap
} Ledger;

// Each column has room for `capacity` impacts, or is NULL if it is not wanted.
typedef struct {
    double *time, *position, *impulse;
    int64_t *ball, *partner;
    int8_t *kind;
    size_t count, capacity;
} ImpactLog;

typedef struct {
    Playfield field;
    Rules rules;
    SimdPath simd;
    BallGrid grid;
    // `now` and the balls' times count from this moment. It moves on as the game does, so that they
    // stay small and precise.
    CompensatedSum clock_origin;
    double now;
    double grid_time; // when the discs are in their cells; for a stepped method, the last step
    Ledger ledger;
    ImpactLog log;
    void *method_state;
} Game;

// A game pauses after this many events, steps of one ball, or looks at one ball, so that it can be
// saved and show its progress. That takes about a millisecond, against which a pause costs nothing.
enum { WORK_PER_PAUSE = 16384 };

typedef enum { PLAY_ARRIVED, PLAY_PAUSED, PLAY_FAILED } PlayOutcome;

typedef struct {
    // Takes a game whose field, rules and grid are set.
    bool (*start)(Game *game, Arena *arena, Error *error);
    // Plays on to `time` since the start, or to a pause. Stopping has no effect on the game.
    PlayOutcome (*advance)(Game *game, double time, Error *error);
    // Saves or restores the `method_state` of a game that has been started.
    void (*fields)(SavedState *state, Game *game);
} BilliardsMethod;

extern const BilliardsMethod billiards_event_method;
extern const BilliardsMethod billiards_overlap_method;
extern const BilliardsMethod billiards_approach_method;
extern const BilliardsMethod billiards_separate_method;

// Since the start.
static inline double game_time(const Game *game) {
    return compensated_total(game->clock_origin) + game->now;
}

// Times that differ by less than this share are taken to differ by round-off alone.
#define TIME_ROUND_OFF 1e-14

// How often a period fits into a time, for the caller to round down. 0.3 holds 0.1 three times,
// though their plain quotient is just under 3.
static inline double periods_in(double time, double period) {
    return time / period * (1 + TIME_ROUND_OFF);
}

// How many passes over all the balls go between pauses.
static inline uint32_t passes_per_pause(const Playfield *field) {
    return WORK_PER_PAUSE / field->ball_count + 1;
}

// Where a ball would be now if it had not been wrapped. The grid must count laps.
static inline Vec2 game_unwrapped_position(const Game *game, uint32_t ball) {
    Vec2 laps = game->grid.laps[ball];
    return vec2_add(ball_position_at(&game->field.discs[ball], game->now),
                    (Vec2){laps.x * game->field.size.x, laps.y * game->field.size.y});
}

// Where a ball is now, within the table if that is periodic.
static inline Vec2 game_position(const Game *game, uint32_t ball) {
    return playfield_wrap(&game->field, ball_position_at(&game->field.discs[ball], game->now));
}

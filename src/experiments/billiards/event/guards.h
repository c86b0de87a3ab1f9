// Two states make exact hard discs collide without end in a finite time. Each has a guard, which
// the ledger counts. `flight` is the time since the ball's last impact.
#pragma once

#include "experiments/billiards/event/event_engine.h"

// Inelastic collapse. An impact is elastic if it is slower than this share of the starting rms
// speed, or if a ball is struck too often. For the second rule each ball keeps a count, `burst`,
// which rises by 1 at an impact and falls by 1 in each `contact_time`. Above IMPACT_BURST its
// impacts are elastic. This is the TC model of Luding and McNamara ("How to handle the inelastic
// collapse of a dissipative hard-sphere gas with the TC model", 1998), with an allowance so that
// one blow through touching balls still loses its energy.
#define COLLAPSE_SPEED_SHARE 1e-9
#define IMPACT_BURST 64.0

// A jam, such as a row from cushion to cushion. A ball is stopped once it has had JAM_IMPACTS
// impacts in a row that each closed a gap of under this share of its radius. So is the ball
// that it meets then, or a heavy one would grind on into it.
#define JAM_GAP_SHARE 1e-9
enum { JAM_IMPACTS = 10000 };

// Counts an inelastic impact against the ball's allowance, and says whether that is used up.
static inline bool guard_burst(const Game *game, EventEngine *engine, uint32_t ball,
                               double flight) {
    float *burst = &engine->memories[ball].burst;
    double left = greater(*burst - flight / game->rules.contact_time, 0);
    *burst = (float)lesser(left + 1, 2 * IMPACT_BURST); // capped, so that the ball soon recovers
    return *burst > IMPACT_BURST;
}

// The restitution to use for an impact that would be inelastic.
static inline double guard_collapse(Game *game, const EventEngine *engine, double restitution,
                                    double normal_speed, bool in_burst) {
    if (in_burst || normal_speed < engine->collapse_speed) {
        game->ledger.collapse_guards++;
        return 1;
    }
    return restitution;
}

// Counts an impact that closed this gap, and says whether the ball is jammed.
static inline bool guard_is_jammed(const Game *game, EventEngine *engine, uint32_t ball,
                                   double gap_closed) {
    uint32_t *wedged_impacts = &engine->memories[ball].wedged_impacts;
    bool wedged = gap_closed < JAM_GAP_SHARE * game->field.discs[ball].radius;
    *wedged_impacts = wedged ? *wedged_impacts + 1 : 0;
    // With nothing to hold them, balls always part in the end.
    const Playfield *field = &game->field;
    return *wedged_impacts > JAM_IMPACTS &&
           (field->boundary != BOUNDARY_OPEN || field->disc_count > field->ball_count);
}

// The table takes the ball's momentum, and its energy is lost. It stays jammed until it has a
// flight.
static inline void guard_stop(Game *game, EventEngine *engine, uint32_t index) {
    Ball *ball = &game->field.discs[index];
    Ledger *ledger = &game->ledger;
    ledger->jam_stops += ball->velocity.x != 0 || ball->velocity.y != 0;
    ledger->cushion_impulse = vec2_add_scaled(ledger->cushion_impulse, ball->velocity, -ball->mass);
    compensated_add(&ledger->lost_energy, ball_kinetic_energy(ball));
    ball->velocity = (Vec2){0, 0};
    engine->memories[index].wedged_impacts = JAM_IMPACTS;
}

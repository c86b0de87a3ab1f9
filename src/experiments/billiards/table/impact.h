// What an impact does to the balls and to the ledger. The methods differ only in when they call it.
#pragma once

#include "experiments/billiards/table/game.h"

// `partner` counts among its own kind. `impulse` is on `ball`.
void billiards_log_impact(Game *game, ImpactKind kind, uint32_t ball, uint32_t partner,
                          Vec2 impulse);

static inline void impact_count(Game *game, ImpactKind kind, uint32_t ball, uint32_t partner,
                                Vec2 impulse) {
    game->ledger.impacts[kind]++;
    if (kind != IMPACT_BALL) {
        game->ledger.cushion_impulse = vec2_add(game->ledger.cushion_impulse, impulse);
    }
    if (game->log.count < game->log.capacity) {
        billiards_log_impact(game, kind, ball, partner, impulse);
    }
}

// Turns the normal part of the relative velocity into -restitution times itself. `offset` leads
// from the ball to the other disc, and is not zero.
//
// Let u be the velocity of b relative to a, and n any vector along `offset`. Then u must change by
// -kick n, where kick = (1 + restitution) (u·n) / (n·n). To keep the momentum, each ball takes the
// share of that which the other has of their mass. An obstacle leaves it all to the ball.
static inline void impact_with_disc(Game *game, uint32_t ball, uint32_t disc, Vec2 offset,
                                    double restitution) {
    Ball *a = &game->field.discs[ball];
    Ball *b = &game->field.discs[disc];
    // n is scaled so that its larger component is ±1. If n·n were nearly the same at every impact,
    // as the squared distance is, the division would round with a bias and the energy would drift.
    // Along an axis this n is exact, so equal balls swap their velocities exactly.
    double scale = greater(fabs(offset.x), fabs(offset.y));
    Vec2 normal = {offset.x / scale, offset.y / scale};
    double normal_squared = vec2_dot(normal, normal);
    double separating = vec2_dot(normal, vec2_subtract(b->velocity, a->velocity));
    double kick = (1 + restitution) * separating / normal_squared; // in units of `normal`
    bool both_move = disc < game->field.ball_count;
    if (both_move) {
        // The lighter ball takes the rest, so that the shares add up however the masses round.
        double for_heavier = lesser(a->mass, b->mass) / (a->mass + b->mass) * kick;
        const double kicks[2] = {for_heavier, kick - for_heavier};
        bool a_is_lighter = a->mass < b->mass;
        b->velocity = vec2_add_scaled(b->velocity, normal, -kicks[!a_is_lighter]);
        kick = kicks[a_is_lighter];
    }
    a->velocity = vec2_add_scaled(a->velocity, normal, kick);

    double impulse = a->mass * kick; // in units of `normal` too
    impact_count(game, both_move ? IMPACT_BALL : IMPACT_OBSTACLE, ball,
                 both_move ? disc : disc - game->field.ball_count, vec2_scale(normal, impulse));
    game->ledger.virial -= impulse * normal_squared * scale;
    if (restitution < 1) {
        // μ u² (1 - e²) / 2, for the reduced mass μ and the normal speed u
        compensated_add(&game->ledger.lost_energy, (1 - restitution) * impulse * separating / 2);
    }
}

// The part of a vector that is normal to a cushion.
static inline double *cushion_part(Vec2 *vector, Cushion cushion) {
    return cushion == CUSHION_LEFT || cushion == CUSHION_RIGHT ? &vector->x : &vector->y;
}

// Whether it lies across the table from the origin.
static inline bool cushion_is_far(Cushion cushion) {
    return cushion == CUSHION_RIGHT || cushion == CUSHION_TOP;
}

// +1 if a ball moves towards this cushion as its coordinate rises, else -1.
static inline double cushion_side(Cushion cushion) {
    return cushion_is_far(cushion) ? 1 : -1;
}

// The coordinate of a ball's center when it touches the cushion.
static inline double cushion_contact(const Playfield *field, Cushion cushion, double radius) {
    Vec2 size = field->size;
    return cushion_is_far(cushion) ? *cushion_part(&size, cushion) - radius : radius;
}

void billiards_impact_with_cushion(Game *game, uint32_t ball, Cushion cushion, double restitution);

// Balls, and the table that they play on.
#pragma once

#include "base/huge_pages.h"
#include "numerics/scalar.h"
#include "numerics/vec2.h"

#include <stdbool.h>
#include <stdint.h>

// For the small functions of the event loop, where a call costs as much as the work.
#define HOT_INLINE static inline __attribute__((always_inline))

#define NO_BALL UINT32_MAX

// Fills one cache line. An obstacle is a Ball that never moves, and a disc is either kind.
typedef struct {
    Vec2 position; // at `time`
    Vec2 velocity;
    double time;
    uint32_t next;  // in its grid bucket
    uint32_t turns; // changes of course; a prediction made before the last one is void
    // These never change, and so are not saved.
    double radius;
    double mass;
} Ball;

typedef enum { BOUNDARY_CUSHIONS, BOUNDARY_PERIODIC, BOUNDARY_OPEN } Boundary;

typedef struct {
    Boundary boundary;
    Vec2 size;
    Ball *discs; // the balls, then the obstacles
    uint32_t ball_count, disc_count;
} Playfield;

// Every array of discs comes from here. At the index -1 it has a blank disc, which touches nothing.
static inline Ball *discs_create(Arena *arena, uint32_t count, Error *error) {
    Ball *blank = HUGE_PAGES_NEW(arena, Ball, (size_t)count + 1, error);
    if (!blank) {
        return NULL;
    }
    *blank = (Ball){.radius = NAN, .next = NO_BALL};
    return blank + 1;
}

// NO_BALL is -1 as a signed index, so it gives the blank disc without a branch.
static inline const Ball *disc_or_blank(const Ball *discs, uint32_t index) {
    return &discs[(int32_t)index];
}

static inline Vec2 ball_position_at(const Ball *ball, double time) {
    return vec2_add_scaled(ball->position, ball->velocity, time - ball->time);
}

static inline double ball_kinetic_energy(const Ball *ball) {
    return ball->mass * vec2_dot(ball->velocity, ball->velocity) / 2;
}

static inline double nearest_image(double offset, double period) {
    return offset - period * (double)((offset > period / 2) - (offset < -period / 2));
}

// The shortest way between two places on the table.
static inline Vec2 playfield_offset(const Playfield *field, Vec2 from, Vec2 to) {
    Vec2 offset = vec2_subtract(to, from);
    if (field->boundary != BOUNDARY_PERIODIC) {
        return offset;
    }
    return (Vec2){nearest_image(offset.x, field->size.x), nearest_image(offset.y, field->size.y)};
}

static inline double wrap_coordinate(double coordinate, double period) {
    if (coordinate >= 0 && coordinate < period) {
        return coordinate;
    }
    double rest = fmod(coordinate, period);
    rest += rest < 0 ? period : 0;
    return rest < period ? rest : 0; // a tiny negative rest rounds up to the period
}

// The same place within a periodic table.
static inline Vec2 playfield_wrap(const Playfield *field, Vec2 place) {
    if (field->boundary != BOUNDARY_PERIODIC) {
        return place;
    }
    return (Vec2){wrap_coordinate(place.x, field->size.x), wrap_coordinate(place.y, field->size.y)};
}

static inline bool playfield_contains(const Playfield *field, Vec2 place) {
    return place.x >= 0 && place.x <= field->size.x && place.y >= 0 && place.y <= field->size.y;
}

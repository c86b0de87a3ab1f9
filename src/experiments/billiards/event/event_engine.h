// The state of the event method.
#pragma once

#include "experiments/billiards/event/event_queue.h"
#include "experiments/billiards/table/game.h"

typedef struct {
    // The next impact with a disc, kept while the ball crosses cells. It is void once the partner's
    // `turns` differ.
    double impact_time;
    uint32_t partner, partner_turns;
    // For guards.h.
    uint32_t wedged_impacts;
    float burst;
} BallMemory;

enum { LOOKAHEAD_LENGTH = 8 };

typedef struct {
    EventQueue queue;
    BallMemory *memories;
    double collapse_speed;
    int64_t events, epoch_end, next_pause;
    Event upcoming[LOOKAHEAD_LENGTH]; // a ring, for billiards_look_ahead
    unsigned upcoming_count;
} EventEngine;

// With this many balls a game outgrows the processor's own cache.
enum { LOOKAHEAD_MIN_BALLS = 12000 };

// After an event, starts to load what later events will read. It changes no result.
void billiards_look_ahead(const Game *game, EventEngine *engine, Event done);

// One event for each ball, in a tournament tree: a node holds the earlier of its two children, and
// ball i is leaf count + i. Of events at the same time, that of the lowest ball comes first.
#pragma once

#include "experiments/billiards/ball.h"

#include <stddef.h>
#include <string.h>

// Partners other than discs: the edge of the ball's cell or a cushion, along each axis.
#define PARTNER_EDGE_X (NO_BALL - 2)
#define PARTNER_EDGE_Y (NO_BALL - 1)

// Integers, which compare without a branch. Times that are not negative order as their bits do.
typedef struct {
    uint64_t time_bits;
    uint64_t pair; // the ball, above its partner
} Event;

typedef struct {
    Event *nodes; // from 1, the root
    size_t count;
} EventQueue;

static inline Event event_make(double time, uint32_t ball, uint32_t partner) {
    Event event = {.pair = (uint64_t)ball << 32 | partner};
    memcpy(&event.time_bits, &time, sizeof time);
    return event;
}

static inline double event_time(Event event) {
    double time = 0;
    memcpy(&time, &event.time_bits, sizeof time);
    return time;
}

static inline uint32_t event_ball(Event event) {
    return (uint32_t)(event.pair >> 32);
}

static inline uint32_t event_partner(Event event) {
    return (uint32_t)event.pair;
}

static inline Event event_earlier(Event a, Event b) {
    uint64_t take_b = -(uint64_t)(b.time_bits < a.time_bits + (b.pair < a.pair));
    return (Event){a.time_bits ^ ((a.time_bits ^ b.time_bits) & take_b),
                   a.pair ^ ((a.pair ^ b.pair) & take_b)};
}

// Plays every match, once all the leaves are set.
static inline void event_queue_order(EventQueue *queue) {
    for (size_t node = queue->count - 1; node >= 1; node--) {
        queue->nodes[node] = event_earlier(queue->nodes[2 * node], queue->nodes[2 * node + 1]);
    }
}

// Replaces the event of that event's ball.
static inline void event_queue_set(EventQueue *queue, Event event) {
    Event *nodes = queue->nodes;
    for (size_t node = queue->count + event_ball(event); node > 1; node /= 2) {
        nodes[node] = event;
        event = event_earlier(event, nodes[node ^ 1]);
    }
    nodes[1] = event;
}

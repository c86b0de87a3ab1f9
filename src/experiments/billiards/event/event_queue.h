// One event for each ball, in a tournament tree: a node holds the earliest of its four children,
// which share a cache line. Of events at the same time, that of the lowest ball comes first.
#pragma once

#include "experiments/billiards/table/ball.h"

#include <stddef.h>
#include <string.h>

// Partners other than discs: the edge of the ball's cell or a cushion, along each axis.
#define PARTNER_EDGE_X (NO_BALL - 2)
#define PARTNER_EDGE_Y (NO_BALL - 1)

// The bits of the time, then the ball, then its partner. Times that are not negative order as their
// bits do, so one comparison without a branch settles both the order and the ties.
__extension__ typedef unsigned __int128 Event;

enum { QUEUE_ROOT = 3 }; // so that each node's children start at a multiple of 4

typedef struct {
    Event *nodes;
    size_t first_leaf; // ball i has the leaf first_leaf + i
} EventQueue;

static inline Event event_make(double time, uint32_t ball, uint32_t partner) {
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return (Event)bits << 64 | (uint64_t)ball << 32 | partner;
}

static inline double event_time(Event event) {
    uint64_t bits = (uint64_t)(event >> 64);
    double time = 0;
    memcpy(&time, &bits, sizeof time);
    return time;
}

static inline uint32_t event_ball(Event event) {
    return (uint32_t)((uint64_t)event >> 32);
}

static inline uint32_t event_partner(Event event) {
    return (uint32_t)event;
}

static inline Event event_earlier(Event a, Event b) {
    return b < a ? b : a;
}

// The root has the children 4 to 7, node 4 has 8 to 11, and node n has the four from 4 (n - 2).
static inline size_t queue_parent(size_t node) {
    return node / 4 + 2;
}

static inline bool event_queue_create(EventQueue *queue, uint32_t count, Arena *arena,
                                      Error *error) {
    // Each parent turns one leaf into four, so there are 3 × parents + 1 leaves.
    size_t parents = ((size_t)count + 1) / 3;
    size_t size = QUEUE_ROOT + 4 * parents + 1;
    *queue = (EventQueue){HUGE_PAGES_NEW(arena, Event, size, error), QUEUE_ROOT + parents};
    for (size_t spare = queue->first_leaf + count; queue->nodes && spare < size; spare++) {
        queue->nodes[spare] = event_make(INFINITY, NO_BALL, NO_BALL);
    }
    return queue->nodes != NULL;
}

// Sets every other node from its children, once all the leaves are set.
static inline void event_queue_order(EventQueue *queue) {
    for (size_t node = queue->first_leaf - 1; node >= QUEUE_ROOT; node--) {
        const Event *children = &queue->nodes[4 * (node - 2)];
        queue->nodes[node] = event_earlier(event_earlier(children[0], children[1]),
                                           event_earlier(children[2], children[3]));
    }
}

// Replaces the event of that event's ball.
HOT_INLINE void event_queue_set(EventQueue *queue, Event event) {
    Event *nodes = queue->nodes;
    size_t node = queue->first_leaf + event_ball(event);
    for (; node > QUEUE_ROOT; node = queue_parent(node)) {
        nodes[node] = event;
        Event rival =
            event_earlier(event_earlier(nodes[node ^ 1], nodes[node ^ 2]), nodes[node ^ 3]);
        event = event_earlier(event, rival);
    }
    nodes[QUEUE_ROOT] = event;
}

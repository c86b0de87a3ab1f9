// A sweep as a source of points.
#pragma once

#include "config/config.h"
#include "engine/points.h"

// Walks the points of a sweep in order.
typedef struct {
    const Config *config;
    size_t indices[MAX_SWEEP_AXES];
    void *row;       // the parameters with every axis applied but the last
    bool row_is_set; // for these indices
    Arena *arena;    // holds the row, and the lists that points change an element of
} Cursor;

bool cursor_start(Cursor *cursor, const Config *config, uint64_t point, Arena *arena, Error *error);
void cursor_advance(Cursor *cursor);

// The current point's parameters, not yet planned.
bool cursor_read(Cursor *cursor, void *parameters, Error *error);
uint32_t cursor_replicate(const Cursor *cursor);

// Holds the points that the two functions below give, until the next call. Start with a zeroed one.
typedef struct {
    Buffer room;
    Arena arena;
    PointColumns columns;
    size_t expected_points; // in all the calls that it will serve, if known
    Buffer last_axis;       // the values of its columns, if they will come round again
} PointMemory;

// Gives `count` points from number `first`, "apart": with a struct of parameters for each.
bool sweep_points_apart(const Config *config, uint64_t first, size_t count, PointMemory *memory,
                        Points *points, Error *error);

// The same, but as columns if they differ only in real numbers and the experiment takes them so.
// `context` says which outputs are wanted.
bool sweep_points(const Config *config, uint64_t first, size_t count, const RunContext *context,
                  PointMemory *memory, Points *points, Error *error);

void point_memory_free(PointMemory *memory);

// Turns the experiment's complaint about a point into a message that names its place in the config.
void sweep_locate_error(const Config *config, uint64_t point, Error *error);

// Walks the points of a sweep in order, and prepares each.
#pragma once

#include "config/config.h"

typedef struct {
    const Config *config;
    size_t indices[MAX_SWEEP_AXES];
    size_t replicate_axis; // MAX_SWEEP_AXES if there is none
    Plan blank_plan;
    void *row; // the parameters with every axis applied but the last
} Cursor;

// `room` is for the cursor's own use, and holds one struct of parameters.
void cursor_start(Cursor *cursor, const Config *config, uint64_t point, void *room);
void cursor_advance(Cursor *cursor);

// Fills `parameters` and `plan` for the current point; false if the experiment refuses it.
bool cursor_prepare(const Cursor *cursor, const RunContext *context, Arena *arena, void *parameters,
                    Plan *plan, Error *error);

uint32_t cursor_replicate(const Cursor *cursor);

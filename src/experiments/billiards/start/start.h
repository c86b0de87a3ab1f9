// The ways to start a game: a rack, a gas, or a list of balls.
#pragma once

#include "experiments/billiards/billiards.h"
#include "experiments/saved_state.h"
#include "numerics/portable_math.h"

typedef struct {
    const char *key; // the parameter to blame for a bad start
    // Fills in the census, and the table's size and the duration where they are "auto".
    bool (*prepare)(BilliardsParameters *parameters, Error *error);
    // Sets the balls of a field that has its obstacles.
    bool (*place)(const BilliardsParameters *parameters, RandomStream random, Playfield *field,
                  const Resumable *work, Error *error);
} Starter;

extern const Starter billiards_rack_starter, billiards_gas_starter, billiards_list_starter;

const Starter *billiards_starter(const BilliardsParameters *parameters);

// Allocates the field and sets its balls and obstacles. `work` gives the point and the stage in
// which a gas saves its start; other starts may pass NULL.
bool billiards_place(const BilliardsParameters *parameters, RandomStream random, Playfield *field,
                     const Resumable *work, Arena *arena, Error *error);

// Draws the velocities from Maxwell's distribution. Then takes out the net momentum, unless there
// is only one ball, and scales them so that the mean energy of a ball is exactly `temperature`.
void billiards_draw_velocities(Playfield *field, double temperature, RandomStream random);

// A nine-foot pool table.
#define POOL_TABLE_WIDTH 2.54
#define POOL_TABLE_HEIGHT 1.27

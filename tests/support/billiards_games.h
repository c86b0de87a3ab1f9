// Games for the billiards tests and benchmark, set up without a config.
#pragma once

#include "experiments/billiards/billiards.h"

// Elastic, with no limit on events.
Rules elastic_rules(void);

// Equal balls of unit diameter and temperature, unless the caller then changes them.
BilliardsParameters gas_parameters(int64_t count, double packing, Boundary boundary);

// These abort on failure.
Playfield place_gas(BilliardsParameters parameters, uint64_t seed, Arena *arena);
Playfield copy_field(const Playfield *field, Arena *arena);
Game start_game(Playfield field, Rules rules, const BilliardsMethod *method, Arena *arena);
void play_to(Game *game, const BilliardsMethod *method, double time);

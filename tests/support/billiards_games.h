// Games for the billiards tests and benchmark, set up without a config.
#pragma once

#include "experiments/billiards/billiards.h"

// Elastic, with no limit on events.
Rules elastic_rules(void);

// Equal balls of unit diameter and temperature, unless the caller then changes them.
BilliardsParameters gas_parameters(int64_t count, double packing, Boundary boundary);

// Restitutions from 0.8 to 1.
Rules random_rules(uint64_t seed);

// Up to 60 balls of mixed mass, whose radii differ up to 40 times, and up to three obstacles. The
// boundary is the seed modulo 3. Aborts on failure.
Playfield random_table(uint64_t seed, Arena *arena);

// These abort on failure.
Playfield place_gas(BilliardsParameters parameters, uint64_t seed, Arena *arena);
Playfield copy_field(const Playfield *field, Arena *arena);
Game start_game(Playfield field, Rules rules, const BilliardsMethod *method, Arena *arena);
void play_to(Game *game, const BilliardsMethod *method, double time);

#include "support/billiards_games.h"

#include "experiments/billiards/start.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool done, const Error *error) {
    if (!done) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
}

Rules elastic_rules(void) {
    return (Rules){
        .restitution = 1, .cushion_restitution = 1, .contact_time = 1e-9, .max_events = INT64_MAX};
}

BilliardsParameters gas_parameters(int64_t count, double packing, Boundary boundary) {
    return (BilliardsParameters){
        .start = START_GAS,
        .gas = {count, packing, .radius = 0.5, .temperature = 1, .size_ratio = 1, .mass_ratio = 1},
        .boundary = (int)boundary};
}

Playfield place_gas(BilliardsParameters parameters, uint64_t seed, Arena *arena) {
    Error error = {0};
    Playfield field;
    require(billiards_gas_starter.prepare(&parameters, &error) &&
                billiards_set_up(&parameters, (RandomStream){.seed = seed}, &field, arena, &error),
            &error);
    return field;
}

Playfield copy_field(const Playfield *field, Arena *arena) {
    Error error = {0};
    Playfield copy = *field;
    copy.discs = discs_create(arena, field->disc_count, &error);
    require(copy.discs != NULL, &error);
    memcpy(copy.discs, field->discs, field->disc_count * sizeof(Ball));
    return copy;
}

Game start_game(Playfield field, Rules rules, const BilliardsMethod *method, Arena *arena) {
    Error error = {0};
    Game game = {.field = field, .rules = rules, .simd = simd_best_path()};
    require(ball_grid_create(&game.grid, &field, arena, &error) &&
                method->start(&game, arena, &error),
            &error);
    return game;
}

void play_to(Game *game, const BilliardsMethod *method, double time) {
    Error error = {0};
    require(method->advance(game, time, &error), &error);
}

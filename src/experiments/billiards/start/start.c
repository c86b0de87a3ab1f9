#include "experiments/billiards/start/start.h"

const Starter *billiards_starter(const BilliardsParameters *parameters) {
    static const Starter *const starters[] = {[START_RACK] = &billiards_rack_starter,
                                              [START_GAS] = &billiards_gas_starter,
                                              [START_BALLS] = &billiards_list_starter};
    return starters[parameters->start];
}

bool billiards_place(const BilliardsParameters *parameters, RandomStream random, Playfield *field,
                     const Resumable *work, Arena *arena, Error *error) {
    uint32_t ball_count = (uint32_t)parameters->census.count;
    uint32_t disc_count = ball_count + (uint32_t)parameters->obstacles.row_count;
    *field = (Playfield){(Boundary)parameters->boundary, parameters->table_size,
                         discs_create(arena, disc_count, error), ball_count, disc_count};
    if (!field->discs) {
        return false;
    }
    for (size_t i = 0; i < parameters->obstacles.row_count; i++) {
        const double *row = &parameters->obstacles.values[i * OBSTACLE_COLUMNS];
        field->discs[ball_count + i] =
            (Ball){.position = {row[OBSTACLE_X], row[OBSTACLE_Y]}, .radius = row[OBSTACLE_RADIUS]};
    }
    return billiards_starter(parameters)->place(parameters, random, field, work, error);
}

// Balls from the config, from a file, or from the end of an earlier game.
#include "experiments/billiards/start/earlier.h"
#include "experiments/billiards/start/start.h"

static const double AUTO_DURATION = 10; // s

static Ball listed_ball(const Table *balls, size_t index) {
    const double *row = &balls->values[index * BALL_COLUMNS];
    return (Ball){.position = {row[BALL_X], row[BALL_Y]},
                  .velocity = {row[BALL_VX], row[BALL_VY]},
                  .radius = row[BALL_RADIUS],
                  .mass = row[BALL_MASS]};
}

static bool prepare(BilliardsParameters *parameters, Error *error) {
    (void)error;
    for (size_t i = 0; i < parameters->balls.row_count; i++) {
        Ball ball = listed_ball(&parameters->balls, i);
        census_add(&parameters->census, &ball, 1);
    }
    if (parameters->new_velocities) {
        // They will share the energy equally, as in census_thermal_speed.
        BallCensus *census = &parameters->census;
        census->squared_speeds = 2 * census->energy * census->inverse_masses / census->count;
    }
    billiards_keep_earlier_table(parameters);
    bool is_algs4 = parameters->balls.other_format;
    resolve_auto(&parameters->table_size.x, is_algs4 ? 1 : POOL_TABLE_WIDTH);
    resolve_auto(&parameters->table_size.y, is_algs4 ? 1 : POOL_TABLE_HEIGHT);
    resolve_auto(&parameters->duration, AUTO_DURATION);
    return true;
}

// Unlike wrap_coordinate, this leaves a ball that is given on the far edge where it is.
static double wrapped(double coordinate, double side) {
    if (coordinate >= 0 && coordinate <= side) {
        return coordinate;
    }
    double rest = fmod(coordinate, side); // exact, so the same on every machine
    return rest < 0 ? rest + side : fabs(rest);
}

static bool place(const BilliardsParameters *parameters, RandomStream random, Playfield *field,
                  const Resumable *work, Error *error) {
    (void)work;
    (void)error;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        Ball ball = listed_ball(&parameters->balls, i);
        if (field->boundary == BOUNDARY_PERIODIC) {
            ball.position = (Vec2){wrapped(ball.position.x, field->size.x),
                                   wrapped(ball.position.y, field->size.y)};
        }
        field->discs[i] = ball;
    }
    if (parameters->new_velocities) {
        billiards_draw_velocities(field, parameters->census.energy / field->ball_count, random);
    }
    return true;
}

const Starter billiards_list_starter = {"balls", prepare, place};

// A break shot: the cue ball, then the triangle row by row from its apex.
#include "experiments/billiards/start/start.h"

// A pool table holds a triangle up to this wide; a wider one gets a table in proportion.
static const double WIDEST_POOL_RACK = 0.5;

static const double AUTO_DURATION = 2; // s; a hard shot crosses a pool table several times in it

static double pitch(const Rack *rack) {
    return 2 * rack->radius + rack->gap;
}

static Ball racked_ball(const Rack *rack, Vec2 position) {
    return (Ball){.position = position, .radius = rack->radius, .mass = rack->mass};
}

static Ball cue_ball(const Rack *rack, Vec2 table_size) {
    Ball ball = racked_ball(rack, (Vec2){table_size.x / 4, table_size.y / 2 + rack->cue_offset});
    double angle = rack->cue_angle * RADIANS_PER_DEGREE;
    ball.velocity = vec2_scale((Vec2){portable_cos(angle), portable_sin(angle)}, rack->cue_speed);
    return ball;
}

static bool prepare(BilliardsParameters *parameters, Error *error) {
    (void)error;
    const Rack *rack = &parameters->rack;
    double rows = (double)rack->rows;
    double scale = greater(rows * pitch(rack) / WIDEST_POOL_RACK, 1);
    resolve_auto(&parameters->table_size.x, scale * POOL_TABLE_WIDTH);
    resolve_auto(&parameters->table_size.y, scale * POOL_TABLE_HEIGHT);
    resolve_auto(&parameters->duration, AUTO_DURATION);
    Ball cue = cue_ball(rack, parameters->table_size);
    Ball racked = racked_ball(rack, cue.position);
    census_add(&parameters->census, &cue, 1);
    census_add(&parameters->census, &racked, rows * (rows + 1) / 2);
    return true;
}

static bool place(const BilliardsParameters *parameters, RandomStream random, Playfield *field,
                  const Resumable *work, Error *error) {
    (void)work;
    (void)random;
    (void)error;
    const Rack *rack = &parameters->rack;
    Vec2 apex = {0.75 * field->size.x, field->size.y / 2};
    Ball *ball = field->discs;
    *ball++ = cue_ball(rack, field->size);
    for (int row = 0; row < rack->rows; row++) {
        for (int place = 0; place <= row; place++) {
            Vec2 from_apex = {row * sqrt(0.75), place - row / 2.0};
            *ball++ = racked_ball(rack, vec2_add_scaled(apex, from_apex, pitch(rack)));
        }
    }
    return true;
}

const Starter billiards_rack_starter = {"rack.rows", prepare, place};

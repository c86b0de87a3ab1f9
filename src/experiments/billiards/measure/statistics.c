#include "experiments/billiards/measure/statistics.h"

Totals billiards_totals(const Game *game) {
    CompensatedSum energy = {0};
    Totals totals = {.path = game->ledger.path};
    for (uint32_t i = 0; i < game->field.ball_count; i++) {
        const Ball *ball = &game->field.discs[i];
        double speed = vec2_length(ball->velocity);
        compensated_add(&energy, ball_kinetic_energy(ball));
        totals.angular_momentum += ball->mass * vec2_cross(game_position(game, i), ball->velocity);
        totals.momentum = vec2_add_scaled(totals.momentum, ball->velocity, ball->mass);
        totals.momentum_scale += ball->mass * speed;
        totals.path += speed * (game->now - ball->time);
    }
    totals.kinetic_energy = compensated_total(energy);
    return totals;
}

// A game without motion has no drift.
static double relative(double change, double scale) {
    return scale > 0 ? fabs(change) / scale : 0;
}

static void report_drifts(const Statistics *statistics, Point *point) {
    const Totals *start = &statistics->start;
    double energy_drift = 0;
    double momentum_drift = 0;
    for (int i = 0; i < BLOCK_ENDS; i++) {
        const Totals *totals = &statistics->block_ends[i].totals;
        const Ledger *ledger = &statistics->block_ends[i].ledger;
        double energy = totals->kinetic_energy + compensated_total(ledger->lost_energy);
        energy_drift =
            greater(energy_drift, relative(energy - start->kinetic_energy, start->kinetic_energy));
        Vec2 momentum = vec2_subtract(totals->momentum, ledger->cushion_impulse);
        double change = vec2_length(vec2_subtract(momentum, start->momentum));
        double scale = greater(start->momentum_scale, totals->momentum_scale);
        momentum_drift = greater(momentum_drift, relative(change, scale));
    }
    point_set_real(point, OUT_ENERGY_DRIFT, 0, energy_drift);
    point_set_real(point, OUT_MOMENTUM_DRIFT, 0, momentum_drift);
}

static double block_energy(const Statistics *statistics, int block) {
    const BlockEnd *ends = &statistics->block_ends[block];
    return (ends[0].totals.kinetic_energy + ends[1].totals.kinetic_energy) / 2;
}

static double mean_kinetic_energy(const Statistics *statistics) {
    CompensatedSum energy = {0};
    for (int i = 0; i < TIME_BLOCKS; i++) {
        compensated_add(&energy, block_energy(statistics, i));
    }
    return compensated_total(energy) / TIME_BLOCKS;
}

double billiards_temperature(const Statistics *statistics, double ball_count) {
    return mean_kinetic_energy(statistics) / ball_count;
}

// The virial theorem in two dimensions: P A = N kT + Σ J d / 2t. The sum is over the impacts
// between discs in the time t, each with the impulse J and the distance d between centers. N kT is
// the kinetic energy.
BlockPressures billiards_block_pressures(const Statistics *statistics,
                                         const BilliardsParameters *parameters) {
    double span = parameters->duration - parameters->warmup;
    double area = parameters->table_size.x * parameters->table_size.y;
    double mean_energy = mean_kinetic_energy(statistics);
    BlockPressures blocks;
    for (int i = 0; i < TIME_BLOCKS; i++) {
        const BlockEnd *ends = &statistics->block_ends[i];
        double virial = (ends[1].ledger.virial - ends[0].ledger.virial) * TIME_BLOCKS / (2 * span);
        blocks.pressures[i] = (block_energy(statistics, i) + virial) / area;
        blocks.factors[i] = 1 + virial / mean_energy;
    }
    return blocks;
}

static void report_pressure(const Statistics *statistics, Point *point) {
    BlockPressures blocks = billiards_block_pressures(statistics, point->parameters);
    Average pressure = average_of(blocks.pressures, TIME_BLOCKS);
    Average factor = average_of(blocks.factors, TIME_BLOCKS);
    point_set_real(point, OUT_PRESSURE, 0, pressure.mean);
    point_set_real(point, OUT_PRESSURE_ERROR, 0, pressure.standard_error);
    point_set_real(point, OUT_COMPRESSIBILITY, 0, factor.mean);
    point_set_real(point, OUT_COMPRESSIBILITY_ERROR, 0, factor.standard_error);
}

static void report_flights(const Statistics *statistics, double span, Point *point) {
    const BilliardsParameters *parameters = point->parameters;
    const BlockEnd *first = &statistics->block_ends[0];
    const BlockEnd *last = &statistics->block_ends[TIME_BLOCKS];
    // An impact between balls ends two flights.
    double collisions = 2 * impacts_after_warmup(statistics, IMPACT_BALL) +
                        impacts_after_warmup(statistics, IMPACT_OBSTACLE);
    double flights = collisions + impacts_after_warmup(statistics, IMPACT_CUSHION);
    double path = last->totals.path - first->totals.path;
    point_set_real(point, OUT_COLLISION_RATE, 0, collisions / (parameters->census.count * span));
    point_set_real(point, OUT_MEAN_FREE_PATH, 0, collisions > 0 ? path / collisions : INFINITY);
    point_set_real(point, OUT_MEAN_FLIGHT_LENGTH, 0, flights > 0 ? path / flights : INFINITY);
}

void billiards_report_statistics(const Statistics *statistics, Point *point,
                                 const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    double span = parameters->duration - parameters->warmup;
    double temperature = billiards_temperature(statistics, parameters->census.count);
    point_set_real(point, OUT_TEMPERATURE, 0, temperature);
    report_drifts(statistics, point);
    report_pressure(statistics, point);
    report_flights(statistics, span, point);
    if (span == 0) {
        run_note(context, "no time passes, so the pressure and the collision rate are NaN");
    } else if (temperature == 0 && point->outputs[OUT_COMPRESSIBILITY]) {
        run_note(context, "nothing moves, so compressibility_factor is NaN");
    }
}

// A gas: balls shaken about the sites of a lattice, with Maxwell's velocities and no net momentum.
#include "experiments/billiards/start/lattice.h"
#include "experiments/billiards/start/relax.h"
#include "experiments/billiards/start/start.h"

enum { RANDOM_SITE, RANDOM_SIZE, RANDOM_SHAKE, RANDOM_VELOCITY };

// Balls that do not fit a lattice are pushed apart, which jams a little above this packing.
static const double MAX_DISORDERED_PACKING = 0.8;

// Balls that fit a lattice keep this share of a diameter clear, so that round-off makes no overlap.
static const double LATTICE_CLEARANCE = 1e-6;

// Balls that do not fit are still moved by up to this share of the least radius. In perfect rows
// they would push each other only along the rows.
static const double CROWDED_SHAKE = 0.2;

// An auto duration is the time to fly this many diameters at the speed √(kT/m). At the default
// packing a ball has about a hundred collisions in it.
static const double AUTO_DIAMETERS_FLOWN = 50;
static const double AUTO_DURATION_PER_WARMUP = 5;

static uint32_t large_count(const Gas *gas) {
    return (uint32_t)floor(gas->large_share * (double)gas->count + 0.5);
}

// Its speed gives it the mean energy.
static Ball gas_ball(const Gas *gas, bool large) {
    double mass = large ? gas->mass_ratio : 1;
    return (Ball){.velocity = {sqrt(2 * gas->temperature / mass), 0},
                  .radius = large ? gas->size_ratio * gas->radius : gas->radius,
                  .mass = mass};
}

static Lattice gas_lattice(const BilliardsParameters *parameters) {
    return billiards_lattice((uint32_t)parameters->gas.count,
                             parameters->boundary == BOUNDARY_PERIODIC);
}

// The lattice's spacing over the largest diameter. The balls fit if it is at least 1.
static double room_on(const Lattice *lattice, const BilliardsParameters *parameters) {
    double spacing = lattice->spacing * parameters->table_size.x;
    return spacing / (2 * parameters->census.largest_radius) - LATTICE_CLEARANCE;
}

static bool check_packing(const BilliardsParameters *parameters, Error *error) {
    const Gas *gas = &parameters->gas;
    if (gas->packing <= MAX_DISORDERED_PACKING) {
        return true;
    }
    Lattice lattice = gas_lattice(parameters);
    double room = room_on(&lattice, parameters);
    double densest = greater(gas->packing * room * room, MAX_DISORDERED_PACKING);
    return room >= 1 ||
           FAIL_PARAMETER(error, "gas.packing",
                          "these %lld balls cannot be placed above a packing of %.3f; lower "
                          "gas.packing, or take more balls of one size, or a periodic table",
                          (long long)gas->count, floor(1000 * densest) / 1000);
}

static bool prepare(BilliardsParameters *parameters, Error *error) {
    const Gas *gas = &parameters->gas;
    Ball small = gas_ball(gas, false);
    Ball large = gas_ball(gas, true);
    census_add(&parameters->census, &small, (double)(gas->count - large_count(gas)));
    census_add(&parameters->census, &large, large_count(gas));
    double side = sqrt(parameters->census.area / gas->packing);
    parameters->table_size = (Vec2){side, side};
    double speed = gas->temperature > 0 ? sqrt(gas->temperature) : 1;
    resolve_auto(&parameters->duration,
                 lesser(AUTO_DIAMETERS_FLOWN * 2 * gas->radius / speed, BILLIARDS_MAX_TIME));
    resolve_auto(&parameters->warmup, parameters->duration / AUTO_DURATION_PER_WARMUP);
    return check_packing(parameters, error);
}

static RandomStream stream_for(RandomStream random, uint32_t purpose) {
    random.purpose = purpose;
    return random;
}

// Whether to take the next of `left` things, of which `*wanted` are still to be taken. Over a whole
// pass every choice is equally likely (Knuth's selection sampling).
static bool pick(RandomStream random, uint32_t *wanted, uint32_t left) {
    bool picked = *wanted > 0 && random_below(random, left, left) < *wanted;
    *wanted -= picked;
    return picked;
}

static Vec2 random_pair(double (*draw)(RandomStream, uint64_t), RandomStream random,
                        uint64_t ball) {
    return (Vec2){draw(random, 2 * ball), draw(random, 2 * ball + 1)};
}

static void fill_sites(const Gas *gas, const Lattice *lattice, RandomStream random,
                       Playfield *field) {
    uint32_t sites_left = lattice_site_count(lattice);
    uint32_t balls_left = field->ball_count;
    uint32_t large_left = large_count(gas);
    Ball *ball = field->discs;
    for (uint32_t row = 0; row < lattice->rows; row++) {
        for (uint32_t column = 0; column < lattice_row_length(lattice, row); column++) {
            if (pick(stream_for(random, RANDOM_SITE), &balls_left, sites_left--)) {
                bool large = pick(stream_for(random, RANDOM_SIZE), &large_left, balls_left + 1);
                *ball = gas_ball(gas, large);
                ball->position = vec2_scale(lattice_site(lattice, column, row), field->size.x);
                ball++;
            }
        }
    }
}

// Moves each ball at random, no farther than `distance`.
static void shake(Playfield *field, double distance, RandomStream random) {
    for (uint32_t i = 0; i < field->ball_count; i++) {
        Vec2 move = vec2_subtract(random_pair(random_uniform, random, i), (Vec2){0.5, 0.5});
        Vec2 place = vec2_add_scaled(field->discs[i].position, move, sqrt(2) * distance);
        field->discs[i].position = playfield_wrap(field, place);
    }
}

void billiards_draw_velocities(Playfield *field, double temperature, RandomStream random) {
    random = stream_for(random, RANDOM_VELOCITY);
    Vec2 momentum = {0, 0};
    double mass = 0;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        Ball *ball = &field->discs[i];
        ball->velocity = vec2_scale(random_pair(random_normal, random, i), 1 / sqrt(ball->mass));
        momentum = vec2_add_scaled(momentum, ball->velocity, ball->mass);
        mass += ball->mass;
    }
    CompensatedSum energy = {0};
    for (uint32_t i = 0; i < field->ball_count; i++) {
        Ball *ball = &field->discs[i];
        if (field->ball_count > 1) {
            ball->velocity = vec2_add_scaled(ball->velocity, momentum, -1 / mass);
        }
        compensated_add(&energy, ball_kinetic_energy(ball));
    }
    double factor = sqrt(field->ball_count * temperature / compensated_total(energy));
    for (uint32_t i = 0; i < field->ball_count; i++) {
        field->discs[i].velocity = vec2_scale(field->discs[i].velocity, factor);
    }
}

static bool place(const BilliardsParameters *parameters, RandomStream random, Playfield *field,
                  const Resumable *work, Error *error) {
    Lattice lattice = gas_lattice(parameters);
    fill_sites(&parameters->gas, &lattice, random, field);
    double room = room_on(&lattice, parameters);
    double slack = room >= 1 ? (room - 1) * parameters->census.largest_radius
                             : CROWDED_SHAKE * parameters->census.least_radius;
    shake(field, slack, stream_for(random, RANDOM_SHAKE));
    bool may_overlap = room < 1 || field->disc_count > field->ball_count;
    if (may_overlap && !billiards_relax(field, *work, error)) {
        return false;
    }
    billiards_draw_velocities(field, parameters->gas.temperature, random);
    return true;
}

const Starter billiards_gas_starter = {"gas.packing", prepare, place};

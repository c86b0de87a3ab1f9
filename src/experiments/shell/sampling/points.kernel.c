// The point methods: the rock is replaced by sampled points, and each pulls on every probe.
#include "experiments/shell/accumulators.h"
#include "experiments/shell/sampling/block.h"

// Padded with points of no density to a whole number of accumulators.
typedef struct {
    double x[CHUNK + ACCUMULATORS], off_axis2[CHUNK + ACCUMULATORS], density[CHUNK + ACCUMULATORS];
    size_t count;
} Rock;

// A chunk's places; `density` is negative outside the rock.
typedef struct {
    double x[CHUNK], y[CHUNK], z[CHUNK], off_axis2[CHUNK], density[CHUNK];
} Places;

// `z` comes stretched, as if the world were round, and is stored as it really is.
LANES_INLINE void store_places(const World *world, Places *places, size_t i, Doubles x, Doubles y,
                               Doubles z) {
    Doubles across2 = y * y + z * z;
    Doubles radius2 = x * x + across2;
    Doubles from_cavity = x - world->cavity_offset;
    DoubleMask is_rock =
        (radius2 < world->outer_radius * world->outer_radius) &
        (from_cavity * from_cavity + across2 > world->inner_radius * world->inner_radius);
    Doubles density = world->center_density + world_density_slope(world) * radius2;
    z *= world_squeeze(world);
    doubles_store(places->x + i, x);
    doubles_store(places->y + i, y);
    doubles_store(places->z + i, z);
    doubles_store(places->off_axis2 + i, y * y + z * z);
    doubles_store(places->density + i, doubles_select(is_rock, density, doubles_splat(-1)));
}

static void place_in_cube(World world, const UnitPoints *unit, Places *places) {
    double side = 2 * world.outer_radius;
    for (size_t i = 0; i < unit->count; i += DOUBLE_LANES) {
        store_places(&world, places, i, side * (doubles_load(unit->coordinates[0] + i) - 0.5),
                     side * (doubles_load(unit->coordinates[1] + i) - 0.5),
                     side * (doubles_load(unit->coordinates[2] + i) - 0.5));
    }
}

// Evenly in volume: cos θ, r³ and the azimuth are each uniform.
static void place_in_shell(World world, const UnitPoints *unit, Places *places) {
    double hollow = world_hollow_radius(&world) / world.outer_radius;
    double hollow_share = hollow * hollow * hollow;
    for (size_t i = 0; i < unit->count; i += DOUBLE_LANES) {
        Doubles cosine = 2 * doubles_load(unit->coordinates[0] + i) - 1;
        Doubles share = hollow_share + (1 - hollow_share) * doubles_load(unit->coordinates[1] + i);
        Doubles azimuth = 2 * PI * doubles_load(unit->coordinates[2] + i);
        Doubles radius = world.outer_radius * doubles_cbrt(share);
        Doubles across = radius * doubles_sqrt(1 - cosine * cosine);
        store_places(&world, places, i, radius * cosine, across * doubles_cos(azimuth),
                     across * doubles_sin(azimuth));
    }
}

// Returns how many places there are in the chunk that starts at sample `first`.
static size_t draw_places(const Block *block, uint64_t first, Places *places) {
    UnitPoints unit;
    if (block->job->kind == SHELL_SOBOL) {
        KERNEL(shell_sobol_points)(block, first, 3, &unit);
    } else {
        KERNEL(shell_random_points)(block, first, &unit);
    }
    (block->job->kind == SHELL_CUBE ? place_in_cube : place_in_shell)(*block->job->world, &unit,
                                                                      places);
    return unit.count;
}

static void keep_rock(const Places *places, size_t count, Rock *rock) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) { // without a branch, which would be a coin toss
        rock->x[kept] = places->x[i];
        rock->off_axis2[kept] = places->off_axis2[i];
        rock->density[kept] = places->density[i];
        kept += places->density[i] >= 0;
    }
    rock->count = kept;
    for (; kept % ACCUMULATORS != 0; kept++) {
        rock->x[kept] = rock->off_axis2[kept] = rock->density[kept] = 0;
    }
}

// `p` is a constant where this is inlined for the two common laws.
LANES_INLINE void add_pairs(const Rock *rock, double probe, double p, double cutoff2, Sums *sums) {
    double parts[4][ACCUMULATORS];
    for (size_t lane = 0; lane < ACCUMULATORS; lane += DOUBLE_LANES) {
        Doubles field = {0}, field2 = {0}, potential = {0}, potential2 = {0};
        for (size_t i = 0; i < rock->count; i += ACCUMULATORS) {
            Doubles along = doubles_load(rock->x + i + lane) - probe;
            Doubles distance2 = along * along + doubles_load(rock->off_axis2 + i + lane);
            Doubles density = doubles_load(rock->density + i + lane);
            // density / distance^(p + 1)
            Doubles pull = p == 3 ? density / (distance2 * distance2)
                           : p == 2
                               ? density / (distance2 * doubles_sqrt(distance2))
                               : density * doubles_exp(-0.5 * (p + 1) * doubles_log(distance2));
            pull = doubles_keep(distance2 >= cutoff2, pull);
            Doubles force = pull * along;
            Doubles energy = pull * distance2;
            if (p == 1) {
                energy *= 0.5 * doubles_log(doubles_max(distance2, doubles_splat(cutoff2)));
            }
            field += force;
            field2 += force * force;
            potential += energy;
            potential2 += energy * energy;
        }
        doubles_store(parts[0] + lane, field);
        doubles_store(parts[1] + lane, field2);
        doubles_store(parts[2] + lane, potential);
        doubles_store(parts[3] + lane, potential2);
    }
    double factor = p == 1 ? 1 : 1 / (1 - p);
    sums->sum[FIELD_X] += accumulated(parts[0]);
    sums->square[FIELD_X] += accumulated(parts[1]);
    sums->sum[POTENTIAL] += factor * accumulated(parts[2]);
    sums->square[POTENTIAL] += factor * factor * accumulated(parts[3]);
}

void KERNEL(shell_sum_points)(Block *block) {
    const ShellJob *job = block->job;
    double p = job->world->force_exponent;
    double cutoff2 = shell_cutoff_squared(job->world);
    Places places;
    Rock rock;
    for (uint64_t first = block->first; first < block->first + block->count; first += CHUNK) {
        keep_rock(&places, draw_places(block, first, &places), &rock);
        block->accepted += rock.count;
        for (size_t i = 0; i < job->probe_count; i++) {
            if (p == 3) {
                add_pairs(&rock, job->probes[i].x, 3, cutoff2, &block->sums[i]);
            } else if (p == 2) {
                add_pairs(&rock, job->probes[i].x, 2, cutoff2, &block->sums[i]);
            } else {
                add_pairs(&rock, job->probes[i].x, p, cutoff2, &block->sums[i]);
            }
        }
    }
}

size_t KERNEL(shell_list_points)(const ShellJob *job, double *positions, size_t capacity) {
    Block block = {.job = job, .count = job->samples};
    Places places;
    size_t listed = 0;
    for (uint64_t first = 0; first < job->samples && listed < capacity; first += CHUNK) {
        size_t count = draw_places(&block, first, &places);
        for (size_t i = 0; i < count && listed < capacity; i++) {
            if (places.density[i] >= 0) {
                double position[] = {places.x[i], places.y[i], places.z[i]};
                memcpy(positions + 3 * listed++, position, sizeof position);
            }
        }
    }
    return listed;
}

// Gas samples to light. Turbulence is a fixed pattern that each ring carries at its orbital rate.
#include "experiments/black_hole/picture/gas.h"
#include "experiments/black_hole/picture/noise.h"

// The largest eddies: how many fit around the disk, in a doubling of the radius, and in z/r.
enum { EDDIES_AROUND = 16, EDDY_OCTAVES = 5 };
#define EDDIES_ACROSS 8.F
#define EDDIES_UP 16.F
#define EDDY_GAIN 0.78F

// At time 0 the pattern already trails, by this many turns in a doubling of the radius.
#define WINDING 0.22F

// At full turbulence, a unit of noise changes each by this many powers of two.
#define TEMPERATURE_SWING 0.2F
#define DENSITY_SWING 3.F

enum { CHUNK_GROUPS = 8, CHUNK_SAMPLES = CHUNK_GROUPS * GAS_GROUP };

// Each step runs over a whole chunk, so that the processor overlaps its vectors.
typedef struct {
    float eddies[CHUNK_SAMPLES];
    int32_t step[CHUNK_SAMPLES]; // in the blackbody table
    float fraction[CHUNK_SAMPLES], transmission[CHUNK_SAMPLES];
} Chunk;

LANES_INLINE Floats eddies_at(const GasLook *look, const GasGroup *group, unsigned lane,
                              bool flat) {
    Floats log_radius = floats_load(group->log_radius + lane);
    Floats orbits = floats_load(group->angular_velocity + lane) * look->time;
    Floats turns = floats_load(group->azimuth + lane) - (orbits - floats_round(orbits));
    return noise_fractal(EDDIES_AROUND * (turns + WINDING * log_radius), EDDIES_ACROSS * log_radius,
                         EDDIES_UP * floats_load(group->height + lane), EDDIES_AROUND - 1,
                         look->seed, flat, EDDY_OCTAVES, EDDY_GAIN);
}

static void find_eddies(const GasLook *look, const GasGroup *groups, unsigned count, Chunk *chunk) {
    for (unsigned i = 0; i < count; i += FLOAT_LANES) {
        const GasGroup *group = groups + i / GAS_GROUP;
        Floats eddies = look->turbulence == 0 ? floats_splat(0)
                        : look->flat          ? eddies_at(look, group, i % GAS_GROUP, true)
                                              : eddies_at(look, group, i % GAS_GROUP, false);
        floats_store(chunk->eddies + i, look->turbulence * eddies);
    }
}

// A blackbody at the shifted temperature already has the beaming in it.
static void find_glow(const GasLook *look, const GasGroup *groups, unsigned count, Chunk *chunk) {
    for (unsigned i = 0; i < count; i += FLOAT_LANES) {
        const GasGroup *group = groups + i / GAS_GROUP;
        Floats eddies = floats_load(chunk->eddies + i);
        Floats octaves = floats_load(group->log_temperature + i % GAS_GROUP) +
                         TEMPERATURE_SWING * eddies + BLACKBODY_OCTAVES_BELOW;
        Floats place = floats_clamp(octaves * BLACKBODY_STEPS_PER_OCTAVE, 0, BLACKBODY_STEPS);
        Ints step = __builtin_convertvector(place, Ints);
        Floats depth = look->optical_depth * floats_load(group->column + i % GAS_GROUP) *
                       quick_exp2(DENSITY_SWING * eddies);
        memcpy(chunk->step + i, &step, sizeof step);
        floats_store(chunk->fraction + i, place - floats_from_ints(step));
        floats_store(chunk->transmission + i, -depth);
    }
    for (unsigned i = 0; i < count; i += FLOAT_LANES) {
        floats_store(chunk->transmission + i, quick_exp2(floats_load(chunk->transmission + i)));
    }
}

void KERNEL(gas_shade)(const GasLook *look, const GasGroup *groups, size_t count,
                       TileColors *colors) {
    const Color *blackbody = look->blackbody->colors;
    // From the farthest sample to the nearest, each over the last.
    while (count > 0) {
        unsigned samples = GAS_GROUP * (count < CHUNK_GROUPS ? (unsigned)count : CHUNK_GROUPS);
        count -= samples / GAS_GROUP;
        const GasGroup *first = groups + count;
        Chunk chunk;
        find_eddies(look, first, samples, &chunk);
        find_glow(look, first, samples, &chunk);
        for (unsigned i = samples; i-- > 0;) {
            const Color *table = blackbody + chunk.step[i];
            Color light = table[0] + chunk.fraction[i] * (table[1] - table[0]);
            Color *pixel = colors->pixels + first[i / GAS_GROUP].ray[i % GAS_GROUP];
            *pixel = chunk.transmission[i] * *pixel + (1 - chunk.transmission[i]) * light;
        }
    }
}

// Gas samples to light. Turbulence is a pattern that each ring carries at its orbital rate.
#include "experiments/black_hole/picture/gas.h"
#include "experiments/black_hole/picture/noise.h"

// The largest eddies: how many fit around the disk, in a doubling of the radius, and in z/r.
enum { EDDIES_AROUND = 16, EDDY_OCTAVES = 5 };
#define EDDIES_ACROSS 8.F
#define EDDIES_UP 16.F
#define EDDY_GAIN 0.78F // the strength of each octave over the last

// At time 0 the pattern already trails, by this many turns in a doubling of the radius.
#define WINDING 0.22F

// Neighboring bands of fading eddies mix over this many doublings of the radius.
#define BAND_OVERLAP 0.4F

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

LANES_INLINE Floats carried_noise(DEVICE_MEMORY const GasLook *look, const GasGroup *group,
                                  unsigned lane, float age, uint32_t seed, bool flat) {
    Floats log_radius = floats_load(group->log_radius + lane);
    Floats orbits = floats_load(group->angular_velocity + lane) * age;
    Floats turns =
        floats_load(group->azimuth + lane) + look->camera_azimuth - (orbits - floats_round(orbits));
    return noise_fractal(EDDIES_AROUND * (turns + WINDING * log_radius), EDDIES_ACROSS * log_radius,
                         EDDIES_UP * floats_load(group->height + lane), EDDIES_AROUND - 1, seed,
                         flat, EDDY_OCTAVES, EDDY_GAIN);
}

static Floats eddies_of_age(DEVICE_MEMORY const GasLook *look, const GasGroup *group, unsigned lane,
                            float age, uint32_t seed) {
    return look->flat ? carried_noise(look, group, lane, age, seed, true)
                      : carried_noise(look, group, lane, age, seed, false);
}

// The squares of the weights sum to 1, so the mixture is as strong at every place and time. A band
// adds exactly 0 to a lane that is outside it.
static Floats fading_eddies(DEVICE_MEMORY const GasLook *look, const GasGroup *group,
                            unsigned lane) {
    Floats place = floats_load(group->log_radius + lane) + 0.5F * BAND_OVERLAP;
    Floats sum = floats_splat(0);
    for (int band = 0; band < EDDY_BANDS; band++) {
        Floats within = place - (float)band;
        if (!floats_mask_bits(within > 0)) {
            break;
        }
        if (!floats_mask_bits((within > 0) & (within < 1 + BAND_OVERLAP))) {
            continue;
        }
        Floats edge = floats_min(within, (1 + BAND_OVERLAP) - within);
        Floats weight = floats_sqrt(floats_smooth_step(edge * (1 / BAND_OVERLAP)));
        for (int k = 0; k < EDDY_GENERATIONS; k++) {
            EddyGeneration generation = look->generations[band][k];
            sum += generation.strength * weight *
                   eddies_of_age(look, group, lane, generation.age, generation.seed);
        }
    }
    return sum;
}

static void find_eddies(DEVICE_MEMORY const GasLook *look, const GasGroup *groups, unsigned count,
                        Chunk *chunk) {
    for (unsigned i = 0; i < count; i += FLOAT_LANES) {
        const GasGroup *group = groups + i / GAS_GROUP;
        unsigned lane = i % GAS_GROUP;
        Floats eddies = look->turbulence == 0 ? floats_splat(0)
                        : look->eddies_fade
                            ? fading_eddies(look, group, lane)
                            : eddies_of_age(look, group, lane, look->time, look->seed);
        floats_store(chunk->eddies + i, look->turbulence * eddies);
    }
}

// A blackbody at the shifted temperature already has the beaming in it.
static void find_glow(DEVICE_MEMORY const GasLook *look, const GasGroup *groups, unsigned count,
                      Chunk *chunk) {
    for (unsigned i = 0; i < count; i += FLOAT_LANES) {
        const GasGroup *group = groups + i / GAS_GROUP;
        Floats eddies = floats_load(chunk->eddies + i);
        Floats octaves = floats_load(group->log_temperature + i % GAS_GROUP) +
                         TEMPERATURE_SWING * eddies + BLACKBODY_OCTAVES_BELOW;
        Floats place = floats_clamp(octaves * BLACKBODY_STEPS_PER_OCTAVE, 0, BLACKBODY_STEPS);
        Ints step = ints_from_floats(place);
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

void KERNEL(gas_shade)(DEVICE_MEMORY const GasLook *look,
                       DEVICE_MEMORY const BlackbodyTable *blackbody, const GasGroup *groups,
                       size_t count, TileColors *colors) {
    // From the farthest sample to the nearest, each over the last.
    while (count > 0) {
        unsigned samples = GAS_GROUP * (count < CHUNK_GROUPS ? (unsigned)count : CHUNK_GROUPS);
        count -= samples / GAS_GROUP;
        const GasGroup *first = groups + count;
        Chunk chunk;
        find_eddies(look, first, samples, &chunk);
        find_glow(look, first, samples, &chunk);
        for (unsigned i = samples; i-- > 0;) {
            DEVICE_MEMORY const Color *table = blackbody->colors + chunk.step[i];
            Color light = table[0] + chunk.fraction[i] * (table[1] - table[0]);
            Color *pixel = colors->pixels + first[i / GAS_GROUP].ray[i % GAS_GROUP];
            *pixel = chunk.transmission[i] * *pixel + (1 - chunk.transmission[i]) * light;
        }
    }
}

// Gas samples to light. Turbulence is a fixed pattern that each ring carries at its orbital rate.
#include "experiments/black_hole/gas.h"
#include "experiments/black_hole/noise.h"

// The largest eddies: how many fit around the disk, in a doubling of the radius, and in z/r.
enum { EDDIES_AROUND = 8, EDDY_OCTAVES = 5 };
#define EDDIES_ACROSS 7.F
#define EDDIES_UP 16.F
#define EDDY_GAIN 0.68F

// At time 0 the pattern already trails, by this many turns in a doubling of the radius.
#define WINDING 0.3F

// At full turbulence, a unit of noise changes each by this many powers of two.
#define TEMPERATURE_SWING 0.2F
#define DENSITY_SWING 3.F

enum { CHUNK_GROUPS = 8, CHUNK_SAMPLES = CHUNK_GROUPS * GAS_GROUP };

typedef struct {
    int32_t step[CHUNK_SAMPLES]; // in the blackbody table
    float fraction[CHUNK_SAMPLES], opacity[CHUNK_SAMPLES];
} Glow;

LANES_INLINE Floats eddies_at(const GasLook *look, const GasGroup *group, int lane, bool flat) {
    Floats log_radius = floats_load(group->log_radius + lane);
    Floats orbits = floats_load(group->angular_velocity + lane) * look->time;
    Floats turns = floats_load(group->azimuth + lane) - (orbits - floats_round(orbits));
    return noise_fractal(EDDIES_AROUND * (turns + WINDING * log_radius), EDDIES_ACROSS * log_radius,
                         EDDIES_UP * floats_load(group->height + lane), EDDIES_AROUND - 1,
                         look->seed, flat, EDDY_OCTAVES, EDDY_GAIN);
}

// A blackbody at the shifted temperature already has the beaming in it.
LANES_INLINE void find_glow(const GasLook *look, const GasGroup *group, int lane, Glow *glow,
                            int i) {
    Floats eddies = look->turbulence == 0 ? floats_splat(0)
                    : look->flat          ? look->turbulence * eddies_at(look, group, lane, true)
                                          : look->turbulence * eddies_at(look, group, lane, false);
    Floats octaves = floats_load(group->log_temperature + lane) + TEMPERATURE_SWING * eddies;
    Floats place = floats_clamp((octaves + BLACKBODY_OCTAVES_BELOW) * BLACKBODY_STEPS_PER_OCTAVE, 0,
                                BLACKBODY_STEPS);
    Ints step = __builtin_convertvector(place, Ints);
    Floats depth = look->optical_depth * floats_load(group->column + lane) *
                   quick_exp2(DENSITY_SWING * eddies);
    memcpy(glow->step + i, &step, sizeof step);
    floats_store(glow->fraction + i, place - floats_from_ints(step));
    floats_store(glow->opacity + i, 1 - quick_exp2(-depth));
}

void KERNEL(gas_shade)(const GasLook *look, const GasGroup *groups, size_t count,
                       TileColors *colors) {
    // From the farthest sample to the nearest, each over the last.
    while (count > 0) {
        int chunk = count < CHUNK_GROUPS ? (int)count : CHUNK_GROUPS;
        count -= (size_t)chunk;
        const GasGroup *first = groups + count;
        Glow glow;
        for (int i = 0; i < chunk * GAS_GROUP; i += FLOAT_LANES) {
            find_glow(look, first + i / GAS_GROUP, i % GAS_GROUP, &glow, i);
        }
        for (unsigned i = (unsigned)chunk * GAS_GROUP; i-- > 0;) {
            const Color *table = look->blackbody->colors + glow.step[i];
            Color light = table[0] + glow.fraction[i] * (table[1] - table[0]);
            Color *pixel = colors->pixels + first[i / GAS_GROUP].ray[i % GAS_GROUP];
            *pixel = (1 - glow.opacity[i]) * *pixel + glow.opacity[i] * light;
        }
    }
}

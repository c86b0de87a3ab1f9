// The glowing gas. Tracing a tile leaves samples of it that depend neither on the time nor on the
// camera's azimuth; shading turns them into light.
#pragma once

#include "base/buffer.h"
#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/picture/tile.h"

enum { GAS_GROUP = RAY_BATCH < 8 ? RAY_BATCH : 8, GAS_PROFILE_STEPS = 1024 };

// Eight samples, or one on a device. Those of one ray come in order from the camera.
typedef struct {
    float log_temperature[GAS_GROUP];  // log₂ of the seen temperature over the disk's peak
    float log_radius[GAS_GROUP];       // log₂ r
    float azimuth[GAS_GROUP];          // in turns, from the camera's
    float angular_velocity[GAS_GROUP]; // in turns
    float height[GAS_GROUP];           // z/r
    float column[GAS_GROUP];           // of smooth gas, over that of the disk seen face-on
    uint8_t ray[GAS_GROUP];
} GasGroup;

// Where tracing puts its groups. gas_samples_extend adds some that are not yet set, or is NULL.
#ifdef ON_DEVICE
typedef struct SampleChain GasSamples;
DEVICE_MEMORY GasGroup *gas_samples_extend(GasSamples *samples, int count);
#else
typedef Buffer GasSamples;
static inline GasGroup *gas_samples_extend(GasSamples *samples, int count) {
    return buffer_extend(samples, (size_t)count * sizeof(GasGroup));
}
#endif

// A table in even steps of log₂ r, from the inner radius to the outer. It holds the square of the
// temperature, which rises linearly from the inner edge and so interpolates well.
typedef struct {
    float first_log_radius, steps_per_octave;
    float temperature_squared[GAS_PROFILE_STEPS + 2];
} GasProfile;

// What tracing needs.
typedef struct {
    double thickness;
    int layers;
    bool smooth_layers;
    DEVICE_MEMORY const GasProfile *profile;
} GasShape;

// Eddies that form and fade have one pace in each band of radii, from 2ⁿ to 2ⁿ⁺¹. Two generations
// of them overlap, so that one is at its strongest as the other is replaced.
enum { EDDY_BANDS = 21, EDDY_GENERATIONS = 2 };

typedef struct {
    float age;      // for how long the rings have carried it
    float strength; // the squares of a band's strengths sum to 1
    uint32_t seed;
} EddyGeneration;

// What shading needs.
typedef struct {
    float time, turbulence;
    float camera_azimuth; // in turns
    float optical_depth;  // face-on, in powers of two
    uint32_t seed;
    int32_t flat;        // no bool, whose size a device may choose
    int32_t eddies_fade; // then `generations` stand for `time` and `seed`
    EddyGeneration generations[EDDY_BANDS][EDDY_GENERATIONS];
} GasLook;

#ifndef ON_DEVICE
void gas_shape_make(GasShape *shape, GasProfile *profile, const BlackHoleParameters *parameters,
                    const Scene *scene);
GasLook gas_look_make(const BlackHoleParameters *parameters, uint32_t seed);
#endif

// Moves launched rays through the disk, appends GasGroups to `samples`, and returns the rays that
// met gas. `offsets`, from 0 to 1, place the samples of a thick disk within their steps.
KERNEL_DECLARE(RaySet, gas_trace,
               (const Scene *scene, const GasShape *shape, RayBatch *rays, const double *offsets,
                GasSamples *samples));

// Lays the gas over what `colors` holds.
KERNEL_DECLARE(void, gas_shade,
               (DEVICE_MEMORY const GasLook *look, DEVICE_MEMORY const BlackbodyTable *blackbody,
                const GasGroup *groups, size_t count, TileColors *colors));

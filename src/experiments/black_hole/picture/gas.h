// The glowing gas. Tracing a tile leaves samples of it that do not depend on the time; shading
// turns them into light.
#pragma once

#include "base/buffer.h"
#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/picture/tile.h"

enum { GAS_GROUP = 8, GAS_PROFILE_STEPS = 1024 };

// Eight samples. Those of one ray come in order from the camera.
typedef struct {
    float log_temperature[GAS_GROUP];  // log₂ of the seen temperature over the disk's peak
    float log_radius[GAS_GROUP];       // log₂ r
    float azimuth[GAS_GROUP];          // in turns, at time 0
    float angular_velocity[GAS_GROUP]; // in turns
    float height[GAS_GROUP];           // z/r
    float column[GAS_GROUP];           // of smooth gas, over that of the disk seen face-on
    uint8_t ray[GAS_GROUP];
} GasGroup;

// What tracing needs.
typedef struct {
    double thickness;
    int layers;
    float camera_azimuth; // in turns
    // By log₂ r, evenly from the inner radius to the outer. The square of the temperature is what
    // rises evenly from the inner edge.
    float first_log_radius, steps_per_octave;
    float temperature_squared[GAS_PROFILE_STEPS + 2];
} GasShape;

// What shading needs.
typedef struct {
    const BlackbodyTable *blackbody;
    float time, turbulence;
    float optical_depth; // face-on, in powers of two
    uint32_t seed;
    bool flat;
} GasLook;

void gas_shape_make(GasShape *shape, const BlackHoleParameters *parameters, const Scene *scene);
GasLook gas_look_make(const BlackHoleParameters *parameters, const BlackbodyTable *blackbody,
                      uint32_t seed);

// Moves launched rays through the disk, appends GasGroups to `samples`, and returns the rays that
// met gas. `offsets`, from 0 to 1, stagger the samples of a thick disk so that no layers show.
KERNEL_DECLARE(RaySet, gas_trace,
               (const Scene *scene, const GasShape *shape, RayBatch *rays, const double *offsets,
                Buffer *samples));

// Lays the gas over what `colors` holds.
KERNEL_DECLARE(void, gas_shade,
               (const GasLook *look, const GasGroup *groups, size_t count, TileColors *colors));

#include "experiments/black_hole/picture/gas.h"

#include "experiments/black_hole/disk.h"
#include "numerics/portable_math.h"

// The optical depth that stands for an opacity of 1, even in the thinnest eddy.
#define OPAQUE 1e9

void gas_shape_make(GasShape *shape, const BlackHoleParameters *parameters, const Scene *scene) {
    double first = portable_log(scene->inner_radius);
    double span = fmax(portable_log(scene->outer_radius) - first, 1e-6);
    shape->thickness = parameters->disk.thickness;
    shape->layers = (int)parameters->disk.layers;
    shape->camera_azimuth = (float)(remainder(parameters->camera.azimuth, 360) / 360);
    shape->first_log_radius = (float)(first / M_LN2);
    shape->steps_per_octave = (float)(GAS_PROFILE_STEPS * M_LN2 / span);
    DiskProfile profile = disk_profile(scene);
    for (int i = 0; i < GAS_PROFILE_STEPS + 2; i++) {
        double radius = portable_exp(first + span * i / GAS_PROFILE_STEPS);
        shape->temperature_squared[i] = (float)sqrt(disk_flux(&profile, radius));
    }
}

GasLook gas_look_make(const BlackHoleParameters *parameters, const BlackbodyTable *blackbody,
                      uint32_t seed) {
    const DiskParameters *disk = &parameters->disk;
    return (GasLook){.blackbody = blackbody,
                     .time = (float)parameters->time,
                     .turbulence = (float)disk->turbulence,
                     .optical_depth = (float)fmin(-portable_log1p(-disk->opacity) / M_LN2, OPAQUE),
                     .seed = seed,
                     .flat = disk->thickness == 0};
}

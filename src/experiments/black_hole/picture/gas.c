#include "experiments/black_hole/picture/gas.h"

#include "experiments/black_hole/disk.h"
#include "experiments/black_hole/rays/camera_motion.h"
#include "numerics/portable_math.h"

// The optical depth that stands for an opacity of 1, even in the thinnest eddy.
#define OPAQUE 1e9

// A generation of eddies has the pattern's own shape at this share of its life. Before that it is
// sheared less, and after it more. With a larger share, new eddies would lean against the flow.
#define UNSHEARED_SHARE 0.25

// The share of a life by which each band lags the last. It is the golden section, so that they
// never all change at once.
#define BAND_DELAY 0.381966

// Of ln r. It keeps the profile's steps apart in single precision.
#define LEAST_SPAN 1e-6

void gas_shape_make(GasShape *shape, GasProfile *profile, const BlackHoleParameters *parameters,
                    const Scene *scene) {
    double first = portable_log(scene->inner_radius);
    double span = fmax(portable_log(scene->outer_radius) - first, LEAST_SPAN);
    shape->thickness = disk_drawn_thickness(&parameters->disk);
    shape->layers = (int)parameters->disk.layers;
    shape->smooth_layers = parameters->disk.smooth_layers;
    shape->profile = profile;
    profile->first_log_radius = (float)(first / M_LN2);
    profile->steps_per_octave = (float)(GAS_PROFILE_STEPS * M_LN2 / span);
    DiskProfile disk = disk_profile(scene);
    for (int i = 0; i < GAS_PROFILE_STEPS + 2; i++) {
        double radius = portable_exp(first + span * i / GAS_PROFILE_STEPS);
        profile->temperature_squared[i] = (float)sqrt(disk_flux(&disk, radius));
    }
}

// A generation's strength is half a sine wave, and the other's is then the cosine.
static void set_generations(GasLook *look, double time, double lifetime, double spin) {
    for (int band = 0; band < EDDY_BANDS; band++) {
        double middle = ldexp(M_SQRT2, band);
        // An orbit there takes 2π (r^1.5 + a).
        double life = lifetime * 2 * PI * (middle * sqrt(middle) + spin);
        for (int k = 0; k < EDDY_GENERATIONS; k++) {
            double lives = time / life + BAND_DELAY * band + (double)k / EDDY_GENERATIONS;
            double share = lives - floor(lives);
            RandomStream stream = {look->seed, (uint32_t)band, (uint32_t)k};
            look->generations[band][k] = (EddyGeneration){
                (float)((share - UNSHEARED_SHARE) * life), (float)portable_sin(PI * share),
                random_block(stream, (uint64_t)(int64_t)floor(lives)).words[0]};
        }
    }
}

GasLook gas_look_make(const BlackHoleParameters *parameters, uint32_t seed) {
    const DiskParameters *disk = &parameters->disk;
    // The clocks of all who fall from rest far away make one time, which is the disk's far out.
    double time = parameters->time + camera_fall_time(&parameters->camera);
    GasLook look = {.time = (float)time,
                    .turbulence = (float)disk->turbulence,
                    .camera_azimuth = azimuth_in_turns(&parameters->camera),
                    .optical_depth = (float)fmin(-portable_log1p(-disk->opacity) / M_LN2, OPAQUE),
                    .seed = seed,
                    .flat = disk_drawn_thickness(disk) == 0,
                    .eddies_fade = !isnan(disk->eddy_lifetime)};
    if (look.eddies_fade) {
        set_generations(&look, time, disk->eddy_lifetime, parameters->spin);
    }
    return look;
}

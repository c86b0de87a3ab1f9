#include "experiments/black_hole/observe/volume.h"

#include "experiments/black_hole/observe/units.h"
#include "numerics/portable_math.h"

// Gas is left out where both its density and its optical depth are below e to the minus this.
#define FAINTEST_LOG 13

// On one core, at a step of 1.
#define SECONDS_PER_VOLUME_RAY 1.5e-6

// The model's absorption is A x^−2.5 times its emission.
double volume_opacity(const BlackHoleParameters *parameters, double frequency) {
    double absorption = parameters->volume.absorption;
    if (absorption == 0) { // the mass and the frequency may then be NaN
        return 0;
    }
    return absorption * volume_intensity_unit(parameters, frequency) *
           portable_pow(frequency / VOLUME_FREQUENCY, -2.5);
}

VolumeGas volume_gas(const BlackHoleParameters *parameters, const Scene *scene, double frequency) {
    const VolumeParameters *volume = &parameters->volume;
    double opacity = volume_opacity(parameters, frequency);
    return (VolumeGas){.spin = scene->spin,
                       .horizon_u = 1 / scene->horizon,
                       .camera_u = scene->camera.u,
                       .camera_cos_polar = scene->camera.cos_polar,
                       .camera_sin_polar = scene->camera.sin_polar,
                       .radius = volume->radius,
                       .flatness = volume->flatness,
                       .angular_momentum = volume->angular_momentum,
                       .spectral_index = volume->spectral_index,
                       .opacity = opacity,
                       .reach = sqrt(2 * (FAINTEST_LOG + portable_log1p(opacity * volume->radius))),
                       .last_order = scene->max_order,
                       .step = volume->step};
}

double volume_intensity_unit(const BlackHoleParameters *parameters, double frequency) {
    return parameters->volume.emissivity * CENTIMETERS_PER_METER *
           gravitational_radius(&parameters->source) *
           portable_pow(frequency / VOLUME_FREQUENCY, -parameters->volume.spectral_index);
}

// With the column N = ∫ n dl, a ray gathers (1 − e^−κN) / κ for the opacity κ. For a ball N is
// √(2π) times the radius, and flattening shortens it by about √(1 + h²).
double volume_typical_intensity(const VolumeGas *gas) {
    double column = gas->radius * sqrt(2 * PI / (1 + gas->flatness * gas->flatness));
    return gas->opacity > 0 ? -portable_expm1(-gas->opacity * column) / gas->opacity : column;
}

double volume_ray_seconds(const BlackHoleParameters *parameters) {
    return SECONDS_PER_VOLUME_RAY / parameters->volume.step;
}

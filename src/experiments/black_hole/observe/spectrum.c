// The spectrum of the whole source, for a distant observer.
#include "experiments/black_hole/observe/thermal.h"
#include "experiments/black_hole/observe/units.h"
#include "experiments/black_hole/observe/volume.h"
#include "experiments/black_hole/rays/scene.h"
#include "experiments/black_hole/science/whole_sky.h"

// The disk's solid angle is summed by the temperature that is seen, in even steps of its logarithm,
// so that the cost does not grow with the count of energies. Sharing a ray between two steps errs
// by (E/kT)²/12 times the square of a step: 2e-4 where E is 20 kT.
enum {
    STEPS_PER_OCTAVE = 256,
    OCTAVES_BELOW_PEAK = 20, // a disk of 1e6 M ends 15 below
    OCTAVES_ABOVE_PEAK = 3,
    TEMPERATURE_STEPS = STEPS_PER_OCTAVE * (OCTAVES_BELOW_PEAK + OCTAVES_ABOVE_PEAK) + 1,
};

// On one core.
#define SECONDS_PER_TEMPERATURE 1.5e-7
#define SECONDS_PER_BLACKBODY 2e-8

typedef struct {
    BlackHoleParameters view;
    Scene scene;
    DiskProfile profile;
    VolumeGas *gases; // by energy; one stands for all if it absorbs nothing
    size_t gas_count;
} Spectrum;

static double frequency_at(const BlackHoleParameters *parameters, size_t index) {
    return parameters->spectrum.energies.values[index] * JOULES_PER_KEV / PLANCK_CONSTANT;
}

static size_t count_gases(const BlackHoleParameters *parameters) {
    return parameters->volume.absorption > 0 ? parameters->spectrum.energies.count : 1;
}

static void add_disk_rays(const void *owner, RayBatch *rays, const double *solid_angles,
                          double *sums) {
    const Spectrum *spectrum = owner;
    RayValues temperatures;
    thermal_trace(&spectrum->scene, &spectrum->profile, rays, temperatures);
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        double octaves =
            temperatures[ray] > 0 ? portable_log(temperatures[ray]) / M_LN2 : -INFINITY;
        double place = STEPS_PER_OCTAVE * (OCTAVES_BELOW_PEAK + octaves);
        if (place >= 0 && place < TEMPERATURE_STEPS - 1) {
            size_t step = (size_t)place;
            double upper_share = place - (double)step;
            sums[step] += (1 - upper_share) * solid_angles[ray];
            sums[step + 1] += upper_share * solid_angles[ray];
        }
    }
}

static void add_gas_rays(const void *owner, RayBatch *rays, const double *solid_angles,
                         double *sums) {
    const Spectrum *spectrum = owner;
    for (size_t i = 0; i < spectrum->gas_count; i++) {
        RayValues intensities;
        RayValues transmissions;
        KERNEL_FOR(spectrum->scene.simd, volume_trace)
        (spectrum->gases + i, rays, intensities, transmissions);
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            sums[i] += intensities[ray] * solid_angles[ray];
        }
    }
}

// Each sets the fluxes at the camera, in erg/(s cm² Hz), which are 0 at first.
static bool sum_disk(const PointJob *job, Spectrum *spectrum, double *fluxes) {
    const BlackHoleParameters *view = &spectrum->view;
    spectrum->scene.twist_step = 0;
    spectrum->profile = disk_profile(&spectrum->scene);
    const double *solid_angles =
        whole_sky_integrate(job, &(SkyIntegral){view, &spectrum->scene, view->spectrum.rays,
                                                TEMPERATURE_STEPS, add_disk_rays, spectrum});
    for (int step = 0; solid_angles && step < TEMPERATURE_STEPS; step++) {
        if (solid_angles[step] == 0) {
            continue;
        }
        double octaves = (double)step / STEPS_PER_OCTAVE - OCTAVES_BELOW_PEAK;
        double kelvin = view->disk.temperature * portable_exp(M_LN2 * octaves);
        for (size_t i = 0; i < view->spectrum.energies.count; i++) {
            fluxes[i] += solid_angles[step] *
                         blackbody_intensity(frequency_at(view, i), kelvin, view->source.hardening);
        }
    }
    return solid_angles != NULL;
}

static bool sum_gas(const PointJob *job, Spectrum *spectrum, double *fluxes) {
    const BlackHoleParameters *view = &spectrum->view;
    spectrum->gas_count = count_gases(view);
    spectrum->gases =
        ARENA_NEW(job->point->scratch, VolumeGas, spectrum->gas_count, job->point->error);
    if (!spectrum->gases) {
        return false;
    }
    spectrum->scene.outer_radius = 0;
    for (size_t i = 0; i < spectrum->gas_count; i++) {
        VolumeGas gas = volume_gas(view, &spectrum->scene, frequency_at(view, i));
        spectrum->gases[i] = gas;
        spectrum->scene.outer_radius = fmax(spectrum->scene.outer_radius, gas.reach * gas.radius);
    }
    const double *sums =
        whole_sky_integrate(job, &(SkyIntegral){view, &spectrum->scene, view->spectrum.rays,
                                                spectrum->gas_count, add_gas_rays, spectrum});
    for (size_t i = 0; sums && i < view->spectrum.energies.count; i++) {
        fluxes[i] =
            sums[i % spectrum->gas_count] * volume_intensity_unit(view, frequency_at(view, i));
    }
    return sums != NULL;
}

double spectrum_seconds(const BlackHoleParameters *parameters) {
    double rays = (double)parameters->spectrum.rays;
    if (parameters->emission == EMISSION_VOLUME) { // most rays are near the photon ring, and long
        return rays * (double)count_gases(parameters) * 2 * volume_ray_seconds(parameters);
    }
    // A usual disk fills about a third of the steps.
    double blackbodies = (double)parameters->spectrum.energies.count * TEMPERATURE_STEPS / 3;
    return rays * (2 * ray_seconds(parameters) + SECONDS_PER_TEMPERATURE) +
           blackbodies * SECONDS_PER_BLACKBODY;
}

bool spectrum_run(const PointJob *job) {
    const BlackHoleParameters *parameters = job->parameters;
    RealList energies = parameters->spectrum.energies;
    if (parameters->emission == EMISSION_SPOT) {
        return true;
    }
    Spectrum spectrum = {.view = seen_from_afar(parameters)};
    spectrum.scene = scene_make(&spectrum.view, job->context->simd);
    double *fluxes = ARENA_NEW(job->point->scratch, double, energies.count, job->point->error);
    bool is_disk = parameters->emission == EMISSION_DISK;
    if (!fluxes || (job->point->outputs[OUT_SPECTRUM] &&
                    !(is_disk ? sum_disk : sum_gas)(job, &spectrum, fluxes))) {
        return false;
    }
    // Dividing by Planck's constant turns a flux per Hz into one per erg. Energy per unit of energy
    // is the same number in ergs and in keV.
    double shrink = camera_to_sky(&spectrum.view);
    double unit = shrink * shrink / (PLANCK_CONSTANT * ERGS_PER_JOULE);
    for (size_t i = 0; i < energies.count; i++) {
        point_set_real(job->point, OUT_SPECTRUM_ENERGY, i, energies.values[i]);
        point_set_real(job->point, OUT_SPECTRUM, i, fluxes[i] * unit);
    }
    return true;
}

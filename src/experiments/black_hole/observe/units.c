#include "experiments/black_hole/observe/units.h"

#include "experiments/black_hole/disk.h"
#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/rays/camera.h"

// In M. Perspective changes a flux by the source's radius over this, and a delay keeps six
// decimals.
#define TELESCOPE_DISTANCE 1e8

double pixel_angle(const BlackHoleParameters *parameters) {
    Camera camera = camera_make(&parameters->camera);
    return 2 * camera.half_width / camera.width * camera_to_sky(parameters);
}

// Far out, the flux from a face is Newton's 3GMṀ / (8πR³), while the profile's own tends to r⁻³.
// So the profile's unit is 3Ṁc² / (8π (GM/c²)²).
double true_peak_temperature(const BlackHoleParameters *parameters) {
    double radius = gravitational_radius(&parameters->source);
    double flux = 3 * parameters->source.accretion_rate * LIGHT_SPEED * LIGHT_SPEED /
                  (8 * PI * radius * radius) *
                  disk_profile(&(Scene){.spin = parameters->spin}).peak_flux;
    return sqrt(sqrt(flux / STEFAN_BOLTZMANN_CONSTANT));
}

// Planck's law, 2hν/λ² / (exp(hν/kT) − 1), at the temperature fT and divided by f⁴.
double blackbody_intensity(double frequency, double kelvin, double hardening) {
    double quantum = PLANCK_CONSTANT * frequency;
    double wavelength = CENTIMETERS_PER_METER * LIGHT_SPEED / frequency;
    double dilution = hardening * hardening * hardening * hardening;
    return 2 * ERGS_PER_JOULE * quantum / (wavelength * wavelength * dilution) /
           portable_expm1(quantum / (BOLTZMANN_CONSTANT * hardening * kelvin));
}

BlackHoleParameters seen_from_afar(const BlackHoleParameters *parameters) {
    BlackHoleParameters from_afar = *parameters;
    from_afar.camera.distance = TELESCOPE_DISTANCE;
    return from_afar;
}

double units_seconds(const BlackHoleParameters *parameters) {
    const double per_coordinate = 1e-8;
    return per_coordinate * (double)(parameters->camera.width + parameters->camera.height);
}

bool units_run(const PointJob *job) {
    const BlackHoleParameters *parameters = job->parameters;
    Point *point = job->point;
    double radius = gravitational_radius(&parameters->source);
    point_set_real(point, OUT_GRAVITATIONAL_RADIUS, 0, radius);
    point_set_real(point, OUT_GRAVITATIONAL_TIME, 0, radius / LIGHT_SPEED);
    point_set_real(point, OUT_ANGULAR_SCALE, 0,
                   angular_scale(&parameters->source) / RADIANS_PER_MICROARCSECOND);
    if (parameters->emission == EMISSION_DISK) {
        point_set_real(point, OUT_PEAK_TEMPERATURE, 0, parameters->disk.temperature);
    }
    point_set_real(point, OUT_PIXEL_SIZE, 0, pixel_angle(parameters) / RADIANS_PER_MICROARCSECOND);
    Camera camera = camera_make(&parameters->camera);
    double scale = camera_to_sky(parameters) / RADIANS_PER_MICROARCSECOND;
    for (int column = 0; column < camera.width; column++) {
        point_set_real(point, OUT_SKY_X, (size_t)column, scale * camera_screen_x(&camera, column));
    }
    for (int row = 0; row < camera.height; row++) {
        point_set_real(point, OUT_SKY_Y, (size_t)row, scale * camera_screen_y(&camera, row));
    }
    return true;
}

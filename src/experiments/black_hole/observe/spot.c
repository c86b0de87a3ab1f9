#include "experiments/black_hole/observe/spot.h"

#include "experiments/black_hole/science/delay.h"
#include "experiments/black_hole/science/pixels.h"

#include <string.h>

Spot spot_make(const BlackHoleParameters *parameters, const Scene *scene) {
    const SpotParameters *given = &parameters->spot;
    double distance = 1 / scene->camera.u; // far out, dt/dr = 1 + 2M/r, which gives `travel_time`
    Spot spot = {.scene = *scene,
                 .radius = given->radius,
                 .width = given->width,
                 .spectral_index = given->spectral_index,
                 .angular_velocity = 1 / (given->radius * sqrt(given->radius) + scene->spin),
                 .camera_azimuth = parameters->camera.azimuth * RADIANS_PER_DEGREE,
                 .travel_time = distance + 2 * scene->ray_mass * portable_log(distance)};
    spot.scene.inner_radius =
        fmax(spot.radius - SPOT_REACH * spot.width, scene->horizon * (1 + LEAST_MARGIN));
    spot.scene.outer_radius = spot.radius + SPOT_REACH * spot.width;
    return spot;
}

// g = 1 / (uᵗ (E − ΩL)), with (1/uᵗ)² = 1 − 2 (1 − aΩ)²/r − (r² + a²) Ω² on the equator. That
// falls to 0 where the spot's fringe would have to move as fast as light, and it is dark beyond.
static double spot_redshift(const Spot *spot, const RayBatch *rays, int ray) {
    if (!spot->scene.doppler) {
        return 1;
    }
    double a = spot->scene.spin;
    double rate = spot->angular_velocity;
    double r = 1 / rays->u[ray];
    double clock = 1 - 2 * (1 - a * rate) * (1 - a * rate) / r - (r * r + a * a) * rate * rate;
    return clock > 0 ? sqrt(clock) / (rays->energy[ray] - rate * rays->momentum[ray]) : 0;
}

// Light that arrives at the time T left at T − delay, so the camera sees the spot pass the azimuth
// φ when ΩT = φ + Ω delay.
bool spot_next_image(const Spot *spot, RayBatch *rays, SpotImage *image) {
    const Scene *scene = &spot->scene;
    if (!image->seeking || ++image->order > scene->max_order) {
        return false;
    }
    image->found = KERNEL_FOR(scene->simd, rays_cross)(scene, rays, image->seeking, image->order);
    image->seeking &= rays->flying;
    RayValues delays;
    KERNEL_FOR(scene->simd, rays_delay)(scene, rays, image->found, delays);
    for (RaySet set = image->found; set;) {
        int ray = ray_pop(&set);
        double g = spot_redshift(spot, rays, ray);
        double angle = world_azimuth(scene, rays, ray, 0) +
                       spot->angular_velocity * (delays[ray] - spot->travel_time);
        image->crossings[ray] =
            (SpotCrossing){g > 0 ? portable_pow(g, 3 + spot->spectral_index) : 0,
                           1 / rays->u[ray],
                           {portable_cos(angle), portable_sin(angle)}};
    }
    return true;
}

double spot_angle(const Spot *spot, double time) {
    return spot->angular_velocity * time - spot->camera_azimuth;
}

Vec2 spot_phase(const Spot *spot, double time) {
    double angle = spot_angle(spot, time);
    return (Vec2){portable_cos(angle), portable_sin(angle)};
}

void spot_trace(const Spot *spot, RayBatch *rays, double time, double *intensities) {
    Vec2 phase = spot_phase(spot, time);
    memset(intensities, 0, RAY_BATCH * sizeof *intensities);
    for (SpotImage image = spot_images(rays); spot_next_image(spot, rays, &image);) {
        for (RaySet set = image.found; set;) {
            int ray = ray_pop(&set);
            intensities[ray] += spot_intensity(spot, image.crossings + ray, phase);
        }
    }
}

// About a third of the rays around the spot cross its ring.
double spot_ray_seconds(const BlackHoleParameters *parameters) {
    return 3 * ray_seconds(parameters) + SECONDS_PER_DELAY / 3;
}

// What is the same for every tracer: the constants of motion, the crossings, the frequency shift.
#include "experiments/black_hole/rays/ray_lanes.h"
#include "experiments/black_hole/rays/tracers.h"

// Three kinds of ray are degenerate: the central one has no plane, one along the equator has no
// crossings, and one that starts at a turning point has no first direction. Each is replaced by a
// neighbor that has this much momentum, which is far below the rounding of any result.
#define LEAST_MOMENTUM BY_PRECISION(1e-20, 1e-9)

// The great circle of a ray whose speeds on the unit sphere are `south` and `east`. With spin its
// angle goes at the rate S, where (south/S)² + east²/(S² + k) = 1 and k = (aE sin θ)².
// That is a quadratic in S², whose positive root is taken in the form that does not cancel.
LANES_INLINE void set_great_circle(const Scene *scene, RayBatch *rays, int i, Doubles south,
                                   Doubles east, Doubles spin_energy) {
    Doubles squares = south * south + east * east;
    Doubles rate;
    Doubles total;
    if (scene->ray_spin == 0) {
        rate = total = doubles_sqrt(squares);
    } else {
        Doubles k = spin_energy * spin_energy * scene->camera.sin_polar * scene->camera.sin_polar;
        Doubles middle = 0.5 * (squares - k);
        Doubles larger = doubles_abs(middle) + doubles_sqrt(middle * middle + south * south * k);
        Doubles rate_squared = doubles_select(middle >= 0, larger, south * south * k / larger);
        rate = doubles_sqrt(rate_squared);
        total = doubles_sqrt(rate_squared + k);
    }
    doubles_store(rays->angle_rate + i, rate);
    doubles_store(rays->total_momentum + i, total);
    doubles_store(rays->tangent_south + i, south / rate);
    doubles_store(rays->tangent_east + i, east / total);
}

// A ray's rates of u and of θ, its angular momentum over sin θ, and its photon's energy in the
// frame of zero angular momentum.
typedef struct {
    Doubles slope, south, east, local_energy;
} RayStart;

// Lorentz's transformation, for a camera of speed v that sees a photon of unit energy come from the
// direction n: the observer that it passes finds the energy γ (1 − n·v), and γ (n − v) along v.
LANES_INLINE RayStart start_from_moving(const Observer *camera, Doubles inward, Doubles south,
                                        Doubles east) {
    double speed = camera->orbit_speed;
    double over_gamma = sqrt(1 - speed * speed);
    // The hole's center is seen at (1/γ, 0, v). This turns that onto the radial line's own axes.
    Doubles radial = over_gamma * inward - speed * east;
    Doubles ahead = speed * inward + over_gamma * east;
    Doubles slope = (radial - camera->fall_speed) * camera->radial_scale;
    return (RayStart){doubles_select(slope == 0, doubles_splat(LEAST_MOMENTUM), slope),
                      south * camera->polar_scale,
                      (ahead - speed) * (camera->azimuthal_scale / over_gamma),
                      (1 - speed * ahead - camera->fall_speed * radial) / over_gamma};
}

LANES_INLINE RayStart start_of(const Observer *camera, const RayBatch *rays, int i) {
    Doubles inward = doubles_load(rays->inward + i);
    Doubles south = doubles_load(rays->south + i);
    Doubles east = doubles_load(rays->east + i);
    Doubles over_length = 1 / doubles_sqrt(inward * inward + south * south + east * east);
    if (observer_moves(camera)) {
        return start_from_moving(camera, inward * over_length, south * over_length,
                                 east * over_length);
    }
    return (RayStart){inward * camera->radial_scale * over_length,
                      south * camera->polar_scale * over_length,
                      east * camera->azimuthal_scale * over_length, doubles_splat(1)};
}

// The constants of motion. `south` is the rate of θ, and
//     L = −east sin θ,    E = lapse · local_energy + frame_drag · L,
// and Carter's polar equation, θ′² = Q − cos²θ (L²/sin²θ − a²E²), gives Q. Multiplying out the
// radial equation of kerr.kernel.c, with M for the 1 that is the hole's mass, gives
//     f2 = a²E² − L² − Q,    f3 = 2M (Q + (L − aE)²),    f4 = −a²Q.
LANES_INLINE void launch_vector(const Scene *scene, RayBatch *rays, int i) {
    const Observer *camera = &scene->camera;
    RayStart start = start_of(camera, rays, i);
    Doubles slope = start.slope;
    Doubles east = start.east;
    Doubles south = doubles_select(doubles_abs(start.south) < LEAST_MOMENTUM,
                                   doubles_splat(LEAST_MOMENTUM), start.south);

    Doubles momentum = -camera->sin_polar * east; // the photon comes the other way
    Doubles energy = camera->lapse * start.local_energy + camera->frame_drag * momentum;
    if (scene->article_model) { // its first slope leaves out the lapse, so E follows from f(u)
        double u = camera->u;
        energy = doubles_sqrt(slope * slope + (south * south + east * east) *
                                                  (u * u * (1 - 2 * scene->ray_mass * u)));
    }
    Doubles spin_energy = scene->ray_spin * energy;
    Doubles carter = south * south + camera->cos_polar * camera->cos_polar *
                                         (east * east - spin_energy * spin_energy);
    Doubles excess = momentum - spin_energy;
    doubles_store(rays->energy + i, energy);
    doubles_store(rays->momentum + i, momentum);
    doubles_store(rays->first_slope + i, slope);
    doubles_store(rays->f2 + i, spin_energy * spin_energy - momentum * momentum - carter);
    doubles_store(rays->f3 + i, 2 * scene->ray_mass * (carter + excess * excess));
    doubles_store(rays->f4 + i, -scene->ray_spin * scene->ray_spin * carter);
    set_great_circle(scene, rays, i, south, east, spin_energy);
}

void KERNEL(rays_launch)(const Scene *scene, RayBatch *rays) {
    double outer_u = 1 / scene->outer_radius;
    RaySet reach_edge = 0;
    FOR_EACH_VECTOR(i) {
        launch_vector(scene, rays, i);
        Doubles at_edge = quartic_value(lanes_radial_quartic(rays, i), doubles_splat(outer_u));
        reach_edge |= lanes_to_set(at_edge >= 0, i);
        doubles_store(rays->time + i, doubles_splat(0));
        doubles_store(rays->u + i, doubles_splat(scene->camera.u));
        doubles_store(rays->angle + i, doubles_splat(0));
        doubles_store(rays->twist + i, doubles_splat(0));
    }
    rays->near_disk = scene->camera.u >= outer_u ? ALL_RAYS : reach_edge;
    rays->flying = ALL_RAYS;
    rays->escaped = 0;
    tracer_start(scene, rays);
}

static void aim_at_crossing(RayBatch *rays, int order) {
    FOR_EACH_VECTOR(i) {
        doubles_store(rays->target + i,
                      doubles_load(rays->first_crossing + i) +
                          (double)order * doubles_load(rays->crossing_period + i));
    }
}

RaySet KERNEL(rays_advance)(const Scene *scene, RayBatch *rays, RaySet moving) {
    tracer_advance(scene, rays, moving, moving & rays->near_disk);
    RaySet candidates = moving & rays->near_disk & rays->flying;
    RaySet within = 0;
    FOR_EACH_VECTOR(i) {
        if (lanes_any(candidates, i)) {
            Doubles u = doubles_load(rays->u + i);
            DoubleMask between = (u * scene->inner_radius <= 1) & (u * scene->outer_radius >= 1);
            within |= lanes_to_set(between, i);
        }
    }
    return candidates & within;
}

RaySet KERNEL(rays_cross)(const Scene *scene, RayBatch *rays, RaySet moving, int order) {
    aim_at_crossing(rays, order);
    return KERNEL(rays_advance)(scene, rays, moving);
}

void KERNEL(rays_finish)(const Scene *scene, RayBatch *rays, RaySet moving) {
    if (moving) {
        aim_at_crossing(rays, scene->max_order + 1);
        tracer_advance(scene, rays, moving, 0);
    }
}

// Gas on a circular orbit has Ω = 1 / (r^1.5 + a) and, with κ = r^−1.5,
//     uᵗ = (1 + aκ) / √(1 − 3/r + 2aκ).
// It finds the photon's energy to be uᵗ (E − ΩL), and the camera finds 1, so g is the inverse of
// that. Gravity's share of g is what gas with no angular momentum would show.
LANES_INLINE Doubles exact_redshift(const Scene *scene, const RayBatch *rays, int i) {
    double a = scene->spin;
    Doubles u = doubles_load(rays->u + i);
    Doubles energy = doubles_load(rays->energy + i);
    Doubles momentum = doubles_load(rays->momentum + i);
    Doubles kepler = u * doubles_sqrt(u); // Ω = kepler / (1 + a kepler)
    Doubles whole = scene->camera_blueshift * doubles_sqrt(1 - 3 * u + 2 * a * kepler) /
                    (energy * (1 + a * kepler) - kepler * momentum);
    if (scene->doppler && scene->gravitational_shift) {
        return whole;
    }
    Doubles girth = 1 + a * a * u * u * (1 + 2 * u); // the metric's A over r⁴
    Doubles lapse = doubles_sqrt((1 - 2 * u + a * a * u * u) / girth);
    Doubles frame_drag = 2 * a * u * u * u / girth;
    Doubles gravity = scene->camera_blueshift * lapse / (energy - frame_drag * momentum);
    return scene->doppler ? whole / gravity : gravity;
}

// δ √(1 − 2/r), with δ = 1 / (γ (1 − β·n)), β = √(1/r), and n along the ray as drawn in flat space.
// The part of n along the orbit is Lu over the speed in flat space, which is √(E² + f3 u³).
LANES_INLINE Doubles article_redshift(const Scene *scene, const RayBatch *rays, int i) {
    Doubles u = doubles_load(rays->u + i);
    Doubles energy = doubles_load(rays->energy + i);
    Doubles along_orbit = doubles_load(rays->momentum + i) * u /
                          doubles_sqrt(energy * energy + doubles_load(rays->f3 + i) * u * u * u);
    Doubles doppler = doubles_sqrt(1 - u) / (1 - doubles_sqrt(u) * along_orbit);
    Doubles gravity = doubles_sqrt(1 - 2 * u);
    return !scene->doppler ? gravity : scene->gravitational_shift ? doppler * gravity : doppler;
}

void KERNEL(rays_redshift)(const Scene *scene, const RayBatch *rays, RaySet chosen,
                           double *factors) {
    bool shifted = scene->doppler || scene->gravitational_shift;
    FOR_EACH_VECTOR(i) {
        if (lanes_any(chosen, i)) {
            doubles_store(factors + i, !shifted               ? doubles_splat(1)
                                       : scene->article_model ? article_redshift(scene, rays, i)
                                                              : exact_redshift(scene, rays, i));
        }
    }
}

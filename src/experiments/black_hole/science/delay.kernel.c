// Coordinate time along a ray, by Gauss's rule over the closed forms of u and of μ = cos θ. With
// p = E + a (aE − L) u² and D = 1 − 2u + a²u², Carter's equation for it is, in Mino time,
//     t′ = (1/u² + a²) p / D + aL − a²E (1 − μ²).
// That has poles where u is 0 or on the horizon: one at the ray's end, and one a short time behind
// a camera that is far away or near the horizon. Panels shrink toward the first. The second may be
// a hundred million times nearer than the ray is long, so the rule runs over the logarithm of the
// time since then.
#include "experiments/black_hole/science/delay.h"

#include "experiments/black_hole/rays/ray_lanes.h"
#include "numerics/gauss.h"

// The most that a panel covers: of the ray's angle, of the time to its end, and as a factor in the
// time since the pole behind it.
#define PANEL_RADIANS 2.5
#define PANEL_END_SHARE 0.5
#define PANEL_GROWTH 256

// Begins to find μ, less the camera's. μ′² = Q + f2 μ² − kμ⁴, and μ² repeats at each crossing.
LANES_INLINE QuarticWork begin_mu(const Scene *scene, const RayBatch *rays, int i, Doubles time) {
    Doubles zero = doubles_splat(0);
    Doubles spin_energy = scene->ray_spin * doubles_load(rays->energy + i);
    Doubles speed = lanes_tangent_z(scene, rays, i) * doubles_load(rays->angle_rate + i);
    Quartic f = {zero, zero, doubles_load(rays->f2 + i), zero, -spin_energy * spin_energy};
    Doubles period = doubles_load(rays->crossing_period + i);
    return quartic_begin(quartic_about(f, doubles_splat(scene->camera.cos_polar), speed), speed,
                         time - period * doubles_round(time / period));
}

LANES_INLINE Doubles time_rate(const Scene *scene, const RayBatch *rays, int i, Doubles u,
                               Doubles mu) {
    double a = scene->ray_spin;
    Doubles energy = doubles_load(rays->energy + i);
    Doubles lead = a * (a * energy - doubles_load(rays->momentum + i));
    Doubles spin_term = a * a * u * u;
    return (1 + spin_term) * (energy + lead * u * u) /
               (u * u * (1 - 2 * scene->ray_mass * u + spin_term)) -
           lead + a * a * energy * mu * mu;
}

// From the time `start` to `end`, where the pole is at the time −`behind`.
LANES_INLINE Doubles panel_delay(const Scene *scene, const RayBatch *rays, int i, Doubles behind,
                                 Doubles start, Doubles end) {
    Doubles half_span = 0.5 * doubles_log1p((end - start) / (start + behind));
    Doubles since_pole[GAUSS_POINTS];
    QuarticWork radial[GAUSS_POINTS];
    QuarticWork polar[GAUSS_POINTS];
    int polar_count = scene->ray_spin == 0 ? 0 : GAUSS_POINTS;
    for (int node = 0; node < GAUSS_POINTS; node++) {
        Doubles gain = (start + behind) * doubles_expm1(half_span * (1 + gauss_nodes[node]));
        since_pole[node] = start + behind + gain;
        radial[node] = lanes_begin_u(scene, rays, i, start + gain);
        if (node < polar_count) {
            polar[node] = begin_mu(scene, rays, i, start + gain);
        }
    }
    quartic_double_up(radial, GAUSS_POINTS);
    quartic_double_up(polar, polar_count);
    Doubles sum = doubles_splat(0);
    for (int node = 0; node < GAUSS_POINTS; node++) {
        Doubles mu = doubles_splat(scene->camera.cos_polar);
        if (node < polar_count) {
            QuarticMotion motion = quartic_finish(polar + node);
            mu += motion.numerator / motion.denominator;
        }
        sum += gauss_weights[node] * since_pole[node] *
               time_rate(scene, rays, i, lanes_finish_u(scene, radial + node), mu);
    }
    return sum * half_span;
}

LANES_INLINE Doubles lanes_delay(const Scene *scene, const RayBatch *rays, int i,
                                 DoubleMask going) {
    double u = scene->camera.u;
    Doubles total = doubles_load(rays->total_momentum + i);
    Doubles slope = doubles_load(rays->first_slope + i);
    // The pole is `to_pole` away in u, which the ray covers at its slope or, from a turning point,
    // by its acceleration of about total² u.
    double to_pole = scene->ray_mass == 0 ? u : fmin(u, 1 / scene->horizon - u);
    Doubles behind = to_pole / doubles_sqrt(slope * slope + total * total * (u * to_pole));
    Doubles widest = PANEL_RADIANS / (total + doubles_abs(doubles_load(rays->energy + i)));
    Doubles start = doubles_splat(0);
    Doubles delay = doubles_splat(0);
    while (true) {
        Doubles ahead = PANEL_END_SHARE * (doubles_load(rays->end_time + i) - start);
        Doubles width = doubles_min(doubles_min(widest, ahead), PANEL_GROWTH * (start + behind));
        Doubles end = doubles_min(start + width, doubles_load(rays->time + i));
        going &= end > start;
        if (!doubles_mask_bits(going)) {
            return delay;
        }
        delay =
            doubles_select(going, delay + panel_delay(scene, rays, i, behind, start, end), delay);
        start = end;
    }
}

void KERNEL(rays_delay)(const Scene *scene, const RayBatch *rays, RaySet chosen, double *delays) {
    FOR_EACH_VECTOR(i) {
        if (lanes_any(chosen, i)) {
            doubles_store(delays + i, lanes_delay(scene, rays, i, lanes_of(chosen, i)));
        }
    }
}

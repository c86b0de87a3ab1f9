// Rays about a spinning hole. The radial and the polar motion, and so the crossings, are in closed
// form; the twist about the axis, which only places the gas and the stars, is a quadrature of them.
//
// In Mino time, with u = 1/r, μ = cos θ, k = (aE)² and Carter's constant Q, a photon obeys
// the equations of Carter (1968). Bardeen, Press and Teukolsky (1972) have the right sides of the
// first two as equation 2.10; the radial one is divided here by r⁴:
//     u′² = f(u) = (E + a (aE − L) u²)² − (Q + (L − aE)²) u² (1 − 2u + a²u²),
//     μ′² = (1 − μ²)(Q + kμ²) − L²μ²,
//      φ′ = L / (1 − μ²) + a u (2E − aLu) / (1 − 2u + a²u²).
// The second factors as μ′² = (A² − μ²)(w + kμ²). On a great circle that reaches the height A,
//     μ = μ0 cos(angle) + z sin(angle),  so  (dμ/d angle)² = A² − μ²,  with A² = μ0² + z².
// So the ray's μ is that of a point whose angle goes at the rate S, where S² = w + kμ². If w < 0,
// S passes through 0 and changes sign: the ray swings about one pole and never meets the equator.
//
// This file finds when a ray crosses the equator, and when it ends. kerr_advance.kernel.c moves it.
#include "experiments/black_hole/rays/ray_lanes.h"
#include "experiments/black_hole/rays/tracers.h"

// The time to the equator is ∫ d angle / S. With t = √w cot(the angle that is left), it becomes
//     ∫ dt / √((t² + w)(t² + w + kA²)).
// That is Gauss's integral for the slowest rate, √w, and the fastest, √(w + kA²) = √(S0² + kz²).
// This also sets `crossing_rate` to the slowest, or to 1 / RAY_NEVER for a ray that swings about
// one pole.
LANES_INLINE GaussWork begin_crossings(const Scene *scene, RayBatch *rays, int i) {
    double mu = scene->camera.cos_polar;
    Doubles k = lanes_spin_term(scene, rays, i);
    Doubles rate = doubles_load(rays->angle_rate + i);
    Doubles away = lanes_tangent_away(scene, rays, i);
    Doubles w = rate * rate - k * (mu * mu);
    DoubleMask crosses = w > 0;
    Doubles slowest = doubles_sqrt(doubles_select(crosses, w, doubles_splat(1)));
    Doubles fastest = doubles_sqrt(rate * rate + k * away * away);
    doubles_store(rays->crossing_rate + i,
                  doubles_select(crosses, slowest, doubles_splat(1 / RAY_NEVER)));
    return gauss_begin(0.5 * (slowest + fastest), slowest * fastest, -slowest * away / fabs(mu));
}

static void set_crossings(const Scene *scene, RayBatch *rays) {
    GaussWork work[BATCH_VECTORS];
    FOR_EACH_VECTOR(i) {
        work[i / DOUBLE_LANES] = begin_crossings(scene, rays, i);
    }
    gauss_refine(work, BATCH_VECTORS);
    FOR_EACH_VECTOR(i) {
        EllipticTime crossing = gauss_finish(work + i / DOUBLE_LANES);
        DoubleMask crosses = doubles_load(rays->crossing_rate + i) != 1 / RAY_NEVER;
        Doubles never = doubles_splat(RAY_NEVER);
        doubles_store(rays->first_crossing + i, doubles_select(crosses, crossing.time, never));
        doubles_store(rays->crossing_period + i, doubles_select(crosses, crossing.period, never));
    }
}

// Where f has four real roots, the outer two bound a barrier that no ray enters. As a quartic in r
// it has no cubic term, so its roots sum to 0 and it splits as E² (r² − 2mr + ..)(r² + 2mr + ..),
// where m is the barrier's middle. Ferrari's cubic for m is Weierstrass's, with (Em)² = −f2/6 − e3.
// A ray outside a barrier escapes and one inside falls; with none, it goes on the way it started.
//
// From inside the horizon every ray leads outward. Let p = E + a (aE − L) u², the first bracket of
// f. If p < 0 at the horizon, the light did not come in from our side, but from the star that made
// the hole. Such a ray ends there, and is dark.
LANES_INLINE GaussWork begin_end(const Scene *scene, RayBatch *rays, int i, CubicRoots roots) {
    double horizon_u = 1 / scene->horizon;
    double camera_u = scene->camera.u;
    Quartic f = lanes_radial_quartic(rays, i);
    Doubles slope = doubles_load(rays->first_slope + i);
    Doubles at_horizon = lanes_radial_bracket(scene, rays, i, doubles_splat(horizon_u));
    Doubles middle = f.c2 * (-1.0 / 6) - roots.e3;
    DoubleMask barrier = roots.all_real & (f.c4 <= 0) & (middle * (horizon_u * horizon_u) > f.c0);
    DoubleMask outside = middle * (camera_u * camera_u) < f.c0;
    DoubleMask stays_inside = (at_horizon <= 0) & (doubles_splat(camera_u) >= horizon_u);
    DoubleMask escapes = ((barrier & outside) | (~barrier & (slope < 0))) & ~stays_inside;
    rays->will_escape |= lanes_to_set(escapes, i);

    // Timed backward from the end, where the speed is never 0. At both ends, f is p².
    Doubles end_u = doubles_select(escapes, doubles_splat(0), doubles_splat(horizon_u));
    Doubles speed =
        doubles_abs(doubles_select(escapes, doubles_load(rays->energy + i), at_horizon));
    speed = doubles_select(escapes | stays_inside, speed, -speed);
    return quartic_time_begin(quartic_about(f, end_u, speed), roots, speed, camera_u - end_u,
                              -slope);
}

static void set_ends(const Scene *scene, RayBatch *rays) {
    RootWork roots[BATCH_VECTORS];
    FOR_EACH_VECTOR(i) {
        roots[i / DOUBLE_LANES] = roots_begin(quartic_invariants(lanes_radial_quartic(rays, i)));
    }
    roots_refine(roots, BATCH_VECTORS);
    CubicRoots found[BATCH_VECTORS];
    for (int k = 0; k < BATCH_VECTORS; k++) {
        found[k] = roots_finish(roots + k);
    }
    GaussWork times[BATCH_VECTORS];
    rays->will_escape = 0;
    FOR_EACH_VECTOR(i) {
        times[i / DOUBLE_LANES] = begin_end(scene, rays, i, found[i / DOUBLE_LANES]);
    }
    gauss_refine(times, BATCH_VECTORS);
    FOR_EACH_VECTOR(i) {
        doubles_store(rays->end_time + i, gauss_finish(times + i / DOUBLE_LANES).time);
    }
}

void KERNEL(kerr_start)(const Scene *scene, RayBatch *rays) {
    set_crossings(scene, rays);
    set_ends(scene, rays);
    if (scene->camera.fall_speed > 0) {
        FOR_EACH_VECTOR(i) {
            doubles_store(rays->ingoing_twist + i, doubles_splat(scene->camera.fall_twist));
        }
    }
}

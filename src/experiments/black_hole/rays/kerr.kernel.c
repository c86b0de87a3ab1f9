// Rays about a spinning hole. The radial and the polar motion, and so the crossings, are in closed
// form; the twist about the axis, which only places the gas and the stars, is a quadrature of them.
// With μ = cos θ and k = (aE)², the great circle's angle goes at the rate S, where S² = w + k μ².
#include "experiments/black_hole/rays/ray_lanes.h"
#include "experiments/black_hole/rays/tracers.h"

enum { MAX_NODES = 4 };

// Bounds the count of panels; only a ray on the very edge of capture goes so far.
#define LONGEST_MOVE 2000

// Gauss–Legendre quadrature on [0, 1].
typedef struct {
    int count;
    double places[MAX_NODES], weights[MAX_NODES];
} Rule;

static const Rule two_points = {2, {0.21132486540518713, 0.7886751345948129}, {0.5, 0.5}};
static const Rule four_points = {
    4,
    {0.06943184420297371, 0.33000947820757187, 0.6699905217924281, 0.9305681557970263},
    {0.17392742256872692, 0.32607257743127305, 0.32607257743127305, 0.17392742256872692}};

LANES_INLINE Doubles spin_term(const Scene *scene, const RayBatch *rays, int i) {
    Doubles spin_energy = scene->ray_spin * doubles_load(rays->energy + i);
    return spin_energy * spin_energy;
}

LANES_INLINE void set_crossings(const Scene *scene, RayBatch *rays, int i) {
    double mu = scene->camera.cos_polar;
    Doubles k = spin_term(scene, rays, i);
    Doubles rate = doubles_load(rays->angle_rate + i);
    Doubles away = lanes_tangent_away(scene, rays, i);
    Doubles w = rate * rate - k * (mu * mu);
    DoubleMask crosses = w > 0; // the others swing about one pole
    Doubles slowest = doubles_sqrt(doubles_select(crosses, w, doubles_splat(1)));
    Doubles fastest = doubles_sqrt(rate * rate + k * away * away);
    EllipticTime crossing =
        gauss_integral(0.5 * (slowest + fastest), slowest * fastest, -slowest * away / fabs(mu));
    Doubles never = doubles_splat(RAY_NEVER);
    doubles_store(rays->first_crossing + i, doubles_select(crosses, crossing.time, never));
    doubles_store(rays->crossing_period + i, doubles_select(crosses, crossing.period, never));
    doubles_store(rays->crossing_rate + i, doubles_select(crosses, slowest, 1 / never));
}

// Where f has four real roots, the outer two bound a barrier that no ray enters. Its middle is at
// (Er)² = −f2/6 − e3.
LANES_INLINE RaySet set_end(const Scene *scene, RayBatch *rays, int i) {
    double a = scene->ray_spin;
    double horizon_u = 1 / scene->horizon;
    double camera_u = scene->camera.u;
    Quartic f = lanes_radial_quartic(rays, i);
    CubicRoots roots = weierstrass_roots(quartic_invariants(f));
    Doubles slope = doubles_load(rays->first_slope + i);
    Doubles middle = f.c2 * (-1.0 / 6) - roots.e3;
    DoubleMask barrier = roots.all_real & (f.c4 <= 0) & (middle * (horizon_u * horizon_u) > f.c0);
    DoubleMask outside = middle * (camera_u * camera_u) < f.c0;
    DoubleMask escapes = (barrier & outside) | (~barrier & (slope < 0));

    // Timed backward from the end, where the speed is never 0.
    Doubles energy = doubles_load(rays->energy + i);
    Doubles at_horizon =
        energy + a * horizon_u * horizon_u * (a * energy - doubles_load(rays->momentum + i));
    Doubles end_u = doubles_select(escapes, doubles_splat(0), doubles_splat(horizon_u));
    Doubles speed = doubles_select(escapes, doubles_abs(energy), -doubles_abs(at_horizon));
    doubles_store(rays->end_time + i, quartic_time(quartic_about(f, end_u, speed), roots, speed,
                                                   camera_u - end_u, -slope));
    return lanes_to_set(escapes, i);
}

void KERNEL(kerr_start)(const Scene *scene, RayBatch *rays) {
    FOR_EACH_VECTOR(i) {
        set_crossings(scene, rays, i);
    }
    rays->will_escape = 0;
    FOR_EACH_VECTOR(i) {
        rays->will_escape |= set_end(scene, rays, i);
    }
}

LANES_INLINE Doubles half_turns_at(const RayBatch *rays, int i, Doubles time) {
    return doubles_round(time / doubles_load(rays->crossing_period + i));
}

// Begins to find y = tan(angle/2), after whole half turns are taken out of the angle. It too moves
// in a quartic.
LANES_INLINE QuarticWork begin_angle(const Scene *scene, const RayBatch *rays, int i,
                                     Doubles time) {
    double mu = scene->camera.cos_polar;
    Doubles k = spin_term(scene, rays, i);
    Doubles z = lanes_tangent_z(scene, rays, i);
    Doubles speed = 0.5 * doubles_load(rays->angle_rate + i);
    Doubles ends = speed * speed;
    Quartic f = {ends, k * z * mu, 2 * ends + k * (z * z - mu * mu), -k * z * mu, ends};
    Doubles whole = half_turns_at(rays, i, time) * doubles_load(rays->crossing_period + i);
    return quartic_begin(f, speed, time - whole);
}

// Backward in time, frame dragging and the precession of the great circle both count negative.
LANES_INLINE Doubles twist_rate(const Scene *scene, const RayBatch *rays, int i, Doubles u,
                                QuarticMotion y) {
    double a = scene->ray_spin;
    double first_mu = scene->camera.cos_polar;
    Doubles momentum = doubles_load(rays->momentum + i);
    Doubles dragging = a * u * (2 * doubles_load(rays->energy + i) - a * momentum * u) /
                       (1 - 2 * u + a * a * u * u);

    Doubles n = y.numerator;
    Doubles d = y.denominator;
    Doubles mu = (first_mu * (d * d - n * n) + 2 * lanes_tangent_z(scene, rays, i) * n * d) /
                 (d * d + n * n);
    Doubles k = spin_term(scene, rays, i);
    Doubles first_rate = doubles_load(rays->angle_rate + i);
    Doubles rate =
        doubles_sqrt(doubles_abs(first_rate * first_rate + k * (mu * mu - first_mu * first_mu)));
    rate = doubles_select(y.reversed, -rate, rate);
    Doubles at_pole = doubles_load(rays->total_momentum + i);
    return -dragging - momentum * k / (at_pole * (at_pole + rate) + ELLIPTIC_TINY);
}

// The moves of a batch, in about radians. Panels follow the batch, not a vector, so that every
// kernel path takes the same.
typedef struct {
    double longest;
    double from_pole; // the least way back to the horizon, where dragging has a pole
} Moves;

static Moves measure_moves(const Scene *scene, const RayBatch *rays, RaySet moving,
                           const double *earlier) {
    double longest = 0;
    double earliest = RAY_NEVER;
    while (moving) {
        int ray = ray_pop(&moving);
        double rate = rays->total_momentum[ray] + 2;
        double length = (rays->time[ray] - earlier[ray]) * rate;
        longest = length > longest ? length : longest;
        earliest = earlier[ray] * rate < earliest ? earlier[ray] * rate : earliest;
    }
    return (Moves){fmin(longest, LONGEST_MOVE), 2 * scene->camera.lapse + earliest};
}

LANES_INLINE Doubles panel_twist(const Scene *scene, const RayBatch *rays, int i, const Rule *rule,
                                 Doubles start, Doubles width) {
    QuarticWork work[2 * MAX_NODES];
    for (int node = 0; node < rule->count; node++) {
        Doubles time = start + rule->places[node] * width;
        work[2 * node] = lanes_begin_u(scene, rays, i, time);
        work[2 * node + 1] = begin_angle(scene, rays, i, time);
    }
    quartic_double_up(work, 2 * rule->count);
    Doubles sum = doubles_splat(0);
    for (int node = 0; node < rule->count; node++) {
        sum +=
            rule->weights[node] * twist_rate(scene, rays, i, lanes_finish_u(scene, work + 2 * node),
                                             quartic_finish(work + 2 * node + 1));
    }
    return sum * width;
}

// From the earlier times to the present ones.
static void add_twist(const Scene *scene, RayBatch *rays, RaySet moving, const double *earlier) {
    Moves moves = measure_moves(scene, rays, moving, earlier);
    for (double done = 0; done < moves.longest;) {
        double step = scene->twist_step * fmin(1, 0.6 * (moves.from_pole + done));
        double next = fmin(done + step, moves.longest);
        const Rule *rule = next - done < 0.15 * step ? &two_points : &four_points;
        FOR_EACH_VECTOR(i) {
            if (lanes_any(moving, i)) {
                Doubles start = doubles_load(earlier + i);
                Doubles scale = (doubles_load(rays->time + i) - start) / moves.longest;
                Doubles gain =
                    panel_twist(scene, rays, i, rule, start + done * scale, (next - done) * scale);
                lanes_update(rays->twist + i, lanes_of(moving, i),
                             doubles_load(rays->twist + i) + gain);
            }
        }
        done = next;
    }
}

static void set_angles(const Scene *scene, RayBatch *rays, RaySet moving) {
    int firsts[BATCH_VECTORS];
    int count = lanes_list(moving, firsts);
    QuarticWork work[BATCH_VECTORS];
    for (int k = 0; k < count; k++) {
        work[k] = begin_angle(scene, rays, firsts[k], doubles_load(rays->time + firsts[k]));
    }
    quartic_double_up(work, count);
    for (int k = 0; k < count; k++) {
        int i = firsts[k];
        QuarticMotion y = quartic_finish(work + k);
        Doubles rest = 2 * quick_upper_angle(doubles_abs(y.numerator), doubles_abs(y.denominator));
        rest = doubles_select(y.numerator * y.denominator < 0, -rest, rest);
        Doubles half_turns = half_turns_at(rays, i, doubles_load(rays->time + i));
        lanes_update(rays->angle + i, lanes_of(moving, i), PI * half_turns + rest);
    }
}

void KERNEL(kerr_advance)(const Scene *scene, RayBatch *rays, RaySet moving, RaySet located) {
    RayValues earlier;
    memcpy(earlier, rays->time, sizeof earlier);
    KERNEL(clocks_advance)(rays, moving);
    KERNEL(radii_locate)(scene, rays, located & rays->flying);
    if (scene->twist_step > 0) {
        RaySet outside = moving & (rays->flying | rays->escaped);
        set_angles(scene, rays, outside);
        add_twist(scene, rays, outside, earlier);
    }
}

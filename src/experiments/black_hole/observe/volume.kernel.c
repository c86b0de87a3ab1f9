// Radiative transfer through the gas of volume.h.
//
// The gas is symmetric about the axis, so only u = 1/r and μ = cos θ are needed, at some dozens of
// places along each ray. Stepping their equations is cheaper than a closed form at each place. The
// derivatives of the two quartics in rays/kerr.kernel.c are, with k = (aE)²,
//     u″ = f2 u + 3 f3 u²/2 + 2 f4 u³,    μ″ = f2 μ − 2kμ³.
//
// With x the frequency in the gas over that at the camera, a time dt covers the length x Σ dt of
// gas. Intensity over frequency cubed is conserved, so with the density n and spectral index α,
//     dI = n x^−(2+α) Σ e^−τ dt,    dτ = opacity · n x^−(1.5+α) Σ dt.
#include "experiments/black_hole/observe/volume_gas.h"
#include "experiments/black_hole/rays/ray_lanes.h"
#include "numerics/quick_doubles.h"

// What one step may cover, at a `step` of 1. It also covers no more than one standard deviation of
// the density, in radius or in μ.
#define STEP_RADIANS 0.35
#define STEP_RADIUS_SHARE 0.3
#define STEP_HORIZON_SHARE 0.5 // of the gap that is left
#define STEP_DEPTH 0.5         // times 1 + τ, since deep gas counts for little

// Within this share of the horizon's u, the rest of a falling ray is a power law.
#define HORIZON_GAP 1e-4
// There u′² must exceed u″ times the gap by this factor, so that its speed hardly changes.
#define STEADY_FALL 100

// Nothing behind this optical depth shows.
#define DARK_DEPTH 25
// Below this depth of a step, 1 − e^−τ has lost digits, and Simpson's rule needs no help.
#define THIN_STEP BY_PRECISION(1e-4, 1e-2)
// Of θ. It keeps a ray that passes over a pole from dividing by 0.
#define LEAST_SINE_SQUARED BY_PRECISION(1e-24, 1e-12)
// Far more than a ray of the highest order takes at the finest step.
#define MOST_STEPS 1000000

typedef struct {
    Doubles energy, momentum, f2, f3, f4, spin_term;
    Doubles least_sine_squared; // of θ
    Doubles turning_pace;       // steps in a unit of time, for its angle
    Doubles polar_speed;        // at least the greatest μ′
} GasRay;

typedef struct {
    Doubles u, mu;
} GasPlace;

typedef struct {
    Doubles emission, absorption; // the rates of I and of τ, without e^−τ and the opacity
} GasRates;

typedef struct {
    GasPlace place, speed, pull;
    GasRates rates;
    Doubles time, intensity, depth, transmission;
} GasWalk;

LANES_INLINE GasPlace gas_pull(const GasRay *ray, GasPlace at) {
    GasPlace pull = {at.u * (ray->f2 + at.u * (1.5 * ray->f3 + 2 * at.u * ray->f4)),
                     at.mu * (ray->f2 - 2 * ray->spin_term * at.mu * at.mu)};
    return pull;
}

// start + first_weight · first + second_weight · second
LANES_INLINE GasPlace gas_blend(GasPlace start, Doubles first_weight, GasPlace first,
                                Doubles second_weight, GasPlace second) {
    GasPlace sum = {start.u + first_weight * first.u + second_weight * second.u,
                    start.mu + first_weight * first.mu + second_weight * second.mu};
    return sum;
}

// The gas has the covariant velocity U (−1, 0, 0, l), with l = l₀ R^1.5 / (1 + R) and R = r sin θ.
// Times ΣΔ, the inverse metric is g^tt = −A, g^tφ = −2ar and g^φφ = Δ/sin²θ − a². U normalizes the
// velocity, and x is minus its product with the photon's momentum. With m = l ΣΔ g^φφ,
//     x = (AE − 2ar (L + lE) − mL) / √(ΣΔ (A − 4arl − lm)).
LANES_INLINE GasRates gas_rates(const VolumeGas *gas, const GasRay *ray, GasPlace at) {
    double a = gas->spin;
    Doubles r = 1 / at.u;
    Doubles sine_squared = doubles_max(1 - at.mu * at.mu, ray->least_sine_squared);
    Doubles squares = r * r + a * a;
    Doubles delta = squares - 2 * r;
    Doubles sigma = squares - a * a * sine_squared;
    Doubles area = squares * squares - a * a * delta * sine_squared;
    Doubles from_axis = r * doubles_sqrt(sine_squared);
    Doubles l_over_sine_squared = gas->angular_momentum * from_axis * doubles_sqrt(from_axis) /
                                  ((1 + from_axis) * sine_squared);
    Doubles l = l_over_sine_squared * sine_squared;
    Doubles m = l_over_sine_squared * (delta - a * a * sine_squared);
    Doubles drag = 2 * a * r;
    Doubles x =
        (area * ray->energy - drag * (ray->momentum + l * ray->energy) - m * ray->momentum) /
        doubles_sqrt(sigma * delta * (area - l * (2 * drag + m)));

    Doubles out = r * (1 / gas->radius);
    Doubles up = gas->flatness * at.mu;
    Doubles emission = sigma * doubles_quick_exp(-0.5 * (out * out + up * up) -
                                                 (2 + gas->spectral_index) * doubles_quick_log(x));
    GasRates rates = {emission, gas->opacity > 0 ? emission * doubles_sqrt(x) : emission};
    return rates;
}

// Each limit is a pace, in steps per unit of time, and the paces add in squares. Outside the gas,
// a step may go all the way to its edge.
LANES_INLINE Doubles gas_step(const VolumeGas *gas, const GasRay *ray, const GasWalk *walk) {
    Doubles zero = doubles_splat(0);
    Doubles u = walk->place.u;
    Doubles radial_room = u * doubles_min(gas->radius * u, doubles_splat(STEP_RADIUS_SHARE));
    radial_room = doubles_max(radial_room, 1 / (gas->reach * gas->radius) - u);
    radial_room = doubles_min(radial_room, STEP_HORIZON_SHARE * (gas->horizon_u - u));
    Doubles radial = (walk->speed.u * walk->speed.u + doubles_abs(walk->pull.u) * radial_room) /
                     (radial_room * radial_room);
    Doubles polar_room =
        1 + doubles_max(gas->flatness * doubles_abs(walk->place.mu) - gas->reach, zero);
    Doubles polar = gas->flatness * ray->polar_speed / polar_room;
    Doubles optical = zero;
    if (gas->opacity > 0) {
        optical = gas->opacity * walk->rates.absorption / (STEP_DEPTH * (1 + walk->depth));
    }
    return gas->step / doubles_sqrt(ray->turning_pace * ray->turning_pace + radial + polar * polar +
                                    optical * optical);
}

// Nyström's step of fourth order. Returns the place halfway, from the cubic through both ends.
LANES_INLINE GasPlace gas_move(const GasRay *ray, GasWalk *walk, Doubles dt) {
    GasPlace start = walk->place;
    GasPlace speed = walk->speed;
    GasPlace first = walk->pull;
    Doubles square = dt * dt;
    GasPlace second = gas_pull(ray, gas_blend(start, 0.5 * dt, speed, 0.125 * square, first));
    GasPlace third = gas_pull(ray, gas_blend(start, dt, speed, 0.5 * square, second));
    GasPlace early = {first.u + 2 * second.u, first.mu + 2 * second.mu};
    GasPlace late = {2 * second.u + third.u, 2 * second.mu + third.mu};
    walk->place = gas_blend(start, dt, speed, square * (1.0 / 6), early);
    walk->speed = gas_blend(speed, dt * (1.0 / 6), early, dt * (1.0 / 6), late);
    walk->pull = gas_pull(ray, walk->place);
    walk->time += dt;
    GasPlace mean = {0.5 * (start.u + walk->place.u), 0.5 * (start.mu + walk->place.mu)};
    return gas_blend(mean, 0.125 * dt, speed, -0.125 * dt, walk->speed);
}

// Simpson's rule over a step. In thick gas it gives only the mean ratio of emission to absorption,
// which changes slowly, and the light is that ratio times the exact share that the step absorbs.
LANES_INLINE void gas_gather(const VolumeGas *gas, GasWalk *walk, Doubles dt, GasRates middle,
                             GasRates last) {
    GasRates first = walk->rates;
    Doubles sixth = dt * (1.0 / 6);
    walk->rates = last;
    if (gas->opacity == 0) {
        walk->intensity += sixth * (first.emission + 4 * middle.emission + last.emission);
        return;
    }
    Doubles weight = gas->opacity * sixth;
    Doubles depth = weight * (first.absorption + 4 * middle.absorption + last.absorption);
    Doubles halfway = // the depth up to the middle, under the parabola through the three rates

        0.25 * weight * (5 * first.absorption + 8 * middle.absorption - last.absorption);
    Doubles to_middle = 4 * doubles_quick_exp(-doubles_max(halfway, doubles_splat(0)));
    Doubles to_last = doubles_quick_exp(-depth);
    Doubles light =
        sixth * (first.emission + to_middle * middle.emission + to_last * last.emission);
    Doubles absorbed =
        weight * (first.absorption + to_middle * middle.absorption + to_last * last.absorption);
    light = doubles_select(depth > THIN_STEP, light * (1 - to_last) / absorbed, light);
    walk->intensity += walk->transmission * light;
    walk->transmission *= to_last;
    walk->depth += depth;
}

// The gas hovers, so near the horizon x grows as the gap to the power −1/2, and each rate is a
// power of the time t that is left: 1 + α/2 for the emission, and 3/4 + α/2 for the absorption. Its
// integral is then the present rate times t over one more than that power. So the emission of gas
// with α < −2 has no bound, but its integral has.
LANES_INLINE Doubles gas_last_light(const VolumeGas *gas, const GasWalk *walk) {
    Doubles left = (gas->horizon_u - walk->place.u) / walk->speed.u;
    Doubles light = walk->rates.emission * left / (2 + 0.5 * gas->spectral_index);
    Doubles depth =
        gas->opacity * walk->rates.absorption * left / (1.75 + 0.5 * gas->spectral_index);
    light =
        doubles_select(depth > THIN_STEP, light * (1 - doubles_quick_exp(-depth)) / depth, light);
    return walk->transmission * light;
}

LANES_INLINE GasRay gas_ray(const VolumeGas *gas, const RayBatch *rays, int i) {
    Doubles zero = doubles_splat(0);
    Doubles total = doubles_load(rays->total_momentum + i);
    GasRay ray;
    ray.energy = doubles_load(rays->energy + i);
    ray.momentum = doubles_load(rays->momentum + i);
    ray.f2 = doubles_load(rays->f2 + i);
    ray.f3 = doubles_load(rays->f3 + i);
    ray.f4 = doubles_load(rays->f4 + i);
    ray.spin_term = gas->spin * gas->spin * ray.energy * ray.energy;
    ray.least_sine_squared = doubles_max(ray.momentum * ray.momentum / (total * total),
                                         doubles_splat(LEAST_SINE_SQUARED));
    ray.turning_pace = (total + doubles_abs(ray.energy)) * (1 / STEP_RADIANS);
    // μ′² = Q + f2 μ² − kμ⁴, and Q = k − L² − f2.
    ray.polar_speed = doubles_sqrt(
        doubles_max(ray.spin_term - ray.momentum * ray.momentum - doubles_min(ray.f2, zero), zero));
    return ray;
}

LANES_INLINE GasWalk gas_start(const VolumeGas *gas, const GasRay *ray, const RayBatch *rays,
                               int i) {
    GasWalk walk;
    walk.place.u = doubles_splat(gas->camera_u);
    walk.place.mu = doubles_splat(gas->camera_cos_polar);
    walk.speed.u = doubles_load(rays->first_slope + i);
    walk.speed.mu = -gas->camera_sin_polar * doubles_load(rays->tangent_south + i) *
                    doubles_load(rays->angle_rate + i);
    walk.pull = gas_pull(ray, walk.place);
    walk.rates = gas_rates(gas, ray, walk.place);
    walk.time = walk.intensity = walk.depth = doubles_splat(0);
    walk.transmission = doubles_splat(1);
    return walk;
}

// A lane that has ended goes on with steps of no length, which leave its bits as they are.
LANES_INLINE void gas_walk(const VolumeGas *gas, const RayBatch *rays, int i, double *intensities,
                           double *transmissions) {
    GasRay ray = gas_ray(gas, rays, i);
    GasWalk walk = gas_start(gas, &ray, rays, i);
    double edge_u = 1 / (gas->reach * gas->radius);
    Doubles end = doubles_load(rays->first_crossing + i) +
                  (gas->last_order + 0.5) * doubles_load(rays->crossing_period + i);
    Doubles zero = doubles_splat(0);
    Doubles last_light = zero;
    for (int count = 0; count < MOST_STEPS; count++) {
        Doubles gap = gas->horizon_u - walk.place.u;
        DoubleMask falls_in =
            (gap < HORIZON_GAP * gas->horizon_u) & (walk.speed.u * doubles_abs(walk.speed.u) >
                                                    STEADY_FALL * doubles_abs(walk.pull.u) * gap);
        DoubleMask going = ((walk.place.u > edge_u) | (walk.speed.u > 0)) & (walk.time < end) &
                           (walk.depth < DARK_DEPTH);
        Doubles dt = doubles_min(gas_step(gas, &ray, &walk), end - walk.time);
        dt = doubles_select(falls_in, zero, doubles_select(going, dt, zero));
        if (!doubles_mask_bits(dt > 0)) {
            last_light = doubles_select(falls_in & going, gas_last_light(gas, &walk), zero);
            break;
        }
        GasPlace middle = gas_move(&ray, &walk, dt);
        gas_gather(gas, &walk, dt, gas_rates(gas, &ray, middle), gas_rates(gas, &ray, walk.place));
    }
    doubles_store(intensities + i, walk.intensity + last_light);
    doubles_store(transmissions + i,
                  doubles_select(walk.depth < DARK_DEPTH, walk.transmission, zero));
}

void KERNEL(volume_trace)(const VolumeGas *gas, const RayBatch *rays, double *intensities,
                          double *transmissions) {
    FOR_EACH_VECTOR(i) {
        gas_walk(gas, rays, i, intensities, transmissions);
    }
}

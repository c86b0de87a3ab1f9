// Motion in one dimension whose squared speed is a quartic, ẋ² = f(x), in closed form, for
// *.kernel.c files. Everything goes through Weierstrass's ℘, so no case depends on the roots of f
// (Whittaker and Watson, A Course of Modern Analysis, section 20.6). Near a double root of f it
// is as good as f's rounding allows; near two at once, it loses more digits.
//
// There are three tasks, each in three steps:
//     the position at a time      quartic_begin, quartic_double_up, quartic_finish
//     the roots of ℘'s cubic      roots_begin, roots_refine, roots_finish
//     the time at a position      quartic_time_begin, gauss_refine, gauss_finish
// The middle step is a long chain of operations that each wait for the last. It takes several
// vectors at once, so that the processor can overlap their chains.
//
// Let the motion leave x = 0 with velocity v0, and p = ℘(t) − c2/12. Biermann's formula is
//     αx² − 2βx + γ = 0,  α = 4p² − c0 c4,  β = p c1 + c0 c3/2,  γ = c1²/4 − c0 (4p + c2),
// whose discriminant β² − αγ is (2 v0 ℘′)², so that αx − β = −2 v0 ℘′. It is a quadratic in p too.
// Solved for x it gives the position at a time, and solved for p, the time at a position.
#pragma once

#include "numerics/quick_math.h"

typedef struct {
    Doubles c0, c1, c2, c3, c4; // f(x) = c0 + c1 x + c2 x² + c3 x³ + c4 x⁴
} Quartic;

typedef struct {
    Doubles g2, g3; // ℘′² = 4℘³ − g2 ℘ − g3
} Invariants;

// The roots e1 ≥ e2 ≥ e3 of that cubic; where two are complex, e1 is the real one.
typedef struct {
    Doubles e1, e3;
    Doubles spread; // (e1 − e2)(e1 − e3)
    DoubleMask all_real;
} CubicRoots;

typedef struct {
    Doubles time;   // from 0 to `period`
    Doubles period; // the integral over the whole real line
} EllipticTime;

// The position is numerator / denominator, which stays finite where x passes through infinity.
typedef struct {
    Doubles numerator, denominator;
    DoubleMask reversed; // it moves the other way than at the start
} QuarticMotion;

// Keeps a divisor from 0. It is below the rounding of any real term, and its cube is still normal.
#define ELLIPTIC_TINY BY_PRECISION(1e-100, 1e-12)

// Rounding can make the squared gap between two equal roots negative. It does so by less than this
// share of the third root's square.
#define ROOT_GAP_ROUNDING BY_PRECISION(1e-12, 1e-5)

// Keeps from 0 a squared mean that has cancelled. It is below the rounding of the terms.
#define LEAST_MEAN_SQUARED BY_PRECISION(1e-17, 1e-8)

// Gauss's transformation stops once ((a − b)/2)² / ab is below this. Taking a and b as equal then
// errs by about as much, which is a few roundings.
#define MEANS_AGREE BY_PRECISION(1e-15, 5e-7)

// The rounds that each iteration needs in its worst case.
enum {
    // ℘'s series starts at 1/16 of the time, which is at most a period. Its terms then fall like
    // 16⁻²ⁿ, and the first that is left out, n = 9, is below rounding. A further doubling would
    // only lose digits. Where the other period is the shorter, by a factor s, they fall like
    // (s/16)²ⁿ.
    DOUBLINGS = 4,
    SERIES_SHRINK = 1 << DOUBLINGS,
    // From the worst first guess, five rounds leave an error of 1e-12 and six reach rounding.
    NEWTON_ROUNDS = 6,
    // Each round takes the square root of b/a, and once that is near 1, doubles the digits. Seven
    // reach rounding from b/a = 1e-8, the least that a difference of squares resolves.
    GAUSS_ROUNDS = 7,
};

LANES_INLINE Doubles quartic_value(Quartic f, Doubles x) {
    return f.c0 + x * (f.c1 + x * (f.c2 + x * (f.c3 + x * f.c4)));
}

// The same motion with x counted from `origin`, where its speed is `speed`.
LANES_INLINE Quartic quartic_about(Quartic f, Doubles origin, Doubles speed) {
    return (Quartic){
        speed * speed, f.c1 + origin * (2 * f.c2 + origin * (3 * f.c3 + 4 * origin * f.c4)),
        f.c2 + origin * (3 * f.c3 + 6 * origin * f.c4), f.c3 + 4 * origin * f.c4, f.c4};
}

// Whittaker and Watson write f = a0 x⁴ + 4a1 x³ + 6a2 x² + 4a3 x + a4, and have
//     g2 = a0 a4 − 4 a1 a3 + 3 a2²,   g3 = a0 a2 a4 + 2 a1 a2 a3 − a2³ − a0 a3² − a1² a4.
// Neither changes when x is counted from another origin.
LANES_INLINE Invariants quartic_invariants(Quartic f) {
    Doubles sixth = f.c2 * (1.0 / 6);
    return (Invariants){f.c0 * f.c4 - 0.25 * f.c1 * f.c3 + 3 * sixth * sixth,
                        sixth * (f.c0 * f.c4 + 0.125 * f.c1 * f.c3 - sixth * sixth) -
                            0.0625 * (f.c0 * f.c3 * f.c3 + f.c1 * f.c1 * f.c4)};
}

typedef struct {
    Quartic scaled; // in units of `time` for both x and the clock, so that 0 is no special case
    Invariants g;
    Doubles speed, time;
    Doubles p, derivative; // ℘ and ℘′, from 1/16 of the time on
} QuarticWork;

// For the motion that leaves x = 0 with velocity `speed`. It holds within one period.
//
// ℘(t) = (1 + k2 + k3 + ...) / t², with k2 = g2 t⁴/20 and k3 = g3 t⁶/28. Put into ℘″ = 6℘² − g2/2,
// that gives kn = 3 (k2 kn−2 + k3 kn−3 + ... + kn−2 k2) / ((2n + 1)(n − 3)), which is where the
// fractions below come from. Term by term, ℘′(t) = 2 (−1 + k2 + 2 k3 + 3 k4 + ...) / t³.
LANES_INLINE QuarticWork quartic_begin(Quartic f, Doubles speed, Doubles time) {
    Doubles time_squared = time * time;
    Quartic scaled = {f.c0, f.c1 * time, f.c2 * time_squared, f.c3 * time * time_squared,
                      f.c4 * time_squared * time_squared};
    Invariants g = quartic_invariants(scaled);
    const double pole = SERIES_SHRINK * SERIES_SHRINK; // 1/t²
    Doubles k2 = g.g2 * (1 / (20 * pole * pole));
    Doubles k3 = g.g3 * (1 / (28 * pole * pole * pole));
    Doubles k4 = k2 * k2 * (1.0 / 3);
    Doubles k5 = k2 * k3 * (3.0 / 11);
    Doubles k6 = (2 * k2 * k4 + k3 * k3) * (1.0 / 13);
    Doubles k7 = k3 * k4 * (2.0 / 11);
    Doubles k8 = (2 * (k2 * k6 + k3 * k5) + k4 * k4) * (3.0 / 85);
    Doubles sum = (k2 + k3) + (k4 + k5 + k6) + (k7 + k8);
    Doubles weighted = (k2 + 2 * k3) + (3 * k4 + 4 * k5 + 5 * k6) + (6 * k7 + 7 * k8);
    return (QuarticWork){
        scaled, g, speed, time, pole * (1 + sum), 2 * pole * SERIES_SHRINK * (weighted - 1)};
}

// ℘(2t) = ((℘² + g2/4)² + 2 g3 ℘) / (4℘³ − g2 ℘ − g3), and ℘′(2t) is half the derivative of that.
// ℘ is doubled without the help of ℘′, so rounding cannot move it to a curve with other invariants.
LANES_INLINE void quartic_double(QuarticWork *work) {
    Invariants g = work->g;
    Doubles p = work->p;
    Doubles square = p * p;
    Doubles sum = square + 0.25 * g.g2;
    Doubles over_cubic = 1 / (p * (4 * square - g.g2) - g.g3);
    work->p = (sum * sum + 2 * g.g3 * p) * over_cubic;
    work->derivative *= (2 * p * sum + g.g3 - work->p * (6 * square - 0.5 * g.g2)) * over_cubic;
}

// From 1/16 of the time to all of it.
LANES_INLINE void quartic_double_up(QuarticWork *work, int count) {
    for (int doubling = 0; doubling < DOUBLINGS; doubling++) {
        for (int k = 0; k < count; k++) {
            quartic_double(work + k);
        }
    }
}

// Whether the velocity v at x = n/d is against the first one, v0. The derivative of Biermann's
// quadratic gives v v0 = 2px² − c1 x/2 − c0, which is all rounding for a start at a turning point.
// That of its root gives α v = ℘′ (c1 − 8px) − 2 v0 ℘″, which fails only where α is near 0. It is
// used where α has kept at least half of its first term, 4p².
LANES_INLINE DoubleMask quartic_reversed(const QuarticWork *work, Doubles p, Doubles alpha,
                                         Doubles n, Doubles d) {
    Quartic f = work->scaled;
    Doubles by_quadratic = 2 * p * n * n - d * (f.c0 * d + 0.5 * f.c1 * n);
    Doubles second = 6 * work->p * work->p - 0.5 * work->g.g2;
    Doubles by_root = work->derivative * (f.c1 * d - 8 * p * n) - 2 * work->speed * second * d;
    return doubles_select(alpha > 2 * p * p, by_root * d * work->speed, by_quadratic) < 0;
}

// Biermann's root is (β + root) / α = γ / (β − root). Takes the form in which nothing cancels.
LANES_INLINE QuarticMotion quartic_finish(const QuarticWork *work) {
    Quartic f = work->scaled;
    Doubles p = work->p - f.c2 * (1.0 / 12);
    Doubles alpha = 4 * p * p - f.c0 * f.c4;
    Doubles beta = p * f.c1 + 0.5 * f.c0 * f.c3;
    Doubles gamma = 0.25 * f.c1 * f.c1 - f.c0 * (4 * p + f.c2);
    Doubles root = -2 * work->speed * work->derivative;
    DoubleMask same_sign = beta * root >= 0;
    Doubles n = doubles_select(same_sign, beta + root, gamma);
    Doubles d = doubles_select(same_sign, alpha, beta - root);
    return (QuarticMotion){work->time * n, d, quartic_reversed(work, p, alpha, n, d)};
}

// Within 7% above the cube root of a normal x > 0. A double's bits, read as an integer, are nearly
// its logarithm plus a bias, so this takes a third of them and puts back two thirds of the bias.
LANES_INLINE Doubles rough_cube_root(Doubles x) {
    const int half_of_bits = BY_PRECISION(32, 16);
    const uint64_t third = ((uint64_t)1 << half_of_bits) / 3 + 1;
    const uint64_t two_thirds_of_bias =
        ((uint64_t)(2 * DOUBLE_EXPONENT_BIAS) << DOUBLE_FRACTION_BITS) / 3;
    return doubles_from_bits(
        (LongWords)((doubles_bits(x) >> half_of_bits) * third + two_thirds_of_bias));
}

typedef struct {
    Invariants g;
    Doubles size, t; // |g3|, and the size of the simple root
} RootWork;

// The root with the sign of g3 is always simple. Its size t solves 4t³ = g2 t + |g3|, where one
// term on the right is at least half the sum. That bounds t from above, and there the cubic is
// convex, so Newton's method falls straight to it.
LANES_INLINE RootWork roots_begin(Invariants g) {
    Doubles size = doubles_abs(g.g3) + ELLIPTIC_TINY;
    Doubles by_g2 = doubles_sqrt(doubles_max(0.5 * g.g2, doubles_splat(0)));
    return (RootWork){g, size, doubles_max(by_g2, rough_cube_root(0.5 * size))};
}

// t − (4t³ − g2 t − |g3|) / (12t² − g2), over one denominator.
LANES_INLINE void roots_refine(RootWork *work, int count) {
    for (int round = 0; round < NEWTON_ROUNDS; round++) {
        for (int k = 0; k < count; k++) {
            Doubles t = work[k].t;
            work[k].t = (8 * t * t * t + work[k].size) / (12 * t * t - work[k].g.g2);
        }
    }
}

// The cubic has no square term, so the other two roots sum to ∓t. Their product is t² − g2/4, so
// they differ by √(g2 − 3t²). At a root e, the cubic's slope over 4 is the spread, 3e² − g2/4.
LANES_INLINE CubicRoots roots_finish(const RootWork *work) {
    Invariants g = work->g;
    Doubles t = work->t;
    Doubles zero = doubles_splat(0);
    DoubleMask is_highest = g.g3 >= 0;
    Doubles gap_squared = g.g2 - 3 * t * t; // between the other two roots
    Doubles gap = doubles_sqrt(doubles_max(gap_squared, zero));
    // When the lower two meet, nothing happens to the motion: let rounding count as real.
    DoubleMask all_real =
        gap_squared > doubles_select(is_highest, -ROOT_GAP_ROUNDING * t * t, zero);
    DoubleMask is_lowest = all_real & ~is_highest;
    Doubles spread = doubles_select(is_lowest, 0.5 * gap * (3 * t + gap), 3 * t * t - 0.25 * g.g2);
    return (CubicRoots){
        .e1 = doubles_select(is_lowest, 0.5 * (t + gap), doubles_select(is_highest, t, -t)),
        .e3 = doubles_select(is_lowest, -t, -0.5 * (t + gap)),
        .spread = spread,
        .all_real = all_real};
}

typedef struct {
    Doubles mean, product, x;
    // The integral sought is `weight` times the one from this x, plus this many periods.
    Doubles weight, periods;
} GaussWork;

// For ∫ dt / √((t² + a²)(t² + b²)) from x to infinity, for any x. It takes (a + b)/2 and ab, which
// are real even where a and b are conjugates.
LANES_INLINE GaussWork gauss_begin(Doubles mean, Doubles product, Doubles x) {
    // Adding 0 turns −0 into 0.
    return (GaussWork){mean, product, x + 0.0, doubles_splat(1), doubles_splat(0)};
}

// Gauss's transformation. Putting t → (t − ab/t)/2 halves the integral's measure, and turns a and b
// into their arithmetic and geometric means. Each half of the line maps onto all of it, so a
// negative x first counts half a period. A lane whose means agree is left as it is, so that its
// bits do not depend on how long its neighbors take.
LANES_INLINE void gauss_transform(GaussWork *work) {
    GaussWork old = *work;
    DoubleMask apart = doubles_abs(old.mean * old.mean - old.product) > MEANS_AGREE * old.product;
    if (!doubles_mask_bits(apart)) {
        return;
    }
    Doubles geometric = doubles_sqrt(old.product);
    work->weight = doubles_select(apart, 0.5 * old.weight, old.weight);
    work->periods += doubles_select(apart & (old.x < 0), work->weight, doubles_splat(0));
    work->x = doubles_select(apart, 0.5 * (old.x - old.product / old.x), old.x);
    work->product = doubles_select(apart, old.mean * geometric, old.product);
    work->mean = doubles_select(apart, 0.5 * (old.mean + geometric), old.mean);
}

LANES_INLINE void gauss_refine(GaussWork *work, int count) {
    for (int round = 0; round < GAUSS_ROUNDS; round++) {
        for (int k = 0; k < count; k++) {
            gauss_transform(work + k);
        }
    }
}

// With a = b, what is left is an arctangent.
LANES_INLINE EllipticTime gauss_finish(const GaussWork *work) {
    Doubles over_mean = 1 / work->mean;
    Doubles angle = PI * work->periods + work->weight * quick_upper_angle(work->mean, work->x);
    return (EllipticTime){angle * over_mean, PI * over_mean};
}

// The integral that tells when the motion that leaves x = 0 with velocity `speed`, which is not 0,
// first passes `x` with velocity `final_speed`.
//
// Biermann's quadratic in p has the root (c0 + c1 x/2 + v0 v) / (2x²), which is taken in the form
// in which nothing cancels; αx − β then gives ℘′. With s² = ℘ − e1, the time is
//     ∫ d℘ / √(4℘³ − g2 ℘ − g3) = ∫ ds / √((s² + e1 − e2)(s² + e1 − e3)).
// That is Gauss's integral, with (ab)² = spread and a² + b² = 3 e1.
LANES_INLINE GaussWork quartic_time_begin(Quartic f, CubicRoots roots, Doubles speed, Doubles x,
                                          Doubles final_speed) {
    Doubles tiny = doubles_splat(ELLIPTIC_TINY);
    Doubles linear = f.c0 + 0.5 * f.c1 * x;
    Doubles speeds = speed * final_speed;
    DoubleMask same_sign = linear * speeds >= 0;
    Doubles rest = 0.25 * f.c1 * f.c1 - f.c0 * (f.c2 + x * (f.c3 + x * f.c4));
    Doubles p = doubles_select(same_sign, linear + speeds, rest) /
                (2 * doubles_select(same_sign, x * x, linear - speeds));
    Doubles alpha = 4 * p * p - f.c0 * f.c4;
    Doubles beta = p * f.c1 + 0.5 * f.c0 * f.c3;
    Doubles derivative = (beta - alpha * x) / (2 * speed);
    // √(℘ − e1), with the sign that tells the two halves of the period apart.
    Doubles height = p + f.c2 * (1.0 / 12) - roots.e1;
    Doubles others = height * (height + 3 * roots.e1) + roots.spread;
    Doubles start = -0.5 * derivative / doubles_sqrt(doubles_max(others, tiny));
    Doubles product = doubles_sqrt(doubles_max(roots.spread, tiny * tiny));
    Doubles mean =
        doubles_sqrt(doubles_max(0.75 * roots.e1 + 0.5 * product, LEAST_MEAN_SQUARED * product));
    return gauss_begin(mean, product, start);
}

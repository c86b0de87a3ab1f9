#include "numerics/bessel.h"

#include "numerics/portable_math.h"

// The power series loses digits to cancellation as x grows, and the asymptotic series gains them.
// At this x they are about equally good.
static const double LARGE_ARGUMENT = 13;
enum {
    POWER_TERMS = 40,     // the last is below rounding for any x up to LARGE_ARGUMENT
    ASYMPTOTIC_TERMS = 24 // they shrink until about term 2x, and then grow
};
static const double NEGLIGIBLE_TERM = 1e-12; // a hundredth of the error that bessel.h allows

// With t = (-x²/4)^k / k!² and the harmonic numbers H,
//     J0 = Σ t,    Y0 = (2/π) Σ (ln(x/2) + γ - H_k) t,
// and the functions of order 1 are their derivatives, negated.
static Bessel by_power_series(double x) {
    const double euler_gamma = 0.57721566490153286;
    double logarithm = portable_log(x / 2) + euler_gamma; // less H_k
    double term = 1;
    Bessel sum = {{0, 0}, {0, 0}};
    for (int k = 0; k < POWER_TERMS; k++) {
        sum.j[0] += term;
        sum.j[1] -= term * 2 * k / x;
        sum.y[0] += 2 / PI * term * logarithm;
        sum.y[1] -= 2 / PI * term * (2 * k * logarithm + 1) / x;
        term *= -x * x / (4 * (k + 1) * (k + 1));
        logarithm -= 1.0 / (k + 1);
    }
    return sum;
}

// Hankel's expansion: J + iY = √(2/πx) exp(i(x - nπ/2 - π/4)) Σ a_k, where a_0 = 1 and
// a_k = a_(k-1) · i (4n² - (2k - 1)²) / (8kx). So the terms are real and imaginary in turn.
static Bessel by_asymptotic_series(double x) {
    Bessel result;
    for (int order = 0; order < 2; order++) {
        double parts[2] = {1, 0}; // real and imaginary
        double term = 1;
        for (int k = 1; k <= ASYMPTOTIC_TERMS && fabs(term) > NEGLIGIBLE_TERM; k++) {
            term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x) * (k % 2 ? 1 : -1);
            parts[k % 2] += term;
        }
        double phase = x - (2 * order + 1) * PI / 4;
        double cosine = sqrt(2 / (PI * x)) * portable_cos(phase);
        double sine = sqrt(2 / (PI * x)) * portable_sin(phase);
        result.j[order] = parts[0] * cosine - parts[1] * sine;
        result.y[order] = parts[0] * sine + parts[1] * cosine;
    }
    return result;
}

Bessel bessel_at(double x) {
    return x < LARGE_ARGUMENT ? by_power_series(x) : by_asymptotic_series(x);
}

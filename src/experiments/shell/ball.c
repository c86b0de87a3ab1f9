// The ball has radius b, and the probe is at r from its center. There are two forms.
//
// Near the surface, the ball is cut into spheres around the probe. Those with radii s from
// gap = |r − b| to far = r + b lie partly within it, in a cap whose half angle θ has
//     cos θ = (s² + r² − b²)/(2sr),    sin² θ = (far² − s²)(s² − gap²)/(4s²r²).
// Each cap has an area of 2π s² (1 − cos θ), and pulls with π s^(2−p) sin² θ ds.
//
// Those integrals cancel far from the surface. There the pull is expanded in powers of the ratio of
// r and b, which gives hypergeometric series. With F = 2F1((p + 1)/2, (p − 2)/2; 5/2; ratio²),
//     field = −(4π/3) r b^(2−p) F inside,    −(4π/3) b³ r^−p F outside.
// The potential is the integral of that, term by term.
#include "experiments/shell/ball.h"

#include "numerics/portable_math.h"

#include <stdbool.h>

static const double BELOW_ROUNDING = 1e-17;

// Below this ratio of r and b, the series gain nearly a digit with each term.
static const double SERIES_RATIO = 0.4;

// The hypergeometric series 2F1(a, b; c; z) from term `first` on, divided by that term.
static double hypergeometric_from(int first, double a, double b, double c, double z) {
    double sum = 0;
    double term = 1;
    for (int k = first; fabs(term) > BELOW_ROUNDING; k++) {
        sum += term;
        term *= (a + k) * (b + k) / ((c + k) * (k + 1)) * z;
    }
    return sum;
}

// For Newton's law the series end at once, and so hold everywhere.
static bool series_serves(BallProbe probe, double p) {
    return p == 2 ||
           fmin(probe.distance, probe.radius) < SERIES_RATIO * fmax(probe.distance, probe.radius);
}

// The integral of t^(k−1) from e^log_low to 1.
static double power_integral(double k, double log_low) {
    return k == 0 ? -log_low : -portable_expm1(k * log_low) / k;
}

double ball_field(BallProbe probe, double p) {
    double r = probe.distance;
    double b = probe.radius;
    if (b == 0) {
        return 0;
    }
    if (series_serves(probe, p)) {
        double larger = fmax(r, b);
        double ratio = fmin(r, b) / larger;
        double reach = r <= b ? r : b * ratio * ratio;
        return -4 * PI / 3 * reach * portable_pow(larger, 2 - p) *
               hypergeometric_from(0, (p + 1) / 2, (p - 2) / 2, 2.5, ratio * ratio);
    }
    // −π/(4r²) ∫ s^−p (far² − s²)(s² − gap²) ds
    double far = r + b;
    double low = probe.gap / far;
    double log_low = portable_log(low);
    if (low == 0 && p >= 3) {
        return -INFINITY;
    }
    double integral = (1 + low * low) * power_integral(3 - p, log_low) -
                      power_integral(5 - p, log_low) -
                      (low > 0 ? low * low * power_integral(1 - p, log_low) : 0);
    return -PI / (4 * r * r) * portable_pow(far, 5 - p) * integral;
}

static double pair_potential(double s, double p) {
    return p == 1 ? portable_log(s) : portable_pow(s, 1 - p) / (1 - p);
}

// An antiderivative of pair_potential(s) · s^n, taken as 0 at s = 0.
static double moment(int n, double s, double p) {
    double k = n + 2 - p;
    if (s == 0) {
        return 0;
    }
    if (p == 1) {
        return portable_pow(s, k) * (portable_log(s) - 1 / k) / k;
    }
    return (k == 0 ? portable_log(s) : portable_pow(s, k) / k) / (1 - p);
}

double ball_potential(BallProbe probe, double p) {
    double r = probe.distance;
    double b = probe.radius;
    if (b == 0) {
        return 0;
    }
    if (series_serves(probe, p) && r <= b) {
        double tail = hypergeometric_from(1, (p - 1) / 2, (p - 4) / 2, 1.5, r * r / (b * b));
        return 4 * PI * (moment(2, b, p) + r * r * portable_pow(b, 2 - p) * tail / 6);
    }
    if (series_serves(probe, p)) {
        // For Newton's law the tail has a factor of 0, and is slow to sum near the surface.
        double tail =
            p == 2 ? 0 : hypergeometric_from(1, (p - 1) / 2, (p - 2) / 2, 2.5, b * b / (r * r));
        return 4 * PI / 3 * b * b * b *
               (pair_potential(r, p) - (p - 2) / 10 * b * b * portable_pow(r, -1 - p) * tail);
    }
    // The sphere of radius s has an area of π s (b² − (r − s)²)/r within the ball.
    double far = r + b;
    double near = probe.gap;
    double caps = (r < b ? near : -near) * far * (moment(1, far, p) - moment(1, near, p)) +
                  2 * r * (moment(2, far, p) - moment(2, near, p)) -
                  (moment(3, far, p) - moment(3, near, p));
    return PI / r * caps + (r < b ? 4 * PI * moment(2, near, p) : 0);
}

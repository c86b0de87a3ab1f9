#include "numerics/root.h"

#include <float.h>
#include <math.h>

enum {
    MAX_ITERATIONS = 200, // a guard: bisection alone gains all 53 bits in a quarter of these
    GOLDEN_SECTIONS = 40, // past these, the values near a smooth peak differ only by rounding
    DESCENT_FACTOR = 16,  // root_below brackets its root within this factor
};
static const double GOLDEN_SHARE = 0.381966; // (3 − √5)/2

// Chandrupatla's method (Advances in Engineering Software 28, 1997): inverse quadratic
// interpolation where the last three points allow it, else bisection.
double root_between(RootFunction *function, const void *context, double a, double b) {
    double fa = function(context, a);
    double fb = function(context, b);
    double share = 0.5; // of the way from a to b
    for (int i = 0; i < MAX_ITERATIONS && fa != 0 && fb != 0 && (fa < 0) != (fb < 0); i++) {
        double x = a + share * (b - a);
        double fx = function(context, x);
        double c = a; // the point that leaves the bracket
        double fc = fa;
        if ((fx < 0) != (fa < 0)) {
            c = b;
            fc = fb;
            b = a;
            fb = fa;
        }
        a = x;
        fa = fx;
        // The next point stays two roundings from either end, as a share of the bracket.
        double margin = 2 * DBL_EPSILON * fmax(fabs(a), fabs(b)) / fabs(b - a);
        if (margin > 0.5) {
            break;
        }
        // The test on ξ and φ holds where the inverse parabola is monotonic between the points.
        double xi = (a - b) / (c - b);
        double phi = (fa - fb) / (fc - fb);
        share = 0.5;
        if (phi * phi < xi && (1 - phi) * (1 - phi) < 1 - xi) {
            share = fa / (fb - fa) * (fc / (fb - fc)) +
                    (c - a) / (b - a) * (fa / (fc - fa)) * (fb / (fc - fb));
        }
        share = fmin(fmax(share, margin), 1 - margin);
    }
    return fabs(fa) < fabs(fb) ? a : b;
}

double root_below(RootFunction *function, const void *context, double high) {
    double at_high = function(context, high);
    if (at_high == 0) {
        return high;
    }
    while (high > DBL_MIN) {
        double low = high / DESCENT_FACTOR;
        if ((function(context, low) < 0) != (at_high < 0)) {
            return root_between(function, context, low, high);
        }
        high = low;
    }
    return 0;
}

// Golden-section search.
double peak_between(RootFunction *function, const void *context, double low, double high) {
    for (int i = 0; i < GOLDEN_SECTIONS; i++) {
        double step = GOLDEN_SHARE * (high - low);
        if (function(context, low + step) < function(context, high - step)) {
            low += step;
        } else {
            high -= step;
        }
    }
    return (low + high) / 2;
}

#include "numerics/gauss.h"

#include <math.h>

// The roots x of the Legendre polynomial P(16), and the weights 2 / ((1 − x²) P(16)′(x)²).
const double gauss_nodes[GAUSS_POINTS] = {
    -0.9894009349916499, -0.9445750230732326,  -0.8656312023878318, -0.755404408355003,
    -0.6178762444026438, -0.45801677765722737, -0.2816035507792589, -0.09501250983763744,
    0.09501250983763744, 0.2816035507792589,   0.45801677765722737, 0.6178762444026438,
    0.755404408355003,   0.8656312023878318,   0.9445750230732326,  0.9894009349916499,
};

const double gauss_weights[GAUSS_POINTS] = {
    0.027152459411754096, 0.062253523938647894, 0.09515851168249279,  0.12462897125553388,
    0.14959598881657674,  0.16915651939500254,  0.18260341504492358,  0.1894506104550685,
    0.1894506104550685,   0.18260341504492358,  0.16915651939500254,  0.14959598881657674,
    0.12462897125553388,  0.09515851168249279,  0.062253523938647894, 0.027152459411754096,
};

// Bonnet's recurrence: P(k+1) from P(k) and P(k−1).
static double next_polynomial(int k, double x, double current, double previous) {
    double share = (double)k / (k + 1);
    return (1 + share) * x * current - share * previous;
}

// Coefficient k is (k + ½) ∫ f P(k) dx, which the rule gives exactly for a polynomial f of degree
// 15. `current` holds weight · f · P(k) at each node.
Legendre legendre_fit(const double values[GAUSS_POINTS]) {
    Legendre series;
    double current[GAUSS_POINTS];
    double previous[GAUSS_POINTS] = {0};
    for (int i = 0; i < GAUSS_POINTS; i++) {
        current[i] = gauss_weights[i] * values[i];
    }
    for (int k = 0; k < GAUSS_POINTS; k++) {
        double sum = 0;
        for (int i = 0; i < GAUSS_POINTS; i++) {
            double next = next_polynomial(k, gauss_nodes[i], current[i], previous[i]);
            sum += current[i];
            previous[i] = current[i];
            current[i] = next;
        }
        series.coefficients[k] = (k + 0.5) * sum;
    }
    return series;
}

// The integral of P(k) is (P(k+1) − P(k−1)) / (2k + 1).
double legendre_integral(const Legendre *series, double x) {
    double sum = series->coefficients[0] * (x + 1);
    double previous = 1;
    double current = x;
    for (int k = 1; k < GAUSS_POINTS; k++) {
        double next = next_polynomial(k, x, current, previous);
        sum += series->coefficients[k] * (next - previous) / (2 * k + 1);
        previous = current;
        current = next;
    }
    return sum;
}

double legendre_tail(const Legendre *series) {
    return fabs(series->coefficients[GAUSS_POINTS - 2]) +
           fabs(series->coefficients[GAUSS_POINTS - 1]);
}

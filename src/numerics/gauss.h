// The 16-point Gauss-Legendre rule on [−1, 1], and the polynomial through its points.
#pragma once

enum { GAUSS_POINTS = 16 };

extern const double gauss_nodes[GAUSS_POINTS]; // ascending
extern const double gauss_weights[GAUSS_POINTS];

// A sum of Legendre polynomials.
typedef struct {
    double coefficients[GAUSS_POINTS];
} Legendre;

// The polynomial that takes these values at the nodes.
Legendre legendre_fit(const double values[GAUSS_POINTS]);

// Its integral from −1 to x.
double legendre_integral(const Legendre *series, double x);

// The size of its last two terms, which estimates how far it is from a smooth function.
double legendre_tail(const Legendre *series);

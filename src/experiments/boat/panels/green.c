// F solves ∂F/∂Y + F = -2/√(X² + Y²), from -π (H0 + Y0) at the surface, where H0 is Struve's
// function. With π (H0 - Y0) = 2 S, where S = ∫ exp(-X sinh u) du from 0 to ∞, and with
//     W = Y0 - ln(X² / (1 + X²)) / π,
// the local part L solves the same equation from L(X, 0) = -2 S - 2 ln(X² / (1 + X²)).
#include "experiments/boat/panels/green.h"

#include "numerics/bessel.h"
#include "numerics/gauss.h"
#include "numerics/portable_math.h"

static double node_place(size_t node) {
    size_t steps = 1 << GREEN_OCTAVE_BITS;
    return GREEN_OFFSET *
           (ldexp(1 + (double)(node % steps) / (double)steps, (int)(node / steps)) - 1);
}

// L and ∂L/∂X at the surface. S is summed by Gauss's rule, up to where its integrand is negligible.
static void start_column(double x, double local[2]) {
    const double last_exponent = 30; // of the integrand of S
    const int pieces = 4;
    double half_piece = portable_log(1 + 2 * last_exponent / x) / (2 * pieces);
    local[0] = -2 * portable_log(x * x / (1 + x * x));
    local[1] = -4 / (x * (1 + x * x));
    for (int piece = 0; piece < pieces; piece++) {
        for (size_t k = 0; k < GAUSS_POINTS; k++) {
            double growth = portable_exp(half_piece * (2 * piece + 1 + gauss_nodes[k]));
            double sinh_u = (growth - 1 / growth) / 2;
            double part = 2 * half_piece * gauss_weights[k] * portable_exp(-x * sinh_u);
            local[0] -= part;
            local[1] += part * sinh_u;
        }
    }
}

// Takes every column from one node in Y to the next, by the solution of that equation:
//     L(to) = exp(from - to) L(from) - 2 ∫ exp(y - to) / √(X² + y²) dy.
static void step_down(double local[GREEN_NODES][2], const double *places, double from, double to) {
    double decay = portable_exp(from - to);
    for (size_t i = 0; i < GREEN_NODES; i++) {
        local[i][0] *= decay;
        local[i][1] *= decay;
    }
    for (size_t k = 0; k < GAUSS_POINTS; k++) {
        double y = (from + to + (to - from) * gauss_nodes[k]) / 2;
        double weight = (to - from) * gauss_weights[k] * portable_exp(y - to);
        for (size_t i = 0; i < GREEN_NODES; i++) {
            double inverse = 1 / sqrt(places[i] * places[i] + y * y);
            local[i][0] -= weight * inverse;
            local[i][1] += weight * places[i] * inverse * inverse * inverse;
        }
    }
}

static void fill_local(GreenTable *table) {
    double places[GREEN_NODES];
    double local[GREEN_NODES][2];
    for (size_t i = 0; i < GREEN_NODES; i++) {
        places[i] = i > 0 ? node_place(i) : node_place(1) / 4; // L is even in X, and infinite at 0
        start_column(places[i], local[i]);
    }
    for (size_t j = 0; j < GREEN_NODES; j++) {
        if (j > 0) {
            step_down(local, places, node_place(j - 1), node_place(j));
        }
        for (size_t i = 0; i < GREEN_NODES; i++) {
            table->local[i][j][0] = (float)local[i][0];
            table->local[i][j][1] = i > 0 ? (float)local[i][1] : 0;
        }
    }
}

static void fill_waves(GreenTable *table) {
    for (size_t k = 0; k < COUNT_OF(table->waves); k++) {
        double x = fmax((double)k / GREEN_WAVE_STEPS, 1e-8);
        Bessel bessel = bessel_at(x);
        table->waves[k] =
            (FourFloats){(float)(2 * portable_log(x * x / (1 + x * x)) - 2 * PI * bessel.y[0]),
                         (float)(4 / (x * (1 + x * x)) + 2 * PI * bessel.y[1]),
                         (float)(2 * PI * bessel.j[0]), (float)(-2 * PI * bessel.j[1])};
    }
    table->waves[0][1] = table->waves[0][3] = 0;
}

static void *build_green(const void *context, Arena *arena, Error *error) {
    (void)context;
    GreenTable *table = ARENA_NEW(arena, GreenTable, 1, error);
    if (table) {
        fill_local(table);
        fill_waves(table);
    }
    return table;
}

const GreenTable *green_acquire(Cache *cache, Error *error) {
    return cache_acquire(cache, build_green, "", 1, NULL, error);
}

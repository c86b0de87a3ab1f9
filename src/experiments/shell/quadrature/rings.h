// The means over each node's ring of directions in a flattened world, for panel.kernel.c.
#pragma once

#include "experiments/shell/quadrature/nodes.h"
#include "experiments/shell/quadrature/panel.h"
#include "experiments/shell/quadrature/quick_powers.h"

#include <float.h>

// In a flat world L dips sharply toward the poles. A panel over which L² changes by more than this
// factor could hide the dip between its nodes.
static const double MOST_DIP = 9;

// Means over a ring of directions, of a power of L times 1, cos φ and cos² φ.
typedef struct {
    Doubles field[3];     // of L^(−p−1)
    Doubles potential[2]; // of L^(1−p)
    Doubles log[2];       // of ln L, for p = 1
} RingMeans;

typedef struct {
    int points;            // on the half ring, or on the quarter if that mirrors the rest
    bool is_quarter;       // as for a probe in the equator's plane
    double relative_error; // of a ring's mean
    bool hides_dip;
} RingRule;

// On a ring v_z = a + b cos φ, so L vanishes at an imaginary φ of σ, with cosh σ = (1/e − |a|)/|b|
// for the eccentricity e. The error of N even steps around it then falls as e^(−Nσ) (Trefethen and
// Weideman, The exponentially convergent trapezoidal rule), times about (Nσ)^((p−1)/2).
static inline RingRule choose_ring_rule(const SolidView *solid, const Nodes nodes[NODE_VECTORS]) {
    double p = solid->world->force_exponent;
    double q = world_squeeze(solid->world);
    double eccentricity = sqrt((1 - q) * (1 + q));
    double inverse_cosh = DBL_EPSILON;
    double least = 1; // of L², where each ring comes nearest to a pole
    double most = 0;
    Doubles sizes[NODE_VECTORS];
    for (size_t i = 0; i < NODE_VECTORS; i++) {
        Doubles a = doubles_abs(eccentricity * solid->axis_z * nodes[i].cosine);
        Doubles b = doubles_abs(eccentricity * solid->axis_x * nodes[i].sine);
        Doubles ratio = b / (1 - a);
        Doubles dip = 1 - (a + b) * (a + b);
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
            inverse_cosh = ratio[lane] > inverse_cosh ? ratio[lane] : inverse_cosh;
            least = dip[lane] < least ? dip[lane] : least;
            most = dip[lane] > most ? dip[lane] : most;
        }
        sizes[i] = nodes[i].field.size;
    }
    // The terms' mean size is at most this: the weights add up to 2, and L^−p <= L^−2⌈p/2⌉.
    double size = fabs(solid->weight) * weighted_sum(gauss_weights, sizes) / 2;
    for (int power = 0; power < p; power += 2) {
        size /= least;
    }
    const double coarsest = 1e-3; // below which the error has its asymptotic form
    int bits = -ilogb(fmin(fmax(solid->ring_allowance / size, DBL_EPSILON), coarsest));
    double sigma = portable_log((1 + sqrt(1 - inverse_cosh * inverse_cosh)) / inverse_cosh);
    double margin = 3 + 1.5 * fmax(p - 1, 0);           // for the factors before the exponential
    double steps = (bits * M_LN2 + margin) / sigma + 2; // two more for cos² φ
    bool is_quarter = solid->axis_z == 0;
    return (RingRule){(int)ceil(steps / (is_quarter ? 4 : 2)), is_quarter, ldexp(1, -bits),
                      most > MOST_DIP * least};
}

// Adds one direction of every ring.
LANES_INLINE void add_azimuth(const SolidView *solid, const Nodes nodes[NODE_VECTORS],
                              double cos_azimuth, double weight, RingMeans means[NODE_VECTORS]) {
    double p = solid->world->force_exponent;
    double q = world_squeeze(solid->world);
    Doubles length2[NODE_VECTORS];
    Doubles log_length[NODE_VECTORS];
    Doubles pull[NODE_VECTORS];
    for (size_t i = 0; i < NODE_VECTORS; i++) {
        Doubles z = solid->axis_z * nodes[i].cosine + solid->axis_x * cos_azimuth * nodes[i].sine;
        length2[i] = 1 - (1 - q) * (1 + q) * z * z;
        log_length[i] = p == 2 ? (Doubles){0} : 0.5 * quick_logarithm(length2[i]);
    }
    for (size_t i = 0; i < NODE_VECTORS; i++) {
        pull[i] = p == 2 ? weight / (length2[i] * doubles_sqrt(length2[i]))
                         : weight * quick_exponential(-(p + 1) * log_length[i]).value;
    }
    for (size_t i = 0; i < NODE_VECTORS; i++) {
        means[i].field[0] += pull[i];
        means[i].field[1] += pull[i] * cos_azimuth;
        means[i].field[2] += pull[i] * (cos_azimuth * cos_azimuth);
        means[i].potential[0] += pull[i] * length2[i];
        means[i].potential[1] += pull[i] * length2[i] * cos_azimuth;
        if (p == 1) {
            means[i].log[0] += log_length[i] * weight;
            means[i].log[1] += log_length[i] * (weight * cos_azimuth);
        }
    }
}

#define LANE_INDEX(lane, first) ((first) + (lane))

static inline void average_rings(const SolidView *solid, const Nodes nodes[NODE_VECTORS],
                                 RingRule rule, RingMeans means[NODE_VECTORS]) {
    memset(means, 0, NODE_VECTORS * sizeof *means);
    double weight = 1. / rule.points;
    double step = (rule.is_quarter ? PI / 2 : PI) * weight;
    for (int first = 0; first < rule.points; first += DOUBLE_LANES) {
        Doubles cosines = doubles_cos(step * DOUBLES_OF(LANE_INDEX, first + 0.5));
        for (int lane = 0; lane < DOUBLE_LANES && first + lane < rule.points; lane++) {
            add_azimuth(solid, nodes, cosines[lane], weight, means);
        }
    }
    for (size_t i = 0; i < NODE_VECTORS && rule.is_quarter; i++) {
        means[i].field[1] = means[i].potential[1] = means[i].log[1] = (Doubles){0};
    }
}

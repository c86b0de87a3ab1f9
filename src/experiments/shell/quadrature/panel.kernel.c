// Sums one panel of the ray integral, with its errors. panel.h derives the integrand.
#include "experiments/shell/quadrature/panel.h"

#include "experiments/shell/quadrature/rings.h"

#include <float.h>

// (k + ½) w P_k at Gauss's nodes, for k = 14 and 15: the last two terms of legendre_fit. The rule
// is exact up to k = 31, so wherever the terms fall steadily these two far exceed its error.
static const double tail_weights[2][GAUSS_POINTS] = {
    {0.0627054504531231, -0.20493540387013942, 0.3541214949557941, -0.4628447876645267,
     0.4977022367517184, -0.4435406121078923, 0.305833437439604, -0.10904181595768193,
     -0.10904181595768193, 0.305833437439604, -0.4435406121078923, 0.4977022367517184,
     -0.4628447876645267, 0.3541214949557941, -0.20493540387013942, 0.0627054504531231},
    {-0.03278130486396188, 0.11222091245058802, -0.21159853063188444, 0.3169196177972209,
     -0.41664037702596163, 0.5008933497159646, -0.5617461448292793, 0.593615928942802,
     -0.593615928942802, 0.5617461448292793, -0.5008933497159646, 0.41664037702596163,
     -0.3169196177972209, 0.21159853063188444, -0.11222091245058802, 0.03278130486396188},
};

// A bound on the rounding error, as a share of the sum of the terms' sizes. The largest that was
// measured is a fifth of this.
static const double ROUNDING = 16 * DBL_EPSILON;

typedef struct {
    Doubles value, size;
} Moment;

// From the moments of three powers of t in a row, as ρ = ρ₀ + slope (2 t probe·v + t²).
LANES_INLINE RingTerms with_density(const SolidView *solid, const Nodes *nodes,
                                    const Moment moments[3]) {
    double slope = solid->density_slope;
    if (slope == 0) {
        return (RingTerms){.even = moments[0].value, .size = moments[0].size};
    }
    double reach = fabs(solid->along) + fabs(solid->across);
    Doubles linear = 2 * slope * moments[1].value;
    return (RingTerms){solid->density * moments[0].value + solid->along * nodes->cosine * linear +
                           slope * moments[2].value,
                       solid->across * nodes->sine * linear,
                       solid->world->center_density * moments[0].size +
                           fabs(slope) * (reach * (reach * moments[0].size + 2 * moments[1].size) +
                                          moments[2].size)};
}

// Moment n at x = ln(t/T). `logged` has a further factor of ln t, and is set only for p = 1.
LANES_INLINE void integrate_along_rays(const SolidView *solid, int n, Doubles x,
                                       Doubles cosine_rate, Moment *plain, Moment *logged) {
    double p = solid->world->force_exponent;
    double k = 3 - p + n;
    RayMoment moment = solid->moments[n];
    Exponential power = quick_exponential(k * x);
    Doubles scale = moment.scale * cosine_rate;
    Doubles value = scale * (k == 0 ? x : moment.from_zero ? power.value : power.less_one);
    // From inside, x carries the rounding of log_shift, however small it is itself.
    double drift = solid->viewpoint != SEEN_FROM_INSIDE ? 0 : k == 0 ? 1 : k;
    *plain = (Moment){value, doubles_abs(value) + doubles_abs(drift * scale * power.value)};
    if (p == 1) { // by parts
        Doubles ends = scale * x * power.value;
        double factor = solid->log_start - 1 / k;
        *logged =
            (Moment){ends + factor * value, doubles_abs(ends) + (1 + fabs(factor)) * plain->size};
    }
}

LANES_INLINE void weigh_by_density(const SolidView *solid, const Moment plain[RAY_MOMENTS],
                                   const Moment logged[RAY_MOMENTS], Nodes *nodes) {
    double p = solid->world->force_exponent;
    nodes->field = with_density(solid, nodes, plain);
    RingTerms mass = with_density(solid, nodes, plain + 1);
    if (p == 1) {
        nodes->mass = mass;
        nodes->potential = with_density(solid, nodes, logged + 1);
    } else {
        double factor = 1 / (1 - p);
        nodes->potential =
            (RingTerms){factor * mass.even, factor * mass.odd, fabs(factor) * mass.size};
    }
}

LANES_INLINE void place_nodes(const SolidView *solid, Doubles u, Nodes *nodes) {
    Exponential growth = quick_exponential(u);
    Doubles rate = growth.value;
    nodes->cosine = growth.value;
    if (solid->viewpoint != SEEN_FROM_WALL) {
        Doubles inverse = 1 / growth.value;
        Doubles odd = 0.5 * solid->cosine_scale * growth.less_one * (1 + inverse);
        Doubles even = 0.5 * solid->cosine_scale * (growth.value + inverse);
        nodes->cosine = solid->viewpoint == SEEN_FROM_INSIDE ? odd : even;
        rate = solid->viewpoint == SEEN_FROM_INSIDE ? even : odd;
    }
    nodes->sine = doubles_sqrt(doubles_max(1 - nodes->cosine * nodes->cosine, (Doubles){0}));
    nodes->cosine_rate = rate;
}

// Each step runs over all the nodes, so that their long chains of arithmetic overlap.
LANES_INLINE void follow_rays(const RayPanel *panel, Nodes nodes[NODE_VECTORS]) {
    const SolidView *solid = panel->solid;
    double middle = (panel->high + panel->low) / 2;
    double half = (panel->high - panel->low) / 2;
    Doubles u[NODE_VECTORS];
    for (size_t i = 0; i < NODE_VECTORS; i++) {
        u[i] = middle + half * doubles_load(gauss_nodes + i * DOUBLE_LANES);
        place_nodes(solid, u[i], &nodes[i]);
    }
    Moment moments[NODE_VECTORS][RAY_MOMENTS];
    Moment logged[NODE_VECTORS][RAY_MOMENTS];
    for (int n = 0; n < (solid->density_slope != 0 ? RAY_MOMENTS : 2); n++) {
        for (size_t i = 0; i < NODE_VECTORS; i++) {
            integrate_along_rays(solid, n, u[i] + solid->log_shift, nodes[i].cosine_rate,
                                 &moments[i][n], &logged[i][n]);
        }
    }
    for (size_t i = 0; i < NODE_VECTORS; i++) {
        weigh_by_density(solid, moments[i], logged[i], &nodes[i]);
    }
}

typedef struct {
    Doubles value[QUANTITY_COUNT][NODE_VECTORS];
    Doubles field_size[NODE_VECTORS], potential_size[NODE_VECTORS];
} Integrand;

LANES_INLINE void set_integrand(const SolidView *solid, const Nodes *nodes, const RingMeans *means,
                                size_t i, Integrand *integrand) {
    const RingTerms *field = &nodes->field;
    Doubles along = nodes->cosine * (field->even * means->field[0] + field->odd * means->field[1]);
    Doubles across = nodes->sine * (field->even * means->field[1] + field->odd * means->field[2]);
    integrand->value[FIELD_X][i] = along * solid->axis_x - across * solid->axis_z;
    integrand->value[FIELD_Z][i] =
        world_squeeze(solid->world) * (along * solid->axis_z + across * solid->axis_x);
    integrand->field_size[i] = field->size;
    if (solid->world->flattening > 0) {
        // The root bounds the mean of L^−p, by Cauchy and Schwarz.
        integrand->field_size[i] *= doubles_sqrt(means->field[0] * means->potential[0]);
    }
    integrand->value[POTENTIAL][i] =
        nodes->potential.even * means->potential[0] + nodes->potential.odd * means->potential[1];
    integrand->potential_size[i] = nodes->potential.size * means->potential[0];
    if (solid->world->force_exponent == 1) {
        integrand->value[POTENTIAL][i] +=
            nodes->mass.even * means->log[0] + nodes->mass.odd * means->log[1];
        integrand->potential_size[i] -= nodes->mass.size * means->log[0];
    }
}

LANES_INLINE void sum_integrand(const Integrand *integrand, RingRule rule, RayPanel *panel) {
    double scale = panel->solid->weight * (panel->high - panel->low) / 2;
    double q = world_squeeze(panel->solid->world);
    // An exponential magnifies the rounding of its argument, and L² is a difference as small as q².
    double noise = ROUNDING * (1 + fabs(panel->low) + fabs(panel->solid->log_shift) + 1 / (q * q));
    double field_size = weighted_sum(gauss_weights, integrand->field_size);
    double potential_size = weighted_sum(gauss_weights, integrand->potential_size);
    for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        const Doubles *values = integrand->value[quantity];
        double tail = fabs(weighted_sum(tail_weights[0], values)) +
                      fabs(weighted_sum(tail_weights[1], values));
        panel->value[quantity] = scale * weighted_sum(gauss_weights, values);
        panel->rule_error[quantity] = rule.hides_dip ? INFINITY : fabs(scale) * tail;
        panel->fixed_error[quantity] = fabs(scale) * (noise + rule.relative_error) *
                                       (quantity == POTENTIAL ? potential_size : field_size);
    }
}

void KERNEL(shell_sum_panel)(RayPanel *panel) {
    const SolidView *solid = panel->solid;
    Nodes nodes[NODE_VECTORS];
    follow_rays(panel, nodes);
    Integrand integrand;
    RingRule rule = {.points = 1};
    if (solid->world->flattening == 0) {
        const RingMeans round = {.field = {doubles_splat(1), {0}, doubles_splat(0.5)},
                                 .potential = {doubles_splat(1)}};
        for (size_t i = 0; i < NODE_VECTORS; i++) {
            set_integrand(solid, &nodes[i], &round, i, &integrand);
        }
    } else {
        RingMeans means[NODE_VECTORS];
        rule = choose_ring_rule(solid, nodes);
        average_rings(solid, nodes, rule, means);
        for (size_t i = 0; i < NODE_VECTORS; i++) {
            set_integrand(solid, &nodes[i], &means[i], i, &integrand);
        }
    }
    sum_integrand(&integrand, rule, panel);
    panel->directions = GAUSS_POINTS * (uint64_t)rule.points;
}

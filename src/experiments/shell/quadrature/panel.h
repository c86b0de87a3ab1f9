// The ray integral over one solid, in the form that `quadrature` sums.
//
// The rock is the outer solid less the cavity. With z stretched by 1/q, either is a ball of radius
// b whose center is d from the probe. A step t along the stretched unit direction v is a true
// distance t L, with L² = 1 − (1 − q²) v_z², so
//     field     = q ∮ (v_x, q v_z) L^(−p−1) ∫ ρ t^(2−p) dt dΩ,
//     potential = q ∮ L^(1−p)/(1 − p) ∫ ρ t^(3−p) dt dΩ.
// The integrals over t are exact, and their ends depend only on the angle θ between v and the
// center: the ray meets the surface where cos θ = (t² + d² − b²)/(2 t d).
//
// In θ the integrand has a kink where rays graze the solid, and is steep near a wall. The variable
// u = ln(t/g), with g² = |d² − b²|, splits the directions at that kink and removes both faults:
//     from inside,    cos θ = (g/d) sinh u;
//     from outside,   cos θ = (g/d) cosh u, with rays entering at u < 0 and leaving at u > 0;
//     on the wall,    cos θ = e^u, taking g = 2b.
// A panel is a stretch of u, summed by Gauss's rule. Each of its nodes is a ring of directions,
// with the azimuth φ around the line to the center.
#pragma once

#include "experiments/shell/method.h"

typedef enum { SEEN_FROM_INSIDE, SEEN_FROM_WALL, SEEN_FROM_OUTSIDE } Viewpoint;

// The density is quadratic in t, and the potential has one more power than the field.
enum { RAY_MOMENTS = 4 };

// ∫ t^(k−1) dt, for k = 3 − p + its index, up to the surface.
typedef struct {
    double scale;   // T^k/k, or 1 where k = 0
    bool from_zero; // else from the length T; see set_moments in quadrature.c
} RayMoment;

typedef struct {
    const World *world;
    Viewpoint viewpoint;
    double low, high;      // of u
    double cosine_scale;   // g/d
    double weight;         // 2πq, negative for the cavity
    double axis_x, axis_z; // the unit vector toward the solid's center
    double along, across;  // the probe's place in the world: along that axis, and to its left
    double density;        // at the probe, were there rock
    double density_slope;  // as world_density_slope
    double log_start;      // ln T
    double log_shift;      // ln(g/T)
    RayMoment moments[RAY_MOMENTS];
    double ring_allowance; // the field's error that rings may add, for each unit of u
} SolidView;

typedef struct {
    const SolidView *solid;
    double low, high;
    double value[QUANTITY_COUNT];
    double rule_error[QUANTITY_COUNT];  // which halving the panel lowers; infinite if unknown
    double fixed_error[QUANTITY_COUNT]; // of rounding and of the rings, which it does not
    uint64_t directions;
} RayPanel;

// Fills in a panel from its first three members.
KERNEL_DECLARE(void, shell_sum_panel, (RayPanel * panel));

// Jumps with a horizontal speed under g = g0 (r/R)^n. With m = n + 1 and s = ln(r/r_apex), the
// radial speed squared is
//     climb² (e^(ms) − 1) + across² (1 − e^(−2s)),
// where `climb` is the speed to the center from the apex and `across` the speed there. The first
// term is twice the work of gravity, and the second is what the horizontal speed, as 1/r, gives up.
#include "experiments/jump/exact/flight_lanes.h"
#include "numerics/gauss.h"

// The integrands are smooth within π/max(m, 2) of the real s axis. These panel lengths, in units of
// 1/max(m, 2), hold Gauss's rule to 1e-11.
static const double FIRST_PANEL = 2.5, NEXT_PANEL = 5;
enum { MAX_PANELS = 8, MAX_NEWTON_STEPS = 12 }; // a jump that needs more is left unsolved

// Newton's method doubles the digits, so after a step this small the next would be rounding.
static const double LAST_NEWTON_STEP = 1e-8;
// Of the slope to up². Near the speed to the center it is small, and magnifies the rounding of up².
static const double LEAST_SLOPE = 1e-4;
static const double LEAST_SPEED = 1e-50; // in m/s; it keeps the squares far from underflow

typedef struct {
    Doubles m, radius, climb2, across2;
} Apex;

// s at the launch, where up² = center_speed² (1 − e^(−ms)) + across² (e^(2s) − 1).
LANES_INLINE Doubles launch_log(const LaunchLanes *launch, Doubles m, DoubleMask *solved) {
    Doubles up2 = launch->up * launch->up;
    Doubles center2 = launch->center_speed * launch->center_speed;
    Doubles across2 = launch->across * launch->across;
    // Either term alone gives an upper bound.
    Doubles s = doubles_min(-doubles_log1p(-doubles_min(up2 / center2, doubles_splat(1))) / m,
                            0.5 * doubles_log1p(up2 / across2));
    DoubleMask open = *solved;
    Doubles slope = up2;
    for (int i = 0; i < MAX_NEWTON_STEPS && doubles_mask_bits(open); i++) {
        Doubles lost = center2 * doubles_expm1(-m * s);
        Doubles turned = across2 * doubles_expm1(2 * s);
        slope = doubles_select(open, m * (center2 + lost) + 2 * (across2 + turned), slope);
        Doubles step = (turned - lost - up2) / slope;
        s = doubles_select(open, s - step, s);
        open &= ~(doubles_abs(step) <= LAST_NEWTON_STEP * s);
    }
    *solved &= ~open & (slope > LEAST_SLOPE * up2);
    return s;
}

typedef struct {
    Doubles time, angle;
} SweptLanes;

// From the apex to s = `end`. The variable w = √s removes the singularity where the speed is 0.
// With S = (radial speed · r/r_apex)², the integrands are
//     dt = 2 r_apex (r/r_apex)² w dw/√S,    dθ = 2 across w dw/√S.
LANES_INLINE SweptLanes sweep_to(const Apex *apex, Doubles end, DoubleMask *solved) {
    const Doubles zero = {0};
    Doubles unit = 1 / doubles_max(apex->m, doubles_splat(2));
    *solved &= end <= (FIRST_PANEL + (MAX_PANELS - 1) * NEXT_PANEL) * unit;
    Doubles last = doubles_sqrt(doubles_select(*solved, end, zero));
    SweptLanes sum = {zero, zero};
    Doubles from = zero;
    for (int panel = 0; doubles_mask_bits(from < last); panel++) {
        Doubles to = doubles_min(last, doubles_sqrt((FIRST_PANEL + panel * NEXT_PANEL) * unit));
        // The integrands are even, so the first panel is half of a rule from −to to `to`.
        Doubles middle = panel == 0 ? zero : 0.5 * (from + to);
        Doubles half = to - middle;
        SweptLanes part = {zero, zero};
        for (int i = panel == 0 ? GAUSS_POINTS / 2 : 0; i < GAUSS_POINTS; i++) {
            Doubles w = middle + half * gauss_nodes[i];
            Doubles growth = doubles_expm1(w * w); // r/r_apex − 1
            Doubles ratio2 = (1 + growth) * (1 + growth);
            Doubles scaled_speed2 = apex->climb2 * doubles_expm1(apex->m * w * w) * ratio2 +
                                    apex->across2 * growth * (2 + growth);
            Doubles rate = gauss_weights[i] * w / doubles_sqrt(scaled_speed2);
            part = (SweptLanes){part.time + rate * ratio2, part.angle + rate};
        }
        sum.time += doubles_select(from < last, half * part.time, zero);
        sum.angle += doubles_select(from < last, half * part.angle, zero);
        from = to;
    }
    return (SweptLanes){2 * apex->radius * sum.time, 2 * doubles_sqrt(apex->across2) * sum.angle};
}

static inline FlightLanes solve(const LaunchLanes *launch) {
    Doubles m = launch->exponent + 1;
    Doubles center2 = launch->center_speed * launch->center_speed;
    FlightLanes flight = {.solved = (center2 > LEAST_SPEED * LEAST_SPEED) &
                                    (launch->across > LEAST_SPEED)};
    Doubles start_log = launch_log(launch, m, &flight.solved);
    Doubles shrink = doubles_exp(-start_log);
    Doubles across = launch->across / shrink;
    Apex apex = {m, launch->start * shrink, center2 * doubles_exp(-m * start_log), across * across};

    SweptLanes rise = sweep_to(&apex, start_log, &flight.solved);
    SweptLanes fall = rise;
    Doubles gain = {0}; // of the radial speed squared, from the launch height to the ground
    if (doubles_mask_bits(launch->height > 0)) {
        Doubles drop_log = doubles_log1p(launch->height / launch->start);
        fall = sweep_to(&apex, start_log + drop_log, &flight.solved);
        gain = center2 * doubles_expm1(m * drop_log) -
               launch->across * launch->across * doubles_expm1(-2 * drop_log);
    }
    flight.apex_radius = apex.radius;
    flight.apex_height = launch->height - launch->start * doubles_expm1(-start_log);
    flight.apex_time = rise.time;
    flight.time = rise.time + fall.time;
    flight.landing_angle = rise.angle + fall.angle;
    flight.impact_down = doubles_sqrt(launch->up * launch->up + gain);
    return flight;
}

void KERNEL(jump_solve_running)(Jump *const *jumps, size_t count) {
    solve_in_lanes(jumps, count, solve);
}

// Vertical jumps under g = g0 (r/R)^n. Let m = n + 1, v be the speed at radius r, and v_c the speed
// that would just reach the center from there. The time between r and the apex is
//     (v/g) 2F1(n/m, 1; 3/2; v²/v_c²)        if v < v_c,
//     (r/v) 2F1(1/2, 1; 1 + 1/m; v_c²/v²)    if v > v_c, when the apex is the center.
// Both come from t = ∫ dr/v. As v² − v_c² stays constant and v_c² goes as r^m, that is Euler's
// integral for the hypergeometric function.
#include "experiments/jump/exact/flight_lanes.h"

enum { MAX_TERM_PAIRS = 240 };             // beyond that, `change` underflows
static const double LAST_CHANGE = 1e-13;   // of the continued fraction, as a share of its value
static const double MOST_ARGUMENT = 0.999; // nearer to 1, the fraction converges too slowly

// 2F1(a, 1; c; z) = 1/(1 − k1 z/(1 − k2 z/(1 − ...))), Gauss's continued fraction, with
//     k(2j+1) = (a + j)(c + j − 1) / ((c + 2j − 1)(c + 2j)),
//     k(2j+2) = (j + 1)(c − a + j) / ((c + 2j)(c + 2j + 1)).
// A lane keeps the first value that has converged, whatever its neighbors need.
LANES_INLINE Doubles hypergeometric(Doubles a, Doubles c, Doubles z, DoubleMask *solved) {
    Doubles one = doubles_splat(1);
    Doubles top_before = {0}, top = one, bottom_before = one, bottom = one;
    Doubles change = one; // between the last two convergents, times their denominators
    Doubles result_top = one, result_bottom = one;
    DoubleMask open = *solved;
    for (int pair = 0; pair < MAX_TERM_PAIRS && doubles_mask_bits(open); pair++) {
        double j = pair;
        Doubles shared = c + 2 * j;
        Doubles scale = z / ((shared - 1) * shared * (shared + 1));
        Doubles odd = (a + j) * (c + (j - 1)) * (shared + 1) * scale;
        Doubles even = (j + 1) * (c - a + j) * (shared - 1) * scale;
        top_before = top - odd * top_before;
        bottom_before = bottom - odd * bottom_before;
        top = top_before - even * top;
        bottom = bottom_before - even * bottom;
        change *= odd * even;
        result_top = doubles_select(open, top, result_top);
        result_bottom = doubles_select(open, bottom, result_bottom);
        open &= doubles_abs(change) > LAST_CHANGE * top * bottom_before;
        change = doubles_select(open, change, (Doubles){0});
    }
    *solved &= ~open;
    return result_top / result_bottom;
}

typedef struct {
    Doubles radius, speed, center_speed2;
} Crossing;

LANES_INLINE Doubles time_from_apex(Crossing at, Doubles m, DoubleMask passes, DoubleMask *solved) {
    Doubles speed2 = at.speed * at.speed;
    Doubles inverse_m = 1 / m;
    Doubles z = doubles_min(speed2, at.center_speed2) / doubles_max(speed2, at.center_speed2);
    *solved &= z < MOST_ARGUMENT;
    Doubles a = doubles_select(passes, doubles_splat(0.5), 1 - inverse_m);
    Doubles c = doubles_select(passes, 1 + inverse_m, doubles_splat(1.5));
    // v/g = 2 r v/(m v_c²)
    Doubles unit = at.radius * doubles_select(passes, doubles_splat(1), 2 * at.speed * inverse_m) /
                   doubles_select(passes, at.speed, at.center_speed2);
    return unit * hypergeometric(a, c, doubles_select(*solved, z, (Doubles){0}), solved);
}

static inline FlightLanes solve(const LaunchLanes *launch) {
    const Doubles zero = {0};
    Doubles m = launch->exponent + 1;
    DoubleMask passes = launch->shortfall < 0;
    Crossing start = {launch->start, launch->up, launch->center_speed * launch->center_speed};
    FlightLanes flight = {.impact_down = launch->up, .solved = start.center_speed2 > 0};
    flight.apex_time = time_from_apex(start, m, passes, &flight.solved);
    flight.time = 2 * flight.apex_time;

    DoubleMask is_raised = launch->height > 0;
    if (doubles_mask_bits(is_raised)) {
        Doubles gain =
            start.center_speed2 * doubles_expm1(m * doubles_log1p(launch->height / launch->start));
        Crossing ground = {launch->radius, doubles_sqrt(launch->up * launch->up + gain),
                           start.center_speed2 + gain};
        DoubleMask solved = flight.solved & is_raised;
        Doubles fall_time = time_from_apex(ground, m, passes, &solved);
        flight.solved &= solved | ~is_raised;
        flight.time = doubles_select(is_raised, flight.apex_time + fall_time, flight.time);
        flight.impact_down = doubles_select(is_raised, ground.speed, launch->up);
    }

    // (r_apex/r0)^m = 1 − v0²/v_c²
    Doubles spent = doubles_select(passes, zero, launch->up * launch->up / start.center_speed2);
    Doubles rise = -launch->start * doubles_expm1(doubles_log1p(-spent) / m);
    flight.apex_radius = doubles_select(passes, zero, launch->start - rise);
    flight.apex_height = doubles_select(passes, launch->radius, launch->height + rise);
    flight.landing_angle = doubles_select(passes, doubles_splat(PI), zero);
    return flight;
}

void KERNEL(jump_solve_vertical)(Jump *const *jumps, size_t count) {
    solve_in_lanes(jumps, count, solve);
}

// Closed forms for g = g0 r/R. With ω² = g0/R, the distance from the center is
//     r² = A e^(2ωt) + B e^(−2ωt) + C = r_apex² + 4√(AB) sinh² ω(t − t_apex).
// They are arranged so that nothing cancels in a large world or near the speed to the center.
#include "experiments/jump/flight_lanes.h"

LANES_INLINE Doubles asinh_of_root(Doubles square) {
    return doubles_log1p(doubles_sqrt(square) + square / (1 + doubles_sqrt(1 + square)));
}

// Seen from the apex, the path is (r_apex cosh ωt, width · sinh ωt).
LANES_INLINE Doubles swept_angle(Doubles apex, Doubles width, Doubles rise_sinh2,
                                 Doubles fall_sinh2) {
    Doubles rise = width * doubles_sqrt(rise_sinh2 / (1 + rise_sinh2));
    Doubles fall = width * doubles_sqrt(fall_sinh2 / (1 + fall_sinh2));
    return doubles_atan2(apex * (rise + fall), apex * apex - rise * fall);
}

static inline FlightLanes solve(const LaunchLanes *launch) {
    const Doubles zero = {0};
    Doubles unit_time = doubles_sqrt(launch->radius / launch->gravity); // 1/ω
    Doubles start = launch->start;
    Doubles up = launch->up * unit_time;
    Doubles across = launch->across * unit_time;
    Doubles shortfall = launch->shortfall * unit_time;

    Doubles root_a = 0.5 * doubles_sqrt(shortfall * shortfall + across * across);
    Doubles root_b = 0.5 * doubles_sqrt((start + up) * (start + up) + across * across);
    Doubles c = 0.5 * (shortfall * (start + up) - across * across);
    Doubles cross = 2 * root_a * root_b;

    // The hyperbola's half axes multiply to r0 · across; take the larger one first.
    Doubles larger = doubles_sqrt(cross + doubles_abs(c));
    Doubles smaller = doubles_select(larger > 0, start * across / larger, zero);
    Doubles apex = doubles_select(c > 0, larger, smaller);
    Doubles width = doubles_select(c > 0, smaller, larger);

    DoubleMask rises = up * start > 0;
    Doubles rise_root = doubles_select(rises, up * start / (root_a + root_b), zero);
    Doubles rise = rise_root * rise_root;                     // r0² − r_apex²
    Doubles drop = launch->height * (launch->radius + start); // R² − r0²
    Doubles rise_sinh2 = rise / (2 * cross);
    Doubles fall_sinh2 = (rise + drop) / (2 * cross);
    Doubles rise_phase = asinh_of_root(rise_sinh2);
    Doubles fall_phase = doubles_mask_bits(drop != 0) ? asinh_of_root(fall_sinh2) : rise_phase;

    Doubles angle = doubles_select(shortfall < 0, doubles_splat(PI), zero);
    if (doubles_mask_bits(across != 0)) {
        angle =
            doubles_select(across != 0, swept_angle(apex, width, rise_sinh2, fall_sinh2), angle);
    }

    DoubleMask hovers = cross == 0;
    Doubles forever = doubles_splat(INFINITY);
    Doubles tilt = launch->across / launch->radius;
    return (FlightLanes){
        .apex_radius = apex,
        .apex_height =
            doubles_select(apex < 0.5 * start, launch->radius - apex,
                           launch->height + doubles_select(rises, rise / (start + apex), zero)),
        .apex_time =
            doubles_select(rises, doubles_select(hovers, forever, rise_phase * unit_time), zero),
        .time = doubles_select(hovers, forever, (rise_phase + fall_phase) * unit_time),
        .landing_angle = angle,
        .impact_down = doubles_sqrt(launch->up * launch->up +
                                    drop * (launch->gravity / launch->radius + tilt * tilt)),
        .solved = zero == 0,
    };
}

void KERNEL(jump_solve_linear)(Jump *const *jumps, size_t count) {
    solve_in_lanes(jumps, count, solve);
}

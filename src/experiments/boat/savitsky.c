#include "experiments/boat/savitsky.h"

#include "numerics/portable_math.h"

enum { BISECTIONS = 52 };

static const double ROUGHNESS_ALLOWANCE = 0.0004;

double ittc_friction_coefficient(double reynolds_number) {
    double excess = portable_log10(fmax(reynolds_number, 1000)) - 2;
    return 0.075 / (excess * excess);
}

static double with_deadrise(double flat_lift, double deadrise) {
    return flat_lift - 0.0065 * deadrise * portable_pow(flat_lift, 0.6);
}

// The wetted length, in beams, that carries the weight at this trim.
static double length_ratio(const PlaningCraft *craft, double speed, double trim) {
    double cv2 = speed * speed / (craft->gravity * craft->beam);
    double needed =
        craft->weight / (0.5 * craft->density * speed * speed * craft->beam * craft->beam);
    double by_trim = portable_pow(trim, 1.1);
    double low = 0;
    double high = 100;
    for (int i = 0; i < BISECTIONS; i++) {
        double lambda = (low + high) / 2;
        double flat_lift = by_trim * sqrt(lambda) * (0.012 + 0.0055 * lambda * lambda / cv2);
        *(with_deadrise(flat_lift, craft->deadrise) > needed ? &high : &low) = lambda;
    }
    return high;
}

static PlaningState state_at(const PlaningCraft *craft, double speed, double trim) {
    double b = craft->beam;
    double tau = trim * RADIANS_PER_DEGREE;
    double beta = craft->deadrise * RADIANS_PER_DEGREE;
    double epsilon = craft->thrust_angle * RADIANS_PER_DEGREE;
    double cv2 = speed * speed / (craft->gravity * b);
    double lambda = length_ratio(craft, speed, trim);

    double pressure_center = lambda * b * (0.75 - 1 / (5.21 * cv2 / (lambda * lambda) + 2.39));
    double dynamic_lift =
        with_deadrise(0.012 * sqrt(lambda) * portable_pow(trim, 1.1), craft->deadrise);
    double mean_speed = speed * sqrt(fmax(0, 1 - dynamic_lift / (lambda * portable_cos(tau))));
    double cf = ittc_friction_coefficient(mean_speed * lambda * b / craft->viscosity);
    double friction = 0.5 * craft->density * mean_speed * mean_speed * lambda * b * b *
                      (cf + ROUGHNESS_ALLOWANCE) / portable_cos(beta);
    double lift_arm = (1 - portable_sin(tau) * portable_sin(tau + epsilon)) *
                          (craft->forward_of_transom - pressure_center) / portable_cos(tau) -
                      craft->thrust_offset * portable_sin(tau);
    double friction_arm = craft->over_keel - b / 4 * portable_tan(beta) - craft->thrust_offset;
    return (PlaningState){trim, lambda,
                          craft->weight * portable_tan(tau) + friction / portable_cos(tau),
                          craft->weight * lift_arm + friction * friction_arm};
}

bool savitsky_solve(const PlaningCraft *craft, double speed, PlaningState *state) {
    double cv = speed / sqrt(craft->gravity * craft->beam);
    double low = 2;
    double high = 15;
    if (cv < 0.6 || cv > 13 || state_at(craft, speed, low).moment > 0 ||
        state_at(craft, speed, high).moment < 0) {
        return false;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        *state = state_at(craft, speed, (low + high) / 2);
        *(state->moment > 0 ? &high : &low) = state->trim;
    }
    return state->length_ratio <= 4;
}

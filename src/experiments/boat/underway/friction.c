#include "experiments/boat/underway/friction.h"

#include "numerics/portable_math.h"

static const double LEAST_REYNOLDS_NUMBER = 1000;

double ittc_friction_coefficient(double reynolds_number) {
    double excess = portable_log10(fmax(reynolds_number, LEAST_REYNOLDS_NUMBER)) - 2;
    return 0.075 / (excess * excess);
}

// Townsin (1984): ΔC_f = 0.044 ((k/L)^⅓ - 10 Re^-⅓) + 0.000125, for a roughness of height k.
double rough_friction_coefficient(double speed, double length, double viscosity, double roughness) {
    double reynolds_number = fmax(speed * length / viscosity, LEAST_REYNOLDS_NUMBER);
    double allowance = 0.044 * (portable_cbrt(roughness / fmax(length, roughness + 1e-9)) -
                                10 / portable_cbrt(reynolds_number)) +
                       0.000125;
    return ittc_friction_coefficient(reynolds_number) + fmax(allowance, 0);
}

#include "experiments/black_hole/rays/spacetime.h"

#include "numerics/portable_math.h"

double spacetime_horizon(double spin) {
    return 1 + sqrt(1 - spin * spin);
}

double spacetime_photon_orbit(double spin) {
    return spin == 0 ? 3 : 2 + 2 * portable_cos(2 * portable_acos(-spin) / 3);
}

double spacetime_innermost_stable_orbit(double spin) {
    double sum = portable_cbrt(1 + spin) + portable_cbrt(1 - spin);
    double z1 = 1 + portable_cbrt(1 - spin * spin) * sum;
    double z2 = sqrt(3 * spin * spin + z1 * z1);
    return 3 + z2 - copysign(sqrt(fmax(3 - z1, 0) * (3 + z1 + 2 * z2)), spin);
}

Observer spacetime_observer(double spin, double radius, double inclination) {
    double cos_polar = cos_degrees(inclination);
    double sin_polar = sin_degrees(inclination);
    double horizon = spacetime_horizon(spin);
    double squares = radius * radius + spin * spin;
    double sigma = radius * radius + spin * spin * cos_polar * cos_polar;
    double delta = (radius - horizon) * (radius - (2 - horizon));
    double area = squares * squares - spin * spin * delta * sin_polar * sin_polar;
    return (Observer){.u = 1 / radius,
                      .cos_polar = cos_polar,
                      .sin_polar = sin_polar,
                      .lapse = sqrt(sigma * delta / area),
                      .frame_drag = 2 * spin * radius / area,
                      .radial_scale = sqrt(sigma * delta) / (radius * radius),
                      .polar_scale = sqrt(sigma),
                      .azimuthal_scale = sqrt(area / sigma)};
}

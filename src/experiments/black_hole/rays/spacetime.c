#include "experiments/black_hole/rays/spacetime.h"

#include "numerics/portable_math.h"

double spacetime_horizon(double spin) {
    return 1 + sqrt(1 - spin * spin);
}

double spacetime_inner_horizon(double spin) {
    return 2 - spacetime_horizon(spin);
}

// The outer root of r − 3 + 2a/√r, at which a circular orbit is as fast as light.
double spacetime_photon_orbit(double spin) {
    return spin == 0 ? 3 : 2 + 2 * portable_cos(2 * portable_acos(-spin) / 3);
}

// Equation 2.21 of Bardeen, Press and Teukolsky.
double spacetime_innermost_stable_orbit(double spin) {
    double sum = portable_cbrt(1 + spin) + portable_cbrt(1 - spin);
    double z1 = 1 + portable_cbrt(1 - spin * spin) * sum;
    double z2 = sqrt(3 * spin * spin + z1 * z1);
    return 3 + z2 - copysign(sqrt(fmax(3 - z1, 0) * (3 + z1 + 2 * z2)), spin);
}

// Their equation 2.3: Σ = r² + a² cos²θ, Δ = r² − 2r + a², and A = (r² + a²)² − a²Δ sin²θ. Then
//     ds² = −(ΣΔ/A) dt² + (A/Σ) sin²θ (dφ − (2ar/A) dt)² + (Σ/Δ) dr² + Σ dθ²,
// from which the lapse √(ΣΔ/A) and the frame's rate 2ar/A are read off. In Mino time r′ = Δ p_r,
// θ′ = p_θ and L = p_φ, where p is the unit direction times the metric's length along it. That
// gives the three scales; the radial one is also divided by r², as it is for u = 1/r.
typedef struct {
    double sigma, delta, area;
} MetricTerms;

// Sets what does not depend on how the observer moves.
static MetricTerms place_observer(Observer *observer, double spin, double radius,
                                  double inclination) {
    double cos_polar = cos_degrees(inclination);
    double sin_polar = sin_degrees(inclination);
    double squares = radius * radius + spin * spin;
    double sigma = radius * radius + spin * spin * cos_polar * cos_polar;
    double delta = (radius - spacetime_horizon(spin)) * (radius - spacetime_inner_horizon(spin));
    double area = squares * squares - spin * spin * delta * sin_polar * sin_polar;
    *observer = (Observer){.u = 1 / radius,
                           .cos_polar = cos_polar,
                           .sin_polar = sin_polar,
                           .frame_drag = 2 * spin * radius / area,
                           .polar_scale = sqrt(sigma),
                           .azimuthal_scale = sqrt(area / sigma)};
    return (MetricTerms){sigma, delta, area};
}

Observer spacetime_observer(double spin, double radius, double inclination) {
    Observer observer;
    MetricTerms metric = place_observer(&observer, spin, radius, inclination);
    observer.lapse = sqrt(metric.sigma * metric.delta / metric.area);
    observer.radial_scale = sqrt(metric.sigma * metric.delta) / (radius * radius);
    observer.clearance = observer.lapse;
    return observer;
}

// With no radial or polar speed, the radius stays as it is if ∂ᵣ(g_tt + 2Ω g_tφ + Ω² g_φφ) = 0.
// For V = Ω sin θ that is r V² = m (1 − aV sin θ)², with m = −∂ᵣ(r/Σ) = (r² − a² cos²θ) / Σ². Off
// the equator, the observer is then at the highest or lowest point of a tilted orbit.
Observer spacetime_orbiting_observer(double spin, double radius, double inclination) {
    Observer observer = spacetime_observer(spin, radius, inclination);
    double sigma = observer.polar_scale * observer.polar_scale;
    double kepler = sqrt((2 * radius * radius - sigma) / radius) / sigma;
    double rate = kepler / (1 + spin * observer.sin_polar * kepler);
    observer.orbit_speed = (rate - observer.frame_drag * observer.sin_polar) *
                           observer.azimuthal_scale / observer.lapse;
    return observer;
}

// Its energy is its rest mass, so its Lorentz factor is 1/lapse, and its speed √(1 − lapse²).
Observer spacetime_falling_observer(double spin, double radius, double inclination) {
    Observer observer;
    MetricTerms metric = place_observer(&observer, spin, radius, inclination);
    observer.lapse = 1;
    observer.radial_scale = sqrt(metric.area) / (radius * radius);
    observer.fall_speed = sqrt(2 * radius * (radius * radius + spin * spin) / metric.area);
    observer.clearance = 0.5 * (radius - spacetime_inner_horizon(spin));
    return observer;
}

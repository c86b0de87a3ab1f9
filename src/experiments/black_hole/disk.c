#include "experiments/black_hole/disk.h"

#include "numerics/portable_math.h"
#include "numerics/root.h"

// Page and Thorne (1974, ApJ 191, 499), equation 15n. With x = √r, x0 at the innermost stable orbit
// and the roots xᵢ of x³ − 3x + 2a, the flux from a face is 3Ṁ/(8π) times
//     (x − x0 − (3/2) a ln(x/x0) − Σ wᵢ ln((x − xᵢ)/(x0 − xᵢ))) / (r² (x³ − 3x + 2a)),
// where wᵢ = 3 (xᵢ − a)² / (xᵢ (xᵢ − xⱼ)(xᵢ − xₖ)). The cubic gives xᵢ − a = xᵢ (xᵢ² − 1)/2, and
// its slope is (xᵢ − xⱼ)(xᵢ − xₖ) = 3 (xᵢ² − 1). So wᵢ = xᵢ (xᵢ² − 1)/4, even where xᵢ is 0.
static double page_thorne(const void *context, double radius) {
    const DiskProfile *profile = context;
    if (radius <= profile->edge) {
        return 0;
    }
    double a = profile->spin;
    double x = sqrt(radius);
    double x0 = sqrt(profile->edge);
    double torque = x - x0 - 1.5 * a * portable_log(x / x0);
    for (int i = 0; i < 3; i++) {
        double root = profile->roots[i];
        double weight = 0.25 * root * (root * root - 1);
        torque -= weight * portable_log((x - root) / (x0 - root));
    }
    return fmax(torque, 0) / (radius * radius * (x * radius - 3 * x + 2 * a));
}

DiskProfile disk_profile(const Scene *scene) {
    if (scene->article_model) {
        return (DiskProfile){.power_law = true, .edge = scene->inner_radius};
    }
    DiskProfile profile = {.spin = scene->spin,
                           .edge = spacetime_innermost_stable_orbit(scene->spin)};
    for (int i = 0; i < 3; i++) { // x = 2 cos y turns the cubic into cos 3y = −a
        profile.roots[i] = 2 * portable_cos((portable_acos(-scene->spin) + 2 * PI * i) / 3);
    }
    // The flux has one maximum, below twice the edge's radius.
    double hottest = peak_between(page_thorne, &profile, profile.edge, 2 * profile.edge);
    profile.peak_flux = page_thorne(&profile, hottest);
    return profile;
}

double disk_flux(const DiskProfile *profile, double radius) {
    if (profile->power_law) {
        double ratio = profile->edge / radius;
        return ratio * ratio * ratio;
    }
    return page_thorne(profile, radius) / profile->peak_flux;
}

// The disk's emission line over the camera's whole sky, by frequency and by image order. With I the
// emitted intensity, its energy flux is ∫ g⁴ I dΩ, and its flux of photons goes as ∫ g³ I dΩ.
#include "experiments/black_hole/science/whole_sky.h"
#include "numerics/portable_math.h"

// The sums are, in this order: the energy in each image, all the energy, all the photons, and then
// a pair of energy and photons for each bin.
enum { SUM_ENERGY = FLUX_ORDERS, SUM_PHOTONS, SUM_FIRST_BIN };

// Laor's (1991) law of limb darkening is 1 + this times the cosine.
#define LAOR_SLOPE 2.06

// If the bins hold less than this share of the flux, the user is told.
#define BINNED_ENOUGH 0.999

typedef struct {
    const LineParameters *parameters;
    Scene scene;
} EmissionLine;

// Of the angle from the disk's normal, in the gas's frame. It is p_θ/r over the photon's energy
// there, which is 1/g. On the equator p_θ = √Q, and Carter's constant Q is a²E² − L² − f2.
static double emission_cosine(const Scene *scene, const RayBatch *rays, int ray, double g) {
    double spin_energy = scene->ray_spin * rays->energy[ray];
    double carter =
        spin_energy * spin_energy - rays->momentum[ray] * rays->momentum[ray] - rays->f2[ray];
    const double least_cosine = 1e-9; // what rounding leaves of a ray along the disk
    return fmax(g * rays->u[ray] * sqrt(fmax(carter, 0)), least_cosine);
}

// Both laws emit the same power as an isotropic surface, since ∫ 2μ factor dμ is 1 from 0 to 1. The
// second is Haardt's (1993).
static double limb_factor(LineLimb limb, double cosine) {
    return limb == LIMB_DARKENING ? (1 + LAOR_SLOPE * cosine) / (1 + LAOR_SLOPE * 2 / 3)
                                  : portable_log1p(1 / cosine);
}

static double emitted_intensity(const EmissionLine *line, const RayBatch *rays, int ray, double g) {
    const LineParameters *parameters = line->parameters;
    double u = rays->u[ray];
    double exponent = parameters->emissivity_index * portable_log(u);
    if (u * parameters->break_radius < 1) {
        exponent += (parameters->outer_emissivity_index - parameters->emissivity_index) *
                    portable_log(u * parameters->break_radius);
    }
    double intensity = portable_exp(exponent);
    if (parameters->limb != LIMB_ISOTROPIC) {
        intensity *=
            limb_factor((LineLimb)parameters->limb, emission_cosine(&line->scene, rays, ray, g));
    }
    return intensity;
}

static void add_hit(const LineParameters *parameters, double *sums, int order, double g,
                    double emitted, double solid_angle) {
    double energy = g * g * g * g * emitted * solid_angle;
    double photons = g * g * g * emitted * solid_angle;
    double bin = g / parameters->max_frequency * (double)parameters->bins;
    sums[SUM_ENERGY] += energy;
    sums[SUM_PHOTONS] += photons;
    if (order < FLUX_ORDERS) {
        sums[order] += energy;
    }
    if (bin >= 0 && bin < (double)parameters->bins) {
        sums[SUM_FIRST_BIN + 2 * (size_t)bin] += energy;
        sums[SUM_FIRST_BIN + 2 * (size_t)bin + 1] += photons;
    }
}

static void add_rays(const void *owner, RayBatch *rays, const double *solid_angles, double *sums) {
    const EmissionLine *line = owner;
    const Scene *scene = &line->scene;
    RaySet seeking = rays->near_disk;
    for (int order = 0; seeking && order <= scene->max_order; order++) {
        RaySet found = KERNEL_FOR(scene->simd, rays_cross)(scene, rays, seeking, order);
        RayValues redshift;
        KERNEL_FOR(scene->simd, rays_redshift)(scene, rays, found, redshift);
        seeking &= rays->flying & (line->parameters->opaque ? ~found : ALL_RAYS);
        while (found) {
            int ray = ray_pop(&found);
            add_hit(line->parameters, sums, order, redshift[ray],
                    emitted_intensity(line, rays, ray, redshift[ray]), solid_angles[ray]);
        }
    }
}

static double share_of(double part, double total) {
    return total > 0 ? part / total : 0;
}

static void store(const PointJob *job, const double *sums) {
    const LineParameters *parameters = &job->parameters->line;
    Point *point = job->point;
    point_set_real(point, OUT_LINE_FLUX, 0, sums[SUM_ENERGY]);
    for (size_t order = 0; order < FLUX_ORDERS; order++) {
        point_set_real(point, OUT_ORDER_FLUX, order, sums[order]);
    }
    double width = parameters->max_frequency / (double)parameters->bins;
    double binned = 0;
    for (size_t bin = 0; bin < (size_t)parameters->bins; bin++) {
        const double *pair = sums + SUM_FIRST_BIN + 2 * bin;
        double g = ((double)bin + 0.5) * width;
        binned += pair[0];
        point_set_real(point, OUT_LINE_FREQUENCY, bin, g);
        point_set_real(point, OUT_LINE_PROFILE, bin, share_of(pair[0], sums[SUM_ENERGY]) / width);
        point_set_real(point, OUT_LINE_ENERGY, bin, g * parameters->energy);
        point_set_real(point, OUT_LINE_PHOTONS, bin,
                       share_of(pair[1], sums[SUM_PHOTONS]) / (width * parameters->energy));
    }
    bool has_profile = point->outputs[OUT_LINE_PROFILE] || point->outputs[OUT_LINE_PHOTONS];
    if (has_profile && binned < BINNED_ENOUGH * sums[SUM_ENERGY]) {
        run_note(job->context, "part of the line lies beyond line.max_frequency; raise it");
    }
}

// Its rays crowd toward the shadow's edge, where each takes about twice as long as usual.
double line_seconds(const BlackHoleParameters *parameters) {
    return (double)parameters->line.rays * (2 * ray_seconds(parameters) + SECONDS_PER_SHADE);
}

bool line_run(const PointJob *job) {
    const LineParameters *parameters = &job->parameters->line;
    EmissionLine line = {parameters, *job->scene};
    line.scene.twist_step = 0;
    SkyIntegral integral = {.view = job->parameters,
                            .scene = &line.scene,
                            .ray_count = parameters->rays,
                            .sum_count = SUM_FIRST_BIN + 2 * (size_t)parameters->bins,
                            .add = add_rays,
                            .owner = &line};
    const double *sums = whole_sky_integrate(job, &integral);
    if (sums) {
        store(job, sums);
    }
    return sums != NULL;
}

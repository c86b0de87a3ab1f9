// Rays from the probe, with the integral along each done exactly:
//     field = ∮ u ∫ ρ s^(2−p) ds dΩ,    potential = ∮ ∫ ρ s^(3−p)/(1−p) ds dΩ.
// The rock on a ray is its chord through the outer surface less its chord through the cavity.
#include "experiments/shell/accumulators.h"
#include "experiments/shell/sampling/block.h"

// Uniform rock under these two laws needs no powers.
typedef enum { FORM_NEWTON, FORM_ARTICLE, FORM_GENERAL } Form;

typedef struct {
    double x;         // of the probe, from the surface's center
    double clearance; // distance² − radius²: negative inside
} RaySurface;

// What a probe's rays share. Lengths are in `unit`, and z is stretched.
typedef struct {
    double unit, log_unit, p;
    double pole_x, pole_z; // a unit vector away from the center
    double span;           // 1 + cos θ runs from 0 to this: 2 for the whole sphere
    double z, stretch;
    RaySurface outer, cavity;
    bool has_cavity;
    double density, density_slope; // at the probe, and for the radius squared
} ProbeView;

static ProbeView view_from(const World *world, const Probe *probe) {
    double distance = sqrt(probe->x * probe->x + probe->z * probe->z);
    double unit = distance + world->outer_radius;
    double outer = world->outer_radius;
    double inner = world->inner_radius;
    // From outside, only the cone that holds the world is sampled. Its half angle α has
    // sin α = outer/distance, and its span is 1 − cos α.
    double sine2 = distance > outer ? outer * outer / (distance * distance) : 0;
    return (ProbeView){
        .unit = unit,
        .log_unit = world->force_exponent == 1 ? portable_log(unit) : 0,
        .p = world->force_exponent,
        .pole_x = distance > 0 ? probe->x / distance : 1,
        .pole_z = distance > 0 ? probe->z / distance : 0,
        .span = sine2 > 0 ? sine2 / (1 + sqrt(1 - sine2)) : 2,
        .z = probe->z / world_squeeze(world) / unit,
        .stretch = 1 / world_squeeze(world),
        .outer = {probe->x / unit,
                  (probe->from_center - outer) * (probe->from_center + outer) / (unit * unit)},
        .cavity = {(probe->x - world->cavity_offset) / unit,
                   (probe->from_cavity - inner) * (probe->from_cavity + inner) / (unit * unit)},
        .has_cavity = inner > 0,
        .density = world_density(world, probe->from_center),
        .density_slope = world_density_slope(world) * unit * unit,
    };
}

typedef struct {
    Doubles x, z;              // of the direction, with z stretched
    Doubles length2, inverse2; // of the stretched direction
    Doubles density[3];        // the coefficients of 1, s and s²
} Ray;

typedef struct {
    Doubles field, potential;
} RayIntegrals;

// An antiderivative of s^(k−1), given s^k and ln s.
LANES_INLINE Doubles antiderivative(double k, Doubles power, Doubles log_s) {
    return k == 0 ? log_s : power * (1 / k);
}

LANES_INLINE RayIntegrals general_integrals(const ProbeView *view, const Ray *ray, Doubles s) {
    const Doubles zero = {0};
    double e = 3 - view->p;
    DoubleMask is_beyond = s > 0;
    Doubles log_s = doubles_log(doubles_select(is_beyond, s, doubles_splat(1)));
    Doubles growth = doubles_select(is_beyond, doubles_expm1(e * log_s), doubles_splat(-1));
    Doubles power = growth + 1;
    // (s^e − 1)/e passes smoothly into the logarithm at p = 3.
    RayIntegrals sum = {ray->density[0] * antiderivative(e, growth, log_s), zero};
    for (int n = 0; n < (view->density_slope != 0 ? 3 : 1); n++) {
        double k = e + n + 1;
        power *= s;
        Doubles next = antiderivative(k, power, log_s);
        if (n < 2) {
            sum.field += ray->density[n + 1] * next;
        }
        sum.potential +=
            ray->density[n] * next *
            (view->p == 1 ? log_s + (view->log_unit - 1 / k) : zero + 1 / (1 - view->p));
    }
    return sum;
}

// Antiderivatives at distance s along the ray.
LANES_INLINE RayIntegrals integrals_at(Form form, const ProbeView *view, const Ray *ray,
                                       Doubles s) {
    if (form == FORM_NEWTON) {
        return (RayIntegrals){s, -0.5 * s * s};
    }
    if (form == FORM_ARTICLE) {
        return (RayIntegrals){doubles_log(doubles_select(s > 0, s, doubles_splat(1))), -0.5 * s};
    }
    return general_integrals(view, ray, s);
}

// The ray meets the surface where length2 s² − 2 toward s + clearance = 0.
LANES_INLINE RayIntegrals chord(Form form, const ProbeView *view, const Ray *ray,
                                RaySurface surface) {
    const Doubles zero = {0};
    Doubles toward = -(ray->x * surface.x + ray->z * view->z);
    Doubles half =
        doubles_sqrt(doubles_max(toward * toward - ray->length2 * surface.clearance, zero));
    RayIntegrals far =
        integrals_at(form, view, ray, doubles_max(toward + half, zero) * ray->inverse2);
    // From inside, the chord starts at the probe. The field's term there is the same for all
    // directions and cancels over the sphere; for p >= 3 this is leaving out a small ball.
    if (surface.clearance < 0) {
        return far;
    }
    RayIntegrals near =
        integrals_at(form, view, ray, doubles_max(toward - half, zero) * ray->inverse2);
    return (RayIntegrals){far.field - near.field, far.potential - near.potential};
}

typedef struct {
    double share[CHUNK];                        // of the span in 1 + cos θ
    double cos_azimuth[CHUNK], sideways[CHUNK]; // the last is sin θ cos φ on the whole sphere
    size_t count;                               // a multiple of ACCUMULATORS
} Directions;

LANES_INLINE void add_rays(Form form, ProbeView view, const Directions *directions, Sums *sums) {
    double parts[QUANTITY_COUNT][ACCUMULATORS];
    for (size_t lane = 0; lane < ACCUMULATORS; lane += DOUBLE_LANES) {
        Doubles field_x = {0}, field_z = {0}, potential = {0};
        for (size_t start = 0; start < directions->count; start += ACCUMULATORS) {
            size_t i = start + lane;
            Doubles lift = view.span * doubles_load(directions->share + i);
            Doubles sideways = view.span == 2 ? doubles_load(directions->sideways + i)
                                              : doubles_sqrt(lift * (2 - lift)) *
                                                    doubles_load(directions->cos_azimuth + i);
            Doubles x = (lift - 1) * view.pole_x - sideways * view.pole_z;
            Doubles z = (lift - 1) * view.pole_z + sideways * view.pole_x;
            Ray ray = {x, z, doubles_splat(1), doubles_splat(1), {doubles_splat(view.density)}};
            if (view.stretch != 1) {
                ray.z *= view.stretch;
                ray.length2 += ray.z * ray.z - z * z;
                ray.inverse2 /= ray.length2;
            }
            ray.density[1] = 2 * view.density_slope * (x * view.outer.x + ray.z * view.z);
            ray.density[2] = view.density_slope * ray.length2;

            RayIntegrals rock = chord(form, &view, &ray, view.outer);
            if (view.has_cavity) {
                RayIntegrals cavity = chord(form, &view, &ray, view.cavity);
                rock = (RayIntegrals){rock.field - cavity.field, rock.potential - cavity.potential};
            }
            field_x += x * rock.field;
            field_z += z * rock.field;
            potential += rock.potential;
        }
        doubles_store(parts[FIELD_X] + lane, field_x);
        doubles_store(parts[FIELD_Z] + lane, field_z);
        doubles_store(parts[POTENTIAL] + lane, potential);
    }
    double scale = 2 * PI * view.span * // the solid angle
                   (form == FORM_NEWTON    ? view.unit
                    : form == FORM_ARTICLE ? 1
                                           : portable_pow(view.unit, 3 - view.p));
    sums->sum[FIELD_X] += scale * accumulated(parts[FIELD_X]);
    sums->sum[FIELD_Z] += scale * accumulated(parts[FIELD_Z]);
    sums->sum[POTENTIAL] += scale * view.unit * accumulated(parts[POTENTIAL]);
}

static void draw_directions(const Block *block, uint64_t first, Directions *directions) {
    UnitPoints unit;
    KERNEL(shell_sobol_points)(block, first, 2, &unit);
    directions->count = unit.count;
    for (size_t i = 0; i < unit.count; i += DOUBLE_LANES) {
        Doubles share = doubles_load(unit.coordinates[0] + i);
        // The plane y = 0 of the probes mirrors the world, so half a turn covers the sphere.
        Doubles cos_azimuth = doubles_cos(PI * doubles_load(unit.coordinates[1] + i));
        doubles_store(directions->share + i, share);
        doubles_store(directions->cos_azimuth + i, cos_azimuth);
        doubles_store(directions->sideways + i,
                      2 * doubles_sqrt(share * (1 - share)) * cos_azimuth);
    }
}

void KERNEL(shell_sum_rays)(Block *block) {
    const ShellJob *job = block->job;
    const World *world = job->world;
    bool is_uniform = world->center_density == 1;
    Directions directions;
    for (uint64_t first = block->first; first < block->first + block->count; first += CHUNK) {
        draw_directions(block, first, &directions);
        for (size_t i = 0; i < job->probe_count; i++) {
            ProbeView view = view_from(world, &job->probes[i]);
            if (is_uniform && view.p == 2) {
                add_rays(FORM_NEWTON, view, &directions, &block->sums[i]);
            } else if (is_uniform && view.p == 3) {
                add_rays(FORM_ARTICLE, view, &directions, &block->sums[i]);
            } else {
                add_rays(FORM_GENERAL, view, &directions, &block->sums[i]);
            }
        }
    }
}

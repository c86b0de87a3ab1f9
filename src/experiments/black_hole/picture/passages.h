// When a thick disk is sampled, for the kernels. A ray is within the gas's height for at most a
// window of time around each crossing of the equator, and that passage is cut into even steps.
#pragma once

#include "experiments/black_hole/picture/gas.h"
#include "experiments/black_hole/rays/ray_lanes.h"

// A wider disk is sampled as finely as one whose middle is at this radius, where its light is.
#define WIDEST_MIDDLE 30

// Of a step: a last one that is shorter is only rounding.
#define LEAST_LAST_STEP BY_PRECISION(1e-9, 1e-3)

// Keeps the bounds on the time spent outside the gas below the error of the rays' ends.
#define BOUND_SHARE (1 - BY_PRECISION(1e-6, 1e-3))

typedef struct {
    RayValues half_window, step;
    RayValues lead;        // from the start of a step to its sample
    RayValues first, last; // no sample outside these times is between the disk's radii
    RayValues passage;     // the number of the crossing that the ray is near
    RayValues closing;     // when that passage ends
    RayValues next;        // the time of its next sample
    RayValues length;      // of the step that the present sample stands for
    bool smooth;           // steps need not fit a passage, and its last one is cut short
} Passages;

// A motion that is nowhere slower than a ray's, outside the disk's rim: there
// (du/dt)² ≤ top · (1 − fall · u²).
typedef struct {
    Doubles over_speed; // 1 / √top
    Doubles fall;
} FastestRay;

LANES_INLINE FastestRay fastest_ray(const Scene *scene, const RayBatch *rays, int i) {
    double rim = 1 / scene->outer_radius;
    Doubles zero = doubles_splat(0);
    Quartic f = lanes_radial_quartic(rays, i);
    Doubles curve = f.c2 + rim * (f.c3 + rim * doubles_max(f.c4, zero));
    Doubles over_top = 1 / (f.c0 + doubles_max(curve, zero) * (rim * rim) + ELLIPTIC_TINY);
    return (FastestRay){doubles_sqrt(over_top), doubles_max(-curve, zero) * over_top};
}

// Its time from infinity to u is an arcsine. The first terms of that series are the time of a
// motion that is faster still, so no ray gets from one u to another sooner.
LANES_INLINE Doubles least_time_from_afar(FastestRay ray, double u) {
    Doubles s = doubles_min(ray.fall * (u * u), doubles_splat(1));
    return u * ray.over_speed *
           (1 + s * (1.0 / 6 + s * (3.0 / 40 + s * (5.0 / 112 + s * (35.0 / 1152)))));
}

// No ray gets from the disk's inner edge to the horizon sooner than this, since |du/dt| ≤ |p|, and
// |p| is largest at one end of the way.
LANES_INLINE Doubles least_time_to_fall(const Scene *scene, const RayBatch *rays, int i) {
    Doubles edge = doubles_splat(1 / scene->inner_radius);
    Doubles horizon = doubles_splat(1 / scene->horizon);
    return (horizon - edge) /
           doubles_max(doubles_abs(lanes_radial_bracket(scene, rays, i, edge)),
                       doubles_abs(lanes_radial_bracket(scene, rays, i, horizon)));
}

LANES_INLINE void passages_bound(Passages *passages, const Scene *scene, const RayBatch *rays,
                                 int i) {
    Doubles first = doubles_splat(0);
    Doubles last = doubles_splat(RAY_NEVER);
    if (scene->knows_ends) {
        double rim = 1 / scene->outer_radius;
        FastestRay fastest = fastest_ray(scene, rays, i);
        Doubles to_rim = least_time_from_afar(fastest, rim);
        if (scene->camera.u < rim) {
            first = BOUND_SHARE * (to_rim - least_time_from_afar(fastest, scene->camera.u));
        }
        Doubles beyond = to_rim;
        if (lanes_any(~rays->will_escape, i)) {
            beyond = doubles_select(lanes_of(rays->will_escape, i), to_rim,
                                    least_time_to_fall(scene, rays, i));
        }
        last = doubles_load(rays->end_time + i) - BOUND_SHARE * beyond;
    }
    doubles_store(passages->first + i, first);
    doubles_store(passages->last + i, last);
}

// Starts the present passage, at its first sample that can be within the disk's rim.
LANES_INLINE void passage_open(Passages *passages, const RayBatch *rays, int i, DoubleMask lanes) {
    Doubles zero = doubles_splat(0);
    Doubles middle = doubles_load(rays->first_crossing + i) +
                     doubles_load(passages->passage + i) * doubles_load(rays->crossing_period + i);
    Doubles half_window = doubles_load(passages->half_window + i);
    Doubles start = doubles_max(middle - half_window, zero) + doubles_load(passages->lead + i);
    Doubles step = doubles_load(passages->step + i);
    Doubles early = doubles_round((doubles_load(passages->first + i) - start) / step + 0.5);
    lanes_update(passages->next + i, lanes, start + doubles_max(early, zero) * step);
    doubles_store(passages->closing + i, middle + half_window);
}

// `offsets`, from 0 to 1, place each ray's samples within their steps.
LANES_INLINE void passages_plan(Passages *passages, const Scene *scene, const GasShape *shape,
                                const RayBatch *rays, const double *offsets) {
    double mu = scene->camera.cos_polar;
    // To pass the disk, a radial ray takes a time of about 1 / (E · size), and any other about 1/L.
    // No step is longer than that `transit` over the count of layers.
    double size_squared = scene->inner_radius * scene->outer_radius;
    size_squared =
        size_squared < WIDEST_MIDDLE * WIDEST_MIDDLE ? size_squared : WIDEST_MIDDLE * WIDEST_MIDDLE;
    passages->smooth = shape->smooth_layers;
    FOR_EACH_VECTOR(i) {
        if (!lanes_any(rays->near_disk, i)) {
            continue;
        }
        Doubles z = lanes_tangent_z(scene, rays, i);
        Doubles x = shape->thickness / doubles_sqrt(mu * mu + z * z);
        // The ray is in the gas within asin x of a crossing, and this is at least that angle.
        Doubles arcsine_bound = x * (1 + (PI / 2 - 1) * x * x);
        Doubles half_window = doubles_min(arcsine_bound / doubles_load(rays->crossing_rate + i),
                                          0.5 * doubles_load(rays->crossing_period + i));
        Doubles total = doubles_load(rays->total_momentum + i);
        Doubles energy = doubles_load(rays->energy + i);
        Doubles transit = 1 / doubles_sqrt(total * total + size_squared * energy * energy);
        Doubles count =
            (double)shape->layers * doubles_max(2 * half_window / transit, doubles_splat(1));
        // A whole number of steps fills the window, so that windows that touch join evenly. Smooth
        // layers do without that: the number jumps from pixel to pixel, and the jump would show.
        Doubles step = 2 * half_window / (passages->smooth ? count : doubles_round(count));
        doubles_store(passages->half_window + i, half_window);
        doubles_store(passages->step + i, step);
        doubles_store(passages->lead + i, doubles_load(offsets + i) * step);
        passages_bound(passages, scene, rays, i);
        // The camera may stand in the passage before the first crossing.
        doubles_store(passages->passage + i, doubles_splat(-1));
        doubles_store(passages->next + i, doubles_splat(0));
        passage_open(passages, rays, i, lanes_of(ALL_RAYS, i));
    }
}

// Takes the rays whose next sample is past their passage to a later one. Returns what is left of
// the passage from the start of that sample's step.
LANES_INLINE Doubles passages_enter(Passages *passages, const Scene *scene, const RayBatch *rays,
                                    int i) {
    Doubles lead = doubles_load(passages->lead + i);
    Doubles least = passages->smooth ? LEAST_LAST_STEP * doubles_load(passages->step + i) : lead;
    while (true) {
        Doubles left =
            doubles_load(passages->closing + i) - doubles_load(passages->next + i) + lead;
        Doubles passage = doubles_load(passages->passage + i);
        DoubleMask past = (left < least) & (passage <= (double)scene->max_order);
        if (!doubles_mask_bits(past)) {
            return left;
        }
        lanes_update(passages->passage + i, past, passage + 1);
        passage_open(passages, rays, i, past);
    }
}

// Sets the targets of these rays to their next samples, and returns the rays that have one.
LANES_INLINE RaySet passages_aim(Passages *passages, const Scene *scene, RayBatch *rays,
                                 RaySet moving) {
    RaySet going = 0;
    FOR_EACH_VECTOR(i) {
        if (!lanes_any(moving, i)) {
            continue;
        }
        Doubles left = passages_enter(passages, scene, rays, i);
        Doubles step = doubles_load(passages->step + i);
        Doubles target = doubles_load(passages->next + i);
        doubles_store(passages->next + i, target + step);
        if (passages->smooth) {
            Doubles share = doubles_min(left / step, doubles_splat(1));
            target -= (1 - share) * doubles_load(passages->lead + i);
            step *= share;
        }
        doubles_store(rays->target + i, target);
        doubles_store(passages->length + i, step);
        going |= lanes_to_set((doubles_load(passages->passage + i) <= (double)scene->max_order) &
                                  (target <= doubles_load(passages->last + i)),
                              i);
    }
    return moving & going;
}

// Rays without spin, in closed form. Each stays in one plane, so it meets the equator at angles
// that are known from the start, and only u at those angles is needed.
#include "experiments/black_hole/rays/end_times.h"
#include "experiments/black_hole/rays/ray_lanes.h"
#include "experiments/black_hole/rays/tracers.h"

// Along the great circle z = z0 cos(angle) + tangent_z sin(angle), which is 0 every half turn.
void KERNEL(planar_set_crossings)(const Scene *scene, RayBatch *rays) {
    Doubles height = doubles_splat(fabs(scene->camera.cos_polar));
    FOR_EACH_VECTOR(i) {
        Doubles rate = doubles_load(rays->total_momentum + i);
        Doubles over_rate = 1 / rate;
        Doubles angle = quick_upper_angle(height, -lanes_tangent_away(scene, rays, i));
        doubles_store(rays->first_crossing + i, angle * over_rate);
        doubles_store(rays->crossing_period + i, PI * over_rate);
        doubles_store(rays->crossing_rate + i, rate);
    }
}

void KERNEL(clocks_advance)(RayBatch *rays, RaySet moving) {
    RaySet reached = 0;
    FOR_EACH_VECTOR(i) {
        Doubles target = doubles_load(rays->target + i);
        Doubles end = doubles_load(rays->end_time + i);
        reached |= lanes_to_set(~(target >= end), i); // an end that is NaN leaves it unresolved
        lanes_update(rays->time + i, lanes_of(moving, i), doubles_min(end, target));
    }
    RaySet ended = moving & ~reached;
    rays->flying &= ~ended;
    rays->escaped |= ended & rays->will_escape;
}

void KERNEL(radii_locate)(const Scene *scene, RayBatch *rays, RaySet located) {
    int firsts[BATCH_VECTORS];
    int count = located ? lanes_list(located, firsts) : 0;
    QuarticWork work[BATCH_VECTORS];
    for (int k = 0; k < count; k++) {
        work[k] = lanes_begin_u(scene, rays, firsts[k], doubles_load(rays->time + firsts[k]));
    }
    quartic_double_up(work, count);
    for (int k = 0; k < count; k++) {
        lanes_update(rays->u + firsts[k], lanes_of(located, firsts[k]),
                     lanes_finish_u(scene, work + k));
    }
}

void KERNEL(planar_advance)(const Scene *scene, RayBatch *rays, RaySet moving, RaySet located) {
    KERNEL(clocks_advance)(rays, moving);
    FOR_EACH_VECTOR(i) {
        doubles_store(rays->angle + i,
                      doubles_load(rays->time + i) * doubles_load(rays->total_momentum + i));
    }
    KERNEL(radii_locate)(scene, rays, located & rays->flying);
}

// The horizon is a black ball. A straight ray sweeps the angle `impact` in a unit of Mino time, so
// it ends at the angle between the camera and the place where it meets the ball or the sky, over
// `impact`.
void KERNEL(straight_start)(const Scene *scene, RayBatch *rays) {
    KERNEL(planar_set_crossings)(scene, rays);
    double u = scene->camera.u;
    double radius = scene->horizon;
    rays->will_escape = 0;
    FOR_EACH_VECTOR(i) {
        Doubles impact = doubles_load(rays->total_momentum + i);
        Doubles cosine = doubles_load(rays->first_slope + i);
        DoubleMask hits = (cosine > 0) & (impact < radius);
        Doubles half_chord = doubles_sqrt(radius * radius - impact * impact);
        Doubles distance = cosine / u - half_chord;
        Doubles to_ball = quick_upper_angle(distance * impact * u, 1 / u - distance * cosine);
        Doubles to_sky = quick_upper_angle(impact * u, -cosine);
        doubles_store(rays->end_time + i, doubles_select(hits, to_ball, to_sky) / impact);
        rays->will_escape |= lanes_to_set(~hits, i);
    }
}

void KERNEL(schwarzschild_start)(const Scene *scene, RayBatch *rays) {
#ifdef DOUBLES_ARE_SINGLE // the table goes by the bits of a true double
    kerr_start(scene, rays);
#else
    KERNEL(planar_set_crossings)(scene, rays);
    DEVICE_MEMORY const EndTimes *table = scene->end_times;
    double over_radial_scale = 1 / scene->camera.radial_scale;
    RaySet will_escape = 0;
    RayValues places;
    uint64_t cells[RAY_BATCH];
    FOR_EACH_VECTOR(i) {
        Doubles cosine = doubles_load(rays->first_slope + i) * over_radial_scale;
        Doubles sine = doubles_load(rays->total_momentum + i) * scene->camera.u;
        Doubles versine = doubles_select(cosine > 0, sine * sine / (1 + cosine), 1 - cosine);
        Doubles distance = versine - table->edge_versine;
        DoubleMask escapes = distance > 0;
        Doubles least = doubles_select(escapes, doubles_splat(table->escaping.least),
                                       doubles_splat(table->captured.least));
        Doubles variable = doubles_select(escapes, distance * table->escaping.scale,
                                          distance * table->captured.scale);
        variable = doubles_min(doubles_max(variable, least), doubles_splat(1 - 0x1p-53));
        // `least` is a power of two, so the difference has the octave, then the cell within it, and
        // then the place within that. The place becomes the fraction of a double from 1 to 2.
        LongWords bits = doubles_bits(variable) - doubles_bits(least);
        Doubles first_cell =
            doubles_from_bits((LongWords){0} + (uint64_t)table->escaping.first_cell);
        LongWords cell =
            (bits >> END_FRACTION_BITS) + doubles_bits(doubles_keep(escapes, first_cell));
        LongWords fraction = (bits << (64 - END_FRACTION_BITS)) >> (64 - DOUBLE_FRACTION_BITS);
        memcpy(cells + i, &cell, sizeof cell);
        doubles_store(places + i, doubles_from_bits(fraction | doubles_bits(doubles_splat(1))) - 1);
        will_escape |= lanes_to_set(escapes, i);
    }
    rays->will_escape = will_escape;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        DEVICE_MEMORY const double *c = end_cells(table)[cells[ray]].coefficients;
        double x = places[ray];
        rays->end_time[ray] = c[0] + x * (c[1] + x * (c[2] + x * c[3]));
    }
#endif
}

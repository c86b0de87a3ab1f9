// The article's tracer: u″ = −u + 3Mu² by the classical Runge–Kutta method, in steps of the angle.
// The last step before a target is cut short, so that it lands there.
#include "experiments/black_hole/rays/ray_lanes.h"
#include "experiments/black_hole/rays/tracers.h"

// A nearly radial ray changes u by about step/b in a step, so its step is at most this times b.
#define STEP_OVER_IMPACT 0.05

void KERNEL(rk4_start)(const Scene *scene, RayBatch *rays) {
    KERNEL(planar_set_crossings)(scene, rays);
    FOR_EACH_VECTOR(i) {
        doubles_store(rays->slope + i,
                      doubles_load(rays->first_slope + i) / doubles_load(rays->total_momentum + i));
    }
}

LANES_INLINE void take_step(Doubles *u, Doubles *slope, Doubles h, double three_mass) {
    Doubles half_h = 0.5 * h;
    Doubles u1 = *u;
    Doubles w1 = *slope;
    Doubles a1 = u1 * (three_mass * u1 - 1);
    Doubles u2 = u1 + half_h * w1;
    Doubles w2 = w1 + half_h * a1;
    Doubles a2 = u2 * (three_mass * u2 - 1);
    Doubles u3 = u1 + half_h * w2;
    Doubles w3 = w1 + half_h * a2;
    Doubles a3 = u3 * (three_mass * u3 - 1);
    Doubles u4 = u1 + h * w3;
    Doubles w4 = w1 + h * a3;
    Doubles a4 = u4 * (three_mass * u4 - 1);
    Doubles sixth = h * (1.0 / 6);
    *u = u1 + sixth * ((w1 + w4) + 2 * (w2 + w3));
    *slope = w1 + sixth * ((a1 + a4) + 2 * (a2 + a3));
}

// Steps the vectors in turn, so that the processor overlaps them, until each ray has ended or has
// reached its goal.
static void step_all(const Scene *scene, RayBatch *rays, RaySet moving, const double *steps,
                     const double *goals) {
    double three_mass = 3 * scene->ray_mass;
    double horizon_u = 1 / scene->horizon;
    int busy[BATCH_VECTORS];
    int busy_count = lanes_list(moving, busy);
    while (busy_count > 0) {
        int still_busy = 0;
        for (int k = 0; k < busy_count; k++) {
            int i = busy[k];
            Doubles u = doubles_load(rays->u + i);
            Doubles slope = doubles_load(rays->slope + i);
            Doubles angle = doubles_load(rays->angle + i);
            Doubles next = doubles_min(angle + doubles_load(steps + i), doubles_load(goals + i));
            DoubleMask going = (u > 0) & (u < horizon_u) & (next > angle);
            Doubles h = doubles_keep(going, next - angle);
            take_step(&u, &slope, h, three_mass);
            doubles_store(rays->u + i, u);
            doubles_store(rays->slope + i, slope);
            doubles_store(rays->angle + i, angle + h);
            busy[still_busy] = i;
            still_busy += doubles_mask_bits(going) != 0;
        }
        busy_count = still_busy;
    }
}

void KERNEL(rk4_advance)(const Scene *scene, RayBatch *rays, RaySet moving, RaySet located) {
    (void)located;
    double horizon_u = 1 / scene->horizon;
    RayValues steps;
    RayValues goals;
    FOR_EACH_VECTOR(i) {
        Doubles rate = doubles_load(rays->total_momentum + i);
        Doubles impact = rate / doubles_load(rays->energy + i);
        Doubles goal = doubles_load(rays->target + i) * rate;
        doubles_store(steps + i,
                      doubles_min(STEP_OVER_IMPACT * impact, doubles_splat(scene->angle_step)));
        doubles_store(goals + i, doubles_select(lanes_of(moving, i), goal, doubles_splat(0)));
    }
    step_all(scene, rays, moving, steps, goals);
    FOR_EACH_VECTOR(i) {
        Doubles u = doubles_load(rays->u + i);
        DoubleMask chosen = lanes_of(moving, i);
        DoubleMask escaped = u <= 0;
        DoubleMask ended = escaped | (u >= horizon_u);
        // The last step went past the end, and this takes that angle back. Near u = 0 the ray is a
        // sine curve, so it is atan(u / slope), of which two terms are enough.
        Doubles beyond = doubles_select(escaped, u, u - horizon_u) / doubles_load(rays->slope + i);
        beyond = doubles_select(ended, beyond - beyond * beyond * beyond / 3, doubles_splat(0));
        Doubles angle = doubles_load(rays->angle + i) - beyond;
        lanes_update(rays->angle + i, chosen, angle);
        lanes_update(rays->time + i, chosen, angle / doubles_load(rays->total_momentum + i));
        rays->flying &= ~lanes_to_set(chosen & ended, i);
        rays->escaped |= lanes_to_set(chosen & escaped, i);
    }
}

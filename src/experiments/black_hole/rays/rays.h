// Rays of light, followed backward from the camera, 64 at a time; on a device, one to a work item.
//
// A ray's clock is Mino time, in which its radial and polar motions are independent, and its photon
// has unit energy at the camera. With u = 1/r, (du/dt)² is a quartic in u. Its direction from the
// hole goes through `angle` along a great circle, which spin turns about the axis by `twist`.
#pragma once

#include "experiments/black_hole/rays/spacetime.h"
#include "numerics/kernel.h"
#include "numerics/kernel_language.h"
#include "numerics/vec3.h"

#include <stdint.h>

#ifdef ON_DEVICE
enum { RAY_BATCH = 1 };
#else
enum { RAY_BATCH = 64 };
#endif

// A bit for each ray of a batch.
typedef uint64_t RaySet;
#define ALL_RAYS (~(RaySet)0 >> (64 - RAY_BATCH))

// Longer than any ray lasts.
#define RAY_NEVER 1e30

typedef double RayValues[RAY_BATCH];

typedef struct {
    // The caller's: where each ray points in the camera's frame, at any length. For an orbiting
    // camera, `inward` is toward where it sees the hole's center, which aberration moves east.
    RayValues inward, south, east;

    // Set by rays_launch.
    RayValues energy, momentum;            // E and L_z of the real photon
    RayValues total_momentum;              // without spin, the rate of `angle`
    RayValues f2, f3, f4;                  // (du/dt)² = E² + f2 u² + f3 u³ + f4 u⁴
    RayValues first_slope;                 // du/dt
    RayValues angle_rate;                  // at the camera
    RayValues tangent_south, tangent_east; // the great circle's direction there
    RaySet near_disk;                      // the others never come within its outer radius

    // Set by the tracer's `start`.
    RayValues first_crossing, crossing_period; // of the equator
    RayValues crossing_rate;                   // of `angle` there, where it is least
    // These two are left unset unless the scene `knows_ends`.
    RayValues end_time;
    RaySet will_escape;

    // The caller's, for `advance`. It never decreases.
    RayValues target;

    // The state.
    RayValues time, u, angle, twist;
    RayValues slope;         // du/dφ; only for a tracer that steps
    RayValues ingoing_twist; // only for a falling camera; see kerr_advance.kernel.c
    RaySet flying, escaped;
} RayBatch;

typedef struct Scene Scene;

// The ways to move rays. tracers.h has their functions.
typedef enum {
    RAYS_STEPPED,  // by the article's RK4
    RAYS_STRAIGHT, // with no bending
    RAYS_TABLED,   // as RAYS_PLANAR, with their ends from end_times.h; for a camera that hovers
    RAYS_PLANAR,   // in closed form, without spin
    RAYS_KERR,     // in closed form, with spin
} RayMethod;

#ifndef ON_DEVICE
typedef struct {
    void (*start)(const Scene *scene, RayBatch *rays);
    // Moves the rays of `moving` to their targets. One that ends first stops there and leaves
    // `flying`. Those outside `located` need not have their `u` set.
    void (*advance)(const Scene *scene, RayBatch *rays, RaySet moving, RaySet located);
} Tracer;
#endif

// All that decides where rays go and what they meet. It is symmetric about the axis, so the camera
// is at azimuth 0. A new member is also listed in device/tracing.h.
struct Scene {
#ifndef ON_DEVICE
    SimdPath simd;
    Tracer tracer; // the functions of `method`
#endif
    RayMethod method;
    double spin, horizon;
    double ray_mass, ray_spin; // what the rays feel: both 0 for straight rays
    Observer camera;           // as the rays feel it
    double camera_blueshift;   // the share of the camera's 1/lapse that `camera` leaves out
    bool article_model, doppler, gravitational_shift;
    double inner_radius, outer_radius;
    int max_order;
    bool knows_ends;   // the tracer sets `end_time` and `will_escape`
    double angle_step; // for the tracer that steps
    double twist_step; // for the quadrature of `twist`; 0 to leave it out
    DEVICE_MEMORY const struct EndTimes *end_times; // for RAYS_TABLED
};

static inline bool ray_in(RaySet set, int ray) {
    return (set >> ray) & 1;
}

// Takes the lowest ray out of a set that is not empty.
static inline int ray_pop(RaySet *set) {
#ifdef ON_DEVICE
    int ray = 0;
#else
    int ray = __builtin_ctzll(*set);
#endif
    *set &= *set - 1;
    return ray;
}

// Starts the rays whose directions are set.
KERNEL_DECLARE(void, rays_launch, (const Scene *scene, RayBatch *rays));

// Moves these rays to their targets, and returns those that are then between the disk's radii.
KERNEL_DECLARE(RaySet, rays_advance, (const Scene *scene, RayBatch *rays, RaySet moving));

// The same, with their crossing of the equator number `order` as the target.
KERNEL_DECLARE(RaySet, rays_cross, (const Scene *scene, RayBatch *rays, RaySet moving, int order));

// Moves these rays to their ends. Those that are left flying are unresolved.
KERNEL_DECLARE(void, rays_finish, (const Scene *scene, RayBatch *rays, RaySet moving));

// Seen over emitted frequency, for orbiting gas where each of these rays now is.
KERNEL_DECLARE(void, rays_redshift,
               (const Scene *scene, const RayBatch *rays, RaySet chosen, double *factors));

// The unit vector from the hole to where a ray now is.
Vec3 ray_bearing(const Scene *scene, const RayBatch *rays, int ray);

// Points a ray at `polar` radians from the hole, toward the screen direction (right, up).
void ray_aim(RayBatch *rays, int ray, double polar, double right, double up);

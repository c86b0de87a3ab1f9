// The tracers' functions. scene.c pairs them up.
#pragma once

#include "experiments/black_hole/rays/rays.h"

// Sets the crossings of rays that stay in one plane, as they do without spin.
KERNEL_DECLARE(void, planar_set_crossings, (const Scene *scene, RayBatch *rays));

// Moves the clocks, and only those, of rays whose ends are known.
KERNEL_DECLARE(void, clocks_advance, (RayBatch * rays, RaySet moving));

// Sets `u` at each ray's time.
KERNEL_DECLARE(void, radii_locate, (const Scene *scene, RayBatch *rays, RaySet located));

// Closed forms. The first two share planar_advance.
KERNEL_DECLARE(void, straight_start, (const Scene *scene, RayBatch *rays));
KERNEL_DECLARE(void, schwarzschild_start, (const Scene *scene, RayBatch *rays));
KERNEL_DECLARE(void, planar_advance,
               (const Scene *scene, RayBatch *rays, RaySet moving, RaySet located));
KERNEL_DECLARE(void, kerr_start, (const Scene *scene, RayBatch *rays));
KERNEL_DECLARE(void, kerr_advance,
               (const Scene *scene, RayBatch *rays, RaySet moving, RaySet located));

// The article's method.
KERNEL_DECLARE(void, rk4_start, (const Scene *scene, RayBatch *rays));
KERNEL_DECLARE(void, rk4_advance,
               (const Scene *scene, RayBatch *rays, RaySet moving, RaySet located));

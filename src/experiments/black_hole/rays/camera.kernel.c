#include "experiments/black_hole/rays/camera.h"

#include "experiments/black_hole/rays/ray_lanes.h"

// Of each Taylor series. Within ±π/2, the first term that is left out is below 1e-17.
enum { SINE_TERMS = 11 };

// Good to rounding for an angle, in radians, of up to a few turns. A device cannot call SLEEF.
LANES_INLINE void find_sin_cos(Doubles angle, Doubles *sine, Doubles *cosine) {
    Doubles half_turns = doubles_round(angle * (1 / PI));
    Doubles x = angle - PI * half_turns;
    Doubles odd = doubles_splat(1);
    Doubles even = doubles_splat(1);
#pragma GCC unroll 16
    for (int n = 2 * SINE_TERMS; n > 0; n -= 2) {
        odd = 1 - odd * (x * x * (1.0 / (n * (n + 1))));
        even = 1 - even * (x * x * (1.0 / (n * (n - 1))));
    }
    DoubleMask flips = half_turns != 2 * doubles_round(0.5 * half_turns);
    *sine = doubles_select(flips, -x, x) * odd;
    *cosine = doubles_select(flips, -even, even);
}

void KERNEL(camera_aim)(const Camera *camera, const double *x, const double *y, RayBatch *rays) {
    Camera c = *camera;
    FOR_EACH_VECTOR(i) {
        Doubles right = doubles_load(x + i);
        Doubles up = doubles_load(y + i);
        Doubles ahead = doubles_splat(1);
        if (c.equirectangular) {
            Doubles level;
            find_sin_cos(up, &up, &level);
            find_sin_cos(right, &right, &ahead);
            right *= level;
            ahead *= level;
        }
        doubles_store(rays->inward + i, ahead * c.forward.x + right * c.right.x + up * c.up.x);
        doubles_store(rays->south + i, ahead * c.forward.y + right * c.right.y + up * c.up.y);
        doubles_store(rays->east + i, ahead * c.forward.z + right * c.right.z + up * c.up.z);
    }
}

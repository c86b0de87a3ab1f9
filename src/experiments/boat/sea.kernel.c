#include "experiments/boat/sea_kernel.h"

#include "numerics/lanes.h"

// Adding 1.5 · 2^23 rounds to a whole number, and leaves that number in the low bits.
static const float ROUNDER = 12582912.0F;

// Taylor series of half the angle, which stays within ±π/2, and then the doubling formulas.
LANES_INLINE void sine_and_cosine_of_turns(Floats turns, Floats *sine, Floats *cosine) {
    Floats x = (turns - ((turns + ROUNDER) - ROUNDER)) * (float)PI;
    Floats x2 = x * x;
    Floats x4 = x2 * x2;
    Floats s = x * ((1 - x2 * (1.0F / 6)) + x4 * ((1.0F / 120 - x2 * (1.0F / 5040)) +
                                                  x4 * (1.0F / 362880 - x2 * (1.0F / 39916800))));
    Floats c = (1 - x2 * 0.5F) +
               x4 * ((1.0F / 24 - x2 * (1.0F / 720)) + x4 * (1.0F / 40320 - x2 * (1.0F / 3628800)));
    Floats twice_s = s + s;
    *sine = twice_s * c;
    *cosine = 1 - twice_s * s;
}

// 2^x for x <= 0, held far enough above zero that no product with it is subnormal and slow.
LANES_INLINE Floats two_to_the(Floats x) {
    x = floats_max(x, floats_splat(-40));
    Floats rounded = x + ROUNDER;
    Floats r = (x - (rounded - ROUNDER)) * (float)M_LN2;
    Floats r2 = r * r;
    Floats series = (1 + r) + r2 * ((0.5F + r * (1.0F / 6)) +
                                    r2 * ((1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720)));
    return (Floats)((Words)series + ((Words)rounded << 23));
}

typedef struct {
    Floats head, x, y, z;
} Underwater;

// Airy's profiles, hung from the moving surface so that the pressure is zero on it.
LANES_INLINE Underwater sum_underwater(const LocalWave *waves, size_t count, const Floats *sines,
                                       const Floats *cosines, Floats depth) {
    Underwater sum = {{0}, {0}, {0}, {0}};
    for (size_t w = 0; w < count; w++) {
        Floats even = two_to_the(depth * -waves[w].halvings);
        Floats odd = even;
        if (waves[w].reflection > 0) {
            Floats from_floor = waves[w].reflection / even;
            even += from_floor;
            odd -= from_floor;
        }
        Floats in_phase = even * cosines[w];
        sum.head += waves[w].head * in_phase;
        sum.x += waves[w].speed_x * in_phase;
        sum.y += waves[w].speed_y * in_phase;
        sum.z += waves[w].speed_z * (odd * sines[w]);
    }
    return sum;
}

void KERNEL(sea_sum_waves)(const Sea *sea, const LocalWave *waves, const Pose *pose,
                           const Vec3 *vertices, size_t count, Immersion *immersion) {
    Floats sines[MAX_WAVES];
    Floats cosines[MAX_WAVES];
    double max_depth = -INFINITY;
    for (size_t first = 0; first < count; first += FLOAT_LANES) {
        size_t lanes = count - first < FLOAT_LANES ? count - first : FLOAT_LANES;
        float offsets[3][FLOAT_LANES] = {{0}};
        double heights[FLOAT_LANES];
        for (size_t i = 0; i < lanes; i++) {
            Vec3 offset =
                rotation_apply(&pose->axes, vec3_subtract(vertices[first + i], pose->center));
            heights[i] = pose->position.z + offset.z;
            offsets[0][i] = (float)offset.x;
            offsets[1][i] = (float)offset.y;
            offsets[2][i] = (float)heights[i];
        }
        Floats x = floats_load(offsets[0]);
        Floats y = floats_load(offsets[1]);
        Floats elevation = {0};
        for (size_t w = 0; w < sea->count; w++) {
            Floats turns = waves[w].turns_x * x + waves[w].turns_y * y + waves[w].turns;
            sine_and_cosine_of_turns(turns, &sines[w], &cosines[w]);
            elevation += waves[w].amplitude * cosines[w];
        }
        Floats depth = floats_max(elevation - floats_load(offsets[2]), floats_splat(0));
        depth = floats_min(depth, floats_splat((float)sea->depth));
        Underwater sum = sum_underwater(waves, sea->count, sines, cosines, depth);

        Floats surface_head = sea->pressure_decays ? sum.head : elevation;
        for (size_t i = 0; i < lanes; i++) {
            immersion->head[first + i] = surface_head[i] - heights[i];
            immersion->flow[first + i] =
                rotation_undo(&pose->axes, (Vec3){sum.x[i], sum.y[i], sum.z[i]});
            double vertex_depth = elevation[i] - heights[i];
            max_depth = vertex_depth > max_depth ? vertex_depth : max_depth;
        }
    }
    immersion->max_depth = max_depth;
}

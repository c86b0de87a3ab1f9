#include "experiments/jump/exact.h"

#include "experiments/jump/orbit.h"

void jump_solve_exact(Jump *const *jumps, size_t count, SimdPath simd) {
    Jump *linear[JUMP_GROUP];
    Jump *vertical[JUMP_GROUP];
    size_t linear_count = 0;
    size_t vertical_count = 0;
    for (size_t i = 0; i < count; i++) {
        const JumpParameters *world = jumps[i]->launch.gravity.parameters;
        jumps[i]->solved = false;
        if (world->law != JUMP_LAW_POWER || world->shaft) {
            continue;
        }
        if (world->exponent == 1) {
            linear[linear_count++] = jumps[i];
        } else if (world->horizontal_speed == 0 && world->exponent >= -0.5) {
            vertical[vertical_count++] = jumps[i];
        }
    }
    KERNEL_FOR(simd, jump_solve_linear)(linear, linear_count);
    KERNEL_FOR(simd, jump_solve_vertical)(vertical, vertical_count);
    for (size_t i = 0; i < count; i++) {
        if (!jumps[i]->solved) {
            Orbit orbit;
            jumps[i]->solved = orbit_solve(&orbit, &jumps[i]->launch, jumps[i]->point->error);
            jumps[i]->exact = orbit.flight;
            orbit_free(&orbit);
        }
    }
}

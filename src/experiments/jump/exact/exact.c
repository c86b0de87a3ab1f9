#include "experiments/jump/exact/exact.h"

#include "experiments/jump/exact/orbit.h"

typedef enum { BY_LINEAR, BY_VERTICAL, BY_RUNNING, BY_ORBIT, SOLVER_COUNT } FlightSolver;

static FlightSolver solver_for(const Launch *launch) {
    const JumpParameters *world = launch->gravity.parameters;
    if (!jump_has_kernel(world)) {
        return BY_ORBIT;
    }
    return jump_is_linear(world) ? BY_LINEAR : launch->across == 0 ? BY_VERTICAL : BY_RUNNING;
}

void jump_solve_exact(Jump *const *jumps, size_t count, SimdPath simd) {
    Jump *bins[SOLVER_COUNT][JUMP_GROUP] = {0};
    size_t sizes[SOLVER_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        FlightSolver solver = solver_for(&jumps[i]->launch);
        bins[solver][sizes[solver]++] = jumps[i];
        jumps[i]->solved = false;
    }
    KERNEL_FOR(simd, jump_solve_linear)(bins[BY_LINEAR], sizes[BY_LINEAR]);
    KERNEL_FOR(simd, jump_solve_vertical)(bins[BY_VERTICAL], sizes[BY_VERTICAL]);
    KERNEL_FOR(simd, jump_solve_running)(bins[BY_RUNNING], sizes[BY_RUNNING]);
    for (size_t i = 0; i < count; i++) {
        if (!jumps[i]->solved) {
            Orbit orbit;
            jumps[i]->solved = orbit_solve(&orbit, &jumps[i]->launch, jumps[i]->point->error);
            jumps[i]->exact = orbit.flight;
            orbit_free(&orbit);
        }
    }
}

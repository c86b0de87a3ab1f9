#include "experiments/black_hole/jobs.h"

// About the longest that a save has to wait.
#define PIECE_SECONDS 1.0

// On one core, for one ray.
#define SECONDS_PER_RK4_STEP 1e-9

// A stepped ray sweeps about half a turn.
double ray_seconds(const BlackHoleParameters *parameters) {
    if (parameters->tracer == TRACER_RK4) {
        return SECONDS_PER_RAY + SECONDS_PER_RK4_STEP * 180 / parameters->angle_step;
    }
    return parameters->spin == 0 ? SECONDS_PER_RAY : SECONDS_PER_KERR_RAY;
}

size_t job_pieces(double seconds, size_t block_count) {
    return 1 + (size_t)(seconds / (double)block_count / PIECE_SECONDS);
}

static void next_block_field(SavedState *state, void *next_block) {
    state_field(state, next_block, sizeof(size_t));
}

Resumable job_resume(const PointJob *job, size_t *next_block) {
    Resumable work = {job->point, job->context, next_block_field, next_block, job->stage};
    point_restore(&work);
    return work;
}

void job_run_blocks(const PointJob *job, size_t block_count, BlockFunction *function,
                    void *context) {
    size_t next_block = 0;
    Resumable work = job_resume(job, &next_block);
    point_run_blocks(&work, &next_block, block_count, function, context);
}

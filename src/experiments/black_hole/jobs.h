// The jobs of one point. Each fills one group of outputs, or sets the point's error.
#pragma once

#include "experiments/black_hole/outputs.h"
#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/rays.h"
#include "experiments/saved_state.h"

typedef struct {
    Point *point;
    const RunContext *context;
    const BlackHoleParameters *parameters;
    const Scene *scene;
    double share;   // of the point's work, for its progress
    double seconds; // as planned
    uint64_t stage; // for saving
} PointJob;

// How many groups of `size` it takes to hold `count` things.
static inline size_t count_groups(size_t count, size_t size) {
    return (count + size - 1) / size;
}

static inline size_t smaller_size(size_t a, size_t b) {
    return a < b ? a : b;
}

// The first `count` rays of a batch, from 1 to all.
static inline RaySet first_rays(size_t count) {
    return ALL_RAYS >> (RAY_BATCH - count);
}

// Rays go in whole batches, so this many cost as much as `count` do.
static inline double rays_in_batches(size_t count) {
    return (double)(RAY_BATCH * count_groups(count, RAY_BATCH));
}

// A job of `seconds` has equal blocks, and its state can be saved only between them. This is how
// many pieces to cut each block into, so that a save never waits long.
size_t job_pieces(double seconds, size_t block_count);

// For a job whose blocks keep no state but the outputs. If a killed run has left a saved state, it
// restores that and sets `*next_block`.
Resumable job_resume(const PointJob *job, size_t *next_block);

// Resumes such a job, and runs the blocks that are left.
void job_run_blocks(const PointJob *job, size_t block_count, BlockFunction *function,
                    void *context);

bool picture_run(const PointJob *job);
bool maps_run(const PointJob *job);
bool line_run(const PointJob *job);
bool shadow_run(const PointJob *job);
bool beam_run(const PointJob *job);
bool orders_run(const PointJob *job);
bool units_run(const PointJob *job);
bool intensity_run(const PointJob *job);
bool spectrum_run(const PointJob *job);
bool light_curve_run(const PointJob *job);

// Rough costs on one core, in seconds: of a ray that is launched and finds its crossings of the
// equator, without spin and with it; of its twist up to one place; and of shading one sample.
#define SECONDS_PER_RAY 3e-8
#define SECONDS_PER_KERR_RAY 1e-7
#define SECONDS_PER_TWIST 1e-7
#define SECONDS_PER_SHADE 2e-8

// The first of those, for this point's tracer and spin.
double ray_seconds(const BlackHoleParameters *parameters);

// Of whole jobs.
double picture_seconds(const BlackHoleParameters *parameters);
double maps_seconds(const BlackHoleParameters *parameters);
double line_seconds(const BlackHoleParameters *parameters);
double shadow_seconds(const BlackHoleParameters *parameters);
double beam_seconds(const BlackHoleParameters *parameters);
double orders_seconds(const BlackHoleParameters *parameters);
double units_seconds(const BlackHoleParameters *parameters);
double intensity_seconds(const BlackHoleParameters *parameters);
double spectrum_seconds(const BlackHoleParameters *parameters);
double light_curve_seconds(const BlackHoleParameters *parameters);

double light_curve_bytes(const BlackHoleParameters *parameters);

// Adds the picture's memory to a plan, and the time that the frames of a film share. It reads the
// sky's file, so that a bad one stops the run before it starts.
bool picture_plan(const BlackHoleParameters *parameters, const RunContext *context, Plan *plan,
                  Error *error);

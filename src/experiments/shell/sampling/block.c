// Splits a job into blocks for the threads, and turns their sums into estimates. The split depends
// on the sample count alone and the sums are added in order, so threads never change a bit.
#include "experiments/shell/sampling/block.h"

#include "experiments/shell/ball.h"
#include "numerics/average.h"

#include <math.h>

enum {
    LEAST_BLOCK = 16 * CHUNK, // worth handing to a thread
    SLICE_PAIRS = 1 << 24,    // samples times probes between chances to save: under a second
};

typedef struct {
    ShellJob *job;
    Block *blocks;
    size_t groups, parts; // a group is one scrambling, or all the independent samples
    uint64_t slice_size;  // whole chunks, which are summed in order, so slices change no bit
    SlicePlace place;
} Split;

static void split_fields(SavedState *state, void *owner) {
    Split *split = owner;
    STATE_FIELD(state, split->place);
    for (size_t i = 0; i < split->groups * split->parts; i++) {
        STATE_FIELD(state, split->blocks[i].accepted);
        state_field(state, split->blocks[i].sums, split->job->probe_count * sizeof(Sums));
    }
}

static void run_slice(void *context, size_t index) {
    const Split *split = context;
    const ShellJob *job = split->job;
    Block *block = &split->blocks[index];
    uint64_t done = split->place.slice * split->slice_size;
    if (done >= block->count) {
        return;
    }
    Block slice = *block;
    slice.first += done;
    slice.count = block->count - done < split->slice_size ? block->count - done : split->slice_size;
    if (job->kind == SHELL_RAYS) {
        KERNEL_FOR(job->context->simd, shell_sum_rays)(&slice);
    } else {
        KERNEL_FOR(job->context->simd, shell_sum_points)(&slice);
    }
    block->accepted = slice.accepted;
    point_progress(job->point, job->context,
                   job->progress * (double)slice.count / (double)job->samples);
}

static bool split_job(Split *split, Arena *arena) {
    const ShellJob *job = split->job;
    split->groups = shell_job_method(job)->is_scrambled ? SCRAMBLES : 1;
    uint64_t group_size = job->samples / split->groups;
    uint64_t block_size = LEAST_BLOCK;
    while (block_size * MAX_BLOCKS < job->samples) {
        block_size *= 2;
    }
    split->parts = (group_size + block_size - 1) / block_size;
    size_t count = split->groups * split->parts;
    split->blocks = ARENA_NEW(arena, Block, count, job->point->error);
    Sums *sums = ARENA_NEW(arena, Sums, count * job->probe_count, job->point->error);
    if (!split->blocks || !sums) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t first = i % split->parts * block_size;
        split->blocks[i] =
            (Block){.job = job,
                    .scramble = (uint32_t)(i / split->parts),
                    .first = first,
                    .count = group_size - first < block_size ? group_size - first : block_size,
                    .sums = sums + i * job->probe_count};
    }
    return true;
}

static Average average_of_samples(const Split *split, size_t probe, int quantity) {
    double sum = 0;
    double square = 0;
    for (size_t i = 0; i < split->parts; i++) {
        sum += split->blocks[i].sums[probe].sum[quantity];
        square += split->blocks[i].sums[probe].square[quantity];
    }
    double count = (double)split->job->samples;
    double mean = sum / count;
    return (Average){mean, sqrt(fmax(0, square / count - mean * mean) / (count - 1))};
}

static Average average_of_scrambles(const Split *split, size_t probe, int quantity) {
    double means[SCRAMBLES] = {0};
    for (size_t group = 0; group < SCRAMBLES; group++) {
        for (size_t part = 0; part < split->parts; part++) {
            means[group] += split->blocks[group * split->parts + part].sums[probe].sum[quantity];
        }
        means[group] *= SCRAMBLES / (double)split->job->samples;
    }
    return average_of(means, SCRAMBLES);
}

static bool estimate_in_blocks(ShellJob *job, double volume) {
    Arena arena = {0};
    Split split = {.job = job, .slice_size = CHUNK * (1 + SLICE_PAIRS / CHUNK / job->probe_count)};
    if (!split_job(&split, &arena)) {
        arena_free(&arena);
        return false;
    }
    Resumable work = {job->point, job->context, split_fields, &split, job->stage};
    point_restore(&work);
    size_t slices = (split.blocks[0].count + split.slice_size - 1) / split.slice_size;
    point_run_slices(&work, &split.place, slices, split.groups * split.parts, run_slice, &split);
    job->accepted = 0;
    for (size_t i = 0; i < split.groups * split.parts; i++) {
        job->accepted += split.blocks[i].accepted;
    }
    for (size_t probe = 0; probe < job->probe_count; probe++) {
        for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
            Average average = split.groups == 1 ? average_of_samples(&split, probe, quantity)
                                                : average_of_scrambles(&split, probe, quantity);
            job->estimates[probe].value[quantity] = volume * average.mean;
            job->estimates[probe].error[quantity] = volume * average.standard_error;
        }
    }
    arena_free(&arena);
    return true;
}

// A small, distant cavity can slip between the rays, and their scatter then says nothing of it. Its
// whole pull is counted as error. With an angular radius of `size`, it takes size²/4 of all rays.
static void allow_for_missed_cavity(const ShellJob *job, const Probe *probe, Estimate *estimate) {
    const World *world = job->world;
    const double small_size = 0.1; // a larger cavity is hit often enough to show in the scatter
    const double enough_hits = 8;
    double size = world->inner_radius / fmin(probe->from_cavity, 2 * world->outer_radius);
    double hits = (double)job->samples * world_squeeze(world) * size * size / 4;
    if (world->inner_radius == 0 || size > small_size || hits > enough_hits) {
        return;
    }
    BallProbe ball = {world->inner_radius, probe->from_cavity,
                      probe->from_cavity - world->inner_radius};
    double density = world_squeeze(world) * world_density(world, world->cavity_offset);
    estimate->error[FIELD_X] += density * fabs(ball_field(ball, world->force_exponent));
    estimate->error[POTENTIAL] += density * fabs(ball_potential(ball, world->force_exponent));
}

bool shell_estimate_by_rays(ShellJob *job) {
    if (!estimate_in_blocks(job, 1)) {
        return false;
    }
    for (size_t i = 0; i < job->probe_count; i++) {
        allow_for_missed_cavity(job, &job->probes[i], &job->estimates[i]);
        shell_set_divergences(job->world, &job->probes[i], &job->estimates[i]);
    }
    return true;
}

bool shell_estimate_by_points(ShellJob *job) {
    return estimate_in_blocks(job, shell_sampled_volume(job));
}

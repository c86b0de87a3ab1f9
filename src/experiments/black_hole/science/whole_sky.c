#include "experiments/black_hole/science/whole_sky.h"

#include "experiments/black_hole/science/shadow.h"
#include "numerics/portable_math.h"

enum { MAX_BLOCKS = 256 };

typedef struct {
    const PointJob *job;
    const SkyIntegral *integral;
    size_t block_count;            // each has a batch of spokes, and its own sums
    size_t inner_rays, outer_rays; // of one spoke, inside and outside the shadow
    double reach;                  // no ray at a larger angle from the hole meets the source
    double *sums;
    size_t slice_count; // each goes further along the spokes, so the order of the sums is fixed
    SlicePlace place;
} SkySweep;

typedef struct {
    RayValues right, up, edge;
    RayValues offset; // of its rays within their intervals, so that spokes do not share radii
} Spokes;

static void sweep_fields(SavedState *state, void *owner) {
    SkySweep *sweep = owner;
    STATE_FIELD(state, sweep->place);
    state_field(state, sweep->sums,
                sweep->block_count * sweep->integral->sum_count * sizeof *sweep->sums);
}

// One slice of the spokes' rays: those inside the shadow, and then those outside. Each side runs
// from the edge to the angle `end`. As x goes evenly from 0 to 1, a ray's angle is
// ψ = edge + span x⁴, so it stands for the solid angle wedge · sin ψ · 4 |span| x³ dx.
static void add_slice(const SkySweep *sweep, const Spokes *spokes, double *sums) {
    const SkyIntegral *integral = sweep->integral;
    size_t along_spoke = sweep->inner_rays + sweep->outer_rays;
    size_t first = along_spoke * sweep->place.slice / sweep->slice_count;
    size_t next = along_spoke * (sweep->place.slice + 1) / sweep->slice_count;
    double wedge = 2 * PI / (double)(sweep->block_count * RAY_BATCH);
    RayBatch rays;
    RayValues solid_angles;
    for (size_t i = first; i < next; i++) {
        bool is_inner = i < sweep->inner_rays;
        size_t k = is_inner ? i : i - sweep->inner_rays;
        size_t count = is_inner ? sweep->inner_rays : sweep->outer_rays;
        double end = is_inner ? 0 : sweep->reach;
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            double x = ((double)k + spokes->offset[ray]) / (double)count;
            double span = end - spokes->edge[ray];
            ray_aim(&rays, ray, spokes->edge[ray] + span * x * x * x * x, spokes->right[ray],
                    spokes->up[ray]);
            double sine = sqrt(rays.south[ray] * rays.south[ray] + rays.east[ray] * rays.east[ray]);
            solid_angles[ray] = wedge * sine * 4 * fabs(span) * x * x * x / (double)count;
        }
        KERNEL_FOR(integral->scene->simd, rays_launch)(integral->scene, &rays);
        integral->add(integral->owner, &rays, solid_angles, sums);
    }
}

static void sum_block(void *context, size_t block) {
    const SkySweep *sweep = context;
    const SkyIntegral *integral = sweep->integral;
    Spokes spokes;
    RayValues position_angles;
    for (size_t ray = 0; ray < RAY_BATCH; ray++) {
        double spoke = (double)(block * RAY_BATCH + ray) + 0.5;
        position_angles[ray] = 360 * spoke / (double)(sweep->block_count * RAY_BATCH);
        spokes.right[ray] = cos_degrees(position_angles[ray]);
        spokes.up[ray] = sin_degrees(position_angles[ray]);
        spokes.offset[ray] = fmod(spoke * GOLDEN_FRACTION, 1);
    }
    shadow_edge(integral->view, integral->scene->simd, position_angles, spokes.edge);
    add_slice(sweep, &spokes, sweep->sums + block * integral->sum_count);
    const PointJob *job = sweep->job;
    point_progress(job->point, job->context,
                   job->share / (double)(sweep->block_count * sweep->slice_count));
}

// The sine of a ray's angle is at most its impact parameter over the camera's radius. A fall only
// narrows the angles; an orbit widens them by at most its Doppler factor, which is below 2 there.
static double angular_reach(const Scene *scene) {
    double sine = (scene->outer_radius + IMPACT_MARGIN) * scene->camera.u *
                  (scene->camera.orbit_speed != 0 ? 2 : 1);
    return sine < 1 ? portable_asin(sine) : PI;
}

// About twice as many spokes as rays along each.
static size_t count_blocks(int64_t ray_count) {
    return (size_t)fmin(ceil(1.5 * sqrt((double)ray_count) / RAY_BATCH), MAX_BLOCKS);
}

double whole_sky_bytes(int64_t ray_count, size_t sum_count) {
    return (double)(count_blocks(ray_count) * sum_count * sizeof(double));
}

const double *whole_sky_integrate(const PointJob *job, const SkyIntegral *integral) {
    SkySweep sweep = {job, integral, count_blocks(integral->ray_count),
                      .reach = angular_reach(integral->scene)};
    size_t along_spoke = (size_t)integral->ray_count / (sweep.block_count * RAY_BATCH);
    sweep.inner_rays = along_spoke / 4; // the shadow is the smaller part, and mostly dark
    sweep.outer_rays = along_spoke - sweep.inner_rays;
    size_t count = sweep.block_count * integral->sum_count;
    sweep.sums = ARENA_NEW(job->point->scratch, double, count, job->point->error);
    if (!sweep.sums) {
        return NULL;
    }
    sweep.slice_count = job_pieces(job->seconds, sweep.block_count);
    Resumable work = {job->point, job->context, sweep_fields, &sweep, job->stage};
    point_restore(&work);
    point_run_slices(&work, &sweep.place, sweep.slice_count, sweep.block_count, sum_block, &sweep);
    for (size_t i = integral->sum_count; i < count; i++) {
        sweep.sums[i % integral->sum_count] += sweep.sums[i];
    }
    return sweep.sums;
}

// Parallel rays in the equatorial plane: how far each is bent, and its path. They come in from the
// right along y = b, so that a positive b goes around the way the disk does.
#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/rays/scene.h"
#include "numerics/portable_math.h"

// Stands for infinity: the angle that is left out is b over this.
#define FAR_AWAY 1e18

// A deflection is a measurement, so its quadrature is far finer than a picture's.
#define FINE_TWIST_STEP 0.1

// Far more than a ray makes whose impact parameter is one rounding from capture.
#define MOST_TURNS 1000

typedef struct {
    const PointJob *job;
    Scene scene;
    size_t block_count;
} Beam;

// Rays are traced backward. A mirror and a reversal of time together leave the metric as it is, so
// a traced ray's mirror image is the path of a photon that comes in.
static double azimuth_of(const RayBatch *rays, int ray) {
    return -(copysign(rays->angle[ray], rays->tangent_east[ray]) + rays->twist[ray]);
}

static void launch(const Scene *scene, const double *impacts, size_t count, RayBatch *rays) {
    for (size_t ray = 0; ray < RAY_BATCH; ray++) {
        rays->inward[ray] = FAR_AWAY;
        rays->south[ray] = 0;
        rays->east[ray] = -impacts[ray < count ? ray : 0];
    }
    KERNEL_FOR(scene->simd, rays_launch)(scene, rays);
}

// Evenly in each ray's own clock, leaving out both ends, which are at infinity or on the horizon.
static void store_paths(const Beam *beam, size_t first, size_t count, const double *end_times) {
    const PointJob *job = beam->job;
    const Scene *scene = &beam->scene;
    size_t samples = (size_t)job->parameters->beam.samples;
    RayBatch rays;
    launch(scene, job->parameters->beam.impact_parameters.values + first, count, &rays);
    for (size_t sample = 0; sample < samples; sample++) {
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            rays.target[ray] = end_times[ray] * ((double)sample + 0.5) / (double)samples;
        }
        scene->tracer.advance(scene, &rays, rays.flying, rays.flying);
        for (RaySet set = rays.flying & first_rays(count); set;) {
            int ray = ray_pop(&set);
            size_t index = (first + (size_t)ray) * samples + sample;
            double azimuth = azimuth_of(&rays, ray);
            point_set_real(job->point, OUT_PATH_X, index, portable_cos(azimuth) / rays.u[ray]);
            point_set_real(job->point, OUT_PATH_Y, index, portable_sin(azimuth) / rays.u[ray]);
        }
    }
}

static void trace_block(void *context, size_t block) {
    const Beam *beam = context;
    const PointJob *job = beam->job;
    RealList list = job->parameters->beam.impact_parameters;
    size_t first = block * RAY_BATCH;
    size_t count = smaller_size(list.count - first, RAY_BATCH);
    RayBatch rays;
    launch(&beam->scene, list.values + first, count, &rays);
    KERNEL_FOR(beam->scene.simd, rays_finish)(&beam->scene, &rays, ALL_RAYS);
    for (int ray = 0; ray < (int)count; ray++) {
        size_t index = first + (size_t)ray;
        point_set_real(job->point, OUT_IMPACT_PARAMETER, index, list.values[index]);
        if (ray_in(rays.escaped, ray)) {
            point_set_real(job->point, OUT_DEFLECTION, index,
                           (fabs(azimuth_of(&rays, ray)) - PI) / RADIANS_PER_DEGREE);
        }
    }
    if (any_wanted(job->context, PATH_OUTPUTS)) {
        store_paths(beam, first, count, rays.time);
    }
    point_progress(job->point, job->context, job->share / (double)beam->block_count);
}

double beam_seconds(const BlackHoleParameters *parameters) {
    const double rays_per_deflection = 4; // it runs from infinity to infinity, in fine steps
    return rays_in_batches(parameters->beam.impact_parameters.count) *
           ((double)parameters->beam.samples * SECONDS_PER_TWIST +
            rays_per_deflection * ray_seconds(parameters));
}

bool beam_run(const PointJob *job) {
    BlackHoleParameters from_afar = *job->parameters;
    from_afar.camera.distance = FAR_AWAY;
    from_afar.camera.motion = CAMERA_HOVERS;
    from_afar.camera.inclination = 90;
    from_afar.max_order = 2 * MOST_TURNS;
    Beam beam = {job, scene_make(&from_afar, job->context->simd),
                 count_groups(from_afar.beam.impact_parameters.count, RAY_BATCH)};
    beam.scene.twist_step = FINE_TWIST_STEP;
    job_run_blocks(job, beam.block_count, trace_block, &beam);
    return true;
}

// What the ray through each pixel's center first meets.
#include "experiments/black_hole/device/device_pixels.h"
#include "experiments/black_hole/disk.h"
#include "experiments/black_hole/science/pixels.h"
#include "numerics/portable_math.h"

#include <string.h>

enum { BLOCK_PIXELS = 128 * RAY_BATCH };

typedef struct {
    const PointJob *job;
    Scene scene;
    PixelGrid grid;
    DiskProfile profile;
} Maps;

static void store_fates(int8_t *fates, const RayBatch *rays, const Hits *hits, size_t count) {
    const RaySet sets[] = {[FATE_HORIZON] = ~rays->flying & ~rays->escaped,
                           [FATE_DISK] = hits->on_disk,
                           [FATE_UNRESOLVED] = rays->flying & ~hits->on_disk};
    memset(fates, FATE_SKY, count);
    for (size_t fate = 0; fate < COUNT_OF(sets); fate++) {
        for (RaySet set = sets[fate] & first_rays(count); set;) {
            fates[ray_pop(&set)] = (int8_t)fate;
        }
    }
}

static void store_hit(const Maps *maps, const RayBatch *rays, const Hits *hits, int ray,
                      size_t pixel) {
    Point *point = maps->job->point;
    double g = hits->redshift[ray];
    point_set_real(point, OUT_DISK_RADIUS, pixel, hits->radius[ray]);
    point_set_real(point, OUT_REDSHIFT_FACTOR, pixel, g);
    if (point->outputs[OUT_BOLOMETRIC_INTENSITY]) { // I_ν/ν³ is conserved, so ∫ I_ν dν goes as g⁴
        point_set_real(point, OUT_BOLOMETRIC_INTENSITY, pixel,
                       g * g * g * g * disk_flux(&maps->profile, hits->radius[ray]));
    }
    if (point->outputs[OUT_DISK_AZIMUTH]) {
        double azimuth =
            world_azimuth(&maps->scene, rays, ray, maps->job->parameters->camera.azimuth);
        point_set_real(point, OUT_DISK_AZIMUTH, pixel, azimuth / RADIANS_PER_DEGREE);
    }
}

static void store(const Maps *maps, const RayBatch *rays, const Hits *hits, size_t first) {
    size_t count = pixel_grid_batch_size(&maps->grid, first);
    void **outputs = maps->job->point->outputs;
    RaySet pixels = first_rays(count);
    if (outputs[OUT_FATE]) {
        store_fates((int8_t *)outputs[OUT_FATE] + first, rays, hits, count);
    }
    if (outputs[OUT_IMAGE_ORDER]) {
        memcpy((int8_t *)outputs[OUT_IMAGE_ORDER] + first, hits->order, count);
    }
    if (outputs[OUT_BOLOMETRIC_INTENSITY]) {
        memset((double *)outputs[OUT_BOLOMETRIC_INTENSITY] + first, 0, count * sizeof(double));
    }
    for (RaySet set = hits->on_disk & pixels; set;) {
        int ray = ray_pop(&set);
        store_hit(maps, rays, hits, ray, first + (size_t)ray);
    }
    for (RaySet set = outputs[OUT_SKY_DIRECTION] ? rays->escaped & pixels : 0; set;) {
        int ray = ray_pop(&set);
        point_set_vec3(
            maps->job->point, OUT_SKY_DIRECTION, first + (size_t)ray,
            world_bearing(&maps->scene, rays, ray, maps->job->parameters->camera.azimuth));
    }
}

static void map_batch(const void *owner, size_t first) {
    const Maps *maps = owner;
    RayBatch rays;
    Hits hits;
    pixel_grid_launch(&maps->grid, &maps->scene, first, (Vec2){0}, &rays);
    KERNEL_FOR(maps->scene.simd, hits_trace)(&maps->scene, &rays, &hits);
    store(maps, &rays, &hits, first);
}

static void store_from_device(void *context, size_t first, const void *records) {
    const Maps *maps = context;
    RayBatch rays;
    Hits hits;
    device_hits_unpack(records, &rays, &hits);
    store(maps, &rays, &hits, first);
}

static bool map_on_device(Maps *maps) {
    const PointJob *job = maps->job;
    size_t next_block = 0;
    Resumable work = job_resume(job, &next_block);
    PixelPass pass = {job,
                      {maps->scene, maps->grid.camera},
                      "map_pixels",
                      sizeof(PixelHit),
                      .side = 1,
                      .seconds = job->seconds,
                      .take = store_from_device,
                      .context = maps};
    return device_pixels_run(&pass, &work, &next_block, BLOCK_PIXELS);
}

double maps_seconds(const BlackHoleParameters *parameters) {
    return rays_in_batches(camera_pixel_count(&parameters->camera)) * ray_seconds(parameters);
}

bool maps_run(const PointJob *job) {
    Maps maps = {.job = job, .scene = *job->scene, .profile = disk_profile(job->scene)};
    if (!pixel_grid_make(&maps.grid, job)) {
        return false;
    }
    if (!job->context->wanted[OUT_DISK_AZIMUTH] && !job->context->wanted[OUT_SKY_DIRECTION]) {
        maps.scene.twist_step = 0;
    }
    if (job->context->device) {
        return map_on_device(&maps);
    }
    pixel_grid_run(&maps.grid, job, BLOCK_PIXELS, map_batch, &maps);
    return true;
}

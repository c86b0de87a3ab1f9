// Maps of each image of a transparent disk, and of the time that its light takes.
#include "experiments/black_hole/science/delay.h"
#include "experiments/black_hole/science/pixels.h"
#include "numerics/portable_math.h"

enum { BLOCK_PIXELS = 32 * RAY_BATCH };

typedef struct {
    const PointJob *job;
    Scene scene;
    PixelGrid grid;
} OrderMaps;

static void store_order(const OrderMaps *maps, const RayBatch *rays, RaySet found,
                        const double *delays, size_t first) {
    Point *point = maps->job->point;
    RayValues redshift;
    KERNEL_FOR(maps->scene.simd, rays_redshift)(&maps->scene, rays, found, redshift);
    while (found) {
        int ray = ray_pop(&found);
        size_t index = first + (size_t)ray;
        point_set_real(point, OUT_ORDER_DISK_RADIUS, index, 1 / rays->u[ray]);
        point_set_real(point, OUT_ORDER_REDSHIFT_FACTOR, index, redshift[ray]);
        point_set_real(point, OUT_ORDER_DELAY, index, delays[ray]);
        if (point->outputs[OUT_ORDER_DISK_AZIMUTH]) {
            double azimuth =
                world_azimuth(&maps->scene, rays, ray, maps->job->parameters->camera.azimuth);
            point_set_real(point, OUT_ORDER_DISK_AZIMUTH, index, azimuth / RADIANS_PER_DEGREE);
        }
    }
}

static void map_batch(const void *owner, size_t first) {
    const OrderMaps *maps = owner;
    const Scene *scene = &maps->scene;
    Point *point = maps->job->point;
    RayBatch rays;
    pixel_grid_launch(&maps->grid, scene, first, (Vec2){0}, &rays);
    RaySet seeking = rays.near_disk & first_rays(pixel_grid_batch_size(&maps->grid, first));
    // `delay` is that of the first meeting with the disk, whatever its order.
    RaySet unmet = point->outputs[OUT_DELAY] ? seeking : 0;
    RayValues delays = {0};
    for (int order = 0; seeking && order <= scene->max_order; order++) {
        RaySet found = KERNEL_FOR(scene->simd, rays_cross)(scene, &rays, seeking, order);
        bool is_stored = order < FLUX_ORDERS;
        RaySet timed = is_stored && point->outputs[OUT_ORDER_DELAY] ? found : found & unmet;
        KERNEL_FOR(scene->simd, rays_delay)(scene, &rays, timed, delays);
        if (is_stored) {
            store_order(maps, &rays, found, delays, (size_t)order * maps->grid.count + first);
        }
        for (RaySet set = found & unmet; set;) {
            int ray = ray_pop(&set);
            point_set_real(point, OUT_DELAY, first + (size_t)ray, delays[ray]);
        }
        unmet &= ~found;
        seeking &= rays.flying & (order + 1 < FLUX_ORDERS ? ALL_RAYS : unmet);
    }
}

// About a quarter of a usual view is disk.
double orders_seconds(const BlackHoleParameters *parameters) {
    return rays_in_batches(camera_pixel_count(&parameters->camera)) *
           (2 * ray_seconds(parameters) + SECONDS_PER_DELAY / 4);
}

bool orders_run(const PointJob *job) {
    OrderMaps maps = {.job = job, .scene = *job->scene};
    if (!pixel_grid_make(&maps.grid, job)) {
        return false;
    }
    if (!job->context->wanted[OUT_ORDER_DISK_AZIMUTH]) {
        maps.scene.twist_step = 0;
    }
    pixel_grid_run(&maps.grid, job, BLOCK_PIXELS, map_batch, &maps);
    return true;
}

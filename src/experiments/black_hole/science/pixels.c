#include "experiments/black_hole/science/pixels.h"

#include "numerics/portable_math.h"

bool pixel_grid_make(PixelGrid *grid, const PointJob *job) {
    grid->camera = camera_make(&job->parameters->camera);
    size_t width = (size_t)grid->camera.width;
    grid->count = width * (size_t)grid->camera.height;
    grid->screen_x = ARENA_NEW(job->point->scratch, double, width, job->point->error);
    for (size_t column = 0; grid->screen_x && column < width; column++) {
        grid->screen_x[column] = camera_screen_x(&grid->camera, (double)column);
    }
    return grid->screen_x != NULL;
}

void pixel_grid_launch(const PixelGrid *grid, const Scene *scene, size_t first, Vec2 shift,
                       RayBatch *rays) {
    const Camera *camera = &grid->camera;
    size_t width = (size_t)camera->width;
    size_t row = first / width;
    size_t column = first % width;
    double across = camera_screen_width(camera, shift.x);
    RayValues x;
    RayValues y;
    for (size_t ray = 0; ray < RAY_BATCH; row++, column = 0) {
        double height = camera_screen_y(camera, (double)row + shift.y);
        for (; column < width && ray < RAY_BATCH; column++, ray++) {
            x[ray] = grid->screen_x[column] + across;
            y[ray] = height;
        }
    }
    KERNEL_FOR(scene->simd, camera_aim)(camera, x, y, rays);
    KERNEL_FOR(scene->simd, rays_launch)(scene, rays);
}

typedef struct {
    const PixelGrid *grid;
    const PointJob *job;
    size_t block_pixels;
    PixelBatchFunction *function;
    const void *owner;
} PixelWalk;

static void walk_block(void *context, size_t block) {
    const PixelWalk *walk = context;
    const PointJob *job = walk->job;
    size_t start = block * walk->block_pixels;
    size_t end = smaller_size(start + walk->block_pixels, walk->grid->count);
    for (size_t first = start; first < end; first += RAY_BATCH) {
        walk->function(walk->owner, first);
    }
    point_progress(job->point, job->context,
                   job->share * (double)(end - start) / (double)walk->grid->count);
}

void pixel_grid_run(const PixelGrid *grid, const PointJob *job, size_t block_pixels,
                    PixelBatchFunction *function, const void *owner) {
    PixelWalk walk = {grid, job, block_pixels, function, owner};
    job_run_blocks(job, count_groups(grid->count, block_pixels), walk_block, &walk);
}

Vec3 world_bearing(const Scene *scene, const RayBatch *rays, int ray, double azimuth) {
    Vec3 v = ray_bearing(scene, rays, ray);
    double cosine = cos_degrees(azimuth);
    double sine = sin_degrees(azimuth);
    return (Vec3){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine, v.z};
}

double world_azimuth(const Scene *scene, const RayBatch *rays, int ray, double azimuth) {
    Vec3 bearing = world_bearing(scene, rays, ray, azimuth);
    return portable_atan2(bearing.y, bearing.x);
}

// Rays through the camera's pixels, taken row by row, a batch at a time.
#pragma once

#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/rays/camera.h"

typedef struct {
    Camera camera;
    size_t count;
    double *screen_x; // by column
} PixelGrid;

bool pixel_grid_make(PixelGrid *grid, const PointJob *job);

// Aims a batch from the pixel `first` on, `shift` pixels to the right of their centers and below
// them, and launches it. Pixels past the last go on into a row below the picture.
void pixel_grid_launch(const PixelGrid *grid, const Scene *scene, size_t first, Vec2 shift,
                       RayBatch *rays);

// How many rays of that batch are pixels.
static inline size_t pixel_grid_batch_size(const PixelGrid *grid, size_t first) {
    return smaller_size(grid->count - first, RAY_BATCH);
}

// Fills the outputs for the batch from the pixel `first` on. It may be called on any thread.
typedef void PixelBatchFunction(const void *owner, size_t first);

// Does a whole job, batch by batch, with its progress and its saved state. A thread takes
// `block_pixels` at a time, which is a multiple of RAY_BATCH.
void pixel_grid_run(const PixelGrid *grid, const PointJob *job, size_t block_pixels,
                    PixelBatchFunction *function, const void *owner);

// The unit vector from the hole to a ray, for a camera at `azimuth` degrees.
Vec3 world_bearing(const Scene *scene, const RayBatch *rays, int ray, double azimuth);

// That vector's azimuth, in radians, as atan2 gives it.
double world_azimuth(const Scene *scene, const RayBatch *rays, int ray, double azimuth);

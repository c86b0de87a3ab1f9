#include "experiments/black_hole/device/device_pixels.h"

_Static_assert((int)DEVICE_GROUP == (int)RAY_BATCH, "a launch rounds up to whole batches");

typedef struct {
    const PixelPass *pass;
    size_t first, count; // of the pixels; whole batches
    size_t block_pixels;
    char *records;
} PixelLaunch;

static bool launch_pixels(const PixelLaunch *launch, Error *error) {
    const PixelPass *pass = launch->pass;
    Device *device = pass->job->context->device;
    size_t bytes = launch->count * pass->record_bytes;
    device_begin(device);
    const DeviceProgram *program = tracing_set_up(device, &pass->setup);
    device_reserve(device, BUFFER_PIXEL_RECORDS, bytes);
    DEVICE_LAUNCH(device, program, pass->kernel, launch->count, SETUP_ARGUMENTS,
                  DEVICE_INT((int32_t)launch->first), DEVICE_INT(pass->side),
                  DEVICE_BUFFER(BUFFER_PIXEL_RECORDS));
    device_read(device, BUFFER_PIXEL_RECORDS, launch->records, bytes);
    return device_end(device, error);
}

static void take_block(void *context, size_t block) {
    const PixelLaunch *launch = context;
    const PixelPass *pass = launch->pass;
    size_t end = smaller_size((block + 1) * launch->block_pixels, launch->count);
    for (size_t pixel = block * launch->block_pixels; pixel < end; pixel += RAY_BATCH) {
        pass->take(pass->context, launch->first + pixel,
                   launch->records + pixel * pass->record_bytes);
    }
}

bool device_pixels_run(const PixelPass *pass, const Resumable *work, size_t *next_block,
                       size_t block_pixels) {
    const PointJob *job = pass->job;
    const Camera *camera = &pass->setup.camera;
    size_t pixels =
        RAY_BATCH * count_groups((size_t)camera->width * (size_t)camera->height, RAY_BATCH);
    size_t most = block_pixels *
                  smaller_size(parts_per_launch(pass->seconds, count_groups(pixels, block_pixels)),
                               LAUNCH_RAYS / block_pixels);
    Buffer records = {0};
    buffer_extend(&records, most * pass->record_bytes);
    bool ok = buffer_check(&records, job->point->error);
    while (ok && *next_block * block_pixels < pixels) {
        size_t first = *next_block * block_pixels;
        PixelLaunch launch = {pass, first, smaller_size(most, pixels - first), block_pixels,
                              records.data};
        ok = launch_pixels(&launch, job->point->error);
        if (ok) {
            size_t blocks = count_groups(launch.count, block_pixels);
            workers_run(job->context->workers, blocks, take_block, &launch);
            *next_block += blocks;
            point_progress(job->point, job->context,
                           job->share * pass->seconds / job->seconds * (double)launch.count /
                               (double)pixels);
            point_save_if_due(work);
        }
    }
    buffer_free(&records);
    return ok;
}

void device_hits_unpack(const PixelHit *records, RayBatch *rays, Hits *hits) {
    rays->flying = rays->escaped = hits->on_disk = 0;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        const PixelHit *hit = records + ray;
        hits->radius[ray] = hit->radius;
        hits->redshift[ray] = hit->redshift;
        hits->order[ray] = (int8_t)hit->order;
        hits->on_disk |= (RaySet)hit->on_disk << ray;
        rays->angle[ray] = hit->angle;
        rays->twist[ray] = hit->twist;
        rays->tangent_south[ray] = hit->tangent_south;
        rays->tangent_east[ray] = hit->tangent_east;
        rays->flying |= (RaySet)hit->flying << ray;
        rays->escaped |= (RaySet)hit->escaped << ray;
    }
}

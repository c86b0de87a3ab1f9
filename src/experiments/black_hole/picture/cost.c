// What a picture will take, for the plan.
#include "experiments/black_hole/disk.h"
#include "experiments/black_hole/picture/panorama.h"
#include "experiments/black_hole/picture/recording.h"

// On one core, for a ray's share of the galaxy or of a sky file.
#define SECONDS_PER_SKY 3e-8

// The rings that adaptive sampling finds are about this many times as long as the picture is wide.
#define RING_LENGTH 8.0

// Through a thick disk, for an average ray. One that stays in the gas, as edge-on, takes several.
#define PASSAGES_PER_RAY 1.5

// Of the samples that a usual view's rays could take, the share that do fall on the gas.
#define SHARE_IN_GAS 0.25

// The bloom has a Color for every 16 pixels, and its smaller copies add a third.
#define BLOOM_BYTES_PER_PIXEL 1.4

typedef struct {
    size_t tile_rows;
    double rays;
    double samples;                      // of the gas, for each ray
    double trace_seconds, shade_seconds; // for each ray
    bool has_diffuse_sky;
} PictureCost;

static PictureCost picture_cost(const BlackHoleParameters *parameters) {
    const CameraParameters *camera = &parameters->camera;
    bool is_disk = parameters->emission == EMISSION_DISK;
    PictureCost cost = {.tile_rows = count_groups((size_t)camera->height, TILE_SIDE),
                        .samples = is_disk && disk_drawn_thickness(&parameters->disk) > 0
                                       ? PASSAGES_PER_RAY * (double)parameters->disk.layers
                                       : 1,
                        .has_diffuse_sky = parameters->sky.galaxy > 0 || parameters->sky.file};
    double tiles = (double)(cost.tile_rows * count_groups((size_t)camera->width, TILE_SIDE));
    double fine_pixels = camera->adaptive_sampling ? RING_LENGTH * (double)camera->width : 0;
    cost.rays =
        RAY_BATCH * (tiles * (double)(camera->supersampling * camera->supersampling) + fine_pixels);
    cost.trace_seconds = ray_seconds(parameters) +
                         cost.samples * (parameters->spin == 0 ? 0 : SECONDS_PER_TWIST) +
                         (is_disk ? 0 : glow_ray_seconds(parameters));
    cost.shade_seconds =
        cost.samples * SECONDS_PER_SHADE + (cost.has_diffuse_sky ? SECONDS_PER_SKY : 0);
    return cost;
}

double picture_seconds(const BlackHoleParameters *parameters) {
    PictureCost cost = picture_cost(parameters);
    return cost.rays * (cost.trace_seconds + cost.shade_seconds);
}

// The time that a frame saves if it finds its view recorded, as far as the recording has room.
static double recorded_seconds(const BlackHoleParameters *parameters) {
    PictureCost cost = picture_cost(parameters);
    if (job_pieces(picture_seconds(parameters), cost.tile_rows) > 1) {
        return 0; // its rows are too slow to be recorded
    }
    double bytes_per_ray = SHARE_IN_GAS * cost.samples * sizeof(GasGroup) / GAS_GROUP +
                           (cost.has_diffuse_sky ? sizeof(Color) : 0);
    return fmin(cost.rays, RECORDING_MAX_BYTES / bytes_per_ray) * cost.trace_seconds;
}

bool picture_plan(const BlackHoleParameters *parameters, const RunContext *context, Plan *plan,
                  Error *error) {
    // Only a note, since `check` has no device, and a run may find all its points made already.
    if (parameters->precision == PRECISION_SINGLE && !context->device) {
        run_note(context, "a picture in precision single is made only by `run --device opencl`");
    }
    plan->shared = (SharedWork){recording_view_hash(parameters), recorded_seconds(parameters),
                                RECORDING_TRACED_FRAMES};
    double radiance_bytes = context->wanted[OUT_RADIANCE] ? 0 : 3 * sizeof(float);
    plan->memory_bytes +=
        (double)camera_pixel_count(&parameters->camera) * (BLOOM_BYTES_PER_PIXEL + radiance_bytes);
    if (!parameters->sky.file) {
        return true;
    }
    const Panorama *panorama = panorama_acquire(parameters->sky.file, context->cache, error);
    if (!panorama) {
        return false;
    }
    plan->memory_bytes += (double)panorama_bytes(panorama);
    cache_release(context->cache, panorama);
    return true;
}

// The image in janskys, and what a telescope makes of it.
#include "experiments/black_hole/device/device_pixels.h"
#include "experiments/black_hole/observe/pixel_light.h"
#include "experiments/black_hole/observe/spot.h"
#include "experiments/black_hole/observe/telescope.h"
#include "experiments/black_hole/observe/thermal.h"
#include "experiments/black_hole/observe/units.h"
#include "experiments/black_hole/observe/volume.h"
#include "experiments/black_hole/science/pixels.h"

// On one core: a ray's blackbody, and a term of a beam's sum or of a visibility's.
#define SECONDS_PER_THERMAL_RAY 1e-7
#define SECONDS_PER_TERM 1e-9

// Baselines are given in these.
#define WAVELENGTHS_PER_UNIT 1e9
// Finding the first null takes about this many visibilities.
enum { NULL_VISIBILITIES = 40 };

typedef struct {
    const PointJob *job;
    Scene scene;
    PixelGrid grid;
    DiskProfile profile;
    VolumeGas gas;
    Spot spot;
    double unit; // from an intensity to the janskys of a pixel in the middle of the view
    double *janskys;
    SkyImage image;
    TelescopeBeam beam;
    double *amplitudes;
    size_t next_batch, next_row, next_baseline;
} Observation;

static double batch_seconds(const BlackHoleParameters *parameters) {
    double per_ray = parameters->emission == EMISSION_VOLUME ? volume_ray_seconds(parameters)
                     : parameters->emission == EMISSION_SPOT ? spot_ray_seconds(parameters)
                                                             : SECONDS_PER_THERMAL_RAY;
    int64_t side = parameters->camera.supersampling;
    return (double)(RAY_BATCH * side * side) * (ray_seconds(parameters) + per_ray);
}

static double row_seconds(const BlackHoleParameters *parameters) {
    return SECONDS_PER_TERM * 3 * (double)parameters->camera.width * (double)beam_reach(parameters);
}

static double baseline_seconds(const BlackHoleParameters *parameters) {
    const double terms_per_phase = 40; // a sine and a cosine cost as much
    double phases = (double)(parameters->camera.width + parameters->camera.height);
    return SECONDS_PER_TERM *
           ((double)camera_pixel_count(&parameters->camera) + terms_per_phase * phases);
}

double intensity_seconds(const BlackHoleParameters *parameters) {
    int64_t baselines = parameters->telescope.used_baselines;
    size_t batches = count_groups(camera_pixel_count(&parameters->camera), RAY_BATCH);
    return (double)batches * batch_seconds(parameters) +
           (double)parameters->camera.height * row_seconds(parameters) +
           (double)(baselines > 0 ? baselines + NULL_VISIBILITIES : 0) *
               baseline_seconds(parameters);
}

static void report_progress(const PointJob *job, double seconds) {
    point_progress(job->point, job->context, job->share * seconds / job->seconds);
}

static void trace(const Observation *seen, RayBatch *rays, double *intensities) {
    const BlackHoleParameters *parameters = seen->job->parameters;
    if (parameters->emission == EMISSION_VOLUME) {
        RayValues transmissions;
        KERNEL_FOR(seen->scene.simd, volume_trace)(&seen->gas, rays, intensities, transmissions);
    } else if (parameters->emission == EMISSION_SPOT) {
        spot_trace(&seen->spot, rays, parameters->time, intensities);
    } else {
        thermal_trace(&seen->scene, &seen->profile, rays, intensities);
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            double kelvin = intensities[ray] * parameters->disk.temperature;
            intensities[ray] = kelvin > 0 ? blackbody_intensity(parameters->frequency, kelvin,
                                                                parameters->source.hardening)
                                          : 0;
        }
    }
}

// `untyped_sums` has the sum over the rays of each pixel of the batch from `first` on.
static void store_janskys(void *context, size_t first, const void *untyped_sums) {
    const Observation *seen = context;
    const double *sums = untyped_sums;
    int side = (int)seen->job->parameters->camera.supersampling;
    for (RaySet set = first_rays(pixel_grid_batch_size(&seen->grid, first)); set;) {
        int ray = ray_pop(&set);
        seen->janskys[first + (size_t)ray] = sums[ray] * seen->unit / (side * side);
    }
}

static void image_batch(void *context, size_t batch) {
    const Observation *seen = context;
    int side = (int)seen->job->parameters->camera.supersampling;
    size_t first = batch * RAY_BATCH;
    RayValues sums = {0};
    for (int pass = 0; pass < side * side; pass++) {
        RayBatch rays;
        RayValues intensities;
        pixel_grid_launch(&seen->grid, &seen->scene, first, square_grid(side, pass), &rays);
        trace(seen, &rays, intensities);
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            sums[ray] += foreshortened(intensities[ray], &rays, ray);
        }
    }
    store_janskys(context, first, sums);
    report_progress(seen->job, batch_seconds(seen->job->parameters));
}

// The disk and the spot need a library's functions, so a device takes only the cloud.
static bool make_image(Observation *seen, const Resumable *work) {
    const PointJob *job = seen->job;
    size_t batches = count_groups(seen->grid.count, RAY_BATCH);
    if (!job->context->device || job->parameters->emission != EMISSION_VOLUME) {
        point_run_blocks(work, &seen->next_batch, batches, image_batch, seen);
        return true;
    }
    PixelPass pass = {job,
                      {seen->scene, seen->grid.camera, .cloud = seen->gas},
                      "gather_cloud",
                      sizeof(double),
                      .side = (int)job->parameters->camera.supersampling,
                      .seconds = (double)batches * batch_seconds(job->parameters),
                      .take = store_janskys,
                      .context = seen};
    return device_pixels_run(&pass, work, &seen->next_batch, RAY_BATCH);
}

static void blur_row(void *context, size_t row) {
    const Observation *seen = context;
    double *blurred = seen->job->point->outputs[OUT_BLURRED_INTENSITY];
    beam_blur_row(&seen->beam, &seen->image, row, blurred + row * seen->image.width);
    report_progress(seen->job, row_seconds(seen->job->parameters));
}

static double baseline_step(const TelescopeParameters *telescope) {
    return telescope->longest_baseline / (double)(telescope->used_baselines - 1);
}

static void measure_baseline(void *context, size_t index) {
    const Observation *seen = context;
    const PointJob *job = seen->job;
    const TelescopeParameters *telescope = &job->parameters->telescope;
    double length = baseline_step(telescope) * (double)index;
    seen->amplitudes[index] = visibility_amplitude(&seen->image, length * WAVELENGTHS_PER_UNIT,
                                                   telescope->baseline_angle);
    point_set_real(job->point, OUT_BASELINE_LENGTH, index, length);
    point_set_real(job->point, OUT_VISIBILITY_AMPLITUDE, index, seen->amplitudes[index]);
    report_progress(job, baseline_seconds(job->parameters));
}

static void observation_fields(SavedState *state, void *owner) {
    Observation *seen = owner;
    const PointJob *job = seen->job;
    STATE_FIELD(state, seen->next_batch);
    STATE_FIELD(state, seen->next_row);
    STATE_FIELD(state, seen->next_baseline);
    state_field(state, seen->amplitudes,
                (size_t)job->parameters->telescope.used_baselines * sizeof *seen->amplitudes);
    if (!job->point->outputs[OUT_INTENSITY]) {
        state_field(state, seen->janskys, seen->grid.count * sizeof *seen->janskys);
    }
}

static void choose_emitter(Observation *seen) {
    const BlackHoleParameters *parameters = seen->job->parameters;
    double angle = seen->image.pixel_angle;
    seen->unit = angle * angle / JANSKY;
    if (parameters->emission == EMISSION_VOLUME) {
        seen->gas = volume_gas(parameters, &seen->scene, parameters->frequency);
        seen->unit *= volume_intensity_unit(parameters, parameters->frequency);
    } else if (parameters->emission == EMISSION_SPOT) {
        seen->spot = spot_make(parameters, &seen->scene);
        seen->scene = seen->spot.scene;
        double side = angle / angular_scale(&parameters->source);
        seen->unit = side * side * spot_janskys(&parameters->spot);
    } else {
        seen->profile = disk_profile(&seen->scene);
        seen->scene.twist_step = 0;
    }
}

static bool begin(Observation *seen) {
    const BlackHoleParameters *parameters = seen->job->parameters;
    Point *point = seen->job->point;
    if (!pixel_grid_make(&seen->grid, seen->job) ||
        !beam_make(&seen->beam, parameters, point->scratch, point->error)) {
        return false;
    }
    seen->janskys = point->outputs[OUT_INTENSITY]
                        ? point->outputs[OUT_INTENSITY]
                        : ARENA_NEW(point->scratch, double, seen->grid.count, point->error);
    seen->amplitudes = ARENA_NEW(point->scratch, double,
                                 (size_t)parameters->telescope.used_baselines + 1, point->error);
    seen->image = (SkyImage){(size_t)parameters->camera.width, (size_t)parameters->camera.height,
                             pixel_angle(parameters), seen->janskys};
    choose_emitter(seen);
    return seen->janskys && seen->amplitudes;
}

static void store_totals(const Observation *seen) {
    Point *point = seen->job->point;
    const TelescopeParameters *telescope = &seen->job->parameters->telescope;
    double flux = 0;
    for (size_t pixel = 0; pixel < seen->grid.count; pixel++) {
        flux += seen->janskys[pixel];
    }
    point_set_real(point, OUT_FLUX_DENSITY, 0, flux);
    if (point->outputs[OUT_FIRST_NULL]) {
        double length =
            first_null(&seen->image, seen->amplitudes, (size_t)telescope->used_baselines,
                       baseline_step(telescope) * WAVELENGTHS_PER_UNIT, telescope->baseline_angle);
        point_set_real(point, OUT_FIRST_NULL, 0, length / WAVELENGTHS_PER_UNIT);
    }
    double fringes_per_pixel =
        telescope->longest_baseline * WAVELENGTHS_PER_UNIT * seen->image.pixel_angle;
    if (telescope->used_baselines > 0 && fringes_per_pixel > 0.5) {
        run_note(seen->job->context,
                 "the longest baseline's fringes are finer than two pixels, so its amplitudes are "
                 "false; lower telescope.longest_baseline, or use more pixels or a smaller field");
    }
}

bool intensity_run(const PointJob *job) {
    Observation seen = {.job = job, .scene = *job->scene};
    if (!begin(&seen)) {
        return false;
    }
    Resumable work = {job->point, job->context, observation_fields, &seen, job->stage};
    point_restore(&work);
    if (!make_image(&seen, &work)) {
        return false;
    }
    if (job->point->outputs[OUT_BLURRED_INTENSITY]) {
        point_run_blocks(&work, &seen.next_row, seen.image.height, blur_row, &seen);
    }
    point_run_blocks(&work, &seen.next_baseline, (size_t)job->parameters->telescope.used_baselines,
                     measure_baseline, &seen);
    store_totals(&seen);
    return true;
}

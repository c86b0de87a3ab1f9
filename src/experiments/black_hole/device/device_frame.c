#include "experiments/black_hole/device/device_frame.h"

#include "experiments/black_hole/device/ray_traces.h"
#include "experiments/black_hole/picture/panorama.h"

_Static_assert((int)DEVICE_GROUP == (int)TILE_PIXELS, "a work group is a batch");

// A launch whose gas samples need more is split, as far as it can be.
enum { MOST_SAMPLE_BYTES = 256 << 20 };

#define BUFFER_IF(wanted, buffer) DEVICE_BUFFER((wanted) ? (buffer) : DEVICE_NO_BUFFER)
#define SKY_ARGUMENTS(sky)                                                                         \
    BUFFER_IF((sky)->stars, BUFFER_STARS), BUFFER_IF((sky)->panorama, BUFFER_PANORAMA),            \
        BUFFER_IF((sky)->blackbody, BUFFER_SKY_COLORS), DEVICE_BUFFER(BUFFER_SKY_LOOK)

static size_t cell_count(const BloomLevel *level) {
    return (size_t)level->width * (size_t)level->height;
}

static void send_sky(Device *device, const Sky *sky, const InputFile *file) {
    device_write(device, BUFFER_SKY_LOOK, &sky->look, sizeof sky->look);
    if (sky->stars) {
        device_write(device, BUFFER_STARS, sky->stars, sizeof *sky->stars);
    }
    if (sky->blackbody) {
        device_write(device, BUFFER_SKY_COLORS, sky->blackbody, sizeof *sky->blackbody);
    }
    if (sky->panorama) {
        device_write_once(device, BUFFER_PANORAMA, sky->panorama, panorama_bytes(sky->panorama),
                          file->checksum.hex);
    }
}

// Few rays pass a thick disk more than twice, so a launch seldom has to be split and tried again.
static size_t batches_per_launch(const GasShape *gas) {
    size_t samples = gas->thickness > 0 ? 2 * (size_t)gas->layers : 1;
    return smaller_size(LAUNCH_RAYS, MOST_SAMPLE_BYTES / POOLED_SAMPLE_BYTES / samples) /
           TILE_PIXELS;
}

void device_frame_begin(DeviceFrame *remote, const PointJob *job, const PictureView *view,
                        Frame *frame, size_t rows_begun) {
    Device *device = job->context->device;
    device_begin(device);
    TracingSetup setup = {.scene = *view->scene,
                          .camera = view->camera,
                          .shape = view->gas,
                          .cloud = view->glow.gas,
                          .cloud_gain = view->glow.gain,
                          .has_cloud = view->glow.emission == EMISSION_VOLUME,
                          .precision = job->parameters->precision,
                          .shifts_sky = view->sky.blackbody != NULL};
    *remote = (DeviceFrame){
        device, job, view, frame, tracing_set_up(device, &setup), batches_per_launch(&view->gas)};
    device_write(device, BUFFER_GAS_PROFILE, &view->gas_profile, sizeof view->gas_profile);
    device_write(device, BUFFER_GAS_LOOK, &view->look, sizeof view->look);
    device_write(device, BUFFER_GAS_COLORS, view->blackbody, sizeof *view->blackbody);
    send_sky(device, &view->sky, job->parameters->sky.file);

    // A save may take half a row of tiles, whose other half the CPU expects to be black.
    device_clear(device, BUFFER_RADIANCE, frame_radiance_bytes(frame, (size_t)view->tile_rows));
    device_clear(device, BUFFER_GLOW, frame_glow_bytes(frame, (size_t)view->tile_rows));
    device_write(device, BUFFER_RADIANCE, frame->radiance, frame_radiance_bytes(frame, rows_begun));
    device_write(device, BUFFER_GLOW, frame->glow.cells, frame_glow_bytes(frame, rows_begun));
}

bool device_frame_end(DeviceFrame *remote, Error *error) {
    bool done = device_end(remote->device, error) && buffer_check(&remote->places, error) &&
                buffer_check(&remote->starts, error);
    buffer_free(&remote->places);
    buffer_free(&remote->starts);
    return done;
}

bool device_frame_failed(const DeviceFrame *remote) {
    return device_failed(remote->device) || remote->places.failed || remote->starts.failed;
}

static size_t batch_count(const DeviceFrame *remote) {
    return remote->places.size / sizeof(BatchPlace);
}

static void mark_start(DeviceFrame *remote) {
    int32_t start = (int32_t)batch_count(remote);
    buffer_append(&remote->starts, &start, sizeof start);
}

// Lists the batches of as many tiles from `first` on as make a launch, and returns how many do.
static size_t list_batches(DeviceFrame *remote, size_t first, size_t end,
                           const FinePixels *fine_pixels) {
    size_t columns = (size_t)remote->view->tile_columns;
    buffer_truncate(&remote->places, 0);
    buffer_truncate(&remote->starts, 0);
    size_t tile = first;
    for (; tile < end && batch_count(remote) < remote->most_batches; tile++) {
        mark_start(remote);
        BatchPlace place = batch_first(remote->view, (int)(tile / columns), (int)(tile % columns),
                                       fine_pixels ? fine_pixels[tile] : (FinePixels){0});
        do {
            buffer_append(&remote->places, &place, sizeof place);
        } while (batch_next(remote->view, &place));
    }
    mark_start(remote);
    return tile - first;
}

static TraceCounts trace_batches(const DeviceFrame *remote) {
    Device *device = remote->device;
    size_t rays = batch_count(remote) * TILE_PIXELS;
    device_write(device, BUFFER_PLACES, remote->places.data, remote->places.size);
    device_reserve(device, BUFFER_TRACES, rays * RAY_TRACE_BYTES);
    device_reserve(device, BUFFER_SAMPLES, rays * POOLED_SAMPLE_BYTES);
    size_t room =
        smaller_size(device_buffer_bytes(device, BUFFER_SAMPLES) / POOLED_SAMPLE_BYTES, INT32_MAX);
    TraceCounts counts = {0};
    device_clear(device, BUFFER_COUNTS, sizeof counts);
    DEVICE_LAUNCH(device, remote->tracing, "trace_batches", rays, SETUP_ARGUMENTS,
                  DEVICE_BUFFER(BUFFER_GAS_PROFILE), DEVICE_BUFFER(BUFFER_PLACES),
                  DEVICE_BUFFER(BUFFER_SAMPLES), DEVICE_INT((int32_t)room),
                  DEVICE_BUFFER(BUFFER_COUNTS), DEVICE_BUFFER(BUFFER_TRACES));
    device_read(device, BUFFER_COUNTS, &counts, sizeof counts);
    return counts;
}

// For another try. The pool at least doubles, and it stays, so the frames of a film soon fit at
// once.
static void make_room(DeviceFrame *remote, size_t tiles, size_t samples) {
    Device *device = remote->device;
    size_t most = smaller_size(MOST_SAMPLE_BYTES, device_largest_buffer(device));
    size_t present = device_buffer_bytes(device, BUFFER_SAMPLES);
    size_t needed = samples * POOLED_SAMPLE_BYTES;
    size_t bytes = needed > 2 * present ? needed : 2 * present;
    if (tiles > 1 && (needed > most || present >= most)) {
        remote->most_batches = (smaller_size(batch_count(remote), remote->most_batches) + 1) / 2;
    }
    device_reserve(device, BUFFER_SAMPLES, tiles > 1 ? smaller_size(bytes, most) : bytes);
}

static void shade_batches(const DeviceFrame *remote, size_t tiles) {
    Device *device = remote->device;
    const Frame *frame = remote->frame;
    const Sky *sky = &remote->view->sky;
    size_t batches = batch_count(remote);
    size_t rays = batches * TILE_PIXELS;
    if (!sky_is_black(sky)) {
        device_reserve(device, BUFFER_SKIES, batches * sizeof(BatchSky));
        DEVICE_LAUNCH(device, &shading_program, "find_patches", rays, SKY_ARGUMENTS(sky),
                      DEVICE_BUFFER(BUFFER_TRACES), DEVICE_BUFFER(BUFFER_SKIES));
        DEVICE_LAUNCH(device, &shading_program, "plan_skies", batches, SKY_ARGUMENTS(sky),
                      DEVICE_BUFFER(BUFFER_PLACES), DEVICE_INT((int32_t)batches),
                      DEVICE_BUFFER(BUFFER_SKIES));
    }
    device_reserve(device, BUFFER_LIGHTS, rays * sizeof(Color));
    DEVICE_LAUNCH(device, &shading_program, "shade_rays", rays, SKY_ARGUMENTS(sky),
                  BUFFER_IF(!sky_is_black(sky), BUFFER_SKIES), DEVICE_BUFFER(BUFFER_GAS_LOOK),
                  DEVICE_BUFFER(BUFFER_GAS_COLORS), DEVICE_BUFFER(BUFFER_TRACES),
                  DEVICE_BUFFER(BUFFER_SAMPLES), DEVICE_BUFFER(BUFFER_LIGHTS));
    device_write(device, BUFFER_TILE_STARTS, remote->starts.data, remote->starts.size);
    DEVICE_LAUNCH(device, &shading_program, "gather_tiles", tiles * TILE_PIXELS,
                  DEVICE_BUFFER(BUFFER_PLACES), DEVICE_BUFFER(BUFFER_TILE_STARTS),
                  DEVICE_BUFFER(BUFFER_LIGHTS), DEVICE_INT(frame->width), DEVICE_INT(frame->height),
                  DEVICE_BUFFER(BUFFER_RADIANCE), DEVICE_INT(frame->glow.width),
                  BUFFER_IF(frame->glow.cells, BUFFER_GLOW));
}

int64_t device_frame_render(DeviceFrame *remote, size_t first, size_t end,
                            const FinePixels *fine_pixels) {
    int64_t unresolved_rays = 0;
    while (first < end) {
        size_t tiles = list_batches(remote, first, end, fine_pixels);
        if (device_frame_failed(remote)) {
            break;
        }
        TraceCounts counts = trace_batches(remote);
        if (counts.overflowed) {
            make_room(remote, tiles, counts.samples);
            continue;
        }
        shade_batches(remote, tiles);
        unresolved_rays += counts.unresolved_rays;
        first += tiles;
    }
    return unresolved_rays;
}

void device_frame_fetch(const DeviceFrame *remote, size_t tile_rows) {
    Frame *frame = remote->frame;
    device_read(remote->device, BUFFER_RADIANCE, frame->radiance,
                frame_radiance_bytes(frame, tile_rows));
    device_read(remote->device, BUFFER_GLOW, frame->glow.cells, frame_glow_bytes(frame, tile_rows));
    memset(frame->lit, true, tile_rows * (size_t)frame->tile_columns);
}

// As bloom_spread.
static void spread_glow(Device *device, const BloomLevel *base) {
    BloomLevel levels[BLOOM_MAX_LEVELS] = {*base};
    int last = bloom_plan(levels);
    for (int k = 0; k < last; k++) {
        device_reserve(device, BUFFER_GLOW + k + 1, cell_count(levels + k + 1) * sizeof(Color));
        DEVICE_LAUNCH(device, &shading_program, "shrink_glow", cell_count(levels + k + 1),
                      DEVICE_INT(levels[k].width), DEVICE_INT(levels[k].height),
                      DEVICE_BUFFER(BUFFER_GLOW + k), DEVICE_BUFFER(BUFFER_GLOW + k + 1));
    }
    for (int k = last - 1; k >= 0; k--) {
        DEVICE_LAUNCH(device, &shading_program, "grow_glow", cell_count(levels + k),
                      DEVICE_INT(levels[k].width), DEVICE_INT(levels[k].height),
                      DEVICE_BUFFER(BUFFER_GLOW + k), DEVICE_BUFFER(BUFFER_GLOW + k + 1),
                      DEVICE_INT(k), DEVICE_INT(last));
    }
}

void device_frame_develop(const DeviceFrame *remote, double exposure) {
    Device *device = remote->device;
    const Frame *frame = remote->frame;
    void **outputs = remote->job->point->outputs;
    size_t pixels = (size_t)frame->width * (size_t)frame->height;
    size_t image_bytes = outputs[OUT_IMAGE] ? 3 * pixels : 0;
    size_t image16_bytes = outputs[OUT_IMAGE16] ? 3 * pixels * sizeof(uint16_t) : 0;
    device_read(device, BUFFER_RADIANCE, outputs[OUT_RADIANCE],
                outputs[OUT_RADIANCE] ? 3 * pixels * sizeof(float) : 0);
    if (image_bytes + image16_bytes == 0) {
        return;
    }
    if (frame->glow.cells) {
        spread_glow(device, &frame->glow);
    }
    Darkroom darkroom = frame_darkroom(frame, remote->job, exposure);
    device_write(device, BUFFER_DARKROOM, &darkroom, sizeof darkroom);
    device_reserve(device, BUFFER_IMAGE, image_bytes);
    device_reserve(device, BUFFER_IMAGE16, image16_bytes);
    DEVICE_LAUNCH(device, &shading_program, "develop_pixels", pixels,
                  DEVICE_BUFFER(BUFFER_DARKROOM), DEVICE_INT((int32_t)pixels),
                  DEVICE_BUFFER(BUFFER_RADIANCE), BUFFER_IF(frame->glow.cells, BUFFER_GLOW),
                  BUFFER_IF(image_bytes, BUFFER_IMAGE), BUFFER_IF(image16_bytes, BUFFER_IMAGE16));
    device_read(device, BUFFER_IMAGE, outputs[OUT_IMAGE], image_bytes);
    device_read(device, BUFFER_IMAGE16, outputs[OUT_IMAGE16], image16_bytes);
}

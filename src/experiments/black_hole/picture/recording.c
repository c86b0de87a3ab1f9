#include "experiments/black_hole/picture/recording.h"

#include <libdeflate.h>
#include <pthread.h>
#include <stdatomic.h>

// All that a view's traces depend on, with no padding.
typedef struct {
    double camera[13], rays[6], disk[5], sky[6];
    GlowKey glow;
    double azimuth; // NaN for traces that serve every azimuth
    uint64_t seed, replicate;
    char sky_checksum[sizeof(Sha256) - 1];
} ViewKey;

struct ViewRecorder {
    const PictureView *view;
    SkyForm sky_form;
    RecordingFiller *fill;
    void *owner;
    RecordedRow *rows;
    pthread_mutex_t lock; // for the arena
    Arena *arena;
    atomic_bool full;
};

// It leaves the azimuth, the seed and the replicate at 0.
static ViewKey key_of(const BlackHoleParameters *p) {
    const CameraParameters *c = &p->camera;
    ViewKey key = {
        .camera = {c->distance, c->inclination, c->pan, c->tilt, c->roll, c->field_of_view,
                   c->proper_time, (double)c->width, (double)c->height, (double)c->supersampling,
                   c->motion, c->projection, c->adaptive_sampling},
        .rays = {p->model, p->tracer, p->effects, p->angle_step, p->spin, (double)p->max_order},
        .disk = {p->disk.inner_radius, p->disk.outer_radius, p->disk.thickness,
                 (double)p->disk.layers, p->disk.smooth_layers},
        .sky = {p->sky.stars, p->sky.galaxy, p->sky.brightness, p->sky.file != NULL, p->sky.shift,
                p->sky.blend_stars},
        .glow = glow_key(p)};
    if (p->sky.file) {
        memcpy(key.sky_checksum, p->sky.file->checksum.hex, sizeof key.sky_checksum);
    }
    return key;
}

uint32_t recording_view_hash(const BlackHoleParameters *parameters) {
    ViewKey key = key_of(parameters);
    return libdeflate_crc32(0, &key, sizeof key);
}

// The fine pixels of each tile, and then the traces. It stops once the recording is full.
static void trace_row(ViewRecorder *recorder, int row, Buffer *out) {
    enum { LEAST_ROWS = 8 }; // a row so large that this many would not fit is not kept
    const PictureView *view = recorder->view;
    if (recorder->full || !buffer_extend(out, (size_t)view->tile_columns * sizeof(FinePixels))) {
        recorder->full = true;
        return;
    }
    survey_tiles(view, row, 0, view->tile_columns, (FinePixels *)out->data);
    for (int column = 0; column < view->tile_columns && !recorder->full; column++) {
        BatchPlace place = batch_first(view, row, column, ((const FinePixels *)out->data)[column]);
        do {
            trace_batch(view, &place, recorder->sky_form, out);
            if (out->failed || out->size > RECORDING_MAX_BYTES / LEAST_ROWS) {
                recorder->full = true;
            }
        } while (!recorder->full && batch_next(view, &place));
    }
}

// Running out of room, or of memory, only leaves rows out.
RecordedRow recorder_add_row(ViewRecorder *recorder, size_t row) {
    Buffer traces = {0};
    trace_row(recorder, (int)row, &traces);
    Error ignored;
    pthread_mutex_lock(&recorder->lock);
    if (recorder->arena->bytes + traces.size > RECORDING_MAX_BYTES) {
        recorder->full = true;
    }
    FinePixels *kept =
        recorder->full ? NULL : arena_alloc(recorder->arena, traces.size, 1, &ignored);
    pthread_mutex_unlock(&recorder->lock);
    if (kept && traces.data) {
        memcpy(kept, traces.data, traces.size);
        recorder->rows[row] =
            (RecordedRow){kept, (const Trace *)(kept + recorder->view->tile_columns)};
    }
    buffer_free(&traces);
    return recorder->rows[row];
}

static void *build_recording(const void *context, Arena *arena, Error *error) {
    const ViewRecorder *request = context;
    ViewRecorder recorder = {
        .view = request->view,
        .sky_form = request->sky_form,
        .rows = ARENA_NEW(arena, RecordedRow, (size_t)request->view->tile_rows, error),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .arena = arena};
    if (recorder.rows) {
        request->fill(request->owner, &recorder);
    }
    return recorder.rows;
}

// An entry that only says that its key has been seen. The point that builds it learns so.
static void *build_marker(const void *context, Arena *arena, Error *error) {
    **(bool *const *)context = true;
    return arena_alloc(arena, 1, 1, error);
}

static bool mark_seen(const PointJob *job, const ViewKey *key, bool *is_new) {
    Cache *cache = job->context->cache;
    *is_new = false;
    const void *marker =
        cache_acquire(cache, build_marker, key, sizeof *key, &is_new, job->point->error);
    cache_release(cache, marker);
    return marker != NULL;
}

bool recording_acquire(const PictureView *view, const PointJob *job, RecordingFiller *fill,
                       void *owner, const RecordedRow **rows) {
    ViewRecorder request = {.view = view, .sky_form = SKY_AS_COLORS, .fill = fill, .owner = owner};
    ViewKey key = key_of(job->parameters);
    key.azimuth = job->parameters->camera.azimuth;
    key.seed = job->point->seed;
    key.replicate = job->point->replicate;
    bool is_new = false;
    *rows = NULL;
    bool ok = mark_seen(job, &key, &is_new);
    if (ok && is_new) { // at this azimuth; it may have been seen from another
        key.azimuth = NAN;
        request.sky_form = SKY_AS_ENDS;
        ok = mark_seen(job, &key, &is_new);
    }
    if (!ok || is_new) {
        return ok;
    }
    *rows = cache_acquire(job->context->cache, build_recording, &key, sizeof key, &request,
                          job->point->error);
    return *rows != NULL;
}

// The picture: threads, or a device, take rows of tiles through the passes that view.h lists.
#include "experiments/black_hole/device/device_frame.h"
#include "experiments/black_hole/picture/exposure.h"
#include "experiments/black_hole/picture/frame.h"
#include "experiments/black_hole/picture/recording.h"

#include <stdatomic.h>

typedef struct {
    const PointJob *job;
    PictureView view;
    Frame frame;
    const RecordedRow *recording; // or NULL
    ViewRecorder *recorder;       // while this point makes the recording
    DeviceFrame *remote;          // while a device has the frame
    FinePixels *fine_pixels;      // by tile, for a device; NULL if there are none
    size_t spans;                 // blocks in a row of tiles; more than one only if it is very slow
    size_t next_span;
    atomic_int_least64_t unresolved_rays;
    atomic_bool out_of_memory;
} Rendering;

// Takes the tile's traces from `*recorded` and moves that on; or, if it is NULL, makes them.
static void render_tile(Rendering *picture, BatchPlace place, const Trace **recorded,
                        Buffer *traced) {
    TileLight tile;
    tile.lit = false;
    do {
        const Trace *trace = *recorded;
        if (trace) {
            *recorded = trace_next(trace);
        } else {
            buffer_truncate(traced, 0);
            trace_batch(&picture->view, &place, SKY_AS_COLORS, traced);
            if (traced->failed) {
                return;
            }
            trace = (const Trace *)traced->data;
        }
        if (trace->unresolved_rays > 0) {
            picture->unresolved_rays += trace->unresolved_rays;
        }
        shade_batch(&picture->view, &place, trace, &tile);
    } while (batch_next(&picture->view, &place));
    frame_store_tile(&picture->frame, place.tile_row, place.tile_column, &tile);
}

// Both the spans and the tiles are counted row by row.
static size_t first_tile_of(const Rendering *picture, size_t span) {
    return (size_t)picture->view.tile_columns * span / picture->spans;
}

static void render_span(void *context, size_t block) {
    Rendering *picture = context;
    const PictureView *view = &picture->view;
    const PointJob *job = picture->job;
    size_t row = block / picture->spans;
    size_t span = block % picture->spans;
    int first = (int)first_tile_of(picture, span);
    int count = (int)first_tile_of(picture, span + 1) - first;
    RecordedRow recorded = picture->recorder    ? recorder_add_row(picture->recorder, row)
                           : picture->recording ? picture->recording[row]
                                                : (RecordedRow){0};
    Buffer surveyed = {0};
    Buffer traced = {0};
    if (!recorded.traces && buffer_extend(&surveyed, (size_t)count * sizeof(FinePixels))) {
        survey_tiles(view, (int)row, first, count, (FinePixels *)surveyed.data);
        recorded.fine_pixels = (const FinePixels *)surveyed.data;
    }
    for (int k = 0; k < count && recorded.fine_pixels && !traced.failed; k++) {
        render_tile(picture, batch_first(view, (int)row, first + k, recorded.fine_pixels[k]),
                    &recorded.traces, &traced);
    }
    if (surveyed.failed || traced.failed) {
        picture->out_of_memory = true;
    }
    buffer_free(&surveyed);
    buffer_free(&traced);
    point_progress(job->point, job->context, job->share / view->tile_rows / (double)picture->spans);
}

static size_t rows_begun(const Rendering *picture, size_t spans_done) {
    return count_groups(spans_done, picture->spans);
}

// Only the rows that have been begun are saved. The CPU and a device save the same fields, so
// either can resume. After a failure, no row counts as done.
static void picture_fields(SavedState *state, void *owner) {
    Rendering *picture = owner;
    if (picture->remote) {
        device_frame_fetch(picture->remote, rows_begun(picture, picture->next_span));
    }
    bool failed = picture->remote ? device_frame_failed(picture->remote) : picture->out_of_memory;
    size_t done = failed ? 0 : picture->next_span;
    int64_t unresolved_rays = failed ? 0 : picture->unresolved_rays;
    STATE_FIELD(state, done);
    STATE_FIELD(state, unresolved_rays);
    if (state->restoring) {
        picture->next_span = done;
        picture->unresolved_rays = unresolved_rays;
    }
    frame_fields(state, &picture->frame, rows_begun(picture, done));
}

// Renders the spans that are left. `recorder` may be NULL.
static void render_spans(void *owner, ViewRecorder *recorder) {
    Rendering *picture = owner;
    const PointJob *job = picture->job;
    Resumable work = {job->point, job->context, picture_fields, picture, job->stage};
    point_restore(&work);
    picture->recorder = recorder;
    point_run_blocks(&work, &picture->next_span, (size_t)picture->view.tile_rows * picture->spans,
                     render_span, picture);
    picture->recorder = NULL;
}

static bool render_on_cpu(Rendering *picture, double exposure) {
    const PointJob *job = picture->job;
    // A recording is made in whole rows, so a picture that needs shorter blocks has none.
    if (picture->spans == 1 &&
        !recording_acquire(&picture->view, job, render_spans, picture, &picture->recording)) {
        return false;
    }
    render_spans(picture, NULL);
    if (picture->out_of_memory) {
        return FAIL_MEMORY(job->point->error);
    }
    return frame_develop(&picture->frame, job, exposure);
}

static void survey_row(void *context, size_t row) {
    const Rendering *picture = context;
    int columns = picture->view.tile_columns;
    survey_tiles(&picture->view, (int)row, 0, columns,
                 picture->fine_pixels + row * (size_t)columns);
}

// The survey comes before the device's turn, so that it overlaps with another frame's.
static bool render_on_device(Rendering *picture, double exposure) {
    const PointJob *job = picture->job;
    const PictureView *view = &picture->view;
    Point *point = job->point;
    size_t span_count = (size_t)view->tile_rows * picture->spans;
    if (view->fine_supersampling > 0) {
        picture->fine_pixels =
            ARENA_NEW(point->scratch, FinePixels, first_tile_of(picture, span_count), point->error);
        if (!picture->fine_pixels) {
            return false;
        }
        workers_run(job->context->workers, (size_t)view->tile_rows, survey_row, picture);
    }
    Resumable work = {point, job->context, picture_fields, picture, job->stage};
    point_restore(&work);
    DeviceFrame remote;
    device_frame_begin(&remote, job, view, &picture->frame,
                       rows_begun(picture, picture->next_span));
    picture->remote = &remote;
    while (picture->next_span < span_count) {
        size_t first = picture->next_span;
        size_t end = smaller_size(first + parts_per_launch(job->seconds, span_count), span_count);
        picture->next_span = end;
        picture->unresolved_rays +=
            device_frame_render(&remote, first_tile_of(picture, first), first_tile_of(picture, end),
                                picture->fine_pixels);
        if (device_frame_failed(&remote)) {
            break;
        }
        point_progress(point, job->context,
                       job->share * (double)(end - first) / (double)span_count);
        point_save_if_due(&work);
    }
    picture->remote = NULL;
    device_frame_develop(&remote, exposure);
    return device_frame_end(&remote, point->error);
}

static bool render(Rendering *picture) {
    const PointJob *job = picture->job;
    Point *point = job->point;
    const PictureView *view = &picture->view;
    if (job->parameters->precision == PRECISION_SINGLE && !job->context->device) {
        return FAIL_INPUT(point->error, "precision single runs only on an OpenCL device; add "
                                        "--device opencl, or set precision to double");
    }
    picture->spans = job_pieces(job->seconds, (size_t)view->tile_rows);
    double exposure = job->parameters->film.exposure;
    if (isnan(exposure) && !exposure_meter(view, &exposure, point->error)) {
        return false;
    }
    bool on_device = job->context->device && view->glow.emission != EMISSION_SPOT;
    if (!(on_device ? render_on_device : render_on_cpu)(picture, exposure)) {
        return false;
    }
    point_set_integer(point, OUT_UNRESOLVED_RAYS, 0, picture->unresolved_rays);
    point_set_real(point, OUT_EXPOSURE, 0, exposure);
    return true;
}

bool picture_run(const PointJob *job) {
    Rendering picture = {.job = job};
    bool done = view_open(&picture.view, job) && frame_open(&picture.frame, &picture.view, job) &&
                render(&picture);
    frame_close(&picture.frame);
    cache_release(job->context->cache, picture.recording);
    view_close(&picture.view, job);
    return done;
}

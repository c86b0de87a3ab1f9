// The traces of a whole view, kept in the cache for the later frames of a film.
#pragma once

#include "experiments/black_hole/picture/trace.h"

enum { RECORDING_MAX_BYTES = 400 * 1000 * 1000 };

// The first frame of a view only marks it as seen, and the second records it.
enum { RECORDING_TRACED_FRAMES = 2 };

// The same for all frames of one seed and replicate that could share a recording.
uint32_t recording_view_hash(const BlackHoleParameters *parameters);

// A row of tiles. Both are NULL for one that did not fit, which every frame traces again.
typedef struct {
    const FinePixels *fine_pixels; // by tile
    const Trace *traces;           // tile by tile, and batch by batch
} RecordedRow;

typedef struct ViewRecorder ViewRecorder;

// Traces and keeps a row. Safe on any thread.
RecordedRow recorder_add_row(ViewRecorder *recorder, size_t row);

// Adds the rows to a new recording. The point that does so shades each as it comes, so that it has
// progress to show and to save.
typedef void RecordingFiller(void *owner, ViewRecorder *recorder);

// Most views are never asked for twice, so the first time `*rows` is NULL and nothing is recorded.
// A view counts as seen if it differs from an earlier one only in the camera's azimuth. Give the
// rows back with cache_release.
bool recording_acquire(const PictureView *view, const PointJob *job, RecordingFiller *fill,
                       void *owner, const RecordedRow **rows);

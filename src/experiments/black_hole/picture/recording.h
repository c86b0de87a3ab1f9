// The traces of a whole view, kept in the cache for the later frames of a film.
#pragma once

#include "experiments/black_hole/picture/view.h"

enum { RECORDING_MAX_BYTES = 400 * 1000 * 1000 };

typedef struct {
    // For each row of tiles, its traces tile by tile and pass by pass; NULL for a row that did not
    // fit, which every frame traces again.
    const TileTrace **rows;
} Recording;

// A view that is asked for the first time is not recorded, since most are never asked for again:
// then `*recording` is NULL. Give it back with cache_release.
bool recording_acquire(const View *view, const PointJob *job, const Recording **recording);

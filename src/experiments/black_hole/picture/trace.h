// Follows the picture's rays, a batch at a time, and keeps what shading needs of them.
#pragma once

#include "experiments/black_hole/picture/survey.h"

typedef enum { SKY_BLACK, SKY_AS_ENDS, SKY_AS_COLORS } SkyForm;

// What one batch of rays has met. In memory its groups are followed by the sky: SkyEnds,
// TileColors, or nothing.
typedef struct {
    uint32_t group_count;
    uint16_t sky_bytes;
    uint8_t sky_form;
    uint8_t unresolved_rays;
    GasGroup groups[];
} Trace;

BatchPlace batch_first(const PictureView *view, int tile_row, int tile_column,
                       FinePixels fine_pixels);

// False after the tile's last.
bool batch_next(const PictureView *view, BatchPlace *place);

// Appends a Trace to `out`. A sky kept as ends serves every azimuth of the camera. As colors it
// serves one, but is mostly black, and needs no more work.
void trace_batch(const PictureView *view, const BatchPlace *place, SkyForm form, Buffer *out);

static inline const void *trace_sky(const Trace *trace) {
    return trace->groups + trace->group_count;
}

static inline const Trace *trace_next(const Trace *trace) {
    return (const Trace *)((const char *)trace_sky(trace) + trace->sky_bytes);
}

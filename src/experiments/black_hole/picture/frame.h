// A picture's radiance, and the passes that make pixels of it: bloom, exposure and tone mapping.
#pragma once

#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/picture/develop.h"
#include "experiments/black_hole/picture/shade.h"

typedef struct {
    int width, height;
    float *radiance;     // by row, column and channel
    Buffer own_radiance; // holds it unless it is an output; an arena would clear it first
    // Whether each tile has any light, row by row. Most have none, and writing and reading their
    // zeros would take a good part of a film's time. So their radiance is left unset, unless it is
    // an output.
    uint8_t *lit;
    int tile_columns;
    BloomLevel glow; // with no cells if there is no bloom
} Frame;

// `frame` starts zeroed. Close it even if this fails.
bool frame_open(Frame *frame, const PictureView *view, const PointJob *job);
void frame_close(Frame *frame);

void frame_store_tile(const Frame *frame, int tile_row, int tile_column, const TileLight *tile);

// Of the radiance and of the glow, in the first rows of tiles.
size_t frame_radiance_bytes(const Frame *frame, size_t tile_rows);
size_t frame_glow_bytes(const Frame *frame, size_t tile_rows);

// Saves or restores this many rows of tiles.
void frame_fields(SavedState *state, Frame *frame, size_t tile_rows);

// `exposure` is in stops.
Darkroom frame_darkroom(const Frame *frame, const PointJob *job, double exposure);

// Fills the images that are wanted.
bool frame_develop(Frame *frame, const PointJob *job, double exposure);

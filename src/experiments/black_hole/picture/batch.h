// Where the rays of one of the picture's batches go, and what their light counts for.
#pragma once

#include "experiments/black_hole/picture/sky.h"
#include "experiments/black_hole/rays/camera.h"
#include "numerics/vec2.h"

// The pixels of one tile that adaptive sampling gives more rays. Those `fine` ones that hold the
// whole width of a ring are also `finest`, and get four times as many rays again.
typedef struct {
    RaySet fine, finest;
} FinePixels;

enum { WHOLE_TILE = -1 };

// One batch. A tile has passes that send a ray through each of its pixels, and then, for each pixel
// that is sampled finely, passes that send the whole batch through that pixel.
typedef struct {
    int tile_row, tile_column;
    FinePixels left; // the finely sampled pixels after this one
    int pixel;       // within the tile, or WHOLE_TILE
    int pass, side;  // the passes number side²
} BatchPlace;

static inline int batch_passes(const BatchPlace *place) {
    return place->side * place->side;
}

static inline RaySpacing batch_spacing(const BatchPlace *place) {
    return (RaySpacing){place->pixel == WHOLE_TILE ? 1 : TILE_SIDE, (float)place->side};
}

// In the picture, of one of the tile's pixels.
static inline int batch_column(const BatchPlace *place, int pixel) {
    return place->tile_column * TILE_SIDE + pixel % TILE_SIDE;
}

static inline int batch_row(const BatchPlace *place, int pixel) {
    return place->tile_row * TILE_SIDE + pixel / TILE_SIDE;
}

// A pixel's rays form a slanted grid, in which no two share a row or a column. That resolves a thin
// ring far better than a square grid. This is one ray's place, from the pixel's center.
static inline Vec2 slanted_grid(int side, int across, int down) {
    return (Vec2){(across + (down + 0.5) / side) / side - 0.5,
                  (down + (side - across - 0.5) / side) / side - 0.5};
}

// That place for each ray of a pass over the whole tile.
static inline Vec2 batch_tile_shift(const BatchPlace *place) {
    return slanted_grid(place->side, place->pass % place->side, place->pass / place->side);
}

// And for one ray of a pass through a single pixel.
static inline Vec2 batch_fine_shift(const BatchPlace *place, int ray) {
    int side = place->side;
    return slanted_grid(side * TILE_SIDE, ray % TILE_SIDE * side + place->pass % side,
                        ray / TILE_SIDE * side + place->pass / side);
}

static inline Vec2 batch_on_screen(const Camera *camera, const BatchPlace *place, int pixel,
                                   Vec2 shift) {
    return (Vec2){camera_screen_x(camera, batch_column(place, pixel) + shift.x),
                  camera_screen_y(camera, batch_row(place, pixel) + shift.y)};
}

// Where a ray's samples lie within their steps through a thick disk, from 0 to 1. Each pass has its
// own part of that range. Neighboring rays are scattered within the part, which hides the layers
// but leaves a fine weave. With smooth layers, they all take its middle instead.
static inline double batch_step_offset(const BatchPlace *place, bool smooth_layers, int ray) {
    bool scatters = !smooth_layers || place->pixel != WHOLE_TILE;
    uint32_t scatter =
        even_scatter((uint32_t)batch_row(place, ray), (uint32_t)batch_column(place, ray));
    return (place->pass + (scatters ? 0x1p-32 * scatter : 0.5)) / batch_passes(place);
}

// Only a tile's own passes count toward the unresolved rays, so that adaptive sampling does not
// change the number.
static inline bool batch_counts_ray(const Camera *camera, const BatchPlace *place, int ray) {
    return place->pixel == WHOLE_TILE && batch_row(place, ray) < camera->height &&
           batch_column(place, ray) < camera->width;
}

// The weight in its pixel of each ray of a pass over the whole tile.
static inline float batch_share(const BatchPlace *place) {
    return 1 / (float)batch_passes(place);
}

// A finely sampled pixel after one more pass, whose rays sum to `sum`. Its passes replace what the
// tile's own gave it.
static inline Color batch_refine(const BatchPlace *place, Color pixel, Color sum) {
    sum /= (float)(TILE_PIXELS * batch_passes(place));
    return place->pass == 0 ? sum : pixel + sum;
}

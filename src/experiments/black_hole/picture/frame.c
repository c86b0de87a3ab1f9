#include "experiments/black_hole/picture/frame.h"

#include "numerics/portable_math.h"

static const TileColors black;

// How many of a tile's rows or columns, from `first` on, lie within the picture's `length`.
static int tile_extent(int first, int length) {
    return length - first < TILE_SIDE ? length - first : TILE_SIDE;
}

size_t frame_radiance_bytes(const Frame *frame, size_t tile_rows) {
    size_t rows = smaller_size(tile_rows * TILE_SIDE, (size_t)frame->height);
    return rows * (size_t)frame->width * 3 * sizeof(float);
}

size_t frame_glow_bytes(const Frame *frame, size_t tile_rows) {
    return tile_rows * CELLS_PER_TILE * (size_t)frame->glow.width * sizeof(Color);
}

static bool has_image(const Point *point) {
    return point->outputs[OUT_IMAGE] || point->outputs[OUT_IMAGE16];
}

bool frame_open(Frame *frame, const PictureView *view, const PointJob *job) {
    Point *point = job->point;
    frame->width = view->camera.width;
    frame->height = view->camera.height;
    size_t bytes = frame_radiance_bytes(frame, (size_t)view->tile_rows);
    frame->radiance = point->outputs[OUT_RADIANCE] ? point->outputs[OUT_RADIANCE]
                                                   : buffer_extend(&frame->own_radiance, bytes);
    frame->tile_columns = view->tile_columns;
    frame->lit = ARENA_NEW(point->scratch, uint8_t,
                           (size_t)view->tile_rows * (size_t)view->tile_columns, point->error);
    if (!frame->radiance || !frame->lit) {
        return FAIL_MEMORY(point->error);
    }
    return !has_image(point) || job->parameters->film.bloom == 0 ||
           bloom_level_create(&frame->glow, view->tile_columns * CELLS_PER_TILE,
                              view->tile_rows * CELLS_PER_TILE, point->scratch, point->error);
}

void frame_close(Frame *frame) {
    buffer_free(&frame->own_radiance);
}

static void store_radiance(const Frame *frame, int top, int left, const TileColors *colors) {
    int rows = tile_extent(top, frame->height);
    int last = tile_extent(left, frame->width) - 1;
    for (int row = 0; row < rows; row++) {
        float *out =
            frame->radiance + 3 * ((size_t)(top + row) * (size_t)frame->width + (size_t)left);
        const Color *pixels = colors->pixels + row * TILE_SIDE;
        for (int column = 0; column < last; column++) {
            *(Color *)(out + 3 * column) = pixels[column]; // the next overwrites the fourth lane
        }
        memcpy(out + 3 * last, pixels + last, 3 * sizeof *out);
    }
}

static void store_glow_cells(const Frame *frame, int tile_row, int tile_column,
                             const TileColors *colors) {
    for (int down = 0; down < CELLS_PER_TILE; down++) {
        size_t row = (size_t)tile_row * CELLS_PER_TILE + (size_t)down;
        Color *cells = frame->glow.cells + row * (size_t)frame->glow.width;
        for (int across = 0; across < CELLS_PER_TILE; across++) {
            const Color *p = colors->pixels + BLOOM_CELL * (down * TILE_SIDE + across);
            cells[tile_column * CELLS_PER_TILE + across] = bloom_cell_mean(p, TILE_SIDE);
        }
    }
}

void frame_store_tile(const Frame *frame, int tile_row, int tile_column, const TileLight *tile) {
    frame->lit[tile_row * frame->tile_columns + tile_column] = tile->lit;
    if (tile->lit || !frame->own_radiance.data) {
        store_radiance(frame, tile_row * TILE_SIDE, tile_column * TILE_SIDE,
                       tile->lit ? &tile->colors : &black);
    }
    if (tile->lit && frame->glow.cells) {
        store_glow_cells(frame, tile_row, tile_column, &tile->colors);
    }
}

void frame_fields(SavedState *state, Frame *frame, size_t tile_rows) {
    if (frame->own_radiance.data) { // an output is saved with the point
        for (int tile = 0; tile < (int)tile_rows * frame->tile_columns; tile++) {
            if (!frame->lit[tile]) { // or stale memory would go to the disk
                store_radiance(frame, tile / frame->tile_columns * TILE_SIDE,
                               tile % frame->tile_columns * TILE_SIDE, &black);
            }
        }
        state_field(state, frame->radiance, frame_radiance_bytes(frame, tile_rows));
    }
    state_field(state, frame->lit, tile_rows * (size_t)frame->tile_columns);
    state_field(state, frame->glow.cells, frame_glow_bytes(frame, tile_rows));
}

typedef struct {
    const Frame *frame;
    SimdPath simd;
    Darkroom darkroom;
    uint8_t *image;    // or NULL
    uint16_t *image16; // or NULL
} Development;

static void develop_tile_row(void *context, size_t block) {
    const Development *work = context;
    const Frame *frame = work->frame;
    int top = (int)block * TILE_SIDE;
    for (int row = top; row < top + tile_extent(top, frame->height); row++) {
        size_t first = 3 * (size_t)row * (size_t)frame->width;
        KERNEL_FOR(work->simd, develop_row)
        (&work->darkroom, frame->glow.cells, row, frame->radiance + first,
         frame->lit + block * (size_t)frame->tile_columns, work->image ? work->image + first : NULL,
         work->image16 ? work->image16 + first : NULL);
    }
}

Darkroom frame_darkroom(const Frame *frame, const PointJob *job, double exposure) {
    const FilmParameters *film = &job->parameters->film;
    double gain = portable_pow(2, exposure);
    return (Darkroom){.width = frame->width,
                      .glow_width = frame->glow.width,
                      .glow_height = frame->glow.height,
                      .direct_gain = (float)(gain * (1 - film->bloom)),
                      .glow_gain = (float)(gain * film->bloom),
                      .filmic = film->tone_map == TONE_MAP_FILMIC,
                      .dither = film->dither};
}

bool frame_develop(Frame *frame, const PointJob *job, double exposure) {
    Point *point = job->point;
    Workers *workers = job->context->workers;
    if (!has_image(point)) {
        return true;
    }
    if (frame->glow.cells && !bloom_spread(&frame->glow, workers, point->scratch, point->error)) {
        return false;
    }
    Development work = {frame, job->scene->simd, frame_darkroom(frame, job, exposure),
                        point->outputs[OUT_IMAGE], point->outputs[OUT_IMAGE16]};
    workers_run(workers, count_groups((size_t)frame->height, TILE_SIDE), develop_tile_row, &work);
    return true;
}

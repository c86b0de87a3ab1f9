// Rays are sent through the corners of the pixels, and each of a ray's crossings of the equator
// gets a number, its place: 0 inside the disk's inner edge, 1 beyond its rim, and in between on the
// disk. A ray that has ended before a crossing gets 0 for it if it was captured, and 1 if it
// escaped. So places vary without jumps. Where a pixel's corners have 0 and 1, a whole image of the
// disk lies between them, however thin it is.
#include "experiments/black_hole/picture/survey.h"

// Images beyond these orders lie within a ten-thousandth of the shadow's edge, which the last place
// finds: it is that of the ray's end.
enum { SURVEY_ORDERS = 3, PLACES = SURVEY_ORDERS + 1 };

enum { CORNERS_ALONG = TILE_SIDE + 1, TILES_AT_ONCE = RAY_BATCH / 2 - 1 };
enum { MOST_CORNERS = 2 * RAY_BATCH };

// A pixel is resolved if a place changes by less than this from one of its rays to the next.
#define RESOLVED_CHANGE 0.06

// A pixel across which one changes by this much holds all of an image's bright part.
#define WHOLE_RING 0.7

// The light rises so fast from the disk's edges that a pixel counts even if only a corner is on it.
// So places reach this share of the disk's width beyond each edge.
#define MARGIN 0.25

typedef struct {
    double places[PLACES];
    bool south, east; // the side of the hole's center that the ray passes
} Corner;

// Even in 1/√r, which gives the bright inner part more room.
static double place_on_disk(const Scene *scene, double u) {
    double inner = sqrt(1 / scene->inner_radius);
    double place = (inner - sqrt(u)) / (inner - sqrt(1 / scene->outer_radius));
    place = (place + MARGIN) / (1 + 2 * MARGIN);
    return place > 0 ? fmin(place, 1) : 0;
}

static void trace_corners(const Scene *scene, RayBatch *rays, Corner *corners) {
    KERNEL_FOR(scene->simd, rays_launch)(scene, rays);
    for (int order = 0; order < PLACES; order++) {
        RaySet near = rays->flying & rays->near_disk;
        if (order == SURVEY_ORDERS) {
            KERNEL_FOR(scene->simd, rays_finish)(scene, rays, near);
        } else if (near) {
            KERNEL_FOR(scene->simd, rays_cross)(scene, rays, near, order);
        }
        RaySet crossing = order < SURVEY_ORDERS ? near & rays->flying : 0;
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            corners[ray].places[order] = ray_in(crossing, ray)
                                             ? place_on_disk(scene, rays->u[ray])
                                             : ray_in(rays->escaped | ~rays->near_disk, ray);
        }
    }
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        corners[ray].south = rays->south[ray] > 0;
        corners[ray].east = rays->east[ray] > 0;
    }
}

// Corners that lie `step` pixels apart, row by row, from the top left corner of a tile.
typedef struct {
    int tile_row, tile_column;
    int step, across, down;
} CornerGrid;

static void find_corners(const PictureView *view, const Scene *scene, CornerGrid grid,
                         Corner *corners) {
    int count = grid.across * grid.down;
    for (int first = 0; first < count; first += RAY_BATCH) {
        RayValues x;
        RayValues y;
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            int corner = first + ray < count ? first + ray : count - 1;
            int column = grid.tile_column * TILE_SIDE + corner % grid.across * grid.step;
            int row = grid.tile_row * TILE_SIDE + corner / grid.across * grid.step;
            x[ray] = camera_screen_x(&view->camera, column - 0.5);
            y[ray] = camera_screen_y(&view->camera, row - 0.5);
        }
        RayBatch rays;
        KERNEL_FOR(scene->simd, camera_aim)(&view->camera, x, y, &rays);
        trace_corners(scene, &rays, corners + first);
    }
}

// Of any place, across the cell whose top left corner is the first. One that holds the hole's
// center may hold all of its rings, unseen by the corners, unless those are in its shadow.
static double largest_change(const Corner *first, int across) {
    const Corner *others[] = {first + 1, first + across, first + across + 1};
    bool both_souths = false;
    bool both_easts = false;
    for (size_t k = 0; k < COUNT_OF(others); k++) {
        both_souths |= others[k]->south != first->south;
        both_easts |= others[k]->east != first->east;
    }
    double change = both_souths && both_easts ? first->places[SURVEY_ORDERS] : 0;
    for (int order = 0; order < PLACES; order++) {
        double low = first->places[order];
        double high = low;
        for (size_t k = 0; k < COUNT_OF(others); k++) {
            double place = others[k]->places[order];
            low = place < low ? place : low;
            high = place > high ? place : high;
        }
        change = high - low > change ? high - low : change;
    }
    return change;
}

static double resolved_change(const PictureView *view) {
    return fmin(RESOLVED_CHANGE * view->supersampling, WHOLE_RING);
}

static FinePixels survey_pixels(const PictureView *view, const Scene *scene, int tile_row,
                                int tile_column) {
    Corner corners[MOST_CORNERS];
    find_corners(view, scene, (CornerGrid){tile_row, tile_column, 1, CORNERS_ALONG, CORNERS_ALONG},
                 corners);
    FinePixels pixels = {0};
    for (int pixel = 0; pixel < RAY_BATCH; pixel++) {
        const Corner *first = corners + pixel / TILE_SIDE * CORNERS_ALONG + pixel % TILE_SIDE;
        double change = largest_change(first, CORNERS_ALONG);
        pixels.fine |= (RaySet)(change > resolved_change(view)) << pixel;
        pixels.finest |= (RaySet)(change > WHOLE_RING) << pixel;
    }
    return pixels;
}

// The tiles' own corners come first: a tile that would pass as one pixel needs no closer look. It
// must do so with room to spare, since a ring can bulge into it between two corners.
void survey_tiles(const PictureView *view, int tile_row, int first_column, int count,
                  FinePixels *fine_pixels) {
    memset(fine_pixels, 0, (size_t)count * sizeof *fine_pixels);
    Scene scene = *view->scene;
    scene.twist_step = 0;
    for (int done = 0; view->fine_supersampling > 0 && done < count; done += TILES_AT_ONCE) {
        int tiles = count - done < TILES_AT_ONCE ? count - done : TILES_AT_ONCE;
        Corner corners[RAY_BATCH] = {0};
        find_corners(view, &scene,
                     (CornerGrid){tile_row, first_column + done, TILE_SIDE, tiles + 1, 2}, corners);
        for (int k = 0; k < tiles; k++) {
            if (largest_change(corners + k, tiles + 1) > 0.5 * resolved_change(view)) {
                fine_pixels[done + k] =
                    survey_pixels(view, &scene, tile_row, first_column + done + k);
            }
        }
    }
}

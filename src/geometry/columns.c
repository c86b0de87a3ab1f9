// Drops a mesh into the columns, and keeps what it leaves free.
#include "geometry/columns.h"

#include "geometry/polygon.h"

// The width of the empty border around the mesh, in columns. Its fraction is that of the golden
// section, so that round coordinates do not fall on the grid's lines.
static const double MARGIN = 1.381966;

enum { MAX_BLOCKS = 10 * 1000 * 1000 }; // with their stretches, under 1 GB

// Heights that faces take up in a column. A column's blocks are linked from the bottom up.
typedef struct {
    double low, high;
    uint32_t next; // 0 for none
} ColumnBlock;

typedef struct {
    Columns *columns;
    uint32_t *lowest; // block, by column
    Buffer blocks;    // number 0 is not used
    uint32_t unused;  // a list of those that merging has freed
} Blocking;

// Blocks that are less than a column's width apart become one.
static void add_block(Blocking *blocking, size_t column, const ConvexPolygon *part) {
    if (!blocking->unused) {
        blocking->unused = (uint32_t)(blocking->blocks.size / sizeof(ColumnBlock));
        buffer_append(&blocking->blocks, &(ColumnBlock){0}, sizeof(ColumnBlock));
    }
    if (part->count == 0 || blocking->blocks.failed) {
        return;
    }
    ColumnBlock *blocks = (ColumnBlock *)blocking->blocks.data;
    ColumnBlock block = {INFINITY, -INFINITY};
    for (size_t i = 0; i < part->count; i++) {
        block.low = lesser(block.low, part->corners[i].z);
        block.high = greater(block.high, part->corners[i].z);
    }
    double width = blocking->columns->width;
    uint32_t *link = &blocking->lowest[column];
    while (*link && blocks[*link].high + width < block.low) {
        link = &blocks[*link].next;
    }
    while (*link && blocks[*link].low - width <= block.high) {
        uint32_t merged = *link;
        block.low = lesser(block.low, blocks[merged].low);
        block.high = greater(block.high, blocks[merged].high);
        *link = blocks[merged].next;
        blocks[merged].next = blocking->unused;
        blocking->unused = merged;
    }
    uint32_t index = blocking->unused;
    blocking->unused = blocks[index].next;
    block.next = *link;
    blocks[index] = block;
    *link = index;
}

// Cuts a polygon into slices between the grid's lines across one axis.
typedef struct {
    Vec3 axis;
    double origin, width;
    size_t next, last;
    ConvexPolygon slice, rests[2]; // what is left is in rests[next % 2]
} Slicer;

static void slicer_start(Slicer *slicer, const ConvexPolygon *polygon, Vec3 axis, double origin,
                         double width) {
    Bounds bounds = bounds_around(polygon->corners, polygon->count, 0);
    slicer->axis = axis;
    slicer->origin = origin;
    slicer->width = width;
    slicer->next = (size_t)((vec3_dot(bounds.low, axis) - origin) / width);
    slicer->last = (size_t)((vec3_dot(bounds.high, axis) - origin) / width);
    slicer->rests[slicer->next % 2] = *polygon;
}

// Returns slice number `next`, and moves on.
static const ConvexPolygon *slicer_take(Slicer *slicer) {
    const ConvexPolygon *rest = &slicer->rests[slicer->next % 2];
    if (slicer->next++ == slicer->last) {
        return rest;
    }
    polygon_split(rest, slicer->axis, slicer->origin + (double)slicer->next * slicer->width, 0,
                  &slicer->slice, &slicer->rests[slicer->next % 2]);
    return &slicer->slice;
}

static void block_triangle(Blocking *blocking, const Triangle *triangle) {
    const Columns *columns = blocking->columns;
    ConvexPolygon whole;
    polygon_from_triangle(&whole, triangle);
    Slicer strips;
    slicer_start(&strips, &whole, (Vec3){1, 0, 0}, columns->low_x, columns->width);
    for (size_t x = strips.next; x <= strips.last; x++) {
        const ConvexPolygon *strip = slicer_take(&strips);
        if (strip->count == 0) {
            continue;
        }
        Slicer cells;
        slicer_start(&cells, strip, (Vec3){0, 1, 0}, columns->low_y, columns->width);
        for (size_t y = cells.next; y <= cells.last; y++) {
            add_block(blocking, x * columns->count_y + y, slicer_take(&cells));
        }
    }
}

static bool list_stretches(const Blocking *blocking, Arena *arena, Error *error) {
    Columns *columns = blocking->columns;
    const ColumnBlock *blocks = (const ColumnBlock *)blocking->blocks.data;
    size_t count = columns->count_x * columns->count_y;
    columns->first = ARENA_NEW(arena, uint32_t, count + 1, error);
    columns->stretches =
        ARENA_NEW(arena, Stretch, count + blocking->blocks.size / sizeof *blocks, error);
    if (!columns->first || !columns->stretches) {
        return false;
    }
    for (uint32_t column = 0; column < count; column++) {
        double floor = -INFINITY;
        for (uint32_t at = blocking->lowest[column]; at; at = blocks[at].next) {
            columns->stretches[columns->stretch_count++] = (Stretch){floor, blocks[at].low};
            floor = blocks[at].high;
        }
        columns->stretches[columns->stretch_count++] = (Stretch){floor, INFINITY};
        columns->first[column + 1] = (uint32_t)columns->stretch_count;
    }
    return true;
}

bool columns_build(Columns *columns, const MeshSurface *surface, double width, Arena *arena,
                   Error *error) {
    Vec3 size = vec3_subtract(surface->high, surface->low);
    *columns = (Columns){width, surface->low.x - MARGIN * width, surface->low.y - MARGIN * width,
                         (size_t)(size.x / width + 2 * MARGIN) + 2,
                         (size_t)(size.y / width + 2 * MARGIN) + 2};
    Arena scratch = {0};
    Blocking blocking = {columns,
                         ARENA_NEW(&scratch, uint32_t, columns->count_x * columns->count_y, error)};
    buffer_append(&blocking.blocks, &(ColumnBlock){0}, sizeof(ColumnBlock));
    bool good = blocking.lowest != NULL;
    for (size_t i = 0; good && i < surface->face_count + surface->lid_count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        block_triangle(&blocking, &triangle);
        good = blocking.blocks.size / sizeof(ColumnBlock) <= MAX_BLOCKS ||
               FAIL_INPUT(error, "it has too many layers to be searched for gaps of %.3g m", width);
    }
    good = good && buffer_check(&blocking.blocks, error) && list_stretches(&blocking, arena, error);
    buffer_free(&blocking.blocks);
    arena_free(&scratch);
    return good;
}

const Stretch *columns_stretch_over(const Columns *columns, Vec3 point) {
    double x = (point.x - columns->low_x) / columns->width;
    double y = (point.y - columns->low_y) / columns->width;
    if (!(x >= 0 && y >= 0 && x < (double)columns->count_x && y < (double)columns->count_y)) {
        return &columns->stretches[0];
    }
    const Stretch *stretch =
        &columns->stretches[columns->first[(size_t)x * columns->count_y + (size_t)y]];
    while (stretch->ceiling < point.z) {
        stretch++;
    }
    return stretch;
}

// The space around a mesh as a grid of upright columns, each a stack of the stretches that no face
// touches. Water is let into them from outside. A face blocks the whole width of each column that
// it touches, so no water passes a gap that is narrower than a column.
#pragma once

#include "geometry/surface.h"

typedef enum {
    SPACE_NARROW, // too near to a face to tell
    SPACE_SEA,    // the sea comes here as soon as it is high enough
    SPACE_HOLD,   // an open boat's inside: the sea comes here only over a rim
    SPACE_SEALED,
} Space;

typedef struct {
    double floor, ceiling; // infinite below and above the mesh
    Space space;
} Stretch;

typedef struct {
    double width;        // of a column
    double low_x, low_y; // the grid's corner
    size_t count_x, count_y;
    uint32_t *first; // by column, x · count_y + y, and one more: its lowest stretch
    Stretch *stretches;
    size_t stretch_count;
    size_t hold_count;
    double lowest_rim; // the least level that fills a hold; infinite if there is none
    double dry_volume; // m³ in the holds and the sealed spaces
} Columns;

// From the faces and lids. The outermost columns are empty.
bool columns_build(Columns *columns, const MeshSurface *surface, double width, Arena *arena,
                   Error *error);

// Sets each stretch's space. `keel` is the mesh's lowest z. A small basin is a hold if it reaches
// `deep_share` of the way from its rim down to there.
bool columns_flood(Columns *columns, double keel, double deep_share, Error *error);

// The stretch that holds a point, or else the next one above it.
const Stretch *columns_stretch_over(const Columns *columns, Vec3 point);

static inline Space columns_space_at(const Columns *columns, Vec3 point) {
    const Stretch *stretch = columns_stretch_over(columns, point);
    return point.z > stretch->floor ? stretch->space : SPACE_NARROW;
}

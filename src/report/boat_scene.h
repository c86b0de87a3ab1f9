// One point of a boat's result, as a mesh and its motion.
#pragma once

#include "result/read/selection.h"

typedef struct {
    // Nine numbers for each triangle, from the center of mass in the hull's axes: first those of
    // the skin, and then those of the inside.
    float *corners;
    size_t skin_count, inside_count;

    size_t sample_count; // 0 for a boat at rest
    float *times, *positions;
    float *orientations; // w, x, y and z
} BoatScene;

// If the result does not hold the mesh, it is made again from the stored config and the hull's
// file.
bool boat_scene_read(const Selection *selection, Arena *arena, BoatScene *scene, Error *error);

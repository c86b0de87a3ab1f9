// The outputs of a boat at rest. A `share` is their part of the point's work.
#pragma once

#include "experiments/boat/model/parameters.h"

void boat_write_statics(Point *point, const Hull *hull);
void boat_write_righting_arms(Point *point, const Hull *hull, const RunContext *context,
                              double share);

// The point K: on the baseline, amid the beam, and abreast of the center of mass.
Vec3 boat_keel(const BoatParameters *p, const Hull *hull);
void boat_write_form(Point *point, const Hull *hull);

// About how many angles of heel the wanted figures take.
double boat_stability_angles(const Hull *hull, const RunContext *context);
void boat_write_stability(Point *point, const Hull *hull, const RunContext *context, double share);

size_t boat_mesh_triangles(const Hull *hull);
void boat_write_mesh(Point *point, const Hull *hull);

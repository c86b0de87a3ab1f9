// The jobs of one point. Each fills one group of outputs, or sets the point's error.
#pragma once

#include "experiments/black_hole/outputs.h"
#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/rays.h"

typedef struct {
    Point *point;
    const RunContext *context;
    const BlackHoleParameters *parameters;
    const Scene *scene;
    double share; // of the point's work, for its progress
} PointJob;

bool picture_run(const PointJob *job);
bool maps_run(const PointJob *job);
bool line_run(const PointJob *job);
bool shadow_run(const PointJob *job);
bool beam_run(const PointJob *job);

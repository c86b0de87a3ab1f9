// The linear flow around a floating hull in deep water, in the frame and units of wet_hull.h.
// It depends only on the hull and its waterline, so the points of a sweep share it.
#pragma once

#include "experiments/boat/hull/hull.h"
#include "experiments/boat/hull/hydrostatics.h"
#include "experiments/boat/panels/memory.h"

typedef struct {
    const Hull *hull;
    const Hydrostatics *floating;
    size_t panels;
    RealList frequencies; // in rad/s; with none, those of the memory are solved and it is fitted
    double gravity;
    // The run's progress rises by this share of a point during the solve, and falls back at its
    // end. A solution belongs to no one point, so each point that uses it reports that share for
    // itself.
    double share;
} PanelRequest;

typedef struct {
    WetHull wet;              // without its triangles
    Paneling paneling;        // likewise
    double highest_frequency; // that the panels resolve
    Radiation infinite;
    Radiation *solved;
    size_t count;
    WaveMemory memory;
    // The largest errors of a motion's A + iB/ω, over its peak: that of the panels, as estimated
    // from a coarser solution, and that of the memory's fit.
    double panel_error, memory_error;
    bool has_sheets; // which the estimate may miss
} PanelSolution;

// From the cache; give it back with cache_release.
const PanelSolution *panel_solution_acquire(const PanelRequest *request, const RunContext *context,
                                            Error *error);

// On one core, for a hull that is symmetric from side to side, as nearly all are.
double panel_solution_seconds(size_t panels, size_t frequencies);

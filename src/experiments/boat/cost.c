#include "experiments/boat/cost.h"

#include "experiments/boat/analysis/track.h"
#include "experiments/boat/motion/integrators.h"
#include "experiments/boat/panels/flow.h"
#include "experiments/boat/statics/statics.h"

// Rough costs on one core, in seconds.
static const double COST_OF_STATICS = 2e-6; // for each face
static const double COST_OF_HEEL = 2e-7;    // for each face and angle
static const double COST_OF_STAGE = 3e-7;   // of an integrator
static const double COST_OF_FACE = 5e-9;    // in each stage
static const double COST_OF_WAVE = 7e-10;   // for each face, in each stage
static const double COST_OF_STRIPS = 1e-5;  // of a boat under way, in each stage
static const double COST_OF_PIECES = 1e-7;  // for each face, in each picture
static const double COST_OF_NODE = 2e-8;    // of the pictured water, for each wave
// Any sea at all costs as much as this many waves of a random one.
static const double WAVES_OF_OVERHEAD = 10;
// So many waves double the cost of a stage, and that of the strips.
static const double WAVES_IN_STAGE = 5, WAVES_IN_STRIPS = 30;

static const double BYTES_FOR_FACE = 400; // while it is mended
static const double BYTES_FOR_STEP = TRACK_CHANNELS * sizeof(double);

// Unless their frequencies are given, the curves share the solution that the memory needs.
static void add_flow(BoatCost *cost, const BoatParameters *p, const Hull *hull,
                     const RunContext *context, bool moves) {
    bool needs_memory = boat_needs_memory(p, context, moves);
    if (needs_memory) {
        cost->flow = boat_flow_seconds(p, hull, MEMORY_FREQUENCIES);
    }
    if (boat_wants_curves(context) && (!needs_memory || p->hydrodynamics.frequencies.count > 0)) {
        cost->curves = boat_flow_seconds(p, hull, boat_frequency_count(p));
    }
    if (cost->flow + cost->curves > 0) {
        cost->memory_bytes += radiation_memory_bytes((size_t)p->hydrodynamics.panels,
                                                     workers_count(context->workers));
    }
}

BoatCost boat_cost(const BoatParameters *p, const Hull *hull, const RunContext *context,
                   bool moves) {
    const bool *wanted = context->wanted;
    double faces = (double)hull->surface.face_count;
    bool trim_is_freed =
        wanted[OUT_RIGHTING_ARM_FREE_TRIM] || wanted[OUT_FREE_TRIM] || wanted[OUT_CROSS_CURVE];
    int arm_curves = trim_is_freed ? 2 : wanted[OUT_RIGHTING_ARM];
    BoatCost cost = {.floating = faces * COST_OF_STATICS,
                     .righting_arms =
                         faces * COST_OF_HEEL * arm_curves * (double)p->heel_angles.count,
                     .figures = faces * COST_OF_HEEL * 2 * boat_stability_angles(hull, context),
                     .memory_bytes = faces * BYTES_FOR_FACE};
    if (boat_is_hydrodynamic(p)) {
        add_flow(&cost, p, hull, context, moves);
    }
    if (!moves) {
        return cost;
    }
    double waves = (p->waves.type == WAVES_JONSWAP ? (double)p->waves.count : 0) +
                   WAVES_OF_OVERHEAD * boat_in_waves(p);
    double stage = COST_OF_STAGE * (1 + waves / WAVES_IN_STAGE) +
                   faces * (COST_OF_FACE + COST_OF_WAVE * waves);
    stage += boat_is_under_way(p) * COST_OF_STRIPS * (1 + waves / WAVES_IN_STRIPS);
    double steps = (double)p->model.step_count;
    cost.steps = steps * (boat_integrators[p->integrator].stages + 1) * stage;
    cost.memory_bytes += steps * BYTES_FOR_STEP;
    if (boat_wants_pictures(context)) {
        cost.pictures =
            (double)p->output_frames *
            (faces * COST_OF_PIECES + COST_OF_NODE * waves * SURFACE_NODES * SURFACE_NODES);
    }
    return cost;
}

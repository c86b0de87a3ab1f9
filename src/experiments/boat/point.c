// Planning, setting up and running one point.
#include "experiments/boat/point.h"

#include "experiments/boat/analysis/planing.h"
#include "experiments/boat/analysis/response_curves.h"
#include "experiments/boat/analysis/simulate.h"
#include "experiments/boat/cost.h"
#include "experiments/boat/forces/damping.h"
#include "experiments/boat/forces/drive.h"
#include "experiments/boat/model/conditions.h"
#include "experiments/boat/model/outputs.h"
#include "experiments/boat/motion/limits.h"
#include "experiments/boat/motion/release.h"
#include "experiments/boat/motion/timing.h"
#include "experiments/boat/panels/flow.h"
#include "experiments/boat/statics/floating.h"
#include "experiments/boat/statics/statics.h"
#include "experiments/sample_times.h"

static bool needs_motion(const BoatParameters *p, const RunContext *context) {
    return boat_when_moves.holds(p) && boat_wants_voyage(context);
}

// The "auto" values that follow from the floating position. Those of the damping and the timing
// also need the natural periods, and stay "auto" without them.
static bool resolve_motion(BoatParameters *p, const Hull *hull, bool knows_periods, Arena *arena,
                           Error *error) {
    if (!boat_resolve_drive(p, hull, arena, error)) {
        return false;
    }
    boat_resolve_release(p, hull);
    if (knows_periods) {
        boat_resolve_damping(p, hull);
        boat_resolve_timing(p, hull);
    }
    // Last, since the steps above ask whether these were given.
    resolve_auto(&p->release.heel, p->model.release_attitude.heel / RADIANS_PER_DEGREE);
    resolve_auto(&p->release.trim, p->model.release_attitude.trim / RADIANS_PER_DEGREE);
    return true;
}

static void plan_lengths(const BoatParameters *p, const Hull *hull, Plan *plan) {
    plan->lengths[AXIS_SAMPLE] = sample_count(p->output_times, (size_t)p->output_samples);
    plan->lengths[AXIS_FREQUENCY] = boat_frequency_count(p);
    plan->lengths[AXIS_HEEL] = p->heel_angles.count;
    plan->lengths[AXIS_FRAME] = (size_t)p->output_frames;
    plan->lengths[AXIS_PIECE] = 3 * hull->surface.face_count;
    plan->lengths[AXIS_TRIANGLE] = boat_mesh_triangles(hull);
    plan->lengths[AXIS_CORNER] = 3;
    plan->lengths[AXIS_ROW] = plan->lengths[AXIS_COLUMN] = SURFACE_NODES;
}

// An "auto" step or duration depends on the floating position, which is only guessed here.
static bool plan_cost(BoatParameters *p, const Hull *hull, const RunContext *context, Arena *arena,
                      Plan *plan, Error *error) {
    BoatParameters guess = *p;
    bool moves = needs_motion(p, context);
    if (moves && !(boat_guess_floating(&guess, hull, arena, error) &&
                   resolve_motion(&guess, hull, true, arena, error))) {
        return false;
    }
    BoatCost cost = boat_cost(&guess, hull, context, moves);
    bool solves_flow = cost.flow + cost.curves > 0;
    plan->seconds = boat_seconds(&cost);
    plan->memory_bytes = cost.memory_bytes;
    p->model.flow_share = cost.flow / plan->seconds;
    // The guess suits the built-in shapes, and may be far off for a file.
    bool guessed_blindly =
        moves && boat_when_from_file.holds(p) && (isnan(p->time_step) || isnan(p->duration));
    // Points share the flow, and a hull's symmetry changes its cost tenfold.
    plan->time_is_unsure = solves_flow || guessed_blindly;
    plan->set_up_is_slow = solves_flow;
    return true;
}

// Waves break in water so shallow that the boat is aground, and then that is the cause to name.
static bool check_waves(BoatParameters *p, const Hull *hull, const RunContext *context,
                        Arena *arena, Error *error) {
    if (boat_check_waves(p, hull, context, error)) {
        return true;
    }
    if (boat_float(p, hull, context->cache, arena, error)) {
        (void)boat_check_depth(p, error);
    }
    return false;
}

bool boat_plan(void *parameters, const RunContext *context, Arena *arena, Plan *plan,
               Error *error) {
    BoatParameters *p = parameters;
    p->model = (BoatModel){0};
    const Hull *hull =
        hull_resolve(&p->hull, error) ? hull_acquire(&p->hull, context->cache, error) : NULL;
    if (!hull) {
        return false;
    }
    hull_report(hull, &p->hull, context);
    boat_note_loading(p, context);
    resolve_auto(&p->baseline, hull->surface.low.z);
    boat_resolve_waves(p, hull);
    plan_lengths(p, hull, plan);
    bool meets_waves = needs_motion(p, context) && boat_in_waves(p);
    bool good =
        boat_check_drive(p, error) && boat_plan_flow(p, error) &&
        sample_times_check(p->output_times, isnan(p->duration) ? INFINITY : p->duration, error) &&
        (!meets_waves || check_waves(p, hull, context, arena, error)) &&
        plan_cost(p, hull, context, arena, plan, error);
    cache_release(context->cache, hull);
    return good;
}

bool boat_set_up(void *parameters, const RunContext *context, Arena *arena, Error *error) {
    BoatParameters *p = parameters;
    const Hull *hull = hull_acquire(&p->hull, context->cache, error);
    if (!hull) {
        return false;
    }
    bool solves_flow = boat_needs_memory(p, context, needs_motion(p, context));
    bool good = boat_float(p, hull, context->cache, arena, error) &&
                (!solves_flow || boat_resolve_flow(p, hull, context, error)) &&
                resolve_motion(p, hull, solves_flow || !boat_is_hydrodynamic(p), arena, error) &&
                (!needs_motion(p, context) || boat_check_motion(p, context, error));
    if (good && boat_natural_period(&p->model, MODE_ROLL) == INFINITY) {
        run_note(context,
                 "a boat is not stable upright; equilibrium_heel is where it comes to rest");
    }
    cache_release(context->cache, hull);
    return good;
}

bool boat_run(Point *point, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    const Hull *hull = hull_acquire(&p->hull, context->cache, point->error);
    if (!hull) {
        return false;
    }
    bool moves = needs_motion(p, context);
    BoatCost cost = boat_cost(p, hull, context, moves);
    double seconds = boat_seconds(&cost);
    if (cost.flow > 0) { // set_up has solved it
        point_progress(point, context, cost.flow / seconds);
    }
    boat_write_statics(point, hull);
    if (boat_when_towed_prism.holds(p)) {
        boat_write_savitsky(point, hull, context);
    }
    boat_write_righting_arms(point, hull, context, cost.righting_arms / seconds);
    boat_write_stability(point, hull, context, cost.figures / seconds);
    bool good = true;
    if (boat_is_hydrodynamic(p)) {
        point_set_real(point, OUT_PANEL_ERROR, 0, p->model.panel_error);
        good = !boat_wants_curves(context) ||
               boat_write_curves(point, hull, context, cost.curves / seconds);
    }
    good = good && (!moves || boat_simulate(point, hull, context, cost.steps / seconds,
                                            cost.pictures / seconds));
    cache_release(context->cache, hull);
    return good;
}

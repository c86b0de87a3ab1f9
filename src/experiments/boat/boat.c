// Preparing and running one point.
#include "experiments/boat/integrators.h"
#include "experiments/boat/outputs.h"

// Rough costs on one core, in seconds.
static const double COST_OF_STATICS = 2e-6; // for each face
static const double COST_OF_HEEL = 2e-7;    // for each face and angle
static const double COST_OF_STAGE = 3e-7;   // of an integrator
static const double COST_OF_FACE = 5e-9;    // in each stage
static const double COST_OF_WAVE = 7e-10;   // for each face, in each stage
static const double BYTES_FOR_FACE = 400;   // while it is mended
static const double BYTES_FOR_STEP = 80;

bool boat_vector_list(Vec3 vector, RealList *list, Arena *arena, Error *error) {
    double *values = ARENA_NEW(arena, double, 3, error);
    if (values) {
        values[0] = vector.x;
        values[1] = vector.y;
        values[2] = vector.z;
        *list = (RealList){values, 3};
    }
    return values != NULL;
}

static bool needs_motion(const BoatParameters *p, const RunContext *context) {
    return p->duration > 0 && run_wants_any(context, OUT_TIME, BOAT_OUTPUT_COUNT - 1);
}

static void plan_point(const BoatParameters *p, const Hull *hull, const RunContext *context,
                       Plan *plan) {
    double faces = (double)hull->surface.face_count;
    plan->lengths[AXIS_SAMPLE] = (size_t)p->output_samples;
    plan->lengths[AXIS_HEEL] = p->heel_angles.count;
    plan->lengths[AXIS_FRAME] = (size_t)p->output_frames;
    plan->lengths[AXIS_PIECE] = 3 * hull->surface.face_count;
    plan->lengths[AXIS_CORNER] = 3;
    plan->lengths[AXIS_ROW] = plan->lengths[AXIS_COLUMN] = SURFACE_NODES;
    int curves = context->wanted[OUT_RIGHTING_ARM] + context->wanted[OUT_RIGHTING_ARM_FREE_TRIM];
    plan->seconds =
        faces * (COST_OF_STATICS + COST_OF_HEEL * curves * (double)p->heel_angles.count);
    plan->memory_bytes = faces * BYTES_FOR_FACE;
    if (needs_motion(p, context)) {
        double waves =
            p->waves.type == WAVES_JONSWAP ? (double)p->waves.count + 10 : 10 * boat_in_waves(p);
        double stage =
            COST_OF_STAGE * (1 + waves / 5) + faces * (COST_OF_FACE + COST_OF_WAVE * waves);
        double steps = (double)p->model.step_count;
        plan->seconds += steps * (boat_integrators[p->integrator].stages + 1) * stage;
        plan->memory_bytes += steps * BYTES_FOR_STEP;
    }
}

bool boat_prepare(void *parameters, const RunContext *context, Arena *arena, Plan *plan,
                  Error *error) {
    BoatParameters *p = parameters;
    p->model = (BoatModel){0};
    const Hull *hull =
        hull_resolve(&p->hull, error) ? hull_acquire(&p->hull, context->cache, error) : NULL;
    if (!hull) {
        return false;
    }
    hull_report(hull, &p->hull, context);
    bool good = boat_prepare_statics(p, hull, arena, error) &&
                boat_prepare_motion(p, hull, arena, error) &&
                (!needs_motion(p, context) || boat_check_motion(p, hull, context, error));
    if (good) {
        plan_point(p, hull, context, plan);
    }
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
    boat_write_statics(point, hull, context);
    bool good = !needs_motion(p, context) || boat_simulate(point, hull, context);
    cache_release(context->cache, hull);
    return good;
}

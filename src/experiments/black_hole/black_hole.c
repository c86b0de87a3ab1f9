#include "experiments/black_hole/black_hole.h"

#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/observe/needs.h"
#include "experiments/black_hole/rays/camera.h"
#include "experiments/black_hole/rays/scene.h"

// On one core, whatever the outputs.
#define SECONDS_TO_SET_UP 2e-3

// About four months of one core.
#define MAX_SECONDS 1e7

typedef struct {
    OutputMask outputs; // that it fills
    bool (*run)(const PointJob *job);
    double (*seconds)(const BlackHoleParameters *parameters);
} JobKind;

// A job's place in this list is its stage in a saved state.
static const JobKind job_kinds[] = {
    {PICTURE_OUTPUTS, picture_run, picture_seconds},
    {MAP_OUTPUTS, maps_run, maps_seconds},
    {LINE_OUTPUTS, line_run, line_seconds},
    {OUT_BIT(SHADOW_ANGULAR_RADIUS) | OUTLINE_OUTPUTS, shadow_run, shadow_seconds},
    {OUT_BIT(IMPACT_PARAMETER) | OUT_BIT(DEFLECTION) | PATH_OUTPUTS, beam_run, beam_seconds},
    {ORDER_OUTPUTS, orders_run, orders_seconds},
    {UNIT_OUTPUTS, units_run, units_seconds},
    {INTENSITY_OUTPUTS, intensity_run, intensity_seconds},
    {SPECTRUM_OUTPUTS, spectrum_run, spectrum_seconds},
    {LIGHT_CURVE_OUTPUTS, light_curve_run, light_curve_seconds},
};

static double total_seconds(const BlackHoleParameters *parameters, const RunContext *context) {
    double seconds = SECONDS_TO_SET_UP;
    for (const JobKind *kind = job_kinds; kind < job_kinds + COUNT_OF(job_kinds); kind++) {
        seconds += any_wanted(context, kind->outputs) ? kind->seconds(parameters) : 0;
    }
    return seconds;
}

static bool plan_point(void *untyped, const RunContext *context, Arena *arena, Plan *plan,
                       Error *error) {
    BlackHoleParameters *parameters = untyped;
    if (!observation_resolve(parameters, context, arena, error) ||
        !black_hole_resolve(parameters, arena, error)) {
        return false;
    }
    plan->lengths[AXIS_ROW] = (size_t)parameters->camera.height;
    plan->lengths[AXIS_COLUMN] = (size_t)parameters->camera.width;
    plan->lengths[AXIS_BIN] = (size_t)parameters->line.bins;
    plan->lengths[AXIS_ORDER] = FLUX_ORDERS;
    plan->lengths[AXIS_OUTLINE] = (size_t)parameters->outline_points;
    plan->lengths[AXIS_RAY] = parameters->beam.impact_parameters.count;
    plan->lengths[AXIS_SAMPLE] = (size_t)parameters->beam.samples;
    if (!observation_plan(parameters, context, plan, error)) {
        return false;
    }
    plan->seconds = total_seconds(parameters, context);
    if (plan->seconds > MAX_SECONDS) {
        return FAIL_POINT(error, "this would take months; use fewer pixels, rays or layers, or a "
                                 "larger angle_step");
    }
    return !any_wanted(context, PICTURE_OUTPUTS) || picture_plan(parameters, context, plan, error);
}

static void store_screen(Point *point, const CameraParameters *parameters) {
    Camera camera = camera_make(parameters);
    for (int column = 0; column < camera.width; column++) {
        point_set_real(point, OUT_SCREEN_X, (size_t)column, camera_screen_x(&camera, column));
    }
    for (int row = 0; row < camera.height; row++) {
        point_set_real(point, OUT_SCREEN_Y, (size_t)row, camera_screen_y(&camera, row));
    }
}

bool black_hole_run_in(const Scene *scene, Point *point, const RunContext *context) {
    const BlackHoleParameters *parameters = point->parameters;
    store_screen(point, &parameters->camera);
    point_set_real(point, OUT_CAMERA_RADIUS, 0, 1 / scene->camera.u);
    double seconds = total_seconds(parameters, context);
    for (const JobKind *kind = job_kinds; kind < job_kinds + COUNT_OF(job_kinds); kind++) {
        PointJob job = {point,
                        context,
                        parameters,
                        scene,
                        .seconds = kind->seconds(parameters),
                        .stage = (uint64_t)(kind - job_kinds)};
        job.share = job.seconds / seconds;
        if (any_wanted(context, kind->outputs) && !point_has_passed(point, job.stage) &&
            !kind->run(&job)) {
            return false;
        }
    }
    return true;
}

static bool run(Point *point, const RunContext *context) {
    Scene scene;
    bool done = scene_open(&scene, point->parameters, context, point->error) &&
                black_hole_run_in(&scene, point, context);
    scene_close(&scene, context);
    return done;
}

static const char *const plots[] = {"image",
                                    "black_hole_redshift",
                                    "black_hole_intensity",
                                    "black_hole_blurred",
                                    "black_hole_visibility",
                                    "black_hole_spectrum",
                                    "black_hole_light_curve",
                                    "black_hole_centroid",
                                    "black_hole_delay",
                                    "black_hole_line_photons",
                                    "black_hole_line",
                                    "black_hole_order_flux",
                                    "black_hole_outline",
                                    "black_hole_deflection",
                                    "black_hole_paths",
                                    NULL};
static const char *const starter_keys[] = {"spin",
                                           "camera.distance",
                                           "camera.inclination",
                                           "camera.field_of_view",
                                           "camera.width",
                                           "camera.height",
                                           "disk.temperature",
                                           "disk.thickness",
                                           "camera.adaptive_sampling=true",
                                           "disk.smooth_layers=true",
                                           "disk.eddy_lifetime=1",
                                           "sky.shift=true",
                                           "sky.blend_stars=true",
                                           "film.exposure=\"auto\"",
                                           "film.dither=true",
                                           NULL};

static const Alternatives alternatives[] = {
    {{"camera.field_of_view", "telescope.field_of_view"},
     offsetof(BlackHoleParameters, field_source)},
};

const Experiment black_hole_experiment = {
    .name = "black_hole",
    .summary = "light around a black hole: pictures of its disk, redshift maps, lines and shadows",
    .article = "How the mathematics of a black hole works",
    .parameters = black_hole_parameters,
    .parameter_count = BLACK_HOLE_PARAMETER_COUNT,
    .parameters_size = sizeof(BlackHoleParameters),
    .alternatives = alternatives,
    .alternatives_count = COUNT_OF(alternatives),
    .axes = black_hole_axes,
    .axis_count = BLACK_HOLE_AXIS_COUNT,
    .outputs = black_hole_outputs,
    .output_count = BLACK_HOLE_OUTPUT_COUNT,
    .plots = plots,
    .starter_keys = starter_keys,
    .plan = plan_point,
    .run = run,
};

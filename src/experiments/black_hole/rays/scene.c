#include "experiments/black_hole/rays/scene.h"

#include "experiments/black_hole/rays/camera_motion.h"
#include "experiments/black_hole/rays/end_times.h"
#include "experiments/black_hole/rays/tracers.h"
#include "numerics/portable_math.h"

// The widest panel of the quadrature of the twist, in radians. It places stars within 2e-5 rad.
#define TWIST_STEP 1.5

static RayMethod choose_method(const BlackHoleParameters *parameters) {
    if (parameters->tracer == TRACER_RK4) {
        return RAYS_STEPPED;
    }
    if (!(parameters->effects & EFFECT_BENDING)) {
        return RAYS_STRAIGHT;
    }
    return parameters->spin == 0 ? RAYS_PLANAR : RAYS_KERR;
}

static void set_method(Scene *scene, RayMethod method) {
#define TRACER_ENTRY(name, start, advance)                                                         \
    [name] = {KERNEL_FOR(scene->simd, start), KERNEL_FOR(scene->simd, advance)},
    const Tracer tracers[] = {EACH_TRACER(TRACER_ENTRY)};
    scene->method = method;
    scene->tracer = tracers[method];
}

Scene scene_make(const BlackHoleParameters *parameters, SimdPath simd) {
    bool bending = parameters->effects & EFFECT_BENDING;
    double distance = parameters->camera.distance;
    Scene scene = {.simd = simd,
                   .spin = parameters->spin,
                   .horizon = spacetime_horizon(parameters->spin),
                   .ray_mass = bending ? 1 : 0,
                   .ray_spin = bending ? parameters->spin : 0,
                   .camera = camera_observer(parameters),
                   .camera_blueshift = 1,
                   .article_model = parameters->model == MODEL_ARTICLE,
                   .doppler = parameters->effects & EFFECT_DOPPLER,
                   .gravitational_shift = parameters->effects & EFFECT_GRAVITATIONAL_SHIFT,
                   .inner_radius = parameters->disk.inner_radius,
                   .outer_radius = parameters->disk.outer_radius,
                   .max_order = (int)parameters->max_order,
                   .knows_ends = parameters->tracer == TRACER_CLOSED_FORM,
                   .angle_step = parameters->angle_step * RADIANS_PER_DEGREE,
                   .twist_step = TWIST_STEP};
    set_method(&scene, choose_method(parameters));
    if (!bending || scene.article_model) { // both aim their rays as in flat space
        Observer *camera = &scene.camera;
        scene.camera_blueshift = 1 / camera->lapse;
        camera->lapse = camera->radial_scale = 1;
        camera->frame_drag = 0;
        camera->polar_scale = camera->azimuthal_scale = distance;
    }
    return scene;
}

bool scene_open(Scene *scene, const BlackHoleParameters *parameters, const RunContext *context,
                Error *error) {
    *scene = scene_make(parameters, context->simd);
    if (scene->method != RAYS_PLANAR || observer_moves(&scene->camera)) {
        return true;
    }
    scene->end_times = end_times_acquire(scene, context->cache, error);
    set_method(scene, RAYS_TABLED);
    return scene->end_times != NULL;
}

void scene_close(Scene *scene, const RunContext *context) {
    cache_release(context->cache, scene->end_times);
}

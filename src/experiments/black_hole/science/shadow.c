#include "experiments/black_hole/science/shadow.h"

#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/rays/scene.h"
#include "numerics/portable_math.h"

// They narrow the edge down to the rounding of a double.
enum { BISECTIONS = 56 };

// No ray with an impact parameter above 7 is captured, at any spin. Times the camera's 1/r, this
// bounds the shadow's angle, with room for the arcsine and for an orbit's aberration.
#define WIDEST_SHADOW 16

// sin ψ = 3√3 √(1 − 2/r) / r, or what becomes of it in the article's model or with straight rays.
static double round_edge(const Scene *scene) {
    double u = scene->camera.u;
    if (scene->ray_mass == 0) {
        return portable_asin(scene->horizon * u);
    }
    return portable_atan2(sqrt(27) * u * scene->camera.radial_scale, (1 - 3 * u) * sqrt(1 + 6 * u));
}

void shadow_edge(const BlackHoleParameters *parameters, SimdPath simd,
                 const double *position_angles, double *edges) {
    // Only a closed form knows at its launch whether a ray will escape.
    BlackHoleParameters closed_form = *parameters;
    closed_form.tracer = TRACER_CLOSED_FORM;
    Scene scene = scene_make(&closed_form, simd);
    bool is_round = scene.ray_spin == 0 && !observer_moves(&scene.camera);
    RayValues right;
    RayValues up;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        right[ray] = cos_degrees(position_angles[ray]);
        up[ray] = sin_degrees(position_angles[ray]);
        edges[ray] = is_round ? round_edge(&scene) : 0;
    }
    // The ray toward the center is captured, and one at this angle is not.
    double step = fmin(PI, WIDEST_SHADOW * scene.camera.u);
    RayBatch rays;
    for (int i = 0; !is_round && i < BISECTIONS; i++) {
        step /= 2;
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            ray_aim(&rays, ray, edges[ray] + step, right[ray], up[ray]);
        }
        KERNEL_FOR(simd, rays_launch)(&scene, &rays);
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            edges[ray] += ray_in(rays.will_escape, ray) ? 0 : step;
        }
    }
}

// Of the round shadow with the same solid angle, which is 4π times the mean of sin²(ψ/2) over the
// edge. The edge is symmetric about the horizontal, so its upper half is enough.
static double mean_radius(const PointJob *job) {
    RayValues position_angles;
    RayValues edges;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        position_angles[ray] = 180 * (ray + 0.5) / RAY_BATCH;
    }
    shadow_edge(job->parameters, job->scene->simd, position_angles, edges);
    double dark = 0;
    double lit = 0;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        double sine = portable_sin(edges[ray] / 2);
        double cosine = portable_cos(edges[ray] / 2);
        dark += sine * sine;
        lit += cosine * cosine;
    }
    return 2 * portable_atan2(sqrt(dark), sqrt(lit));
}

// Impact parameters to the right and upward. A moving camera takes them from the rays' momenta,
// which aberration leaves as they are.
static void find_impacts(const Scene *scene, const double *position_angles, const double *edges,
                         Vec2 *impacts) {
    const Observer *camera = &scene->camera;
    RayBatch rays;
    for (int ray = 0; ray < RAY_BATCH; ray++) {
        double right = cos_degrees(position_angles[ray]);
        double up = sin_degrees(position_angles[ray]);
        double impact = portable_sin(edges[ray]) / (camera->u * camera->lapse);
        impacts[ray] = (Vec2){impact * right, impact * up};
        ray_aim(&rays, ray, edges[ray], right, up);
    }
    if (observer_moves(camera)) {
        KERNEL_FOR(scene->simd, rays_launch)(scene, &rays);
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            impacts[ray] =
                (Vec2){rays.tangent_east[ray] * rays.total_momentum[ray] / rays.energy[ray],
                       -rays.tangent_south[ray] * rays.angle_rate[ray] / rays.energy[ray]};
        }
    }
}

static void store_outline(const PointJob *job, size_t first, size_t count) {
    RayValues position_angles;
    RayValues edges;
    for (size_t ray = 0; ray < RAY_BATCH; ray++) {
        position_angles[ray] = 360 * (double)(first + ray) / (double)(count - 1);
    }
    shadow_edge(job->parameters, job->scene->simd, position_angles, edges);
    Vec2 impacts[RAY_BATCH];
    find_impacts(job->scene, position_angles, edges, impacts);
    for (size_t ray = 0; ray < RAY_BATCH && first + ray < count; ray++) {
        size_t index = first + ray;
        point_set_real(job->point, OUT_OUTLINE_POSITION_ANGLE, index, position_angles[ray]);
        point_set_real(job->point, OUT_OUTLINE_ANGULAR_RADIUS, index,
                       edges[ray] / RADIANS_PER_DEGREE);
        point_set_real(job->point, OUT_OUTLINE_X, index, impacts[ray].x);
        point_set_real(job->point, OUT_OUTLINE_Y, index, impacts[ray].y);
    }
}

double shadow_seconds(const BlackHoleParameters *parameters) {
    bool is_round = parameters->spin == 0 && parameters->camera.motion == CAMERA_HOVERS;
    return rays_in_batches((size_t)parameters->outline_points) * SECONDS_PER_KERR_RAY *
           (is_round ? 1 : BISECTIONS);
}

bool shadow_run(const PointJob *job) {
    if (job->context->wanted[OUT_SHADOW_ANGULAR_RADIUS]) {
        point_set_real(job->point, OUT_SHADOW_ANGULAR_RADIUS, 0,
                       mean_radius(job) / RADIANS_PER_DEGREE);
    }
    if (any_wanted(job->context, OUTLINE_OUTPUTS)) {
        size_t count = (size_t)job->parameters->outline_points;
        for (size_t first = 0; first < count; first += RAY_BATCH) {
            store_outline(job, first, count);
        }
    }
    return true;
}

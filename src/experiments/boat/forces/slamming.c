#include "experiments/boat/forces/slamming.h"

#include "experiments/boat/forces/wetting.h"

static size_t swept_count(const Body *body) {
    return body->parameters->slamming.model == SLAMMING_ARTICLE ? grouped_face_count(body->hull)
                                                                : 1;
}

bool slamming_create(Slamming *slamming, const Body *body, Arena *arena, Error *error) {
    *slamming =
        (Slamming){.wet_shares = ARENA_NEW(arena, double, grouped_face_count(body->hull), error),
                   .swept = ARENA_NEW(arena, Vec3, swept_count(body), error)};
    return slamming->wet_shares && slamming->swept;
}

void slamming_fields(SavedState *state, Slamming *slamming, const Body *body) {
    STATE_FIELD(state, slamming->added_mass);
    state_field(state, slamming->wet_shares,
                grouped_face_count(body->hull) * sizeof *slamming->wet_shares);
    state_field(state, slamming->swept, swept_count(body) * sizeof *slamming->swept);
}

// --- Von Karman's model ---

// The waterplane has the added mass of a plate, which grows on entry. The new water lies under the
// newly wet bottom and is brought to the hull's speed there, as in a collision that does not
// rebound. Water that already moves with the hull shares the blow, so a straight entry slows from U
// to U m / (m + added mass) at any step.
static Wrench momentum_impulse(Slamming *slamming, const Body *body, const BodyState *state,
                               const WetSurvey *survey) {
    const Wetting *wetting = &survey->wetting;
    const Rotation *axes = &body->pose.axes;
    double area = survey->waterplane_area;
    double before = slamming->added_mass;
    slamming->added_mass =
        area > 0 && survey->waterline_length > 0
            ? plate_added_mass(body->parameters->density, area, survey->waterline_length)
            : 0;
    if (!(slamming->added_mass > before && wetting->area > 0)) {
        return NO_WRENCH;
    }
    // The mass goes as A², so new bottom adds at most 2 dA/A of it. Any more is from a deck that
    // came out of the water.
    double per_area =
        fmin((slamming->added_mass - before) / wetting->area, 2 * slamming->added_mass / area);
    per_area /= 1 + before * rising_motion(axes, body_response(body, (Wrench){.force = axes->z})).x;
    return wetting_impulse(body, state, wetting, per_area);
}

// --- The article's model ---

static double linear_ramp(double x, double exponent) {
    (void)exponent;
    return x;
}

static double power_ramp(double x, double exponent) {
    return exponent == 2 ? x * x : portable_pow(x, exponent);
}

static double sigmoid_ramp(double x, double exponent) {
    double rise = power_ramp(x, exponent);
    return rise / (rise + power_ramp(1 - x, exponent));
}

static double step_ramp(double x, double exponent) {
    (void)exponent;
    return x >= 1;
}

const char *const slamming_ramp_names[] = {"linear", "power", "sigmoid", "step", NULL};
static double (*const ramps[])(double x, double exponent) = {linear_ramp, power_ramp, sigmoid_ramp,
                                                             step_ramp};

static Vec3 mean_at_corners(const Vec3 *values, Face face) {
    const uint32_t *c = face.corners;
    return vec3_scale(vec3_add(vec3_add(values[c[0]], values[c[1]]), values[c[2]]), 1.0 / 3);
}

// Each advancing face takes its part of the force that would stop the boat in `stopping_time`. That
// is scaled by a ramp of the article's Γ, the rate at which the face's swept water changes. The sum
// is cut back to what stops the motion.
static Wrench article_impulse(Slamming *slamming, const Body *body, const BodyState *state) {
    const BoatParameters *p = body->parameters;
    const MeshSurface *surface = &body->hull->surface;
    Twist motion = body_motion(body, state);
    Wrench impulse = NO_WRENCH;
    double work = 0;
    for (size_t i = 0; i < surface->face_count; i++) {
        double share = slamming->wet_shares[i];
        Vec3 before = slamming->swept[i];
        slamming->swept[i] = (Vec3){0, 0, 0};
        if (share == 0) {
            continue;
        }
        Vec3 arm =
            vec3_subtract(mean_at_corners(surface->vertices, surface->faces[i]), body->pose.center);
        Vec3 u = twist_at(motion, arm);
        if (body->immersion.flow) {
            u = vec3_subtract(u, mean_at_corners(body->immersion.flow, surface->faces[i]));
        }
        slamming->swept[i] = vec3_scale(u, share);
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        double twice_area_speed = vec3_dot(triangle_area_vector(&triangle), u); // 2 S_j U cos
        if (twice_area_speed > 0) {
            double gamma = vec3_length(vec3_subtract(slamming->swept[i], before)) / p->time_step;
            double ramp = ramps[p->slamming.ramp](fmin(gamma / p->slamming.max_acceleration, 1),
                                                  p->slamming.ramp_exponent);
            Vec3 momentum = vec3_scale(u, p->mass * share * twice_area_speed /
                                              (vec3_length(u) * body->hull->area));
            Vec3 blow = vec3_scale(momentum, -ramp * p->time_step / p->slamming.stopping_time);
            impulse = wrench_add_scaled(impulse, wrench_at(blow, arm), 1);
            work -= vec3_dot(blow, u);
        }
    }
    double recoil = wrench_power(impulse, body_response(body, impulse));
    return wrench_scale(impulse, recoil > work ? work / recoil : 1);
}

Wrench slamming_impulse(Slamming *slamming, const Body *body, const BodyState *state,
                        const WetSurvey *survey) {
    const BoatParameters *p = body->parameters;
    if (!boat_has_force(p, SWITCH_SLAMMING)) {
        return NO_WRENCH;
    }
    return p->slamming.model == SLAMMING_ARTICLE ? article_impulse(slamming, body, state)
                                                 : momentum_impulse(slamming, body, state, survey);
}

#include "experiments/boat/forces/wetting.h"

// `lift` holds an upward force, and its sums times x and times y.
static Wrench lifting_wrench(const Rotation *axes, Vec3 lift) {
    return (Wrench){vec3_scale(axes->z, lift.x),
                    vec3_subtract(vec3_scale(axes->x, lift.z), vec3_scale(axes->y, lift.y))};
}

Vec3 rising_motion(const Rotation *axes, Twist motion) {
    return (Vec3){vec3_dot(axes->z, motion.linear), -vec3_dot(axes->y, motion.angular),
                  vec3_dot(axes->x, motion.angular)};
}

// W · motion, where W = ∫ (1, x, y)ᵀ (1, x, y) dA over the newly wet bottom.
static Vec3 spread_over(const Wetting *wetting, Vec3 motion) {
    return (Vec3){vec3_dot((Vec3){wetting->area, wetting->x, wetting->y}, motion),
                  vec3_dot((Vec3){wetting->x, wetting->xx, wetting->xy}, motion),
                  vec3_dot((Vec3){wetting->y, wetting->xy, wetting->yy}, motion)};
}

// With μ = `per_area`, an impulse J changes the rising motion u to u + R J, where R is the body's
// response. The water, whose own motion has the moments w, ends at the hull's speed, so
//     J = μ (w - W (u + R J)),    that is    (1 + μ W R) J = μ (w - W u).
Wrench wetting_impulse(const Body *body, const BodyState *state, const Wetting *wetting,
                       double per_area) {
    const Rotation *axes = &body->pose.axes;
    Vec3 columns[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t k = 0; k < 3; k++) {
        Vec3 response = rising_motion(axes, body_response(body, lifting_wrench(axes, columns[k])));
        columns[k] = vec3_add_scaled(columns[k], spread_over(wetting, response), per_area);
    }
    Vec3 closing =
        vec3_subtract((Vec3){wetting->w, wetting->wx, wetting->wy},
                      spread_over(wetting, rising_motion(axes, body_motion(body, state))));
    return lifting_wrench(axes, vec3_solve(columns, vec3_scale(closing, per_area)));
}

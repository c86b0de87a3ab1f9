// Constant added mass and radiation damping.
#include "experiments/boat/forces/laws.h"

// In the three motions from `first` on.
static Vec3 radiation_damping(const BoatParameters *p, size_t first, Vec3 v) {
    Vec3 quadratic = vec3_times(list_vector(p->radiation.quadratic_damping, first),
                                (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)});
    return vec3_times(vec3_add(list_vector(p->radiation.linear_damping, first), quadratic), v);
}

// Kirchhoff's equations for a body in moving water, with added mass A along the hull's axes:
//     force = A (a_water - a + ω × v) - ω × A v        torque = -v × A v
// where v is relative to the water. The terms in the body's own accelerations are in its inertia.
Wrench radiation_wrench(const Situation *now) {
    if (!now->body->afloat) {
        return NO_WRENCH;
    }
    Vec3 added = now->parameters->model.added_mass.linear;
    Vec3 v = now->through_water.linear;
    Vec3 w = now->through_water.angular;
    Vec3 momentum = vec3_times(added, v);
    Vec3 inertial = vec3_add(vec3_times(added, vec3_add(now->water_acceleration, vec3_cross(w, v))),
                             vec3_cross(momentum, w));
    return (Wrench){
        vec3_subtract(inertial, radiation_damping(now->parameters, SURGE, v)),
        vec3_subtract(vec3_cross(momentum, v), radiation_damping(now->parameters, ROLL, w))};
}

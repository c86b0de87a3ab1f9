// The forces that act within a step.
#include "experiments/boat/body.h"
#include "experiments/boat/savitsky.h"

// What every force may draw on.
typedef struct {
    const Body *body;
    const BoatParameters *parameters;
    HullLoads loads;
    Twist through_water;     // the motion, less the water's mean velocity
    Vec3 water_acceleration; // mean
} Situation;

static Wrench about_center_of_mass(const Situation *now, Wrench about_origin, double factor) {
    Vec3 shift = vec3_cross(about_origin.force, now->parameters->model.center_of_mass);
    return (Wrench){vec3_scale(about_origin.force, factor),
                    vec3_scale(vec3_add(about_origin.torque, shift), factor)};
}

static Wrench buoyancy(const Situation *now) {
    return about_center_of_mass(now, now->loads.buoyancy,
                                now->parameters->density * now->parameters->gravity);
}

static Wrench pressure_drag(const Situation *now) {
    return about_center_of_mass(now, now->loads.pressure, 1);
}

// One coefficient serves the whole hull, from its wetted length at rest and its mean speed.
static Wrench viscous(const Situation *now) {
    const BoatParameters *p = now->parameters;
    double speed = now->loads.wet_area > 0 ? now->loads.area_speed / now->loads.wet_area : 0;
    double coefficient =
        ittc_friction_coefficient(speed * p->model.floating.wetted_length / p->viscosity);
    return about_center_of_mass(now, now->loads.friction, 0.5 * p->density * coefficient);
}

static Wrench damping(const Situation *now) {
    const BoatParameters *p = now->parameters;
    double wet_share = now->loads.wet_area / now->body->hull->area;
    Vec3 v = now->through_water.linear;
    Vec3 w = now->through_water.angular;
    return (Wrench){
        vec3_scale(v, -wet_share * (p->damping.linear + p->damping.quadratic * vec3_length(v))),
        vec3_scale(w, -wet_share * (p->damping.angular_linear +
                                    p->damping.angular_quadratic * vec3_length(w)))};
}

static Vec3 radiation_damping(const BoatParameters *p, size_t first, Vec3 v) {
    Vec3 quadratic = vec3_times(list_vector(p->radiation.quadratic_damping, first),
                                (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)});
    return vec3_times(vec3_add(list_vector(p->radiation.linear_damping, first), quadratic), v);
}

// Kirchhoff's equations for a body in moving water, with added mass A along the hull's axes:
//     force = A (a_water - a + ω × v) - ω × A v        torque = -v × A v
// where v is relative to the water. The terms in the body's own accelerations are in its inertia.
static Wrench radiation(const Situation *now) {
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
        vec3_subtract(inertial, radiation_damping(now->parameters, 0, v)),
        vec3_subtract(vec3_cross(momentum, v), radiation_damping(now->parameters, 3, w))};
}

static Vec3 drive_arm(const BoatParameters *p) {
    return vec3_subtract(list_vector(p->thrust.position, 0), p->model.center_of_mass);
}

// A swiveling drive, as an outboard or a jet is: to turn to port it pushes the stern to starboard.
static Wrench thrust(const Situation *now) {
    const BoatParameters *p = now->parameters;
    if (!now->body->afloat || !boat_is_powered(p)) {
        return NO_WRENCH;
    }
    double steering = now->body->helm.steering * RADIANS_PER_DEGREE;
    double tilt = p->thrust.angle * RADIANS_PER_DEGREE;
    double level = portable_cos(tilt);
    Vec3 direction = {level * portable_cos(steering), -level * portable_sin(steering),
                      portable_sin(tilt)};
    Vec3 force = vec3_scale(direction, now->body->helm.throttle * p->model.thrust);
    return wrench_at(force, drive_arm(p));
}

// A flat plate at the drive. Without it a planing hull has little to keep it on course, and spins.
static Wrench rudder(const Situation *now) {
    const BoatParameters *p = now->parameters;
    if (!now->body->afloat || !boat_is_powered(p)) {
        return NO_WRENCH;
    }
    double steering = now->body->helm.steering * RADIANS_PER_DEGREE;
    Vec3 normal = {portable_sin(steering), portable_cos(steering), 0};
    Vec3 u = twist_at(now->through_water, drive_arm(p));
    double lift = 0.5 * p->density * p->rudder_area * RUDDER_LIFT_SLOPE * vec3_length(u) *
                  vec3_dot(u, normal);
    return wrench_at(vec3_scale(normal, -lift), drive_arm(p));
}

static Wrench (*const force_laws[FORCE_COUNT])(const Situation *now) = {
    [FORCE_DAMPING] = damping,
    [FORCE_VISCOUS] = viscous,
    [FORCE_PRESSURE_DRAG] = pressure_drag,
    [FORCE_RADIATION] = radiation,
    [FORCE_BUOYANCY] = buoyancy,
    [FORCE_THRUST] = thrust,
    [FORCE_RUDDER] = rudder,
};

void body_forces(const Body *body, Twist motion, Wrench forces[FORCE_COUNT]) {
    const BoatParameters *p = body->parameters;
    Twist of_origin = {twist_at(motion, vec3_scale(p->model.center_of_mass, -1)), motion.angular};
    Situation now = {
        body, p,
        KERNEL_FOR(body->simd, hull_loads)(body->hull, &body->immersion, &of_origin, &body->laws),
        .through_water = motion};
    bool needs_flow = boat_has_force(p, FORCE_DAMPING) || boat_has_force(p, FORCE_RADIATION) ||
                      boat_is_powered(p);
    if (boat_in_waves(p) && needs_flow) {
        Flow flow = body_mean_flow(body);
        now.through_water.linear = vec3_subtract(motion.linear, flow.velocity);
        now.water_acceleration = flow.acceleration;
    }
    for (ForceKind force = 0; force < FORCE_COUNT; force++) {
        bool acts = force_laws[force] && (force >= FORCE_BUOYANCY || boat_has_force(p, force));
        forces[force] = acts ? force_laws[force](&now) : NO_WRENCH;
    }
}

Helm schedule_helm(const Table *schedule, double time) {
    size_t begun = 0; // rows
    size_t later = schedule->row_count;
    while (begun < later) {
        size_t middle = (begun + later) / 2;
        if (schedule->values[middle * SCHEDULE_FIELDS + SCHEDULE_TIME] <= time) {
            begun = middle + 1;
        } else {
            later = middle;
        }
    }
    if (begun == 0) {
        return (Helm){schedule->row_count == 0, 0};
    }
    const double *row = &schedule->values[(begun - 1) * SCHEDULE_FIELDS];
    return (Helm){row[SCHEDULE_THROTTLE], row[SCHEDULE_STEERING]};
}

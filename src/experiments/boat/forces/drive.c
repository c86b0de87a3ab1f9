#include "experiments/boat/forces/drive.h"

#include "experiments/boat/forces/laws.h"

static const double USUAL_RUDDER_SHARE = 0.03; // of the wetted length times the draft

bool boat_check_drive(const BoatParameters *p, Error *error) {
    if (boat_is_powered(p) && boat_is_towed(p)) {
        return FAIL_PARAMETER(error, "tow.speed",
                              "a boat is either towed or under thrust; give only one");
    }
    for (size_t i = 1; i < p->schedule.row_count; i++) {
        const double *row = &p->schedule.values[i * SCHEDULE_FIELDS];
        double before = row[SCHEDULE_TIME - SCHEDULE_FIELDS];
        if (row[SCHEDULE_TIME] <= before) {
            return FAIL_PARAMETER(error, "schedule",
                                  "the times must rise, but row %zu has %g s after %g s", i + 1,
                                  row[SCHEDULE_TIME], before);
        }
    }
    return true;
}

bool boat_resolve_drive(BoatParameters *p, const Hull *hull, Arena *arena, Error *error) {
    p->model.thrust = p->thrust.source == THRUST_BY_RATIO ? p->thrust.weight_ratio * p->model.weight
                                                          : p->thrust.force;
    resolve_auto(&p->rudder_area,
                 USUAL_RUDDER_SHARE * p->model.floating.wetted_length * p->model.floating.draft);
    const MeshSurface *surface = &hull->surface;
    Vec3 stern = {surface->low.x, (surface->low.y + surface->high.y) / 2, surface->low.z};
    return p->thrust.position.count > 0 ||
           boat_vector_list(stern, &p->thrust.position, arena, error);
}

Helm schedule_helm(const Table *schedule, double time) {
    size_t begun = 0; // the count of rows whose time has come, by bisection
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

static Vec3 drive_arm(const BoatParameters *p) {
    return vec3_subtract(list_vector(p->thrust.position, 0), p->model.center_of_mass);
}

// A swiveling drive, as an outboard or a jet is: to turn to port it pushes the stern to starboard.
Wrench thrust_wrench(const Situation *now) {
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
Wrench rudder_wrench(const Situation *now) {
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

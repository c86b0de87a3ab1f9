#include "experiments/boat/forces/body.h"

#include "experiments/boat/forces/seakeeping.h"
#include "numerics/small_matrix.h"

static DragLaw per_unit_speed(DragLaw law, double reference_speed) {
    return (DragLaw){law.linear / reference_speed,
                     law.quadratic / (reference_speed * reference_speed), law.exponent};
}

bool body_create(Body *body, const BoatParameters *p, const Hull *hull, SimdPath simd,
                 RandomStream random, Arena *arena, Error *error) {
    double form_slope = (p->form_factor_bow - p->form_factor_stern) / hull->size.x;
    *body = (Body){
        .parameters = p,
        .hull = hull,
        .simd = simd,
        .laws = {.pressure_on = boat_has_force(p, SWITCH_PRESSURE_DRAG),
                 .friction_on = boat_has_force(p, SWITCH_VISCOUS),
                 .pressure = per_unit_speed(p->pressure_drag, p->reference_speed),
                 .suction = per_unit_speed(p->suction, p->reference_speed),
                 .form_at_origin = 1 + p->form_factor_stern - form_slope * hull->surface.low.x,
                 .form_slope = form_slope},
        .immersion.head = ARENA_NEW(arena, double, hull->surface.vertex_count, error),
    };
    if (!under_way_create(&body->under_way, p, hull, arena, error)) {
        return false;
    }
    if (body->under_way) { // friction_under_way applies the hull's own form factor
        body->laws.form_at_origin = 1;
        body->laws.form_slope = 0;
    }
    if (boat_in_waves(p)) {
        body->immersion.flow = ARENA_NEW(arena, Vec3, hull->surface.vertex_count, error);
    }
    // The series rounds differently. The game's model keeps the sum that its golden files have.
    WaveParameters waves = p->waves;
    if (waves.sum == WAVE_SUM_AUTO && boat_is_hydrodynamic(p)) {
        waves.sum = WAVE_SUM_SERIES;
    }
    return body->immersion.head && (body->immersion.flow || !boat_in_waves(p)) &&
           sea_create(&body->sea, &waves, p->gravity, random, arena, error);
}

BodyState body_released(const BoatParameters *p) {
    return (BodyState){.position.z = p->model.release_height,
                       .velocity.x = boat_is_towed(p) ? p->tow_speed : p->release.speed,
                       .attitude = attitude_quaternion(p->model.release_attitude)};
}

void body_immerse(Body *body, const BodyState *state, double time) {
    const MeshSurface *surface = &body->hull->surface;
    body->time = time;
    body->pose = (Pose){body->parameters->model.center_of_mass, state->position,
                        quaternion_rotation(state->attitude)};
    sea_immerse(&body->sea, body->simd, time, &body->pose, surface->vertices, surface->vertex_count,
                &body->immersion);
    if (body->under_way) {
        body_plane(body, body_motion(body, state));
    }
}

Twist body_motion(const Body *body, const BodyState *state) {
    return (Twist){rotation_undo(&body->pose.axes, state->velocity), state->spin};
}

// Over the waterplane's extent, at the depth of the center of buoyancy.
Flow body_mean_flow(const Body *body) {
    const Hydrostatics *rest = &body->parameters->model.floating;
    const Rotation *axes = &body->pose.axes;
    Vec3 length = rotation_apply(axes, vec3_scale(rest->axes.x, rest->wetted_length));
    Vec3 beam = rotation_apply(axes, vec3_scale(rest->axes.y, rest->wetted_beam));
    double depth = rest->level - vec3_dot(rest->buoyancy_center, rest->axes.z);
    Flow flow =
        sea_mean_flow(&body->sea, body->simd, body->time, body->pose.position, length, beam, depth);
    return (Flow){rotation_undo(axes, flow.velocity), rotation_undo(axes, flow.acceleration)};
}

// Added mass is part of the inertia, never a lagging force, so any amount of it is stable.
static Twist total_inertia(const Body *body) {
    const BoatParameters *p = body->parameters;
    const Twist *added = &p->model.added_mass;
    return (Twist){vec3_add_scaled((Vec3){p->mass, p->mass, p->mass}, added->linear, body->afloat),
                   vec3_add_scaled(p->model.inertia, added->angular, body->afloat)};
}

static Vec3 divided(Vec3 a, Vec3 b) {
    return (Vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

// The hydrodynamic model's inertia couples the motions. It is in the hull's frame.
static void coupled_inertia(const Body *body, double inertia[MOTIONS][MOTIONS]) {
    Twist own = total_inertia(body);
    double diagonal[MOTIONS];
    memcpy(diagonal, &own, sizeof diagonal);
    memset(inertia, 0, sizeof(double[MOTIONS][MOTIONS]));
    for (size_t i = 0; i < MOTIONS; i++) {
        inertia[i][i] = diagonal[i];
    }
    seakeeping_add_inertia(body, inertia);
    for (size_t i = 0; body->planing > 0 && i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            inertia[i][j] += body->planing * body->parameters->density * body->strips.inertia[i][j];
        }
    }
}

// The momentum of a motion, or the wrench that an acceleration takes.
static Wrench body_momentum(const Body *body, Twist motion) {
    if (body->seakeeping) {
        double inertia[MOTIONS][MOTIONS];
        coupled_inertia(body, inertia);
        return inertia_times((double *)inertia, motion);
    }
    Twist inertia = total_inertia(body);
    return (Wrench){vec3_times(inertia.linear, motion.linear),
                    vec3_times(inertia.angular, motion.angular)};
}

static Twist coupled_response(const Body *body, Wrench wrench) {
    double inertia[MOTIONS][MOTIONS];
    coupled_inertia(body, inertia);
    if (!boat_is_towed(body->parameters)) {
        double values[MOTIONS];
        memcpy(values, &wrench, sizeof values);
        matrix_solve((double *)inertia, MOTIONS, values, 1);
        Twist response;
        memcpy(&response, values, sizeof response);
        return response;
    }
    // A tow leaves two motions free: straight up, and pitch.
    Twist rise = {.linear = body->pose.axes.z};
    Twist pitch = {.angular = {0, 1, 0}};
    Wrench of_rise = inertia_times((double *)inertia, rise);
    double coupling = wrench_power(of_rise, pitch);
    double matrix[4] = {wrench_power(of_rise, rise), coupling, coupling, inertia[PITCH][PITCH]};
    double rates[2] = {wrench_power(wrench, rise), wrench_power(wrench, pitch)};
    matrix_solve(matrix, 2, rates, 1);
    return (Twist){vec3_scale(rise.linear, rates[0]), {0, rates[1], 0}};
}

Twist body_response(const Body *body, Wrench wrench) {
    if (boat_is_towed(body->parameters) && body->parameters->tow_is_fixed) {
        return (Twist){{0, 0, 0}, {0, 0, 0}};
    }
    if (body->seakeeping) {
        return coupled_response(body, wrench);
    }
    Twist inertia = total_inertia(body);
    if (!boat_is_towed(body->parameters)) {
        return (Twist){divided(wrench.force, inertia.linear),
                       divided(wrench.torque, inertia.angular)};
    }
    Vec3 up = body->pose.axes.z;
    double rise = vec3_dot(up, wrench.force) / vec3_dot(up, vec3_times(inertia.linear, up));
    return (Twist){vec3_scale(up, rise), {0, wrench.torque.y / inertia.angular.y, 0}};
}

void body_apply_impulse(const Body *body, BodyState *state, Wrench impulse) {
    Twist change = body_response(body, impulse);
    state->velocity = vec3_add(state->velocity, rotation_apply(&body->pose.axes, change.linear));
    state->spin = vec3_add(state->spin, change.angular);
}

double body_kinetic_energy(const Body *body, const BodyState *state) {
    Twist motion = body_motion(body, state);
    return wrench_power(body_momentum(body, motion), motion) / 2;
}

// The added mass acts through the inertia, but the outputs show it as a force: the strips' part
// under planing, and the rest under radiation. `inertial` is the whole inertia times
// `acceleration`.
static void book_added_mass(const Body *body, Twist acceleration, Vec3 inertial,
                            Wrench forces[FORCE_COUNT]) {
    const BoatParameters *p = body->parameters;
    Vec3 added =
        body->seakeeping
            ? vec3_add_scaled(inertial, acceleration.linear, -p->mass)
            : vec3_scale(vec3_times(p->model.added_mass.linear, acceleration.linear), body->afloat);
    if (body->planing > 0) {
        Vec3 of_strips =
            vec3_scale(inertia_times((const double *)body->strips.inertia, acceleration).force,
                       body->planing * p->density);
        forces[FORCE_PLANING].force = vec3_subtract(forces[FORCE_PLANING].force, of_strips);
        added = vec3_subtract(added, of_strips);
    }
    forces[FORCE_RADIATION].force = vec3_subtract(forces[FORCE_RADIATION].force, added);
}

// The torque starts from the gyroscopic term of Euler's equations, (I ω) × ω.
BodyEvaluation body_evaluate(const Body *body, const BodyState *state) {
    const BoatModel *model = &body->parameters->model;
    const Rotation *axes = &body->pose.axes;
    BodyEvaluation result;
    body_forces(body, body_motion(body, state), result.forces);

    Twist inertia = total_inertia(body);
    Wrench total = {vec3_scale(axes->z, -model->weight),
                    vec3_cross(vec3_times(inertia.angular, state->spin), state->spin)};
    for (ForceKind force = 0; force < FORCE_COUNT; force++) {
        total = wrench_add_scaled(total, result.forces[force], 1);
    }
    Twist acceleration = body_response(body, total);
    result.rate = (BodyState){state->velocity, rotation_apply(axes, acceleration.linear),
                              quaternion_rate(state->attitude, state->spin), acceleration.angular};
    Vec3 inertial = body_momentum(body, acceleration).force;
    result.tow_force = vec3_dot(axes->x, vec3_subtract(inertial, total.force));
    book_added_mass(body, acceleration, inertial, result.forces);
    return result;
}

#include "experiments/boat/forces/seakeeping.h"

#include "experiments/boat/forces/laws.h"

// The speed ahead is smoothed over this many of the solver's units of time, √(length / g): about
// two periods of a wave as long as the boat.
static const double SPEED_SMOOTHING = 5;
// As a boat comes to stand on its nose, the rate at which its heading turns has no bound. So the
// tangent of its trim is held to this.
static const double STEEPEST_NOSE = 10;

Seakeeping *seakeeping_create(const Body *body, const BoatFlow *flow, Arena *arena, Error *error) {
    const BoatParameters *p = body->parameters;
    Seakeeping *seakeeping = ARENA_NEW(arena, Seakeeping, 1, error);
    if (!seakeeping) {
        return NULL;
    }
    seakeeping->flow = *flow;
    flow_instant_mass(flow, seakeeping->added_mass);
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        seakeeping->poles[m] = flow_pole(flow, m);
    }
    seakeeping->speed_limit =
        body->under_way ? speed_terms_limit(seakeeping, p->model.stiffness[MODE_PITCH]) : 0;
    seakeeping->roll =
        roll_damping(flow, p->density, 2 * PI / boat_natural_period(&p->model, MODE_ROLL));
    return diffraction_create(seakeeping, &body->sea, arena, error) ? seakeeping : NULL;
}

Rotation seakeeping_axes(const Body *body) {
    const Rotation *rest = &body->parameters->model.floating.axes;
    Vec3 up = body->pose.axes.z;
    Vec3 port = vec3_cross(up, rest->x);
    double length = vec3_length(port);
    port = length > 1e-9 ? vec3_scale(port, 1 / length) : rest->y;
    return (Rotation){vec3_cross(port, up), port, up};
}

void twist_to_level(const Rotation *level, Twist twist, double motions[MOTIONS]) {
    Twist turned = {rotation_apply(level, twist.linear), rotation_apply(level, twist.angular)};
    memcpy(motions, &turned, sizeof turned);
}

Wrench wrench_from_level(const Rotation *level, const double forces[MOTIONS]) {
    return (Wrench){rotation_undo(level, (Vec3){forces[SURGE], forces[SWAY], forces[HEAVE]}),
                    rotation_undo(level, (Vec3){forces[ROLL], forces[PITCH], forces[YAW]})};
}

// The water's momentum at infinite frequency, in the hull's frame.
static Wrench added_momentum(const Seakeeping *seakeeping, const Rotation *level, Twist motion) {
    double motions[MOTIONS];
    double momenta[MOTIONS] = {0};
    twist_to_level(level, motion, motions);
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            momenta[i] += seakeeping->start.share * seakeeping->added_mass[i][j] * motions[j];
        }
    }
    return wrench_from_level(level, momenta);
}

void seakeeping_add_inertia(const Body *body, double inertia[MOTIONS][MOTIONS]) {
    Rotation level = seakeeping_axes(body);
    for (size_t j = 0; j < MOTIONS; j++) {
        double column[MOTIONS] = {0};
        column[j] = 1;
        Twist unit;
        memcpy(&unit, column, sizeof unit);
        Wrench momentum = added_momentum(body->seakeeping, &level, unit);
        memcpy(column, &momentum, sizeof column);
        for (size_t i = 0; i < MOTIONS; i++) {
            inertia[i][j] += column[i];
        }
    }
}

// The drive is the motion that the memory's oscillators feel. It and their force are each scaled by
// the square root of the share, so that the memory can give no energy however the share changes.
static void find_drive(const Body *body, Twist motion, double drive[MOTIONS]) {
    Rotation level = seakeeping_axes(body);
    twist_to_level(&level, motion, drive);
    drive[HEAVE] += speed_terms_rise(body);
    for (size_t j = 0; j < MOTIONS; j++) {
        drive[j] *= sqrt(body->seakeeping->start.share);
    }
}

// The memory at the body's time, by the trapezoidal rule from the start of the step. That rule is
// stable at any step, and keeps a passive system passive. With h as half the step, the oscillator
// of memory.h has the mean velocity
//     (q' + h width · drive - h frequency² q) / (1 + h width + h² frequency²)
// over the step. `memory` may be the one at the start.
static void advance_memory(const Body *body, Twist motion, MemoryState *memory) {
    const Seakeeping *seakeeping = body->seakeeping;
    const MemoryState *start = &seakeeping->start.memory;
    double half_step = (body->time - seakeeping->start.time) / 2;
    double drive[MOTIONS];
    find_drive(body, motion, drive);
    for (size_t j = 0; j < MOTIONS; j++) {
        drive[j] = (drive[j] + seakeeping->start.drive[j]) / 2;
    }
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        const MemoryPole *pole = &seakeeping->poles[m];
        double spring = half_step * pole->frequency * pole->frequency;
        double gain = half_step * pole->width;
        double relief = 1 / (1 + gain + half_step * spring);
        for (size_t j = 0; j < MOTIONS; j++) {
            double velocity = start->velocities[m][j];
            double mean = relief * (velocity + gain * drive[j] - spring * start->positions[m][j]);
            memory->positions[m][j] = start->positions[m][j] + 2 * half_step * mean;
            memory->velocities[m][j] = 2 * mean - velocity;
        }
    }
}

void seakeeping_release(Body *body, Twist motion, double share) {
    Seakeeping *seakeeping = body->seakeeping;
    seakeeping->start.share = share;
    seakeeping->start.speed = vec3_dot(seakeeping_axes(body).x, motion.linear);
    find_drive(body, motion, seakeeping->start.drive);
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        const MemoryPole *pole = &seakeeping->poles[m];
        for (size_t j = 0; j < MOTIONS; j++) {
            seakeeping->start.memory.positions[m][j] =
                pole->width * seakeeping->start.drive[j] / (pole->frequency * pole->frequency);
        }
    }
}

void seakeeping_arrive(Body *body, Twist motion, double share) {
    Seakeeping *seakeeping = body->seakeeping;
    advance_memory(body, motion, &seakeeping->start.memory);
    double step = body->time - seakeeping->start.time;
    double speed = vec3_dot(seakeeping_axes(body).x, motion.linear);
    seakeeping->start.speed +=
        (speed - seakeeping->start.speed) * step / (step + SPEED_SMOOTHING * seakeeping->flow.time);
    seakeeping->start.time = body->time;
    seakeeping->start.share = share;
}

void seakeeping_depart(Body *body, Twist motion) {
    find_drive(body, motion, body->seakeeping->start.drive);
}

// The added mass A turns with the heading, at the rate r = c·ω, where c is `axis` and z is up. With
// the water's momentum (p, h) = A (v, ω), Lagrange's equations give a part that is in the body's
// inertia, and the wrench
//     r A (z × v, z × ω) - r (z × p, z × h) - (0, c) z·(v × p + ω × h),
// which does no work. The last term is Munk's moment. Under way it is left out here, since
// hull_lift_wrench includes it.
static Wrench turning_wrench(const Body *body, const Rotation *level, Twist motion) {
    Vec3 nose = body->parameters->model.floating.axes.x;
    Vec3 up = level->z;
    double slope = vec3_dot(nose, up) / fmax(vec3_dot(nose, level->x), 1 / STEEPEST_NOSE);
    Vec3 axis = vec3_add_scaled(up, level->x, -slope);
    double rate = vec3_dot(axis, motion.angular);
    Wrench momentum = added_momentum(body->seakeeping, level, motion);
    Wrench turned =
        added_momentum(body->seakeeping, level,
                       (Twist){vec3_cross(up, motion.linear), vec3_cross(up, motion.angular)});
    turned = wrench_add_scaled(
        turned, (Wrench){vec3_cross(up, momentum.force), vec3_cross(up, momentum.torque)}, -1);
    double munk = vec3_dot(up, vec3_add(vec3_cross(motion.linear, momentum.force),
                                        vec3_cross(motion.angular, momentum.torque)));
    return wrench_add_scaled((Wrench){.torque = vec3_scale(axis, body->under_way ? 0 : -munk)},
                             turned, rate);
}

Wrench wave_making_wrench(const Situation *now) {
    const Body *body = now->body;
    const Seakeeping *seakeeping = body->seakeeping;
    MemoryState memory;
    advance_memory(body, now->motion, &memory);
    double forces[MOTIONS] = {0};
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            for (size_t i = 0; i < MOTIONS; i++) { // the strengths are symmetric
                forces[i] += seakeeping->poles[m].strength[j][i] * memory.velocities[m][j];
            }
        }
    }
    if (body->under_way) {
        speed_terms_add(body, now->motion, &memory, forces);
    }
    Rotation level = seakeeping_axes(body);
    return wrench_add_scaled(turning_wrench(body, &level, now->motion),
                             wrench_from_level(&level, forces), -sqrt(seakeeping->start.share));
}

Wrench roll_damping_wrench(const Situation *now) {
    const Seakeeping *seakeeping = now->body->seakeeping;
    Vec3 axis = now->parameters->model.floating.axes.x;
    double moment = roll_damping_moment(&seakeeping->roll, vec3_dot(axis, now->motion.angular),
                                        seakeeping->start.speed);
    return (Wrench){.torque = vec3_scale(axis, seakeeping->start.share * moment)};
}

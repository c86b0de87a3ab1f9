#include "experiments/boat/forces/laws.h"
#include "experiments/boat/underway/friction.h"
#include "geometry/clip.h"
#include "numerics/scalar.h"

// Air reaches the chines and the transom of a planing hull, which so loses some of its buoyancy.
// Brown, "An experimental and theoretical study of planing surfaces with trim flaps" (1971). The
// static term of Savitsky's lift, over the whole buoyancy, is 0.315 τ^0.1 √λ, which is 0.63 at a
// trim of 4° and a wetted length of 3 beams.
static const double PLANING_BUOYANCY = 0.624;

// The cosines of the tilt between which a boat that tumbles stops planing: 53° and 73°.
static const double STILL_PLANES = 0.6, TUMBLES = 0.3;

// A transom of draft T is dry from U = 2.5 √(g T) on (Doctors, and Maki, measure 2 to 3.5).
static const double DRY_TRANSOM_FROUDE = 2.5;

// The fit for the sinkage in running_hull.c ends at this Froude number.
static const double LAST_SQUAT_FROUDE = 0.45;

bool under_way_create(UnderWay **under_way, const BoatParameters *p, const Hull *hull, Arena *arena,
                      Error *error) {
    *under_way = NULL;
    if (!boat_is_under_way(p)) {
        return true;
    }
    UnderWay *made = *under_way = ARENA_NEW(arena, UnderWay, 1, error);
    if (!made) {
        return false;
    }
    made->curve = (WaveResistanceCurve){.sources = &made->hull.sources};
    return running_hull_create(&made->hull, &hull->surface, &p->model.upright, arena, error);
}

double under_way_buoyancy(double planing) {
    return 1 - planing * (1 - PLANING_BUOYANCY);
}

// --- Planing ---

void body_plane(Body *body, Twist motion) {
    const RunningHull *hull = &body->under_way->hull;
    double gravity = body->parameters->gravity;
    body->planing = running_hull_planing(hull, motion.linear.x, gravity) *
                    smooth_step((body->pose.axes.z.z - TUMBLES) / (STILL_PLANES - TUMBLES));
    body->strips = (StripLoads){0};
    StripState state = {&body->sea, body->simd, body->time, gravity, &body->pose, motion};
    for (size_t i = 0; body->planing > 0 && i < hull->demihull_count; i++) {
        strips_add_loads(&body->strips, &hull->sections[i], &state);
    }
}

Wrench planing_wrench(const Situation *now) {
    return wrench_scale(now->body->strips.pressure, now->body->planing * now->parameters->density);
}

// --- Friction ---

Wrench friction_under_way(const Situation *now, Wrench of_faces, double speed) {
    const BoatParameters *p = now->parameters;
    const Body *body = now->body;
    const RunningHull *hull = &body->under_way->hull;
    double displacing = (1 - body->planing) * (1 + hull->form_factor) *
                        rough_friction_coefficient(speed, hull->length, p->viscosity, p->roughness);
    Wrench friction = wrench_scale(of_faces, displacing * p->density / 2);
    if (body->strips.wetted_area > 0) {
        double length = body->strips.wetted_area / body->strips.transom_girths;
        // By Bernoulli, the pressure that lifts the hull slows the water along it.
        double speed_squared = now->motion.linear.x * now->motion.linear.x;
        double pressure = body->strips.pressure.force.z / body->strips.wetted_area;
        double slowing = lesser(greater(1 - 2 * pressure / speed_squared, 0), 1);
        double planing =
            body->planing * slowing *
            rough_friction_coefficient(now->motion.linear.x, length, p->viscosity, p->roughness);
        friction = wrench_add_scaled(friction, body->strips.friction, planing * p->density / 2);
    }
    return friction;
}

// --- The waves that the hull makes ---

// The level direction in which the bow points, in the hull's frame.
static Vec3 level_ahead(const Rotation *axes) {
    Vec3 ahead = vec3_add_scaled((Vec3){1, 0, 0}, axes->z, -axes->z.x);
    return vec3_scale(ahead, 1 / greater(vec3_length(ahead), 1e-9));
}

// Their resistance, and the suction that makes a moving ship sink a little: ρ g times the
// waterplane's area times the sinkage.
Wrench wave_resistance_wrench(const Situation *now) {
    const BoatParameters *p = now->parameters;
    const Body *body = now->body;
    if (!body->afloat || body->planing == 1) {
        return NO_WRENCH;
    }
    const Hydrostatics *rest = &p->model.upright;
    Vec3 ahead = level_ahead(&body->pose.axes);
    double speed = vec3_dot(ahead, now->motion.linear);
    double froude = running_hull_froude(&body->under_way->hull, fabs(speed), p->gravity);
    double drag = michell_area(&body->under_way->curve, froude) * speed * fabs(speed);
    double held = lesser(froude, LAST_SQUAT_FROUDE);
    double suction = p->gravity * rest->waterplane_area * body->under_way->hull.squat * held * held;
    double factor = -(1 - body->planing) * p->density;
    Vec3 center = p->model.center_of_mass;
    return wrench_add_scaled(
        wrench_at(vec3_scale(ahead, factor * drag), vec3_subtract(rest->buoyancy_center, center)),
        wrench_at(body->pose.axes.z, vec3_subtract(rest->flotation_center, center)),
        factor * suction);
}

// --- The transom ---

// The push of the water on the transom, over ρg, if its level there were lower by `drop`.
static Wrench transom_push(const Body *body, double drop) {
    const RunningHull *hull = &body->under_way->hull;
    Wrench push = NO_WRENCH;
    for (size_t i = 0; i < hull->transom_face_count; i++) {
        Face face = hull->transom_faces[i];
        Triangle whole = surface_triangle(&body->hull->surface, face);
        double heads[3];
        for (size_t k = 0; k < 3; k++) {
            heads[k] = body->immersion.head[face.corners[k]] - drop;
        }
        Piece pieces[3];
        size_t count = clip_triangle(&whole, heads, pieces);
        for (const Piece *piece = pieces; piece < pieces + count; piece++) {
            // A linear pressure acts as three forces, each of one corner's pressure on a third of
            // the area, and a quarter of the way from the centroid to that corner.
            const Vec3 *c = piece->triangle.corners;
            Vec3 inward = vec3_scale(triangle_area_vector(&piece->triangle), -1.0 / 6);
            Vec3 sum = vec3_add(vec3_add(c[0], c[1]), c[2]);
            for (size_t k = 0; k < 3 && piece->wet; k++) {
                Vec3 arm = vec3_subtract(vec3_scale(vec3_add(sum, c[k]), 0.25), body->pose.center);
                push = wrench_add_scaled(push, wrench_at(inward, arm), piece->depths[k]);
            }
        }
    }
    return push;
}

// Buoyancy has the water push on the transom as it does at rest. This takes back what is lost as
// the flow leaves the transom, and the level behind it falls with the square of the speed.
Wrench transom_wrench(const Situation *now) {
    const BoatParameters *p = now->parameters;
    const Body *body = now->body;
    double speed = greater(now->motion.linear.x, 0) / DRY_TRANSOM_FROUDE;
    double weight = p->density * p->gravity;
    Wrench lost = wrench_scale(transom_push(body, 0), -weight * under_way_buoyancy(body->planing));
    return body->planing == 1
               ? lost
               : wrench_add_scaled(lost, transom_push(body, speed * speed / p->gravity),
                                   weight * (1 - body->planing));
}

// --- The hull as a wing ---

// Jones's slender wing: a section of draft T carries the sideways momentum (π/2) ρ T² v, and the
// force on a strip is the change of that as the water passes aft. Behind the deepest section the
// shed vortices keep T from shrinking. A drag of the cross flow adds to it at large drift angles.
static Wrench sideways_wrench(const HullSections *sections, Twist motion, Vec3 center) {
    double speed = greater(motion.linear.x, 0);
    motion.angular.x = 0; // Ikeda's roll damping has the lift of rolling
    double deepest = 0;
    double momentum = 0;
    Wrench total = NO_WRENCH;
    for (size_t i = STATION_COUNT; i-- > 0;) {
        const Station *station = &sections->stations[i];
        Vec3 arm = vec3_subtract(vec3_add(station->keel, (Vec3){0, 0, station->draft / 2}), center);
        double drift = twist_at(motion, arm).y;
        double ahead = momentum;
        deepest = greater(deepest, station->draft);
        momentum = PI / 2 * deepest * deepest * drift;
        double drag = BROADSIDE_DRAG / 2 * station->draft * sections->spacing * drift * fabs(drift);
        total = wrench_add_scaled(total, wrench_at((Vec3){0, 1, 0}, arm),
                                  -speed * (momentum - ahead) - drag);
    }
    return total;
}

Wrench hull_lift_wrench(const Situation *now) {
    const Body *body = now->body;
    const RunningHull *hull = &body->under_way->hull;
    Wrench total = NO_WRENCH;
    for (size_t i = 0; body->afloat && body->planing < 1 && i < hull->demihull_count; i++) {
        total = wrench_add_scaled(
            total, sideways_wrench(&hull->sections[i], now->through_water, body->pose.center),
            (1 - body->planing) * now->parameters->density);
    }
    return total;
}

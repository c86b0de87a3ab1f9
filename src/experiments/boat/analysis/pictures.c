#include "experiments/boat/analysis/pictures.h"

#include "experiments/boat/model/outputs.h"
#include "geometry/clip.h"

static const double WATER_EXTENT = 0.8; // each way, in hull lengths
static const double LEAST_LENGTH = 1.5; // in beams, so that a wide hull has water beside it too

// The law of loads.kernel.c for one piece: positive where the water pushes, negative where it
// sucks.
static double drag_pressure(const FaceLaws *laws, Vec3 velocity, Vec3 across) {
    double speed = vec3_length(velocity);
    double facing = vec3_dot(velocity, across);
    if (!laws->pressure_on || facing == 0) {
        return 0;
    }
    const DragLaw *law = facing > 0 ? &laws->pressure : &laws->suction;
    double cosine = fabs(facing) / (speed * vec3_length(across));
    return copysign((law->linear + law->quadratic * speed) * speed *
                        portable_pow(cosine, law->exponent),
                    facing);
}

// A dry piece has no pressure.
static void write_piece(Point *point, size_t place, const Body *body, const Piece *piece,
                        Twist through_water) {
    const BoatParameters *p = body->parameters;
    Vec3 middle = {0, 0, 0};
    for (size_t corner = 0; corner < 3; corner++) {
        Vec3 arm = vec3_subtract(piece->triangle.corners[corner], body->pose.center);
        Vec3 offset = rotation_apply(&body->pose.axes, arm);
        size_t first = 3 * (3 * place + corner);
        point_set_float(point, OUT_PIECE_POSITION, first, offset.x);
        point_set_float(point, OUT_PIECE_POSITION, first + 1, offset.y);
        point_set_float(point, OUT_PIECE_POSITION, first + 2, offset.z + body->pose.position.z);
        middle = vec3_add_scaled(middle, arm, 1.0 / 3);
    }
    double head = (piece->depths[0] + piece->depths[1] + piece->depths[2]) / 3;
    double drag = piece->wet ? drag_pressure(&body->laws, twist_at(through_water, middle),
                                             triangle_area_vector(&piece->triangle))
                             : 0;
    point_set_float(point, OUT_PIECE_PRESSURE, place,
                    piece->wet ? p->density * p->gravity * head : 0);
    point_set_float(point, OUT_PIECE_DRAG_PRESSURE, place, drag);
}

static size_t write_hull(Point *point, size_t frame, const Body *body, const BodyState *state) {
    const MeshSurface *surface = &body->hull->surface;
    Twist motion = body_motion(body, state);
    size_t written = 0;
    for (size_t i = 0; i < surface->face_count; i++) {
        Triangle whole = surface_triangle(surface, surface->faces[i]);
        Twist through_water = motion;
        double heads[3];
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = surface->faces[i].corners[corner];
            heads[corner] = body->immersion.head[vertex];
            if (body->immersion.flow) {
                through_water.linear =
                    vec3_add_scaled(through_water.linear, body->immersion.flow[vertex], -1.0 / 3);
            }
        }
        Piece pieces[3];
        size_t count = clip_triangle(&whole, heads, pieces);
        for (size_t k = 0; k < count; k++) {
            write_piece(point, written++ * point->lengths[AXIS_FRAME] + frame, body, &pieces[k],
                        through_water);
        }
    }
    return written;
}

static void write_water(Point *point, size_t frame, const Body *body) {
    double reach = WATER_EXTENT * fmax(body->hull->size.x, LEAST_LENGTH * body->hull->size.y);
    double offsets[SURFACE_NODES];
    for (size_t i = 0; i < SURFACE_NODES; i++) {
        offsets[i] = reach * (2.0 * (double)i / (SURFACE_NODES - 1) - 1);
        point_set_real(point, OUT_SURFACE_X, i, offsets[i]);
        point_set_real(point, OUT_SURFACE_Y, i, offsets[i]);
    }
    const size_t nodes = (size_t)SURFACE_NODES * SURFACE_NODES;
    for (size_t i = 0; point->outputs[OUT_SURFACE_ELEVATION] && i < nodes; i++) {
        Vec3 place = vec3_add(body->pose.position,
                              (Vec3){offsets[i % SURFACE_NODES], offsets[i / SURFACE_NODES], 0});
        point_set_float(point, OUT_SURFACE_ELEVATION, frame * nodes + i,
                        sea_elevation(&body->sea, body->time, place));
    }
}

size_t boat_write_picture(Point *point, size_t frame, const Body *body, const BodyState *state) {
    point_set_real(point, OUT_FRAME_TIME, frame, body->time);
    write_water(point, frame, body);
    return write_hull(point, frame, body, state);
}

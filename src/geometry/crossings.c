#include "geometry/crossings.h"

#include "geometry/polygon.h"

// A face that stops short of another is extended to it, unless they are within about 20° of
// parallel: then it would meet it far away.
static const double LEAST_SINE = 0.35;

// A point this near to an edge, as a share of the edge's length, is on it.
static const double ON_EDGE = 1e-12;

// How far a neighbor may reach into a face by round-off, as a share of the resolution.
static const double NEIGHBOR_SLACK = 0.125;

static Bounds face_bounds(const void *context, uint32_t face) {
    const Crossings *crossings = context;
    Triangle triangle = surface_triangle(crossings->surface, crossings->surface->faces[face]);
    return bounds_around(triangle.corners, 3, crossings->resolution);
}

// A triangle that is thinner than the resolution has no direction to speak of.
static Vec3 normal_or_zero(const Triangle *triangle, double resolution) {
    double span = bounds_diagonal(bounds_around(triangle->corners, 3, 0));
    return 2 * triangle_area(triangle) <= resolution * span ? (Vec3){0} : triangle_normal(triangle);
}

// Numbers the parts from 1, and returns how many there are.
static uint32_t number_parts(Crossings *crossings, size_t count, uint32_t *queue) {
    uint32_t part = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        size_t waiting = 0;
        if (!crossings->parts[seed]) {
            crossings->parts[seed] = ++part;
            queue[waiting++] = seed;
        }
        while (waiting > 0) {
            const uint32_t *twins = &crossings->twins[3 * queue[--waiting]];
            for (size_t k = 0; k < 3; k++) {
                if (twins[k] != NO_TWIN && !crossings->parts[twins[k] / 3]) {
                    crossings->parts[twins[k] / 3] = part;
                    queue[waiting++] = twins[k] / 3;
                }
            }
        }
    }
    return part;
}

bool crossings_create(Crossings *crossings, const MeshSurface *surface, double near, Arena *arena,
                      Error *error) {
    size_t count = surface->face_count + surface->lid_count;
    *crossings = (Crossings){surface,
                             surface_twins(surface, arena, error),
                             ARENA_NEW(arena, uint32_t, count, error),
                             ARENA_NEW(arena, Vec3, count, error),
                             .resolution = surface_resolution(surface),
                             .near = near};
    uint32_t *queue = ARENA_NEW(arena, uint32_t, count, error);
    if (!crossings->twins || !crossings->parts || !crossings->normals || !queue) {
        return false;
    }
    crossings->one_part = number_parts(crossings, count, queue) == 1;
    for (size_t i = 0; i < count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        crossings->normals[i] = normal_or_zero(&triangle, crossings->resolution);
    }
    return box_tree_build(&crossings->tree, count, face_bounds, crossings, arena, error);
}

typedef struct {
    uint32_t index;
    Triangle triangle;
    Vec3 normal;
} PlacedFace;

static PlacedFace place_face(const Crossings *crossings, uint32_t face) {
    return (PlacedFace){face, surface_triangle(crossings->surface, crossings->surface->faces[face]),
                        crossings->normals[face]};
}

static double height_over(const PlacedFace *face, Vec3 point) {
    return vec3_dot(face->normal, vec3_subtract(point, face->triangle.corners[0]));
}

static bool lies_in_plane(const PlacedFace *face, const PlacedFace *plane, double resolution) {
    const Vec3 *c = face->triangle.corners;
    return fabs(height_over(plane, c[0])) <= resolution &&
           fabs(height_over(plane, c[1])) <= resolution &&
           fabs(height_over(plane, c[2])) <= resolution;
}

// It is enough that either lies in the other's plane, since that of a small face is uncertain.
static bool share_plane(const PlacedFace *a, const PlacedFace *b, double resolution) {
    return vec3_dot(b->normal, b->normal) > 0 &&
           (lies_in_plane(b, a, resolution) || lies_in_plane(a, b, resolution));
}

// Across edge k, toward the face's inside, and as long as the edge.
static Vec3 inward_of(const PlacedFace *face, size_t k) {
    const Vec3 *c = face->triangle.corners;
    return vec3_cross(face->normal, vec3_subtract(c[(k + 1) % 3], c[k]));
}

// Whether a point in the face's plane lies within the face or on its edge.
static bool covers(const PlacedFace *face, Vec3 point) {
    for (size_t k = 0; k < 3; k++) {
        Vec3 inward = inward_of(face, k);
        if (vec3_dot(inward, vec3_subtract(point, face->triangle.corners[k])) <
            -ON_EDGE * vec3_dot(inward, inward)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const Crossings *crossings;
    PlacedFace face;
    Vec3 inward[3], middle;
    double edge_offsets[3]; // along `inward`
    double slack;           // how far a neighbor may reach in by round-off
    double near;            // 0 for a face so small that a gap would take most of it
    Buffer *traces;
    bool overlaid;
} FaceTracer;

// Keeps the part of a segment that is more than the resolution inside the face, if there is any.
static bool add_trace(FaceTracer *tracer, Vec3 from, Vec3 to) {
    double resolution = tracer->crossings->resolution;
    double first = 0;
    double last = 1;
    for (size_t k = 0; k < 3; k++) {
        Vec3 corner = tracer->face.triangle.corners[k];
        double start = vec3_dot(tracer->inward[k], vec3_subtract(from, corner)) - resolution;
        double end = vec3_dot(tracer->inward[k], vec3_subtract(to, corner)) - resolution;
        if (start <= 0 && end <= 0) {
            return false;
        }
        first = start < 0 ? greater(first, start / (start - end)) : first;
        last = end < 0 ? lesser(last, start / (start - end)) : last;
    }
    Vec3 along = vec3_subtract(to, from);
    if ((last - first) * vec3_length(along) <= resolution) {
        return false;
    }
    FaceTrace trace = {{vec3_add_scaled(from, along, first), vec3_add_scaled(from, along, last)}};
    buffer_append(tracer->traces, &trace, sizeof trace);
    return true;
}

// Adds the segment in which the other face meets this one's plane. `heights` are those of its
// corners over that plane.
static void trace_crossing(FaceTracer *tracer, const PlacedFace *other, const double heights[3]) {
    double resolution = tracer->crossings->resolution;
    const Vec3 *c = other->triangle.corners;
    Vec3 ends[3];
    size_t count = 0;
    for (size_t k = 0; k < 3; k++) {
        double here = heights[k];
        double next = heights[(k + 1) % 3];
        if (fabs(here) <= resolution) {
            ends[count++] = c[k];
        } else if (fabs(next) > resolution && (here < 0) != (next < 0)) {
            ends[count++] =
                vec3_add_scaled(c[k], vec3_subtract(c[(k + 1) % 3], c[k]), here / (here - next));
        }
    }
    if (count == 2) {
        add_trace(tracer, ends[0], ends[1]);
    }
}

// For a face that may stop short of this one: adds the line in which their planes meet, along the
// part of the other face that is within `near` of this one's plane.
static void trace_approach(FaceTracer *tracer, const PlacedFace *other, Vec3 line) {
    const PlacedFace *face = &tracer->face;
    double level = vec3_dot(face->normal, face->triangle.corners[0]);
    ConvexPolygon near;
    ConvexPolygon lower;
    ConvexPolygon rest;
    polygon_from_triangle(&near, &other->triangle);
    polygon_split(&near, face->normal, level + tracer->crossings->near, 0, &lower, &rest);
    polygon_split(&lower, face->normal, level - tracer->crossings->near, 0, &rest, &near);
    if (near.count == 0) {
        return;
    }
    Vec3 slope = vec3_cross(other->normal, line);
    Vec3 base =
        vec3_add_scaled(near.corners[0], slope,
                        -height_over(face, near.corners[0]) / vec3_dot(slope, face->normal));
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t i = 0; i < near.count; i++) {
        double along = vec3_dot(vec3_subtract(near.corners[i], base), line) / vec3_dot(line, line);
        first = lesser(first, along);
        last = greater(last, along);
    }
    add_trace(tracer, vec3_add_scaled(base, line, first), vec3_add_scaled(base, line, last));
}

// Whether the triangle lies wholly beyond one of the face's edges, as its neighbors do.
static bool is_beside(const FaceTracer *tracer, const MeshSurface *surface, Face face,
                      double margin) {
    for (size_t k = 0; k < 3; k++) {
        double limit = tracer->edge_offsets[k] - margin;
        if (vec3_dot(tracer->inward[k], surface->vertices[face.corners[0]]) <= limit &&
            vec3_dot(tracer->inward[k], surface->vertices[face.corners[1]]) <= limit &&
            vec3_dot(tracer->inward[k], surface->vertices[face.corners[2]]) <= limit) {
            return true;
        }
    }
    return false;
}

static bool trace_face(void *context, uint32_t index) {
    FaceTracer *tracer = context;
    const Crossings *crossings = tracer->crossings;
    bool may_stop_short =
        tracer->near > 0 && crossings->parts[index] != crossings->parts[tracer->face.index];
    double margin = may_stop_short ? tracer->near / LEAST_SINE : -tracer->slack;
    if (index == tracer->face.index ||
        is_beside(tracer, crossings->surface, crossings->surface->faces[index], margin)) {
        return true;
    }
    PlacedFace other = place_face(crossings, index);
    const Vec3 *c = other.triangle.corners;
    Vec3 line = vec3_cross(tracer->face.normal, other.normal);
    if (may_stop_short && vec3_length(line) > LEAST_SINE) {
        trace_approach(tracer, &other, line);
    } else if (share_plane(&tracer->face, &other, crossings->resolution)) {
        for (size_t k = 0; k < 3; k++) {
            tracer->overlaid |= add_trace(tracer, c[k], c[(k + 1) % 3]);
        }
        tracer->overlaid |= covers(&other, tracer->middle);
    } else {
        const PlacedFace *face = &tracer->face;
        double heights[3] = {height_over(face, c[0]), height_over(face, c[1]),
                             height_over(face, c[2])};
        trace_crossing(tracer, &other, heights);
    }
    return true;
}

bool crossings_trace(const Crossings *crossings, uint32_t face, Buffer *traces) {
    FaceTracer tracer = {crossings, place_face(crossings, face), .traces = traces};
    const Vec3 *c = tracer.face.triangle.corners;
    for (size_t k = 0; k < 3; k++) {
        Vec3 inward = inward_of(&tracer.face, k);
        tracer.inward[k] = vec3_scale(inward, 1 / vec3_length(inward));
        tracer.edge_offsets[k] = vec3_dot(tracer.inward[k], c[k]);
    }
    tracer.middle = triangle_middle(&tracer.face.triangle);
    bool is_small = bounds_diagonal(bounds_around(c, 3, 0)) < 2 * crossings->near;
    tracer.near = crossings->one_part || is_small ? 0 : crossings->near;
    tracer.slack = NEIGHBOR_SLACK * crossings->resolution;
    box_tree_visit(&crossings->tree, bounds_around(c, 3, tracer.near), trace_face, &tracer);
    return tracer.overlaid;
}

typedef struct {
    const Crossings *crossings;
    PlacedFace face;
    Vec3 point;
} RepeatSearch;

// Faces go before lids. Among either, a whole part goes first, so that few faces need to be cut.
static uint64_t precedence(const Crossings *crossings, uint32_t face) {
    uint64_t is_lid = face >= crossings->surface->face_count;
    return is_lid << 63 | (uint64_t)crossings->parts[face] << 32 | face;
}

static bool misses_point(void *context, uint32_t index) {
    const RepeatSearch *search = context;
    const Crossings *crossings = search->crossings;
    if (precedence(crossings, index) >= precedence(crossings, search->face.index)) {
        return true;
    }
    PlacedFace other = place_face(crossings, index);
    return !(share_plane(&search->face, &other, crossings->resolution) &&
             covers(&other, search->point));
}

bool crossings_is_repeated(const Crossings *crossings, uint32_t face, Vec3 point) {
    RepeatSearch search = {crossings, place_face(crossings, face), point};
    return !box_tree_visit(&crossings->tree, bounds_around(&point, 1, 0), misses_point, &search);
}

typedef struct {
    const MeshSurface *surface;
    Vec3 from, to;
} SightLine;

// A line passes through a triangle if it turns the same way about all three edges. Two faces see
// their common edge with exactly opposite signs, so no line slips between them.
static bool misses_line(void *context, uint32_t index) {
    const SightLine *line = context;
    Triangle triangle = surface_triangle(line->surface, line->surface->faces[index]);
    Vec3 along = vec3_subtract(line->to, line->from);
    Vec3 a = vec3_subtract(triangle.corners[0], line->from);
    Vec3 b = vec3_subtract(triangle.corners[1], line->from);
    Vec3 c = vec3_subtract(triangle.corners[2], line->from);
    Vec3 base = vec3_cross(a, b);
    double u = vec3_dot(along, base);
    double v = vec3_dot(along, vec3_cross(b, c));
    double w = vec3_dot(along, vec3_cross(c, a));
    if (lesser(u, lesser(v, w)) < 0 && greater(u, greater(v, w)) > 0) {
        return true;
    }
    double share = vec3_dot(base, c) / (u + v + w); // of the way, where it meets the plane
    return !(share > 0 && share <= 1);
}

bool crossings_is_clear(const Crossings *crossings, Vec3 from, Vec3 to) {
    SightLine line = {crossings->surface, from, to};
    return box_tree_visit_along(&crossings->tree, from, to, misses_line, &line);
}

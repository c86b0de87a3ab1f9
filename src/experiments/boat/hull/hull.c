#include "experiments/boat/hull/hull.h"

#include "numerics/quaternion.h"

#include <string.h>

const char *const hull_axis_names[] = {"x", "y", "z", "-x", "-y", "-z", NULL};
static const Vec3 axis_directions[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                       {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

static const double MIN_LENGTH = 1e-4, MAX_LENGTH = 1e7; // m
static const double MIN_THICKNESS = 1e-4;                // of the longest side
static const double ON_CENTER_PLANE = 1e-5;              // of the longest side

// Of the longest side: 1 cm on a boat of 5 m.
static const double USUAL_GAP = 0.002;

// A hull that is fewer gaps long would fill the columns in which its inside is sought.
static const double FEWEST_GAPS = 10;

static ShapeSize shape_size(const HullParameters *p) {
    if (p->shape == SHAPE_SPHERE) {
        return (ShapeSize){p->diameter, p->diameter, p->diameter, 0, (double)p->triangles};
    }
    return (ShapeSize){p->length, p->beam, p->depth, p->deadrise, (double)p->triangles};
}

bool hull_resolve(HullParameters *p, Error *error) {
    if (p->source == HULL_FROM_FILE) {
        if (p->forward % 3 == p->up % 3) {
            return FAIL_PARAMETER(error, "hull.up",
                                  "hull.forward (%s) and hull.up (%s) must be different axes",
                                  hull_axis_names[p->forward], hull_axis_names[p->up]);
        }
        return true;
    }
    const Shape *shape = &hull_shapes[p->shape];
    resolve_auto(&p->length, shape->length);
    resolve_auto(&p->beam, shape->beam_share * p->length);
    resolve_auto(&p->depth, shape->depth_share * p->length);
    ShapeSize size = shape_size(p);
    double chine = shape->chined_share * shape_chine_height(&size);
    if (chine >= p->depth) {
        return FAIL_PARAMETER(error, "hull.deadrise",
                              "at this deadrise the bottom rises %.4g m, past the deck at %.4g m; "
                              "lower it or raise hull.depth",
                              chine, p->depth);
    }
    return true;
}

static const char *hull_name(const HullParameters *p) {
    return p->source == HULL_FROM_FILE ? p->file->path : "the hull";
}

static Vec3 in_hull_axes(const HullParameters *p, Vec3 in_file) {
    Vec3 forward = axis_directions[p->forward];
    Vec3 up = axis_directions[p->up];
    return rotation_apply(&(Rotation){forward, vec3_cross(up, forward), up}, in_file);
}

static void turn_into_hull_frame(const HullParameters *p, Buffer *triangles) {
    Triangle *all = (Triangle *)triangles->data;
    for (size_t i = 0; i < 3 * (triangles->size / sizeof *all); i++) {
        Vec3 *corner = &all[i / 3].corners[i % 3];
        *corner = vec3_scale(in_hull_axes(p, *corner), p->scale);
    }
}

// Joins half a hull to its mirror image, without any wall that closed it at y = 0.
static bool complete_half(const char *name, Buffer *triangles, Error *error) {
    Triangle *all = (Triangle *)triangles->data;
    size_t count = triangles->size / sizeof *all;
    Vec3 low;
    Vec3 high;
    triangles_bounds(all, count, &low, &high);
    double near = ON_CENTER_PLANE * longest_side(vec3_subtract(high, low));
    if ((low.y < -near && high.y > near) || count > MESH_MAX_TRIANGLES / 2) {
        return FAIL_PARAMETER(error, "hull.half",
                              "%s: half a hull must lie on one side of y = 0 and have at most %d "
                              "triangles; this spans y = %.4g to %.4g m and has %zu",
                              name, MESH_MAX_TRIANGLES / 2, low.y, high.y, count);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int on_plane = 0;
        for (Vec3 *corner = all[i].corners; corner < all[i].corners + 3; corner++) {
            if (fabs(corner->y) <= near) {
                corner->y = 0;
                on_plane++;
            }
        }
        if (on_plane < 3) {
            all[kept++] = all[i];
        }
    }
    buffer_truncate(triangles, kept * sizeof *all);
    triangles_mirror(triangles, TO_OTHER_SIDE);
    return buffer_check(triangles, error);
}

static bool gather_triangles(const HullParameters *p, Buffer *triangles, MeshFrame *frame,
                             Error *error) {
    if (p->source == HULL_FROM_SHAPE) {
        ShapeSize size = shape_size(p);
        hull_shapes[p->shape].build(&size, triangles);
        return buffer_check(triangles, error);
    }
    Buffer contents = {0};
    bool good = input_file_read(p->file, &contents, error) &&
                mesh_read(&contents, p->file->path, triangles, frame, error);
    buffer_free(&contents);
    if (!good) {
        return false;
    }
    turn_into_hull_frame(p, triangles);
    return !p->half || complete_half(p->file->path, triangles, error);
}

static Vec3 size_of(const Buffer *triangles) {
    Vec3 low = {0, 0, 0};
    Vec3 high = {0, 0, 0};
    if (triangles->size > 0) {
        triangles_bounds((Triangle *)triangles->data, triangles->size / sizeof(Triangle), &low,
                         &high);
    }
    return vec3_subtract(high, low);
}

static bool check_size(const HullParameters *p, Vec3 size, Error *error) {
    double length = longest_side(size);
    if (length < MIN_LENGTH || length > MAX_LENGTH ||
        fmin(size.x, fmin(size.y, size.z)) < MIN_THICKNESS * length) {
        return FAIL_PARAMETER(error, p->source == HULL_FROM_FILE ? "hull.file" : "hull.length",
                              "%s measures %.4g by %.4g by %.4g m; its longest side must be from "
                              "%g to %g m, and its shortest at least %g of that",
                              hull_name(p), size.x, size.y, size.z, MIN_LENGTH, MAX_LENGTH,
                              MIN_THICKNESS);
    }
    return true;
}

static void set_lane(double field[3][GROUP_FACES], size_t lane, Vec3 value) {
    field[0][lane] = value.x;
    field[1][lane] = value.y;
    field[2][lane] = value.z;
}

static bool group_faces(Hull *hull, Arena *arena, Error *error) {
    const MeshSurface *surface = &hull->surface;
    hull->group_count = (surface->face_count + GROUP_FACES - 1) / GROUP_FACES;
    FaceGroup *groups = ARENA_NEW(arena, FaceGroup, hull->group_count, error);
    Face *faces = ARENA_NEW(arena, Face, hull->group_count * GROUP_FACES, error);
    if (!groups || !faces) {
        return false;
    }
    for (size_t i = 0; i < surface->face_count; i++) {
        faces[i] = surface->faces[i];
        FaceGroup *group = &groups[i / GROUP_FACES];
        size_t lane = i % GROUP_FACES;
        Triangle triangle = surface_triangle(surface, faces[i]);
        Vec3 across = triangle_area_vector(&triangle);
        double length = vec3_length(across);
        set_lane(group->base, lane, triangle.corners[0]);
        set_lane(group->edges[0], lane, vec3_subtract(triangle.corners[1], triangle.corners[0]));
        set_lane(group->edges[1], lane, vec3_subtract(triangle.corners[2], triangle.corners[0]));
        set_lane(group->normal, lane, vec3_scale(across, length > 0 ? 1 / length : 0));
        group->area[lane] = length / 2;
    }
    hull->groups = groups;
    hull->group_faces = faces;
    return true;
}

static HullKey hull_key(const HullParameters *p) {
    if (p->source == HULL_FROM_FILE) {
        HullKey key = {
            {p->scale, p->forward, p->up, p->half, isnan(p->gap) ? 0 : p->gap, p->freeboard}};
        memcpy(key.checksum, input_file_identity(p->file)->hex, sizeof key.checksum);
        return key;
    }
    ShapeSize size = shape_size(p);
    return (HullKey){
        .numbers = {p->shape, size.length, size.beam, size.depth, size.deadrise, size.triangles}};
}

static bool add_freeboard(const HullParameters *p, MeshSurface *surface, Arena *arena,
                          Error *error) {
    if (surface->findings.open_decks == 0 || surface->findings.holes > 0) {
        return FAIL_PARAMETER(error, "hull.freeboard",
                              "%s: sides can be raised only on a hull that is open at the top and "
                              "nowhere else; leave out hull.freeboard, or check hull.up",
                              p->file->path);
    }
    return surface_raise_sides(surface, p->freeboard, arena, error);
}

static bool find_skin(const HullParameters *p, const Buffer *triangles, MeshFrame frame, Hull *hull,
                      Arena *arena, Error *error) {
    double length = longest_side(size_of(triangles));
    hull->gap = isnan(p->gap) ? USUAL_GAP * length : p->gap;
    if (hull->gap * SKIN_MAX_GAPS < length * (1 - 1e-9) || hull->gap > length / FEWEST_GAPS) {
        // The limits are moved inward, so that they are still allowed when rounded to three digits.
        return FAIL_PARAMETER(error, "hull.gap",
                              "%s is %.4g m long, so hull.gap must be from %.3g "
                              "to %.3g m",
                              p->file->path, length, 1.005 * length / SKIN_MAX_GAPS,
                              0.995 * length / FEWEST_GAPS);
    }
    if (!surface_of_skin(triangles, hull->gap, &hull->surface, &hull->leak, arena, error)) {
        if (error->kind == ERROR_INPUT) {
            error_prefix(error,
                         "%s is too tangled; simplify it or raise hull.gap: ", p->file->path);
        }
        return false;
    }
    hull->states_up = vec3_length(frame.up) > 0;
    hull->water_at_zero = frame.water_at_zero;
    hull->likely_axes = hull_likely_axes(&hull->surface, in_hull_axes(p, frame.up));
    return p->freeboard == 0 || add_freeboard(p, &hull->surface, arena, error);
}

static void *build_hull(const void *context, Arena *arena, Error *error) {
    const HullParameters *p = context;
    Hull *hull = ARENA_NEW(arena, Hull, 1, error);
    Buffer triangles = {0};
    MeshFrame frame = {0};
    bool good =
        hull && gather_triangles(p, &triangles, &frame, error) &&
        check_size(p, size_of(&triangles), error) &&
        (p->source == HULL_FROM_FILE ? find_skin(p, &triangles, frame, hull, arena, error)
                                     : surface_of_solid(&triangles, &hull->surface, arena, error));
    buffer_free(&triangles);
    if (!good || !group_faces(hull, arena, error)) {
        return NULL;
    }
    hull->key = hull_key(p);
    hull->size = vec3_subtract(hull->surface.high, hull->surface.low);
    hull->area = surface_area(&hull->surface);
    return hull;
}

const Hull *hull_acquire(const HullParameters *p, Cache *cache, Error *error) {
    HullKey key = hull_key(p);
    return cache_acquire(cache, build_hull, &key, sizeof key, p, error);
}

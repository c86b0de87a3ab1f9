// Measures of a surface, and adding faces to it.
#include "geometry/mend.h"

#include <string.h>

double surface_face_area(const MeshSurface *surface, Face face) {
    Triangle triangle = surface_triangle(surface, face);
    return triangle_area(&triangle);
}

double surface_area(const MeshSurface *surface) {
    double area = 0;
    for (size_t i = 0; i < surface->face_count; i++) {
        area += surface_face_area(surface, surface->faces[i]);
    }
    return area;
}

// Each face makes a cone with the mesh's middle, of a third of its area times its height.
double surface_volume(const MeshSurface *surface) {
    Vec3 apex = surface_middle(surface);
    double volume = 0;
    for (size_t i = 0; i < surface->face_count + surface->lid_count; i++) {
        Triangle face = surface_triangle(surface, surface->faces[i]);
        volume += vec3_dot(triangle_area_vector(&face), vec3_subtract(face.corners[0], apex)) / 6;
    }
    return volume;
}

void surface_extent(const MeshSurface *surface, Vec3 direction, double *low, double *high) {
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < surface->vertex_count; i++) {
        double height = vec3_dot(surface->vertices[i], direction);
        least = lesser(height, least);
        most = greater(height, most);
    }
    *low = least;
    *high = most;
}

void triangles_bounds(const Triangle *triangles, size_t count, Vec3 *low, Vec3 *high) {
    Bounds bounds = bounds_around(triangles[0].corners, 3, 0);
    for (size_t i = 1; i < count; i++) {
        bounds = bounds_union(bounds, bounds_around(triangles[i].corners, 3, 0));
    }
    *low = bounds.low;
    *high = bounds.high;
}

// Copies `size` bytes and then those of `more` to `at`, and returns where they end.
static void *join(void *at, const void *bytes, size_t size, const Buffer *more) {
    if (size > 0) {
        memcpy(at, bytes, size);
    }
    return mempcpy((char *)at + size, buffer_text(more), more->size);
}

bool surface_extend(MeshSurface *surface, Additions *additions, Arena *arena, Error *error) {
    size_t face_count = surface->face_count + additions->faces.size / sizeof(Face);
    size_t lid_count = surface->lid_count + additions->lids.size / sizeof(Face);
    size_t rim_count = surface->rim_count + additions->rim.size / sizeof(RimVertex);
    Face *faces = ARENA_NEW(arena, Face, face_count + lid_count, error);
    RimVertex *rim = ARENA_NEW(arena, RimVertex, rim_count, error);
    bool good = faces && rim && buffer_check(&additions->faces, error) &&
                buffer_check(&additions->lids, error) && buffer_check(&additions->rim, error);
    if (good) {
        Face *lids =
            join(faces, surface->faces, surface->face_count * sizeof *faces, &additions->faces);
        join(lids, surface->faces + surface->face_count, surface->lid_count * sizeof *faces,
             &additions->lids);
        join(rim, surface->rim, surface->rim_count * sizeof *rim, &additions->rim);
        surface->faces = faces;
        surface->face_count = face_count;
        surface->lid_count = lid_count;
        surface->rim = rim;
        surface->rim_count = rim_count;
    }
    buffer_free(&additions->faces);
    buffer_free(&additions->lids);
    buffer_free(&additions->rim);
    return good;
}

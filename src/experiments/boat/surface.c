// Measures of a surface, and the list of its edges.
#include "experiments/boat/surface.h"

double surface_face_area(const Surface *surface, Face face) {
    Triangle triangle = surface_triangle(surface, face);
    return vec3_length(triangle_area_vector(&triangle)) / 2;
}

double surface_area(const Surface *surface) {
    double area = 0;
    for (size_t i = 0; i < surface->face_count; i++) {
        area += surface_face_area(surface, surface->faces[i]);
    }
    return area;
}

void surface_extent(const Surface *surface, Vec3 direction, double *low, double *high) {
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < surface->vertex_count; i++) {
        double height = vec3_dot(surface->vertices[i], direction);
        least = height < least ? height : least;
        most = height > most ? height : most;
    }
    *low = least;
    *high = most;
}

void triangles_bounds(const Triangle *triangles, size_t count, Vec3 *low, Vec3 *high) {
    *low = *high = triangles[0].corners[0];
    for (size_t i = 0; i < 3 * count; i++) {
        Vec3 p = triangles[i / 3].corners[i % 3];
        *low = (Vec3){fmin(low->x, p.x), fmin(low->y, p.y), fmin(low->z, p.z)};
        *high = (Vec3){fmax(high->x, p.x), fmax(high->y, p.y), fmax(high->z, p.z)};
    }
}

Keyed *surface_sorted_edges(const Surface *surface, Arena *scratch, Error *error) {
    size_t count = 3 * surface->face_count;
    Keyed *edges = ARENA_NEW(scratch, Keyed, count, error);
    if (!edges) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t a = half_edge_start(surface, i);
        uint64_t b = half_edge_end(surface, i);
        edges[i] = (Keyed){a < b ? a << 32 | b : b << 32 | a, i};
    }
    return keyed_sort(edges, count, error) ? edges : NULL;
}

// Reads any bytes as a mesh, and finds the skin of what comes out. The result must be a closed
// surface. Assimp is not fuzzed, so of its formats only our own check of a PLY file is tried.
#include "formats/mesh_reader.h"
#include "geometry/surface.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The area vectors of a closed surface add up to nothing.
static void require_closed(const MeshSurface *surface) {
    Vec3 sum = {0, 0, 0};
    size_t count = surface->face_count + surface->lid_count;
    for (size_t i = 0; i < count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        sum = vec3_add(sum, triangle_area_vector(&triangle));
    }
    double size = vec3_length(vec3_subtract(surface->high, surface->low));
    if (!(vec3_length(sum) <= 1e-12 * (double)count * size * size)) {
        abort();
    }
}

// Few columns make many runs.
static double coarse_gap(const Buffer *triangles) {
    Vec3 low;
    Vec3 high;
    triangles_bounds((const Triangle *)triangles->data, triangles->size / sizeof(Triangle), &low,
                     &high);
    return fmax(vec3_length(vec3_subtract(high, low)) / 30, 1e-9);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer contents = {0};
    Buffer triangles = {0};
    Arena arena = {0};
    Error error;
    MeshSurface surface;
    buffer_append(&contents, data, size);
    MeshFrame frame;
    if (mesh_scene_format(&contents)) {
        (void)mesh_check_ply(&contents, &error);
    } else if (mesh_read(&contents, "fuzz", &triangles, &frame, &error) &&
               surface_of_skin(&triangles, coarse_gap(&triangles), &surface, &(Leak){0}, &arena,
                               &error)) {
        require_closed(&surface);
    }
    arena_free(&arena);
    buffer_free(&contents);
    buffer_free(&triangles);
    return 0;
}

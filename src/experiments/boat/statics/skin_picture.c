// The hull's mesh as outputs, for the picture of its skin and for export.
#include "experiments/boat/model/outputs.h"
#include "experiments/boat/statics/statics.h"

size_t boat_mesh_triangles(const Hull *hull) {
    return hull->surface.face_count + hull->surface.lid_count + hull->surface.inside_count;
}

// Triangle number `index`, with its corners measured from the center of mass.
static MeshRole mesh_triangle(const BoatParameters *p, const Hull *hull, size_t index,
                              Triangle *triangle) {
    const MeshSurface *surface = &hull->surface;
    size_t closed = surface->face_count + surface->lid_count;
    *triangle = index < closed ? surface_triangle(surface, surface->faces[index])
                               : surface->inside[index - closed];
    for (size_t k = 0; k < 3; k++) {
        triangle->corners[k] = vec3_subtract(triangle->corners[k], p->model.center_of_mass);
    }
    return index < surface->face_count ? MESH_SKIN : index < closed ? MESH_LID : MESH_INSIDE;
}

void boat_write_mesh(Point *point, const Hull *hull) {
    const BoatParameters *p = point->parameters;
    if (!point->outputs[OUT_MESH_POSITION] && !point->outputs[OUT_MESH_ROLE] &&
        !point->outputs[OUT_MESH_DEPTH]) {
        return;
    }
    for (size_t i = 0; i < boat_mesh_triangles(hull); i++) {
        Triangle triangle;
        point_set_small(point, OUT_MESH_ROLE, i, (int)mesh_triangle(p, hull, i, &triangle));
        for (size_t k = 0; k < 3; k++) {
            Vec3 arm = triangle.corners[k];
            point_set_float(point, OUT_MESH_POSITION, 9 * i + 3 * k, arm.x);
            point_set_float(point, OUT_MESH_POSITION, 9 * i + 3 * k + 1, arm.y);
            point_set_float(point, OUT_MESH_POSITION, 9 * i + 3 * k + 2, arm.z);
            point_set_float(point, OUT_MESH_DEPTH, 3 * i + k,
                            -p->model.floating_height - vec3_dot(arm, p->model.floating.axes.z));
        }
    }
}

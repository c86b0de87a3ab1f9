// The columns of a designer's hydrostatic table, for the upright boat.
#include "experiments/boat/model/outputs.h"
#include "experiments/boat/statics/statics.h"
#include "geometry/clip.h"

static const double KG_PER_TONNE = 1000, CM_PER_M = 100;

// A face in the world's axes, with z from the water's surface.
static Triangle seen_from_water(const MeshSurface *surface, size_t face,
                                const Hydrostatics *state) {
    Triangle triangle = surface_triangle(surface, surface->faces[face]);
    for (size_t k = 0; k < 3; k++) {
        triangle.corners[k] = rotation_apply(&state->axes, triangle.corners[k]);
        triangle.corners[k].z -= state->level;
    }
    return triangle;
}

static size_t cut_at_water(const Triangle *triangle, Piece pieces[3]) {
    const Vec3 *c = triangle->corners;
    return clip_triangle(triangle, (double[]){-c[0].z, -c[1].z, -c[2].z}, pieces);
}

// Not the bounds of the wet hull, since a bulb or a bulge may reach further than the waterline.
static Bounds waterline_bounds(const MeshSurface *surface, const Hydrostatics *state) {
    Bounds bounds = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    for (size_t i = 0; i < surface->face_count; i++) {
        Triangle triangle = seen_from_water(surface, i, state);
        Piece pieces[3];
        if (cut_at_water(&triangle, pieces) > 1) {
            bounds = bounds_union(bounds, bounds_around(&pieces[0].triangle.corners[1], 2, 0));
        }
    }
    return bounds;
}

// The wet surface aft of a station, the waterplane and the section there close a volume, so their
// area vectors add up to zero. The waterplane's has no x. The section's area is thus minus the x of
// the wet surface's.
static double section_area(const MeshSurface *surface, const Hydrostatics *state, double station) {
    double area = 0;
    for (size_t i = 0; i < surface->face_count + surface->lid_count; i++) {
        Triangle triangle = seen_from_water(surface, i, state);
        Piece pieces[3];
        for (size_t count = cut_at_water(&triangle, pieces); count-- > 0;) {
            const Vec3 *c = pieces[count].triangle.corners;
            double aft[3] = {station - c[0].x, station - c[1].x, station - c[2].x};
            Piece parts[3];
            size_t k = pieces[count].wet ? clip_triangle(&pieces[count].triangle, aft, parts) : 0;
            while (k-- > 0) {
                area -= parts[k].wet ? triangle_area_vector(&parts[k].triangle).x / 2 : 0;
            }
        }
    }
    return area;
}

static void write_coefficients(Point *point, const Hull *hull) {
    const BoatParameters *p = point->parameters;
    const Hydrostatics *upright = &p->model.upright;
    Bounds waterline = waterline_bounds(&hull->surface, upright);
    double length = waterline.high.x - waterline.low.x;
    double beam = waterline.high.y - waterline.low.y;
    Vec3 amidships = bounds_middle(waterline);
    amidships.z = upright->level;
    double draft = rotation_undo(&upright->axes, amidships).z - boat_keel(p, hull).z;
    double section = section_area(&hull->surface, upright, amidships.x);
    point_set_real(point, OUT_WATERLINE_LENGTH, 0, length);
    point_set_real(point, OUT_WATERLINE_BEAM, 0, beam);
    point_set_real(point, OUT_MOMENT_TO_TRIM, 0,
                   p->model.stiffness[MODE_PITCH] / p->gravity / length / KG_PER_TONNE / CM_PER_M);
    point_set_real(point, OUT_WATERPLANE_COEFFICIENT, 0,
                   upright->waterplane_area / (length * beam));
    if (section > 0) {
        point_set_real(point, OUT_PRISMATIC_COEFFICIENT, 0, upright->volume / (section * length));
    }
    if (draft > 0) {
        point_set_real(point, OUT_BLOCK_COEFFICIENT, 0, upright->volume / (length * beam * draft));
        point_set_real(point, OUT_MIDSHIP_COEFFICIENT, 0, section / (beam * draft));
    }
}

Vec3 boat_keel(const BoatParameters *p, const Hull *hull) {
    const MeshSurface *surface = &hull->surface;
    return (Vec3){p->model.center_of_mass.x, surface_middle(surface).y, p->baseline};
}

void boat_write_form(Point *point, const Hull *hull) {
    static const size_t need_waterline[] = {
        OUT_WATERLINE_LENGTH,       OUT_WATERLINE_BEAM,      OUT_MOMENT_TO_TRIM,
        OUT_BLOCK_COEFFICIENT,      OUT_MIDSHIP_COEFFICIENT, OUT_PRISMATIC_COEFFICIENT,
        OUT_WATERPLANE_COEFFICIENT,
    };
    const BoatParameters *p = point->parameters;
    const Hydrostatics *upright = &p->model.upright;
    double kb = upright->buoyancy_center.z - boat_keel(p, hull).z;
    point_set_real(point, OUT_KEEL_TO_BUOYANCY, 0, kb);
    point_set_real(point, OUT_KEEL_TO_METACENTER, 0, kb + upright->moment_yy / upright->volume);
    point_set_real(point, OUT_LONGITUDINAL_BUOYANCY, 0, upright->buoyancy_center.x);
    point_set_real(point, OUT_LONGITUDINAL_FLOTATION, 0, upright->flotation_center.x);
    point_set_real(point, OUT_TONNES_PER_CENTIMETER, 0,
                   p->density * upright->waterplane_area / KG_PER_TONNE / CM_PER_M);
    for (size_t i = 0; i < COUNT_OF(need_waterline); i++) {
        if (point->outputs[need_waterline[i]]) {
            write_coefficients(point, hull);
            break;
        }
    }
}

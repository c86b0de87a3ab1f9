#include "experiments/boat/panels/wet_hull.h"

#include "geometry/clip.h"

// Corners are rounded to this, so that a model and its ship get the very same panels.
static const double GRAIN = 0x1p-26;
// A face that is no deeper than this share of the hull's height lies in the surface, and is dry.
static const double SURFACE_FILM = 1e-6;
// The two sides of a symmetric hull are often cut into different triangles. This much of a
// difference between them is far under the solver's own error.
static const double MOST_ASYMMETRY = 2e-3;

void triangle_divide(const Triangle *triangle, const double heights[3], Buffer *above,
                     Buffer *below) {
    Piece pieces[3];
    size_t count = clip_triangle(triangle, heights, pieces);
    for (size_t i = 0; i < count; i++) {
        Buffer *side = pieces[i].wet ? above : below;
        if (side && vec3_length(triangle_area_vector(&pieces[i].triangle)) > GRAIN * GRAIN) {
            buffer_append(side, &pieces[i].triangle, sizeof(Triangle));
        }
    }
}

static void collect_wet(Buffer *wet, const MeshSurface *surface, const Rotation *axes,
                        double level) {
    double film = SURFACE_FILM * (surface->high.z - surface->low.z);
    for (size_t i = 0; i < surface->face_count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        double depths[3];
        for (size_t k = 0; k < 3; k++) {
            Vec3 *corner = &triangle.corners[k];
            *corner = rotation_apply(axes, *corner);
            corner->z = fabs(corner->z - level) < film ? 0 : corner->z - level;
            depths[k] = -corner->z;
        }
        triangle_divide(&triangle, depths, wet, NULL);
    }
}

static double to_grain(double x) {
    return GRAIN * rint(x / GRAIN);
}

static void normalize(WetHull *wet, double level) {
    size_t count = 0;
    Triangle *triangles = triangles_of(&wet->triangles, &count);
    Vec3 low;
    Vec3 high;
    triangles_bounds(triangles, count, &low, &high);
    wet->unit = fmax(fmax(high.x - low.x, high.y - low.y), -low.z);
    wet->origin = (Vec3){(low.x + high.x) / 2, (low.y + high.y) / 2, level};
    wet->size = (Vec3){to_grain((high.x - low.x) / wet->unit),
                       to_grain((high.y - low.y) / wet->unit), to_grain(-low.z / wet->unit)};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 3; k++) {
            Vec3 p = triangles[i].corners[k];
            triangles[kept].corners[k] =
                (Vec3){to_grain((p.x - wet->origin.x) / wet->unit),
                       to_grain((p.y - wet->origin.y) / wet->unit), to_grain(p.z / wet->unit)};
        }
        double area = vec3_length(triangle_area_vector(&triangles[kept])) / 2;
        wet->area += area;
        kept += area > 0;
    }
    buffer_truncate(&wet->triangles, kept * sizeof(Triangle));
}

// Adds the line in which a triangle crosses a station. Going up from the deep, each face that looks
// down leads into the hull and each other face out of it; `entries` counts that at each buttock.
static void add_crossing(WetHull *wet, size_t station, const Triangle *triangle,
                         int entries[WET_BUTTOCKS]) {
    double x = wet_station_x(wet, station);
    const Vec3 *p = triangle->corners;
    Piece pieces[3];
    if (clip_triangle(triangle, (double[]){p[0].x - x, p[1].x - x, p[2].x - x}, pieces) == 1) {
        return;
    }
    Vec3 a = pieces[0].triangle.corners[1];
    Vec3 b = pieces[0].triangle.corners[2];
    int entry = triangle_area_vector(triangle).z < 0 ? 1 : -1;
    WetSection *section = &wet->sections[station];
    section->area -= entry * fabs(a.y - b.y) * (a.z + b.z) / 2;
    section->beam += entry * fabs(a.y - b.y);
    section->draft = fmax(section->draft, -fmin(a.z, b.z));
    double first = ceil(WET_BUTTOCKS * (fmin(a.y, b.y) / wet->size.y + 0.5) - 0.5);
    double end = ceil(WET_BUTTOCKS * (fmax(a.y, b.y) / wet->size.y + 0.5) - 0.5);
    for (size_t j = (size_t)fmax(first, 0); (double)j < fmin(end, WET_BUTTOCKS); j++) {
        entries[j] += entry;
    }
}

static void cut_sections(WetHull *wet) {
    int entries[WET_STATIONS][WET_BUTTOCKS] = {{0}};
    size_t count = 0;
    const Triangle *triangles = triangles_of(&wet->triangles, &count);
    for (size_t i = 0; i < count; i++) {
        Vec3 low;
        Vec3 high;
        triangles_bounds(&triangles[i], 1, &low, &high);
        size_t station = (size_t)fmax(0, WET_STATIONS * (low.x / wet->size.x + 0.5) - 0.5);
        for (; station < WET_STATIONS && wet_station_x(wet, station) <= high.x; station++) {
            add_crossing(wet, station, &triangles[i], entries[station]);
        }
    }
    for (size_t station = 0; station < WET_STATIONS; station++) {
        for (size_t j = 0; j < WET_BUTTOCKS; j++) {
            wet->sections[station].pierces[j] = entries[station][j] > 0;
        }
    }
}

// The moments ∫ x^i y^j z^k dA with i + j + k up to 3, in coordinates that run to ±1. Those that
// are odd in a mirror plane vanish. They are summed by a rule that is exact for cubics: 27/60 of a
// triangle's area at its centroid, 3/60 at each corner, and 8/60 at the middle of each edge.
enum { MOMENT_POWERS = 4 };
typedef double WetMoments[MOMENT_POWERS][MOMENT_POWERS][MOMENT_POWERS];

static void add_moments(WetMoments moments, const WetHull *wet, Vec3 point, double weight) {
    Vec3 u = {2 * point.x / wet->size.x, 2 * point.y / wet->size.y, 2 * point.z / wet->size.z + 1};
    for (size_t i = 0; i < MOMENT_POWERS; i++) {
        double with_y = weight;
        for (size_t j = 0; i + j < MOMENT_POWERS; j++) {
            double with_z = with_y;
            for (size_t k = 0; i + j + k < MOMENT_POWERS; k++) {
                moments[i][j][k] += with_z;
                with_z *= u.z;
            }
            with_y *= u.y;
        }
        weight *= u.x;
    }
}

static unsigned mirrors_by_moments(const WetHull *wet) {
    WetMoments moments = {{{0}}};
    size_t count = 0;
    const Triangle *triangles = triangles_of(&wet->triangles, &count);
    for (size_t i = 0; i < count; i++) {
        const Vec3 *p = triangles[i].corners;
        double share = vec3_length(triangle_area_vector(&triangles[i])) / (2 * wet->area);
        add_moments(moments, wet, triangle_middle(&triangles[i]), share * 27 / 60);
        for (size_t k = 0; k < 3; k++) {
            add_moments(moments, wet, p[k], share * 3 / 60);
            add_moments(moments, wet, vec3_scale(vec3_add(p[k], p[(k + 1) % 3]), 0.5),
                        share * 8 / 60);
        }
    }
    unsigned broken = 0;
    for (size_t i = 0; i < MOMENT_POWERS; i++) {
        for (size_t j = 0; j < MOMENT_POWERS; j++) {
            for (size_t k = 0; k < MOMENT_POWERS; k++) {
                if (fabs(moments[i][j][k]) > MOST_ASYMMETRY) {
                    broken |= (i % 2 ? MIRROR_ENDS : 0) | (j % 2 ? MIRROR_SIDES : 0);
                }
            }
        }
    }
    return (MIRROR_SIDES | MIRROR_ENDS) & ~broken;
}

// The moments alone can mislead, as for a shape that repeats after a third of a turn.
static bool waterplane_is_mirrored(const WetHull *wet, unsigned mirror) {
    const double most_unmatched = 0.02; // of its cells; those at its edge can fall either way
    double filled = 0;
    double unmatched = 0;
    for (size_t i = 0; i < WET_STATIONS; i++) {
        const WetSection *image = &wet->sections[mirror == MIRROR_ENDS ? WET_STATIONS - 1 - i : i];
        for (size_t j = 0; j < WET_BUTTOCKS; j++) {
            bool pierces = wet->sections[i].pierces[j];
            filled += pierces;
            unmatched +=
                pierces && !image->pierces[mirror == MIRROR_SIDES ? WET_BUTTOCKS - 1 - j : j];
        }
    }
    return unmatched <= most_unmatched * filled;
}

static void keep_positive_side(WetHull *wet, Vec3 normal) {
    Buffer kept = {.failed = wet->triangles.failed};
    size_t count = 0;
    const Triangle *triangles = triangles_of(&wet->triangles, &count);
    for (size_t i = 0; i < count; i++) {
        const Vec3 *p = triangles[i].corners;
        double heights[3] = {vec3_dot(p[0], normal), vec3_dot(p[1], normal),
                             vec3_dot(p[2], normal)};
        triangle_divide(&triangles[i], heights, &kept, NULL);
    }
    buffer_free(&wet->triangles);
    wet->triangles = kept;
}

bool wet_hull_cut(WetHull *wet, const MeshSurface *surface, const Rotation *axes, double level,
                  unsigned allowed_mirrors, Error *error) {
    *wet = (WetHull){0};
    collect_wet(&wet->triangles, surface, axes, level);
    if (!buffer_check(&wet->triangles, error)) {
        return false;
    }
    if (wet->triangles.size > 0) {
        normalize(wet, level);
    }
    if (!(wet->size.x * wet->size.y * wet->size.z > 0)) {
        return FAIL_PARAMETER(error, "model",
                              "the hull is barely wet, so the hydrodynamic model has nothing to "
                              "solve; raise the mass, or check the hull's size");
    }
    cut_sections(wet);
    unsigned mirrors = allowed_mirrors & mirrors_by_moments(wet);
    for (unsigned mirror = MIRROR_SIDES; mirror <= MIRROR_ENDS; mirror *= 2) {
        if (mirrors & mirror && waterplane_is_mirrored(wet, mirror)) {
            wet->mirrors |= mirror;
            keep_positive_side(wet, (Vec3){mirror == MIRROR_ENDS, mirror == MIRROR_SIDES, 0});
        }
    }
    return buffer_check(&wet->triangles, error);
}

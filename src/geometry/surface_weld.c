// Joins loose triangles at their shared vertices, and drops those that collapse or repeat.
#include "base/keyed_sort.h"
#include "geometry/box_tree.h"
#include "geometry/mend.h"

double surface_resolution(const MeshSurface *surface) {
    Vec3 size = vec3_subtract(surface->high, surface->low);
    return greater(longest_side(size), MORTON_LEAST_SIDE) / MORTON_CELLS;
}

// Fills in the vertices, and a face in `loose` for each triangle. Vertices weld when they share a
// cell. In Morton order, those that are near in memory are mostly wet or dry together.
static bool weld_vertices(MeshSurface *surface, const Triangle *triangles, size_t count,
                          Face *loose, Arena *arena, Arena *scratch, Error *error) {
    Keyed *corners = ARENA_NEW(scratch, Keyed, 3 * count, error);
    if (!corners) {
        return false;
    }
    Vec3 size = vec3_subtract(surface->high, surface->low);
    Vec3 middle = vec3_add_scaled(surface->low, size, 0.5);
    double cell = surface_resolution(surface);
    for (uint32_t i = 0; i < 3 * count; i++) {
        corners[i] = (Keyed){morton_key(triangles[i / 3].corners[i % 3], middle, cell), i};
    }
    if (!keyed_sort(corners, 3 * count, error)) {
        return false;
    }
    size_t distinct = 1;
    for (size_t i = 1; i < 3 * count; i++) {
        distinct += corners[i].key != corners[i - 1].key;
    }
    surface->vertices = ARENA_NEW(arena, Vec3, distinct, error);
    if (!surface->vertices) {
        return false;
    }
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t at = corners[i].index;
        if (i == 0 || corners[i].key != corners[i - 1].key) {
            surface->vertices[surface->vertex_count++] = triangles[at / 3].corners[at % 3];
        }
        loose[at / 3].corners[at % 3] = (uint32_t)surface->vertex_count - 1;
    }
    return true;
}

// The same winding, starting from the lowest vertex number.
static Face lowest_first(Face face) {
    const uint32_t *c = face.corners;
    int first = c[0] < c[1] ? (c[0] < c[2] ? 0 : 2) : (c[1] < c[2] ? 1 : 2);
    return (Face){{c[first], c[(first + 1) % 3], c[(first + 2) % 3]}};
}

static bool same_vertices(Face a, Face b) {
    return a.corners[0] == b.corners[0] &&
           a.corners[1] + a.corners[2] == b.corners[1] + b.corners[2] &&
           (a.corners[1] == b.corners[1] || a.corners[1] == b.corners[2]);
}

// Orders the faces by their vertices, lowest first, so that copies of a face stand together.
static bool sort_faces(const Face *loose, Keyed *order, size_t count, Error *error) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *c = loose[i].corners;
        order[i] = (Keyed){c[1] > c[2] ? c[1] : c[2], i};
    }
    if (!keyed_sort(order, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t *c = loose[order[i].index].corners;
        order[i].key = (uint64_t)c[0] << 32 | (c[1] < c[2] ? c[1] : c[2]);
    }
    return keyed_sort(order, count, error);
}

// Copies the sorted faces to `kept` without repeats, and returns their number.
static size_t copy_distinct_faces(const Face *loose, const Keyed *order, size_t count,
                                  bool keep_backs, Face *kept) {
    size_t written = 0;
    size_t copies = 0; // of the latest face
    for (size_t i = 0; i < count; i++) {
        Face face = loose[order[i].index];
        if (copies == 0 || !same_vertices(face, kept[written - 1])) {
            copies = 1;
        } else if (keep_backs && copies == 1 && face.corners[1] != kept[written - 1].corners[1]) {
            copies = 2;
        } else {
            continue;
        }
        kept[written++] = face;
    }
    return written;
}

// Adds to the end of the surface's faces and lids, and counts them in `added`.
static bool add_distinct_faces(MeshSurface *surface, Face *loose, size_t count, bool keep_backs,
                               size_t *added, Arena *scratch, Error *error) {
    size_t whole = 0;
    for (size_t i = 0; i < count; i++) {
        if (!face_is_collapsed(loose[i])) {
            loose[whole++] = lowest_first(loose[i]);
        }
    }
    Keyed *order = ARENA_NEW(scratch, Keyed, whole, error);
    if (!order || !sort_faces(loose, order, whole, error)) {
        return false;
    }
    *added =
        copy_distinct_faces(loose, order, whole, keep_backs, &surface->faces[surface->face_count]);
    surface->findings.collapsed += count - whole;
    surface->findings.repeated += whole - *added;
    return true;
}

bool surface_weld(MeshSurface *surface, const Buffer *loose_triangles, size_t lid_count,
                  bool keep_backs, Arena *arena, Error *error) {
    const Triangle *triangles = (const Triangle *)loose_triangles->data;
    size_t count = loose_triangles->size / sizeof *triangles;
    size_t own = count - lid_count;
    *surface = (MeshSurface){.faces = ARENA_NEW(arena, Face, count, error)};
    triangles_bounds(triangles, count, &surface->low, &surface->high);
    Arena scratch = {0};
    Face *loose = ARENA_NEW(&scratch, Face, count, error);
    bool good = surface->faces && loose &&
                weld_vertices(surface, triangles, count, loose, arena, &scratch, error) &&
                add_distinct_faces(surface, loose, own, keep_backs, &surface->face_count, &scratch,
                                   error) &&
                add_distinct_faces(surface, loose + own, lid_count, true, &surface->lid_count,
                                   &scratch, error);
    arena_free(&scratch);
    return good;
}

// Finds the shells of a surface, and winds each outward.
#include "geometry/mend.h"

// An open shell flatter than this (volume over area^1.5; 0.094 for a sphere) has no clear inside.
static const double CLEAR_INSIDE = 0.01;

typedef struct {
    MeshSurface *surface;
    const uint32_t *twins; // by half-edge
    uint32_t *order;       // faces, shell by shell
    bool *seen, *turn;
} Winding;

static void turn_shell(Winding *winding, const Shell *shell) {
    for (size_t i = shell->first; i < shell->first + shell->count; i++) {
        winding->turn[winding->order[i]] ^= true;
    }
}

// Spreads from one face, marking those that must turn to agree with most of the shell.
static Shell flood_shell(Winding *winding, uint32_t seed, size_t first) {
    size_t end = first;
    size_t turned = 0;
    winding->order[end++] = seed;
    winding->seen[seed] = true;
    for (size_t i = first; i < end; i++) {
        uint32_t face = winding->order[i];
        for (uint32_t edge = 3 * face; edge < 3 * face + 3; edge++) {
            uint32_t twin = winding->twins[edge];
            if (twin == NO_TWIN || winding->seen[twin / 3]) {
                continue;
            }
            bool clash =
                half_edge_start(winding->surface, edge) == half_edge_start(winding->surface, twin);
            winding->seen[twin / 3] = true;
            winding->turn[twin / 3] = winding->turn[face] != clash;
            turned += winding->turn[twin / 3];
            winding->order[end++] = twin / 3;
        }
    }
    Shell shell = {.first = first, .count = end - first};
    if (2 * turned > shell.count) {
        turn_shell(winding, &shell);
    }
    return shell;
}

// The i-th face of `order` as it is now wound, seen from `origin`.
static Triangle wound_triangle(const Winding *winding, size_t i, Vec3 origin) {
    uint32_t face = winding->order[i];
    Triangle saved = surface_triangle(winding->surface, winding->surface->faces[face]);
    bool turn = winding->turn[face];
    return (Triangle){{vec3_subtract(saved.corners[0], origin),
                       vec3_subtract(saved.corners[turn ? 2 : 1], origin),
                       vec3_subtract(saved.corners[turn ? 1 : 2], origin)}};
}

static double volume_from(const Winding *winding, const Shell *shell, Vec3 apex) {
    double volume = 0;
    for (size_t i = shell->first; i < shell->first + shell->count; i++) {
        Triangle t = wound_triangle(winding, i, apex);
        volume += vec3_dot(t.corners[0], vec3_cross(t.corners[1], t.corners[2])) / 6;
    }
    return volume;
}

static Vec3 any_vertex(const Winding *winding, const Shell *shell) {
    return wound_triangle(winding, shell->first, (Vec3){0, 0, 0}).corners[0];
}

// An open shell is measured from the middle of its free edges, which closes it with a cone.
static void measure_shell(const Winding *winding, Shell *shell) {
    const MeshSurface *surface = winding->surface;
    Vec3 edge_sum = {0, 0, 0};
    double free_edges = 0;
    for (size_t i = shell->first; i < shell->first + shell->count; i++) {
        uint32_t face = winding->order[i];
        shell->area += surface_face_area(surface, surface->faces[face]);
        for (uint32_t edge = 3 * face; edge < 3 * face + 3; edge++) {
            if (winding->twins[edge] == NO_TWIN) {
                edge_sum = vec3_add(edge_sum, surface->vertices[half_edge_start(surface, edge)]);
                free_edges++;
            }
        }
    }
    bool closed = free_edges == 0;
    Vec3 apex = closed ? any_vertex(winding, shell) : vec3_scale(edge_sum, 1 / free_edges);
    shell->volume = volume_from(winding, shell, apex);
    shell->clear_inside =
        closed || fabs(shell->volume) > CLEAR_INSIDE * shell->area * sqrt(shell->area);
}

static void rewrite_faces(const Winding *winding) {
    MeshSurface *surface = winding->surface;
    for (size_t i = 0; i < surface->face_count; i++) {
        if (winding->turn[i]) {
            const uint32_t *c = surface->faces[i].corners;
            surface->faces[i] = (Face){{c[0], c[2], c[1]}};
        }
        surface->findings.turned += winding->turn[i];
        surface->findings.as_saved += !winding->turn[i];
    }
}

// Shells with no clear inside, such as loose panels, follow the mesh as a whole.
static void wind_shells(Winding *winding, Shells *shells) {
    MeshSurface *surface = winding->surface;
    size_t flooded = 0;
    for (uint32_t face = 0; face < surface->face_count; face++) {
        if (!winding->seen[face]) {
            Shell *shell = &shells->list[shells->count++];
            *shell = flood_shell(winding, face, flooded);
            measure_shell(winding, shell);
            for (; flooded < shell->first + shell->count; flooded++) {
                shells->of_face[winding->order[flooded]] = (uint32_t)shells->count - 1;
            }
        }
    }
    double whole =
        volume_from(winding, &(Shell){.count = surface->face_count}, surface_middle(surface));
    for (Shell *shell = shells->list; shell < shells->list + shells->count; shell++) {
        if ((shell->clear_inside ? shell->volume : whole) < 0) {
            turn_shell(winding, shell);
        }
        shell->volume = fabs(shell->volume);
        surface->findings.shells += shell->clear_inside;
    }
    rewrite_faces(winding);
}

bool surface_orient(MeshSurface *surface, Shells *shells, Arena *arena, Error *error) {
    size_t count = surface->face_count;
    Arena scratch = {0};
    Winding winding = {surface, surface_twins(surface, &scratch, error),
                       ARENA_NEW(&scratch, uint32_t, count, error),
                       ARENA_NEW(&scratch, bool, count, error),
                       ARENA_NEW(&scratch, bool, count, error)};
    *shells = (Shells){ARENA_NEW(arena, Shell, count, error), 0,
                       ARENA_NEW(arena, uint32_t, count, error)};
    bool good = winding.twins && winding.order && winding.seen && winding.turn && shells->list &&
                shells->of_face;
    if (good) {
        wind_shells(&winding, shells);
    }
    arena_free(&scratch);
    return good;
}

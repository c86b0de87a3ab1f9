// Follows the open edges around each hole in a surface, and covers it.
#include "geometry/mend.h"

// An opening is an open deck if its unit normal has a z above this, within about 45° of upright.
static const double DECK_RISE = 0.7;

// Bounds the search at a vertex where very many holes meet.
enum { MAX_CANDIDATES = 16 };

// A cover is wound against the open edges, so they are followed backward. Those that end at vertex
// v, and are not yet used, are in `edges` from next[v] to end[v].
typedef struct {
    uint32_t *next, *end;
    OpenEdge *edges;
    uint32_t *loop; // the vertices around the latest hole
    Face *cover;
} HoleTracer;

static void sort_by_end(HoleTracer *tracer, size_t vertex_count, const OpenEdge *edges,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        tracer->end[edges[i].to]++;
    }
    uint32_t total = 0;
    for (size_t v = 0; v < vertex_count; v++) {
        tracer->next[v] = total;
        total += tracer->end[v];
        tracer->end[v] = tracer->next[v];
    }
    for (size_t i = 0; i < count; i++) {
        tracer->edges[tracer->end[edges[i].to]++] = edges[i];
    }
}

// Uses up the edge at `at` that turns back most sharply, which keeps to one thin crack where
// several meet.
static OpenEdge follow_edge(const MeshSurface *surface, HoleTracer *tracer, uint32_t before,
                            uint32_t at) {
    const Vec3 *v = surface->vertices;
    OpenEdge *candidates = &tracer->edges[tracer->next[at]];
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < tracer->end[at] - tracer->next[at] && i < MAX_CANDIDATES; i++) {
        Vec3 onward = vec3_subtract(v[candidates[i].from], v[at]);
        double ahead = vec3_dot(onward, vec3_subtract(v[at], v[before])) / vec3_length(onward);
        if (ahead < least) {
            least = ahead;
            best = i;
        }
    }
    OpenEdge taken = candidates[best];
    candidates[best] = candidates[0];
    tracer->next[at]++;
    return taken;
}

static double distance(const MeshSurface *surface, uint32_t a, uint32_t b) {
    return vec3_length(vec3_subtract(surface->vertices[a], surface->vertices[b]));
}

// Zips a loop shut from one end with count - 2 faces, always by the shorter diagonal.
static void cover_loop(const MeshSurface *surface, const uint32_t *loop, size_t count,
                       Face *cover) {
    size_t left = 0;
    for (size_t i = 1; i < count; i++) {
        if (distance(surface, loop[0], loop[i]) > distance(surface, loop[0], loop[left])) {
            left = i;
        }
    }
    size_t right = (left + count - 1) % count;
    for (size_t i = 0; i < count - 2; i++) {
        size_t next_left = (left + 1) % count;
        size_t next_right = (right + count - 1) % count;
        bool step_left = distance(surface, loop[next_left], loop[right]) <=
                         distance(surface, loop[left], loop[next_right]);
        cover[i] = (Face){{loop[right], loop[left], loop[step_left ? next_left : next_right]}};
        left = step_left ? next_left : left;
        right = step_left ? right : next_right;
    }
}

// As many open edges leave a vertex as reach it, so the walk always comes back to `start`.
static Hole trace_hole(const MeshSurface *surface, HoleTracer *tracer, uint32_t start) {
    Hole hole = {.cover = tracer->cover};
    size_t count = 0;
    double length = 0;
    uint32_t at = start;
    do {
        OpenEdge edge = follow_edge(surface, tracer, count > 0 ? tracer->loop[count - 1] : at, at);
        tracer->loop[count++] = at;
        length += distance(surface, at, edge.from);
        hole.free_share += edge.is_free ? distance(surface, at, edge.from) : 0;
        hole.face = edge.half_edge / 3;
        at = edge.from;
    } while (at != start);
    hole.free_share /= length;
    hole.count = count - 2;
    cover_loop(surface, tracer->loop, count, tracer->cover);
    Vec3 facing = {0, 0, 0};
    for (size_t i = 0; i < hole.count; i++) {
        Triangle triangle = surface_triangle(surface, hole.cover[i]);
        facing = vec3_add(facing, triangle_area_vector(&triangle));
        hole.area += surface_face_area(surface, hole.cover[i]);
    }
    hole.faces_up = is_deck_normal(facing);
    return hole;
}

bool is_deck_normal(Vec3 normal) {
    return normal.z > DECK_RISE * vec3_length(normal);
}

static void add_cover(MeshSurface *surface, const Hole *hole, const uint32_t *loop, Cover cover,
                      Additions *additions) {
    bool is_lid = cover == COVER_DECK || cover == COVER_HOLE;
    if (cover != COVER_NONE) {
        buffer_append(is_lid ? &additions->lids : &additions->faces, hole->cover,
                      hole->count * sizeof(Face));
    }
    for (size_t i = 0; is_lid && i < hole->count + 2; i++) {
        RimVertex rim = {loop[i], cover == COVER_DECK};
        buffer_append(&additions->rim, &rim, sizeof rim);
    }
    surface->findings.open_decks += cover == COVER_DECK;
    surface->findings.holes += cover == COVER_HOLE;
}

bool surface_close(MeshSurface *surface, const Buffer *open_edges, CoverRule *rule, void *context,
                   Arena *arena, Error *error) {
    size_t count = open_edges->size / sizeof(OpenEdge);
    if (count == 0) {
        return true;
    }
    Arena scratch = {0};
    HoleTracer tracer = {ARENA_NEW(&scratch, uint32_t, surface->vertex_count, error),
                         ARENA_NEW(&scratch, uint32_t, surface->vertex_count, error),
                         ARENA_NEW(&scratch, OpenEdge, count, error),
                         ARENA_NEW(&scratch, uint32_t, count, error),
                         ARENA_NEW(&scratch, Face, count, error)};
    bool good = tracer.next && tracer.end && tracer.edges && tracer.loop && tracer.cover;
    if (good) {
        Additions additions = {0};
        sort_by_end(&tracer, surface->vertex_count, (const OpenEdge *)open_edges->data, count);
        for (uint32_t v = 0; v < surface->vertex_count; v++) {
            while (tracer.next[v] < tracer.end[v]) {
                Hole hole = trace_hole(surface, &tracer, v);
                add_cover(surface, &hole, tracer.loop, rule(context, &hole), &additions);
            }
        }
        good = surface_extend(surface, &additions, arena, error);
    }
    arena_free(&scratch);
    return good;
}

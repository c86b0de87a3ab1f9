// Joins open edges that lie on or beside each other.
//
// Their ends are gathered into clusters, each with one leading vertex. An edge then becomes the
// chain of the leaders that it passes, so that both sides of a seam become the same chain.
#include "geometry/box_tree.h"
#include "geometry/mend.h"

#include <stdlib.h>

// In units of surface_resolution. Where two faces cross, the cut in each may be one unit off, and
// welding may move each by one more.
static const double STITCH_WIDTH = 4;

#define NO_VERTEX UINT32_MAX

typedef struct {
    double along; // the edge, from 0 to 1
    uint32_t vertex;
} Stop;

typedef struct {
    const Vec3 *vertices;
    double width;
    uint32_t *ends;     // of the open edges, each vertex once
    uint32_t *leaders;  // by vertex; NO_VERTEX for the others
    BoxTree tree;       // of the ends
    Buffer stops;       // of every chain, without its two ends
    size_t *first_stop; // by edge, and one more
    uint32_t from, to;  // for the visitors
} Seams;

static Bounds end_bounds(const void *context, uint32_t item) {
    const Seams *seams = context;
    return bounds_around(&seams->vertices[seams->ends[item]], 1, seams->width);
}

static bool join_cluster(void *context, uint32_t item) {
    Seams *seams = context;
    uint32_t vertex = seams->ends[item];
    Vec3 apart = vec3_subtract(seams->vertices[vertex], seams->vertices[seams->from]);
    if (seams->leaders[vertex] == NO_VERTEX && vec3_length(apart) <= seams->width) {
        seams->leaders[vertex] = seams->from;
    }
    return true;
}

static bool add_stop(void *context, uint32_t item) {
    Seams *seams = context;
    uint32_t vertex = seams->ends[item];
    if (seams->leaders[vertex] != vertex || vertex == seams->from || vertex == seams->to) {
        return true;
    }
    Vec3 edge = vec3_subtract(seams->vertices[seams->to], seams->vertices[seams->from]);
    Vec3 offset = vec3_subtract(seams->vertices[vertex], seams->vertices[seams->from]);
    Stop stop = {vec3_dot(offset, edge) / vec3_dot(edge, edge), vertex};
    if (stop.along > 0 && stop.along < 1 &&
        vec3_length(vec3_add_scaled(offset, edge, -stop.along)) <= seams->width) {
        buffer_append(&seams->stops, &stop, sizeof stop);
    }
    return true;
}

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first;
    const Stop *b = second;
    return a->along != b->along ? (a->along > b->along) - (a->along < b->along)
                                : (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static bool find_clusters(Seams *seams, size_t vertex_count, const OpenEdge *edges, size_t count,
                          Arena *scratch, Error *error) {
    size_t end_count = 0;
    for (size_t i = 0; i < count; i++) {
        seams->leaders[edges[i].from] = seams->leaders[edges[i].to] = 1; // a mark, for now
    }
    for (uint32_t v = 0; v < vertex_count; v++) {
        if (seams->leaders[v]) {
            seams->ends[end_count++] = v;
        }
        seams->leaders[v] = NO_VERTEX;
    }
    if (!box_tree_build(&seams->tree, end_count, end_bounds, seams, scratch, error)) {
        return false;
    }
    for (size_t i = 0; i < end_count; i++) {
        seams->from = seams->ends[i];
        if (seams->leaders[seams->from] == NO_VERTEX) {
            box_tree_visit(&seams->tree, bounds_around(&seams->vertices[seams->from], 1, 0),
                           join_cluster, seams);
        }
    }
    return true;
}

// Free `stops` afterwards.
static bool find_seams(Seams *seams, const MeshSurface *surface, const Buffer *open_edges,
                       double width, Arena *scratch, Error *error) {
    const OpenEdge *edges = (const OpenEdge *)open_edges->data;
    size_t count = open_edges->size / sizeof *edges;
    *seams = (Seams){surface->vertices, width, ARENA_NEW(scratch, uint32_t, 2 * count, error),
                     ARENA_NEW(scratch, uint32_t, surface->vertex_count, error),
                     .first_stop = ARENA_NEW(scratch, size_t, count + 1, error)};
    if (!seams->ends || !seams->leaders || !seams->first_stop ||
        !find_clusters(seams, surface->vertex_count, edges, count, scratch, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        seams->from = seams->leaders[edges[i].from];
        seams->to = seams->leaders[edges[i].to];
        if (seams->from != seams->to) {
            box_tree_visit_along(&seams->tree, seams->vertices[seams->from],
                                 seams->vertices[seams->to], add_stop, seams);
        }
        seams->first_stop[i + 1] = seams->stops.size / sizeof(Stop);
        size_t added = seams->first_stop[i + 1] - seams->first_stop[i];
        if (added > 1) {
            qsort((Stop *)seams->stops.data + seams->first_stop[i], added, sizeof(Stop),
                  compare_stops);
        }
        if (seams->first_stop[i + 1] > MESH_MAX_TRIANGLES) {
            return FAIL_INPUT(error, "its open edges meet in over %d places", MESH_MAX_TRIANGLES);
        }
    }
    return buffer_check(&seams->stops, error);
}

typedef struct {
    const Stop *stops;
    size_t count;
} Chain;

static Chain chain_of(const Seams *seams, size_t edge) {
    size_t count = seams->first_stop[edge + 1] - seams->first_stop[edge];
    return (Chain){count > 0 ? (const Stop *)seams->stops.data + seams->first_stop[edge] : NULL,
                   count};
}

static void add_face(Buffer *faces, uint32_t a, uint32_t b, uint32_t c) {
    Face face = {{a, b, c}};
    if (!face_is_collapsed(face)) {
        buffer_append(faces, &face, sizeof face);
    }
}

// Splits a face at the stops on its three edges, each time from the middle one of an edge to the
// opposite corner.
static void split_face(Buffer *faces, Face face, const Chain chains[3]) {
    for (size_t k = 0; k < 3; k++) {
        if (chains[k].count > 0) {
            size_t half = chains[k].count / 2;
            uint32_t middle = chains[k].stops[half].vertex;
            uint32_t opposite = face.corners[(k + 2) % 3];
            Chain later = {chains[k].stops + half + 1, chains[k].count - half - 1};
            split_face(faces, (Face){{face.corners[k], middle, opposite}},
                       (Chain[]){{chains[k].stops, half}, {0}, chains[(k + 2) % 3]});
            split_face(faces, (Face){{middle, face.corners[(k + 1) % 3], opposite}},
                       (Chain[]){later, chains[(k + 1) % 3], {0}});
            return;
        }
    }
    add_face(faces, face.corners[0], face.corners[1], face.corners[2]);
}

static bool sew_seams(MeshSurface *surface, const Seams *seams, const Buffer *open_edges,
                      Arena *arena, Arena *scratch, Error *error) {
    size_t count = surface->face_count + surface->lid_count;
    uint32_t *places = ARENA_NEW(scratch, uint32_t, 3 * count, error); // in open_edges, from 1
    if (!places) {
        return false;
    }
    for (uint32_t i = 0; i < open_edges->size / sizeof(OpenEdge); i++) {
        places[((const OpenEdge *)open_edges->data)[i].half_edge] = i + 1;
    }
    Additions sewn = {0};
    for (size_t i = 0; i < count; i++) {
        Face face = surface->faces[i];
        Chain chains[3];
        for (size_t k = 0; k < 3; k++) {
            uint32_t leader = seams->leaders[face.corners[k]];
            face.corners[k] = leader == NO_VERTEX ? face.corners[k] : leader;
            chains[k] = places[3 * i + k] ? chain_of(seams, places[3 * i + k] - 1) : (Chain){0};
        }
        if (!face_is_collapsed(face)) {
            split_face(i < surface->face_count ? &sewn.faces : &sewn.lids, face, chains);
        }
    }
    surface->face_count = surface->lid_count = 0;
    return surface_extend(surface, &sewn, arena, error);
}

static void keep_free_edges(Buffer *open_edges) {
    OpenEdge *edges = (OpenEdge *)open_edges->data;
    size_t kept = 0;
    for (size_t i = 0; i < open_edges->size / sizeof *edges; i++) {
        edges[kept] = edges[i];
        kept += edges[i].is_free;
    }
    buffer_truncate(open_edges, kept * sizeof *edges);
}

bool surface_stitch(MeshSurface *surface, bool is_wound, Arena *arena, Error *error) {
    Arena scratch = {0};
    Buffer open_edges = {0};
    Seams seams = {0};
    bool good = surface_open_edges(surface, NULL, &open_edges, error);
    if (!is_wound) {
        keep_free_edges(&open_edges);
    }
    if (good && open_edges.size > 0) {
        double width = STITCH_WIDTH * surface_resolution(surface);
        good = find_seams(&seams, surface, &open_edges, width, &scratch, error) &&
               sew_seams(surface, &seams, &open_edges, arena, &scratch, error);
    }
    buffer_free(&seams.stops);
    buffer_free(&open_edges);
    arena_free(&scratch);
    return good;
}

// Vertex `i` of an edge's chain, from 0 to chain.count + 1.
static uint32_t chain_vertex(const Seams *seams, const OpenEdge *edge, Chain chain, size_t i) {
    return i == 0 || i > chain.count ? seams->leaders[i == 0 ? edge->from : edge->to]
                                     : chain.stops[i - 1].vertex;
}

// Counts, for each edge, the links of its chain that no other chain runs back along.
static bool count_lone_links(const Seams *seams, const OpenEdge *edges, size_t count, size_t *lone,
                             Error *error) {
    Buffer links = {0};
    for (uint32_t e = 0; e < count; e++) {
        Chain chain = chain_of(seams, e);
        for (size_t i = 0; i <= chain.count; i++) {
            OpenEdge link = {chain_vertex(seams, &edges[e], chain, i),
                             chain_vertex(seams, &edges[e], chain, i + 1), e};
            lone[e] += link.from == link.to;
            buffer_append(&links, &link, link.from == link.to ? 0 : sizeof link);
        }
    }
    bool good = open_edges_cancel(&links, error);
    for (size_t i = 0; good && i < links.size / sizeof(OpenEdge); i++) {
        lone[((const OpenEdge *)links.data)[i].half_edge]++;
    }
    buffer_free(&links);
    return good;
}

// The strip between an edge and its chain. It moves no vertex, so the parts keep their shapes.
static void add_strip(const Seams *seams, const OpenEdge *edge, Chain chain, Buffer *faces) {
    add_face(faces, edge->to, edge->from, seams->leaders[edge->from]);
    for (size_t i = 0; i <= chain.count; i++) {
        add_face(faces, edge->to, chain_vertex(seams, edge, chain, i),
                 chain_vertex(seams, edge, chain, i + 1));
    }
}

static void list_edges_of(const Buffer *faces, Buffer *open_edges) {
    const Face *all = (const Face *)faces->data;
    for (size_t i = 0; i < 3 * (faces->size / sizeof *all); i++) {
        OpenEdge edge = {all[i / 3].corners[i % 3], all[i / 3].corners[(i + 1) % 3]};
        buffer_append(open_edges, &edge, sizeof edge);
    }
}

bool surface_bridge(MeshSurface *surface, Buffer *open_edges, double width, Arena *arena,
                    Error *error) {
    const OpenEdge *edges = (const OpenEdge *)open_edges->data;
    size_t count = open_edges->size / sizeof *edges;
    Arena scratch = {0};
    Seams seams = {0};
    size_t *lone = ARENA_NEW(&scratch, size_t, count, error);
    bool good = lone && find_seams(&seams, surface, open_edges, width, &scratch, error) &&
                count_lone_links(&seams, edges, count, lone, error);
    Additions strips = {0};
    for (size_t e = 0; good && e < count; e++) {
        Chain chain = chain_of(&seams, e);
        if (lone[e] <= chain.count) { // at least one of its links has a partner
            add_strip(&seams, &edges[e], chain, &strips.faces);
        }
    }
    list_edges_of(&strips.faces, open_edges);
    buffer_free(&seams.stops);
    arena_free(&scratch);
    return good && surface_extend(surface, &strips, arena, error) &&
           open_edges_cancel(open_edges, error);
}

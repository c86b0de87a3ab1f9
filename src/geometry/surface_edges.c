// How the faces of a surface hang together.
#include "base/keyed_sort.h"
#include "geometry/mend.h"

// Beyond this many edges at one vertex, sorting by insertion is too slow.
enum { FEW_EDGES = 64 };

// The same for both directions.
static uint64_t edge_key(uint64_t a, uint64_t b) {
    return a < b ? a << 32 | b : b << 32 | a;
}

static uint64_t half_edge_key(const MeshSurface *surface, size_t half_edge) {
    return edge_key(half_edge_start(surface, half_edge), half_edge_end(surface, half_edge));
}

static void sort_by_insertion(Keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

// Every half-edge, also of the lids, sorted so that those of one edge stand together under one key.
// They are dealt out to their lower vertices first, which is far quicker than a general sort.
static const Keyed *surface_sorted_edges(const MeshSurface *surface, Arena *scratch, Error *error) {
    size_t count = 3 * (surface->face_count + surface->lid_count);
    Keyed *edges = ARENA_NEW(scratch, Keyed, count, error);
    uint32_t *next = ARENA_NEW(scratch, uint32_t, surface->vertex_count + 1, error);
    if (!edges || !next) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        next[(half_edge_key(surface, i) >> 32) + 1]++;
    }
    for (size_t v = 0; v < surface->vertex_count; v++) {
        next[v + 1] += next[v];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = half_edge_key(surface, i);
        edges[next[key >> 32]++] = (Keyed){key, i};
    }
    for (size_t v = 0, first = 0; v < surface->vertex_count; first = next[v++]) {
        if (next[v] - first <= FEW_EDGES) {
            sort_by_insertion(&edges[first], next[v] - first);
        } else if (!keyed_sort(&edges[first], next[v] - first, error)) {
            return NULL;
        }
    }
    return edges;
}

static size_t end_of_run(const Keyed *edges, size_t count, size_t first) {
    size_t end = first + 1;
    while (end < count && edges[end].key == edges[first].key) {
        end++;
    }
    return end;
}

const uint32_t *surface_twins(const MeshSurface *surface, Arena *arena, Error *error) {
    size_t count = 3 * (surface->face_count + surface->lid_count);
    Arena scratch = {0};
    const Keyed *edges = surface_sorted_edges(surface, &scratch, error);
    uint32_t *twins = edges ? ARENA_NEW(arena, uint32_t, count, error) : NULL;
    for (size_t first = 0, end = 0; twins && first < count; first = end) {
        end = end_of_run(edges, count, first);
        for (size_t i = first; i < end; i++) {
            twins[edges[i].index] = end - first == 2 ? edges[2 * first + 1 - i].index : NO_TWIN;
        }
    }
    arena_free(&scratch);
    return twins;
}

// The last `count` entries of the list run along one edge. Cancels those that run opposite ways in
// pairs, and keeps the rest.
static void keep_excess(Buffer *open_edges, size_t count) {
    if (count == 0 || open_edges->failed) {
        return;
    }
    OpenEdge *runs = (OpenEdge *)(open_edges->data + open_edges->size) - count;
    long upward = 0;
    for (size_t i = 0; i < count; i++) {
        upward += runs[i].from < runs[i].to ? 1 : -1;
    }
    size_t kept = 0;
    for (size_t i = 0; upward != 0; i++) {
        if ((runs[i].from < runs[i].to) == (upward > 0)) {
            runs[kept++] = runs[i];
            upward += upward > 0 ? -1 : 1;
        }
    }
    buffer_truncate(open_edges, open_edges->size - (count - kept) * sizeof *runs);
}

bool surface_open_edges(const MeshSurface *surface, const bool *counted, Buffer *open_edges,
                        Error *error) {
    size_t count = 3 * (surface->face_count + surface->lid_count);
    Arena scratch = {0};
    const Keyed *edges = surface_sorted_edges(surface, &scratch, error);
    for (size_t first = 0, end = 0; edges && first < count; first = end) {
        end = end_of_run(edges, count, first);
        size_t runs = 0;
        for (size_t i = first; i < end; i++) {
            uint32_t half = edges[i].index;
            if (!counted || counted[half / 3]) {
                OpenEdge edge = {half_edge_start(surface, half), half_edge_end(surface, half), half,
                                 end - first == 1};
                buffer_append(open_edges, &edge, sizeof edge);
                runs++;
            }
        }
        keep_excess(open_edges, runs);
    }
    arena_free(&scratch);
    return edges && buffer_check(open_edges, error);
}

bool open_edges_cancel(Buffer *open_edges, Error *error) {
    const OpenEdge *all = (const OpenEdge *)open_edges->data;
    size_t count = open_edges->size / sizeof *all;
    Arena scratch = {0};
    Keyed *order = ARENA_NEW(&scratch, Keyed, count, error);
    for (uint32_t i = 0; order && i < count; i++) {
        order[i] = (Keyed){edge_key(all[i].from, all[i].to), i};
    }
    bool good = order && buffer_check(open_edges, error) && keyed_sort(order, count, error);
    Buffer left = {0};
    for (size_t first = 0, end = 0; good && first < count; first = end) {
        end = end_of_run(order, count, first);
        for (size_t i = first; i < end; i++) {
            buffer_append(&left, &all[order[i].index], sizeof *all);
        }
        keep_excess(&left, end - first);
    }
    arena_free(&scratch);
    buffer_free(open_edges);
    *open_edges = left;
    return good && buffer_check(open_edges, error);
}

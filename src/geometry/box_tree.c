// A hierarchy of boxes, split where the items' Morton keys first differ.
#include "geometry/box_tree.h"

#include "base/keyed_sort.h"

enum { LEAF_ITEMS = 4 };

// The nodes stand in depth-first order, so a search needs no stack.
typedef struct BoxTreeNode {
    Bounds bounds;
    uint32_t after;        // the first node that is not under this one
    uint32_t first, count; // of a leaf's items; other nodes have none
} BoxTreeNode;

uint64_t morton_key(Vec3 point, Vec3 middle, double cell) {
    Vec3 offset = vec3_subtract(point, middle);
    double along[3] = {offset.x, offset.y, offset.z};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bits = (uint64_t)(llround(along[axis] / cell) + MORTON_CELLS);
        // Each step halves the groups of bits and moves them apart, until bit i stands at 3i.
        bits = (bits | bits << 32) & 0x001F00000000FFFF;
        bits = (bits | bits << 16) & 0x001F0000FF0000FF;
        bits = (bits | bits << 8) & 0x100F00F00F00F00F;
        bits = (bits | bits << 4) & 0x10C30C30C30C30C3;
        bits = (bits | bits << 2) & 0x1249249249249249;
        key |= bits << axis;
    }
    return key;
}

typedef struct {
    const Keyed *order;
    ItemBounds *bounds_of;
    const void *context;
    BoxTreeNode *nodes; // NULL while they are only counted
    uint32_t node_count;
} TreeBuilder;

// The first item in which the highest bit that varies is set; the middle one if none varies.
static uint32_t split_place(const Keyed *order, uint32_t first, uint32_t end) {
    uint64_t varying = order[first].key ^ order[end - 1].key;
    if (varying == 0) {
        return first + (end - first) / 2;
    }
    uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll(varying));
    while (end - first > 1) {
        uint32_t middle = first + (end - first) / 2;
        *(order[middle].key & bit ? &end : &first) = middle;
    }
    return end;
}

// Each level uses up a bit of the keys or halves the count, so the recursion is under 100 deep.
static void add_node(TreeBuilder *builder, uint32_t first, uint32_t end) {
    uint32_t index = builder->node_count++;
    BoxTreeNode *nodes = builder->nodes;
    if (end - first > LEAF_ITEMS) {
        uint32_t middle = split_place(builder->order, first, end);
        add_node(builder, first, middle);
        uint32_t second = builder->node_count;
        add_node(builder, middle, end);
        if (nodes) {
            nodes[index] = (BoxTreeNode){
                bounds_union(nodes[index + 1].bounds, nodes[second].bounds), builder->node_count};
        }
    } else if (nodes) {
        Bounds bounds = builder->bounds_of(builder->context, builder->order[first].index);
        for (uint32_t i = first + 1; i < end; i++) {
            bounds =
                bounds_union(bounds, builder->bounds_of(builder->context, builder->order[i].index));
        }
        nodes[index] = (BoxTreeNode){bounds, index + 1, first, end - first};
    }
}

static bool sort_items(Keyed *order, size_t count, ItemBounds *bounds_of, const void *context,
                       Error *error) {
    Bounds all = bounds_of(context, 0);
    for (uint32_t i = 1; i < count; i++) {
        all = bounds_union(all, bounds_of(context, i));
    }
    double cell = greater(bounds_diagonal(all), MORTON_LEAST_SIDE) / MORTON_CELLS;
    for (uint32_t i = 0; i < count; i++) {
        order[i] =
            (Keyed){morton_key(bounds_middle(bounds_of(context, i)), bounds_middle(all), cell), i};
    }
    return keyed_sort(order, count, error);
}

bool box_tree_build(BoxTree *tree, size_t count, ItemBounds *bounds_of, const void *context,
                    Arena *arena, Error *error) {
    *tree = (BoxTree){0};
    if (count == 0) {
        return true;
    }
    Arena scratch = {0};
    Keyed *order = ARENA_NEW(&scratch, Keyed, count, error);
    uint32_t *items = ARENA_NEW(arena, uint32_t, count, error);
    TreeBuilder builder = {order, bounds_of, context};
    if (order && items && sort_items(order, count, bounds_of, context, error)) {
        add_node(&builder, 0, (uint32_t)count);
        builder.nodes = ARENA_NEW(arena, BoxTreeNode, builder.node_count, error);
    }
    if (builder.nodes) {
        builder.node_count = 0;
        add_node(&builder, 0, (uint32_t)count);
        for (size_t i = 0; i < count; i++) {
            items[i] = order[i].index;
        }
        *tree = (BoxTree){builder.nodes, items, builder.node_count};
    }
    arena_free(&scratch);
    return builder.nodes != NULL;
}

// A segment from middle − half to middle + half misses a box that its own box overlaps only if one
// of the axes half × x, half × y and half × z separates them.
static bool segment_meets(const Bounds *box, Vec3 middle, Vec3 half) {
    Vec3 reach = vec3_scale(vec3_subtract(box->high, box->low), 0.5);
    Vec3 apart = vec3_cross(vec3_subtract(middle, bounds_middle(*box)), half);
    Vec3 span = {fabs(half.x), fabs(half.y), fabs(half.z)};
    return (fabs(apart.x) <= reach.y * span.z + reach.z * span.y) &
           (fabs(apart.y) <= reach.z * span.x + reach.x * span.z) &
           (fabs(apart.z) <= reach.x * span.y + reach.y * span.x);
}

// `half` is NULL to search a whole box. Otherwise `place` is the box around a segment, `half` is
// half of that segment, and only what the segment meets is searched.
static bool search(const BoxTree *tree, const Bounds *place, const Vec3 *half, ItemVisitor *visit,
                   void *context) {
    Vec3 middle = bounds_middle(*place);
    for (size_t at = 0; at < tree->node_count;) {
        const BoxTreeNode *node = &tree->nodes[at];
        if (!bounds_overlap(&node->bounds, place) ||
            (half && !segment_meets(&node->bounds, middle, *half))) {
            at = node->after;
            continue;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            if (!visit(context, tree->items[i])) {
                return false;
            }
        }
        at++;
    }
    return true;
}

bool box_tree_visit(const BoxTree *tree, Bounds place, ItemVisitor *visit, void *context) {
    return search(tree, &place, NULL, visit, context);
}

bool box_tree_visit_along(const BoxTree *tree, Vec3 from, Vec3 to, ItemVisitor *visit,
                          void *context) {
    Bounds place = bounds_around((Vec3[]){from, to}, 2, 0);
    Vec3 half = vec3_scale(vec3_subtract(to, from), 0.5);
    return search(tree, &place, &half, visit, context);
}

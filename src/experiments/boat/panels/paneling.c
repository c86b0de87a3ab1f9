// Panels come from halving the wet hull again and again, always the patch that needs it most. A
// patch that holds a crease, or both sides of something thin, is parted by the way its triangles
// face. Any other is cut through its center by a station, a buttock or a waterline.
#include "experiments/boat/panels/paneling.h"

enum { FACING_BINS = 32 };                // over the range -1 to 1 of a normal's component
enum { CREASE_BINS = 5 };                 // a gap this wide is a crease of about 20°
static const double LEAST_SIDE = 0.04;    // of a patch's area, for a crease to be heeded
static const double LEAST_FLATNESS = 0.6; // the length of its mean normal, or it is folded
// How much more a patch needs halving:
static const double EDGE_EMPHASIS = 15;   // across a right-angled edge
static const double BEND_EMPHASIS = 30;   // for each unit that its mean normal is shorter than 1
static const double SURFACE_EMPHASIS = 3; // at the surface, where the waves are strongest

static const double CONTACT = 1e-7;    // between the boxes of two patches that touch
static const double SURFACE_LAYER = 2; // in panels
static const double LID_SPACING = 2;   // in panels

typedef struct {
    Buffer triangles;
    PanelNode node;
    Vec3 low, high;
    double need; // of being halved
    Vec3 axis;   // across which it would be cut
} Patch;

// The middles of a triangle's edges integrate a quadratic exactly.
static void measure_spread(Patch *patch) {
    size_t count = 0;
    const Triangle *triangles = triangles_of(&patch->triangles, &count);
    PanelNode *node = &patch->node;
    for (size_t i = 0; i < count; i++) {
        const Vec3 *p = triangles[i].corners;
        Vec3 third = vec3_scale(triangle_area_vector(&triangles[i]), 1.0 / 6);
        for (size_t k = 0; k < 3; k++) {
            Vec3 middle = vec3_scale(vec3_add(p[k], p[(k + 1) % 3]), 0.5);
            Vec3 offset = vec3_subtract(middle, node->center);
            Vec3 moment = vec3_cross(middle, third);
            double normals[MOTIONS] = {third.x, third.y, third.z, moment.x, moment.y, moment.z};
            for (size_t m = 0; m < MOTIONS; m++) {
                node->leanings[m] = vec3_add_scaled(node->leanings[m], offset, normals[m]);
            }
            covariance_add(&node->spread, offset, vec3_length(third) / node->area);
            node->radius = fmax(node->radius, vec3_length(vec3_subtract(p[k], node->center)));
        }
    }
    triangles_bounds(triangles, count, &patch->low, &patch->high);
}

static void measure(Patch *patch) {
    size_t count = 0;
    const Triangle *triangles = triangles_of(&patch->triangles, &count);
    Vec3 normal = {0, 0, 0};
    Vec3 moment = {0, 0, 0};
    Vec3 center = {0, 0, 0};
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        Vec3 vector = vec3_scale(triangle_area_vector(&triangles[i]), 0.5);
        Vec3 centroid = triangle_middle(&triangles[i]);
        normal = vec3_add(normal, vector);
        moment = vec3_add(moment, vec3_cross(centroid, vector));
        center = vec3_add_scaled(center, centroid, vec3_length(vector));
        area += vec3_length(vector);
    }
    if (count == 0) {
        return;
    }
    patch->node =
        (PanelNode){vec3_scale(center, 1 / area), area, 0,
                    .normals = {normal.x, normal.y, normal.z, moment.x, moment.y, moment.z}};
    measure_spread(patch);
}

// A patch that lies along a sharp edge is to be narrow across it: the water rounds it fast.
static void heed_edge(Vec3 *emphasis, Vec3 normal, Vec3 other) {
    Vec3 along = vec3_cross(normal, other);
    along = vec3_scale(along, 1 / fmax(vec3_length(along), 1e-9));
    double sharpness = EDGE_EMPHASIS * (1 - vec3_dot(normal, other));
    *emphasis = (Vec3){fmax(emphasis->x, 1 + sharpness * (1 - along.x * along.x)),
                       fmax(emphasis->y, 1 + sharpness * (1 - along.y * along.y)),
                       fmax(emphasis->z, 1 + sharpness * (1 - along.z * along.z))};
}

static bool touches(const Patch *a, const Patch *b) {
    return a->low.x <= b->high.x + CONTACT && b->low.x <= a->high.x + CONTACT &&
           a->low.y <= b->high.y + CONTACT && b->low.y <= a->high.y + CONTACT &&
           a->low.z <= b->high.z + CONTACT && b->low.z <= a->high.z + CONTACT;
}

static Vec3 edge_emphasis(const Patch *patch, const Patch *all, size_t count, unsigned mirrors) {
    Vec3 emphasis = {1, 1, 1};
    Vec3 normal = panel_mean_normal(&patch->node);
    for (const Patch *other = all; other < all + count; other++) {
        if (other->node.area > 0 && touches(patch, other)) {
            heed_edge(&emphasis, normal, panel_mean_normal(&other->node));
        }
    }
    if (mirrors & MIRROR_SIDES && patch->low.y <= CONTACT) {
        heed_edge(&emphasis, normal, reflected(normal, MIRROR_SIDES));
    }
    if (mirrors & MIRROR_ENDS && patch->low.x <= CONTACT) {
        heed_edge(&emphasis, normal, reflected(normal, MIRROR_ENDS));
    }
    return emphasis;
}

// Finds how much a patch needs halving, and across which axis. The error of giving it one potential
// goes as the square of its length within its own surface, and is greater where it is bent.
static void assess(Patch *patch, Vec3 emphasis, double side) {
    const PanelNode *node = &patch->node;
    if (!(node->area > 0)) {
        return;
    }
    Vec3 n = panel_mean_normal(node);
    double x = emphasis.x * node->spread.diagonal.x / fmax(1 - n.x * n.x, 0.5);
    double y = emphasis.y * node->spread.diagonal.y / fmax(1 - n.y * n.y, 0.5);
    double z = emphasis.z * node->spread.diagonal.z / fmax(1 - n.z * n.z, 0.5);
    patch->axis = z >= x && z >= y ? (Vec3){0, 0, 1} : y >= x ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0};
    double depth = -node->center.z / (SURFACE_LAYER * side);
    patch->need = node->area * fmax(x, fmax(y, z)) * (1 + SURFACE_EMPHASIS / (1 + depth * depth)) *
                  (1 + BEND_EMPHASIS * (1 - vec3_length(n)));
}

// The direction in which the patch's normals differ most, by power iteration. 0 if it is flat.
static Vec3 bending_direction(const Patch *patch) {
    size_t count = 0;
    const Triangle *triangles = triangles_of(&patch->triangles, &count);
    Vec3 mean = panel_mean_normal(&patch->node);
    Rotation scatter = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < count; i++) {
        Vec3 offset = vec3_subtract(triangle_normal(&triangles[i]), mean);
        double share = vec3_length(triangle_area_vector(&triangles[i])) / (2 * patch->node.area);
        scatter.x = vec3_add_scaled(scatter.x, offset, share * offset.x);
        scatter.y = vec3_add_scaled(scatter.y, offset, share * offset.y);
        scatter.z = vec3_add_scaled(scatter.z, offset, share * offset.z);
    }
    const int rounds = 16;
    Vec3 direction = {0.36, 0.48, 0.8}; // any start will do that is not square to the answer
    for (int round = 0; round < rounds; round++) {
        direction = rotation_apply(&scatter, direction);
        double length = vec3_length(direction);
        direction = vec3_scale(direction, length > 1e-9 ? 1 / length : 0);
    }
    return direction;
}

// The component of the normal along `direction` at which to part the patch, or NaN.
static double find_crease(const Patch *patch, Vec3 direction) {
    size_t count = 0;
    const Triangle *triangles = triangles_of(&patch->triangles, &count);
    double shares[FACING_BINS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        double facing = vec3_dot(triangle_normal(&triangles[i]), direction);
        shares[(size_t)fmax(0, (facing + 1) * FACING_BINS / 2)] +=
            vec3_length(triangle_area_vector(&triangles[i])) / (2 * patch->node.area);
    }
    Vec3 mean = panel_mean_normal(&patch->node);
    double crease = vec3_length(mean) < LEAST_FLATNESS ? vec3_dot(mean, direction) : NAN;
    double below = 0;
    size_t gap = 0;
    size_t widest = CREASE_BINS - 1;
    for (size_t bin = 0; bin <= FACING_BINS; bin++) {
        below += shares[bin];
        gap = shares[bin] > 0 ? 0 : gap + 1;
        if (gap > widest && below > LEAST_SIDE && below < 1 - LEAST_SIDE) {
            widest = gap;
            crease = ((double)bin + 0.5) * 2 / FACING_BINS - 1;
        }
    }
    return crease;
}

// Leaves one half in `patch`, and puts the other in `other`.
static void halve(Patch *patch, Patch *other, double side) {
    size_t count = 0;
    const Triangle *triangles = triangles_of(&patch->triangles, &count);
    Patch halves[2] = {{.triangles.failed = patch->triangles.failed}, {.need = 0}};
    Vec3 direction = count > 0 ? bending_direction(patch) : (Vec3){0, 0, 0};
    double crease = count > 0 ? find_crease(patch, direction) : NAN;
    for (size_t i = 0; i < count; i++) {
        double heights[3];
        for (size_t k = 0; k < 3; k++) {
            heights[k] = isnan(crease)
                             ? vec3_dot(vec3_subtract(triangles[i].corners[k], patch->node.center),
                                        patch->axis)
                             : vec3_dot(triangle_normal(&triangles[i]), direction) - crease;
        }
        triangle_divide(&triangles[i], heights, &halves[0].triangles, &halves[1].triangles);
    }
    buffer_free(&patch->triangles);
    for (size_t k = 0; k < 2; k++) {
        measure(&halves[k]);
        assess(&halves[k], (Vec3){1, 1, 1}, side);
    }
    *patch = halves[0];
    *other = halves[1];
}

static void divide_hull(Patch *patches, size_t count, const WetHull *wet, double side) {
    buffer_append(&patches[0].triangles, wet->triangles.data, wet->triangles.size);
    measure(&patches[0]);
    assess(&patches[0], (Vec3){1, 1, 1}, side);
    for (size_t made = 1; made < count; made++) {
        size_t neediest = 0;
        for (size_t i = 1; i < made; i++) {
            neediest = patches[i].need > patches[neediest].need ? i : neediest;
        }
        halve(&patches[neediest], &patches[made], side);
        Patch *halves[2] = {&patches[neediest], &patches[made]};
        for (size_t k = 0; k < 2; k++) {
            assess(halves[k], edge_emphasis(halves[k], patches, made + 1, wet->mirrors), side);
        }
    }
}

// Halves the patch twice more for the nodes, and moves its triangles to the end of `all`.
static bool make_panel(Panel *panel, Patch *patch, double side, Buffer *all) {
    Patch quarters[PANEL_NODES] = {*patch};
    bool good = true;
    panel->whole = patch->node;
    assess(&quarters[0], (Vec3){1, 1, 1}, side);
    halve(&quarters[0], &quarters[2], side);
    halve(&quarters[0], &quarters[1], side);
    halve(&quarters[2], &quarters[3], side);
    panel->first_triangles[0] = all->size / sizeof(Triangle);
    for (size_t k = 0; k < PANEL_NODES; k++) {
        Buffer *triangles = &quarters[k].triangles;
        all->failed |= triangles->failed;
        good = good && triangles->size > 0;
        buffer_append(all, buffer_text(triangles), triangles->size);
        buffer_free(triangles);
        panel->nodes[k] = quarters[k].node;
        panel->first_triangles[k + 1] = all->size / sizeof(Triangle);
    }
    return good;
}

bool paneling_create(Paneling *paneling, const WetHull *wet, size_t total, Arena *arena,
                     Arena *scratch, Error *error) {
    size_t count = total / mirror_copies(wet->mirrors);
    double side = panel_side(wet, total);
    *paneling = (Paneling){wet->mirrors, ARENA_NEW(arena, Panel, count, error)};
    Patch *patches = ARENA_NEW(scratch, Patch, count, error);
    if (!paneling->panels || !patches) {
        return false;
    }
    divide_hull(patches, count, wet, side);
    Buffer all = {0};
    for (size_t i = 0; i < count; i++) { // a speck that is too small to quarter is left out
        paneling->count += make_panel(&paneling->panels[paneling->count], &patches[i], side, &all);
    }
    if (buffer_check(&all, error)) {
        paneling->triangles = (Triangle *)arena_copy(scratch, buffer_text(&all), all.size, error);
    }
    buffer_free(&all);
    return paneling->triangles && lid_create(paneling, wet, LID_SPACING * side, arena, error);
}

// Green's theorem gives the potential φ of a motion whose velocity along the normal is v:
//     2π φ(x) - ∫ φ ∂G/∂n dA = -∫ G v dA     for x on the hull,
// and the same without the first term inside it. Each equation here is the mean over a panel's
// nodes, which converges much faster than one at its center.
#include "experiments/boat/panels/rankine.h"

// Within this many of its radii a node is integrated exactly, and a panel is taken node by node.
static const double EXACT_REACH = 2, NODE_REACH = 1.5;

typedef struct {
    double solid_angle;      // ∫ ∂(1/r)/∂n dA
    double sources[MOTIONS]; // ∫ v/r dA
} Influence;

// Taylor's series of 1/r to second order about the source's center. `spread` is the covariance C of
// the offset between the points of the source and those that feel it. With u as the unit vector
// from the source, the mean of 1/r is 1/r + (3 u·Cu - trace C) / 2r³, and `field` is -r² times the
// gradient of that.
static void add_from_afar(Influence *sum, const PanelNode *source, const Covariance *spread,
                          Vec3 point, double weight) {
    Vec3 offset = vec3_subtract(point, source->center);
    double inverse = 1 / vec3_length(offset);
    Vec3 u = vec3_scale(offset, inverse);
    Vec3 stretched = covariance_times(spread, u);
    double along = vec3_dot(u, stretched);
    double trace = spread->diagonal.x + spread->diagonal.y + spread->diagonal.z;
    double squared = inverse * inverse;
    double potential = inverse * (1 + squared * (1.5 * along - 0.5 * trace));
    const double *n = source->normals;
    const Vec3 *leanings = source->leanings;
    double leaning[MOTIONS];
    for (size_t m = 0; m < MOTIONS; m++) {
        leaning[m] = vec3_dot(leanings[m], u);
        sum->sources[m] += weight * (potential * n[m] + squared * leaning[m]);
    }
    Vec3 field = vec3_add_scaled(vec3_scale(u, 1 + squared * (7.5 * along - 1.5 * trace)),
                                 stretched, -3 * squared);
    double bent = 3 * vec3_dot(u, (Vec3){leaning[SURGE], leaning[SWAY], leaning[HEAVE]}) -
                  (leanings[SURGE].x + leanings[SWAY].y + leanings[HEAVE].z);
    sum->solid_angle +=
        weight * squared * (vec3_dot(field, (Vec3){n[SURGE], n[SWAY], n[HEAVE]}) + inverse * bent);
}

// The solid angle Ω is Van Oosterom and Strackee's. By Gauss's theorem in the triangle's plane,
//     ∫ dA/r = Σ d ln((r1 + r2 + s) / (r1 + r2 - s)) - h Ω,
// over the edges of length s, each at the distance d from the foot of the point, whose height is h.
// The velocity of a rotation is taken at the centroid.
static void add_triangle(Influence *sum, const Triangle *triangle, Vec3 point, double weight) {
    Vec3 vector = triangle_area_vector(triangle);
    Vec3 normal = vec3_scale(vector, 1 / vec3_length(vector));
    Vec3 arms[3];
    double lengths[3];
    for (size_t k = 0; k < 3; k++) {
        arms[k] = vec3_subtract(triangle->corners[k], point);
        lengths[k] = vec3_length(arms[k]);
    }
    double opening = lengths[0] * lengths[1] * lengths[2];
    double potential = 0;
    for (size_t k = 0; k < 3; k++) {
        size_t next = (k + 1) % 3;
        opening += vec3_dot(arms[k], arms[next]) * lengths[(k + 2) % 3];
        double edge = vec3_length(vec3_subtract(arms[next], arms[k]));
        double slack = lengths[k] + lengths[next] - edge;
        if (slack > 0) {
            potential += vec3_dot(vec3_cross(arms[k], arms[next]), normal) / edge *
                         portable_log(1 + 2 * edge / slack);
        }
    }
    double solid_angle = 2 * portable_atan2(-vec3_dot(arms[0], vector), opening);
    potential = weight * (potential + vec3_dot(arms[0], normal) * solid_angle);
    Vec3 moment = vec3_cross(triangle_middle(triangle), normal);
    double velocities[MOTIONS] = {normal.x, normal.y, normal.z, moment.x, moment.y, moment.z};
    sum->solid_angle += weight * solid_angle;
    for (size_t m = 0; m < MOTIONS; m++) {
        sum->sources[m] += potential * velocities[m];
    }
}

static bool is_within(Vec3 a, Vec3 b, double reach) {
    Vec3 offset = vec3_subtract(a, b);
    return vec3_dot(offset, offset) < reach * reach;
}

static void add_from_near(Influence *sum, const Paneling *paneling, const Panel *source, Vec3 point,
                          double weight) {
    for (size_t k = 0; k < PANEL_NODES; k++) {
        const PanelNode *node = &source->nodes[k];
        if (!is_within(point, node->center, EXACT_REACH * node->radius)) {
            add_from_afar(sum, node, &node->spread, point, weight);
            continue;
        }
        for (size_t i = source->first_triangles[k]; i < source->first_triangles[k + 1]; i++) {
            add_triangle(sum, &paneling->triangles[i], point, weight);
        }
    }
}

// What a panel does to the image of a row: x, y and z are multiplied by `signs`.
// `sampled` is the covariance of the row's nodes.
static Influence influence(const Paneling *paneling, size_t row, const Covariance *sampled,
                           Vec3 signs, const Panel *source) {
    bool on_hull = row < paneling->count;
    const PanelNode *whole =
        on_hull ? &paneling->panels[row].whole : &paneling->lid[row - paneling->count];
    Influence sum = {0};
    Vec3 center = vec3_times(whole->center, signs);
    if (!is_within(center, source->whole.center,
                   NODE_REACH * (whole->radius + source->whole.radius))) {
        Vec3 across_signs = {signs.y * signs.z, signs.z * signs.x, signs.x * signs.y};
        Covariance spread = {
            vec3_add(source->whole.spread.diagonal, sampled->diagonal),
            vec3_add(source->whole.spread.across, vec3_times(sampled->across, across_signs))};
        add_from_afar(&sum, &source->whole, &spread, center, 1);
        return sum;
    }
    const PanelNode *nodes = on_hull ? paneling->panels[row].nodes : whole;
    for (size_t k = 0; k < (on_hull ? PANEL_NODES : 1); k++) {
        add_from_near(&sum, paneling, source, vec3_times(nodes[k].center, signs),
                      nodes[k].area / whole->area);
    }
    return sum;
}

typedef struct {
    Rankine *rankine;
    const Paneling *paneling;
} RankineWork;

static void add_pair(const RankineWork *work, size_t row, size_t column, unsigned reflection,
                     const Influence *direct, const Influence *image) {
    size_t at = row * work->paneling->count + column;
    for (unsigned oddness = 0; oddness < REFLECTIONS; oddness++) {
        const RankineClass *class = &work->rankine->classes[oddness];
        int sign = reflection_sign(reflection, oddness);
        if (class->rigid) {
            class->rigid[at] -= (float)(sign * (direct->solid_angle + image->solid_angle));
            class->released[at] -= (float)(sign * (direct->solid_angle - image->solid_angle));
            class->lift[at] += (float)(sign * image->sources[HEAVE]);
        }
    }
    for (size_t m = 0; m < MOTIONS; m++) {
        int sign = reflection_sign(reflection, motion_oddness(m));
        work->rankine->rigid_sides[row][m] -= sign * (direct->sources[m] + image->sources[m]);
        work->rankine->released_sides[row][m] -= sign * (direct->sources[m] - image->sources[m]);
    }
}

// The hull and its image are one closed body, whose solid angle is -2π at a point of it. That gives
// a panel's effect on itself, and cancels most of the error in that of the others.
static void fill_row(void *context, size_t row) {
    const RankineWork *work = context;
    const Paneling *paneling = work->paneling;
    double own = 4 * PI;
    Covariance sampled = {{0, 0, 0}, {0, 0, 0}};
    for (size_t k = 0; row < paneling->count && k < PANEL_NODES; k++) {
        const Panel *panel = &paneling->panels[row];
        covariance_add(&sampled, vec3_subtract(panel->nodes[k].center, panel->whole.center),
                       panel->nodes[k].area / panel->whole.area);
    }
    for (unsigned reflection = 0; reflection < REFLECTIONS; reflection++) {
        for (size_t j = 0; mirrors_allow(paneling->mirrors, reflection) && j < paneling->count;
             j++) {
            const Panel *source = &paneling->panels[j];
            Influence direct =
                influence(paneling, row, &sampled, reflected((Vec3){1, 1, 1}, reflection), source);
            Influence image =
                influence(paneling, row, &sampled, reflected((Vec3){1, 1, -1}, reflection), source);
            own += direct.solid_angle + image.solid_angle;
            add_pair(work, row, j, reflection, &direct, &image);
        }
    }
    if (row < paneling->count) {
        add_pair(work, row, row, 0, &(Influence){.solid_angle = -own}, &(Influence){0});
    }
}

bool rankine_create(Rankine *rankine, const Paneling *paneling, Workers *workers, Arena *arena,
                    Error *error) {
    size_t rows = paneling->count + paneling->lid_count;
    size_t size = rows * paneling->count;
    *rankine =
        (Rankine){.rigid_sides = arena_alloc(arena, 2 * rows, sizeof(double[MOTIONS]), error)};
    if (!rankine->rigid_sides) {
        return false;
    }
    rankine->released_sides = rankine->rigid_sides + rows;
    for (unsigned oddness = 0; oddness < REFLECTIONS; oddness++) {
        if (!mirrors_allow(paneling->mirrors, oddness)) {
            continue;
        }
        float *values = ARENA_NEW(arena, float, 3 * size, error);
        if (!values) {
            return false;
        }
        rankine->classes[oddness] = (RankineClass){values, values + size, values + 2 * size};
    }
    workers_run(workers, rows, fill_row, &(RankineWork){rankine, paneling});
    return true;
}

#include "experiments/boat/hull/shapes.h"

#include "numerics/portable_math.h"

static void add_triangle(Buffer *triangles, Vec3 a, Vec3 b, Vec3 c) {
    buffer_append(triangles, &(Triangle){{a, b, c}}, sizeof(Triangle));
}

static void add_quadrilateral(Buffer *triangles, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_triangle(triangles, a, b, c);
    add_triangle(triangles, a, c, d);
}

static int divisions(double wanted, int least, double most) {
    return (int)fmax(least, round(fmin(wanted, most)));
}

// --- The box and the sphere ---

static void build_box(const ShapeSize *size, Buffer *triangles) {
    double sides[3] = {size->length, size->beam, size->depth};
    double low[3] = {-size->length / 2, -size->beam / 2, 0};
    // Cells as near to square as the count allows; a thin box has one cell across.
    int cells[3] = {1, 1, 1};
    while (4.0 * (cells[0] * cells[1] + cells[1] * cells[2] + cells[2] * cells[0]) <
           size->triangles) {
        int coarsest = 0;
        for (int axis = 1; axis < 3; axis++) {
            coarsest =
                sides[axis] / cells[axis] > sides[coarsest] / cells[coarsest] ? axis : coarsest;
        }
        cells[coarsest]++;
    }
    for (int wall = 0; wall < 6; wall++) {
        int normal = wall / 2;
        int u = (normal + 1) % 3;
        int v = (normal + 2) % 3;
        for (int cell = 0; cell < cells[u] * cells[v]; cell++) {
            Vec3 corners[4];
            for (int k = 0; k < 4; k++) {
                int at[3];
                at[normal] = wall % 2 * cells[normal];
                at[u] = cell / cells[v] + (k == 1 || k == 2);
                at[v] = cell % cells[v] + (k >= 2);
                corners[k] = (Vec3){low[0] + sides[0] * ((double)at[0] / cells[0]),
                                    low[1] + sides[1] * ((double)at[1] / cells[1]),
                                    low[2] + sides[2] * ((double)at[2] / cells[2])};
            }
            add_quadrilateral(triangles, corners[0], corners[1], corners[2], corners[3]);
        }
    }
}

// A node of an octahedron's face, pushed out to the sphere. The sines even out the spacing.
static Vec3 sphere_node(int i, int j, int n, int octant, double radius) {
    Vec3 p = {portable_sin(PI / 2 * i / n), portable_sin(PI / 2 * j / n),
              portable_sin(PI / 2 * (n - i - j) / n)};
    p = vec3_scale(p, radius / vec3_length(p));
    return (Vec3){octant & 1 ? -p.x : p.x, p.y, radius + (octant & 2 ? -p.z : p.z)};
}

static void build_sphere(const ShapeSize *size, Buffer *triangles) {
    int n = divisions(sqrt(size->triangles / 8), 1, INFINITY);
    double radius = size->length / 2;
    for (int octant = 0; octant < 4; octant++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; i + j < n; j++) {
                Vec3 a = sphere_node(i + 1, j, n, octant, radius);
                Vec3 b = sphere_node(i, j + 1, n, octant, radius);
                add_triangle(triangles, sphere_node(i, j, n, octant, radius), a, b);
                if (i + j + 1 < n) {
                    add_triangle(triangles, sphere_node(i + 1, j + 1, n, octant, radius), b, a);
                }
            }
        }
    }
    triangles_mirror(triangles, TO_OTHER_SIDE);
}

// --- Hulls lofted through sections ---

// A point of the port side. `along` runs from 0 at the stern to 1 at the bow; `around` runs from
// 0 at the keel through 1 at the chine to 2 at the sheer.
typedef Vec3 Section(const ShapeSize *size, double along, double around);

static Vec3 on_centerline(Vec3 p) {
    return (Vec3){p.x, 0, p.z};
}

// Closes a strip between two points of the side and the centerline, unless both lie on it.
static void add_strip_to_centerline(Buffer *triangles, Vec3 a, Vec3 b) {
    if (a.y > 0 || b.y > 0) {
        add_quadrilateral(triangles, a, b, on_centerline(b), on_centerline(a));
    }
}

// The port half, with its deck and ends.
static void loft_half(const ShapeSize *size, Section *section, double count, Buffer *triangles) {
    // The side has s rows and the bottom 2s, so there are about count / 6s stations. A cell is then
    // 6s length / count long and girth / 3s wide. With this s, it is 18 / 3.3² = 1.65 times as long
    // as it is wide. The limit on s leaves a short, wide hull about five stations.
    double girth = size->beam / 2 + size->depth;
    int side_rows = divisions(sqrt(count * girth / size->length) / 3.3, 1, count / 40);
    int rows = 3 * side_rows;
    // Each station has two triangles for each row and for the deck, and the transom has its own.
    int stations = divisions((count - 2 * rows) / (2 * (rows + 1)), 2, INFINITY);
    for (int station = 0; station < stations; station++) {
        double aft = (double)station / stations;
        double fore = (double)(station + 1) / stations;
        double lower = 0;
        for (int row = 1; row <= rows; row++) {
            double upper = fmax(row / (2.0 * side_rows), (double)(row - side_rows) / side_rows);
            Vec3 a = section(size, aft, lower);
            Vec3 b = section(size, fore, lower);
            Vec3 c = section(size, fore, upper);
            Vec3 d = section(size, aft, upper);
            if (2 * station >= stations) { // so that no triangle at a sharp end lies flat in y = 0
                add_quadrilateral(triangles, b, c, d, a);
            } else {
                add_quadrilateral(triangles, a, b, c, d);
            }
            if (station == 0) {
                add_strip_to_centerline(triangles, a, d);
            }
            if (station == stations - 1) {
                add_strip_to_centerline(triangles, b, c);
            }
            lower = upper;
        }
        add_strip_to_centerline(triangles, section(size, aft, 2), section(size, fore, 2));
    }
}

double shape_chine_height(const ShapeSize *size) {
    return size->beam / 2 * portable_tan(size->deadrise * RADIANS_PER_DEGREE);
}

// The parabolic part's depth. The usual Wigley hull has a beam of 1.6 times its draft.
static double wigley_draft(const ShapeSize *size) {
    return fmin(size->beam / 1.6, size->depth);
}

static Vec3 chined_point(double x, double half_beam, double keel, double chine, double sheer,
                         double around) {
    double z = around < 1 ? keel + (chine - keel) * around : chine + (sheer - chine) * (around - 1);
    return (Vec3){x, half_beam * fmin(around, 1), z};
}

static Vec3 prismatic_section(const ShapeSize *size, double along, double around) {
    return chined_point(size->length * (along - 0.5), size->beam / 2, 0, shape_chine_height(size),
                        size->depth, around);
}

// A prism aft. Over the forward half the beam closes and the keel and chine rise to the stem,
// which starts a quarter of the side's height below the deck. The curves are a design of our own.
static Vec3 planing_section(const ShapeSize *size, double along, double around) {
    double bow = fmax(0, 2 * along - 1);
    double chine = shape_chine_height(size);
    double stem = size->depth - (size->depth - chine) / 4;
    return chined_point(size->length * (along - 0.5), size->beam / 2 * (1 - bow * bow * bow),
                        stem * bow * bow * bow * bow, chine + (stem - chine) * bow * bow,
                        size->depth, around);
}

// y = (B/2) (1 - (2x/L)²) (1 - (z/T)²), with z from the design waterline, and upright above it.
static Vec3 wigley_section(const ShapeSize *size, double along, double around) {
    double draft = wigley_draft(size);
    double x = 2 * along - 1;
    double z = fmin(around, 1) - 1;
    return (Vec3){size->length / 2 * x, size->beam / 2 * (1 - x * x) * (1 - z * z),
                  draft * (1 + z) + (size->depth - draft) * fmax(0, around - 1)};
}

static void build_planing(const ShapeSize *size, Buffer *triangles) {
    loft_half(size, planing_section, size->triangles / 2, triangles);
    triangles_mirror(triangles, TO_OTHER_SIDE);
}

static void build_prismatic(const ShapeSize *size, Buffer *triangles) {
    loft_half(size, prismatic_section, size->triangles / 2, triangles);
    triangles_mirror(triangles, TO_OTHER_SIDE);
}

static void build_wigley(const ShapeSize *size, Buffer *triangles) {
    loft_half(size, wigley_section, size->triangles / 2, triangles);
    triangles_mirror(triangles, TO_OTHER_SIDE);
}

// Two planing hulls side by side.
static void build_catamaran(const ShapeSize *size, Buffer *triangles) {
    ShapeSize one = *size;
    one.beam *= hull_shapes[SHAPE_CATAMARAN].chined_share;
    one.triangles /= 2;
    build_planing(&one, triangles);
    Triangle *built = (Triangle *)triangles->data;
    for (size_t i = 0; i < 3 * (triangles->size / sizeof(Triangle)); i++) {
        built[i / 3].corners[i % 3].y += (size->beam - one.beam) / 2;
    }
    triangles_mirror(triangles, TO_OTHER_SIDE);
}

const char *const shape_names[] = {"planing",   "box",       "sphere", "wigley",
                                   "catamaran", "prismatic", NULL};

const Shape hull_shapes[] = {
    [SHAPE_PLANING] = {6, 1.0 / 3, 1.0 / 6, 0.35, 1, build_planing},
    [SHAPE_BOX] = {10, 0.4, 0.2, 0.25, 0, build_box},
    [SHAPE_SPHERE] = {2, 1, 1, 0.5, 0, build_sphere},
    [SHAPE_WIGLEY] = {10, 0.1, 0.1, 0.625, 0, build_wigley},
    [SHAPE_CATAMARAN] = {8, 0.45, 0.125, 0.35, 0.3, build_catamaran},
    [SHAPE_PRISMATIC] = {6, 1.0 / 3, 1.0 / 6, 0.35, 1, build_prismatic},
};

// Each face is cut into convex pieces along the lines where others meet it, so that one space lies
// along the whole of each side of a piece. Short lines of sight from the piece then find that space
// in the columns. The columns decide what is connected, and the faces keep their exact shapes.
#include "geometry/sides.h"

#include "geometry/polygon.h"
#include "numerics/quaternion.h"

#include <float.h>

// A line of sight is followed for four columns, in steps of half a column: well past those that the
// face itself blocks.
enum { SIGHT_STEPS = 8 };
static const double SIGHT_STEP = 0.5;

// Slanted lines of sight, by the face's two tangents and its normal: four at about 45° to the face
// and four at about 22°. They find the way out of a corner, where the normal meets another face.
// They are not used in a slit that is to be closed, since they would find the way out of that too.
static const Vec3 SIGHT_LINES[] = {
    {0.7, 0.1, 0.7},    {-0.7, -0.1, 0.7},    {-0.1, 0.7, 0.7},    {0.1, -0.7, 0.7},
    {0.55, 0.75, 0.37}, {-0.55, -0.75, 0.37}, {-0.75, 0.55, 0.37}, {0.75, -0.55, 0.37},
};

// Limits for a tangled mesh. A cut usually halves the traces, so a sound one stays far below them.
enum { MAX_CUT_DEPTH = 200, MAX_PIECES = 4 * MESH_MAX_TRIANGLES };

typedef struct {
    const Crossings *crossings;
    const Columns *columns;
    Buffer traces; // a stack: a piece's own stand last
    Buffer *shards;
    size_t pieces;

    uint32_t face;
    Vec3 normal, tangents[2];
    bool overlaid;
} SideFinder;

static Space look_along(const SideFinder *finder, Vec3 from, Vec3 direction) {
    for (int step = 2; step <= SIGHT_STEPS; step++) {
        Vec3 to = vec3_add_scaled(from, direction, step * SIGHT_STEP * finder->columns->width);
        Space space = columns_space_at(finder->columns, to);
        if (space != SPACE_NARROW) {
            return crossings_is_clear(finder->crossings, from, to) ? space : SPACE_NARROW;
        }
    }
    return SPACE_NARROW;
}

// The space in front of a piece if `side` is 1, or behind it if −1. It looks from the piece's
// middle, and failing that from half way to each corner.
static Space space_beside(const SideFinder *finder, const ConvexPolygon *piece, Vec3 middle,
                          double side) {
    Vec3 out = vec3_scale(finder->normal, side);
    Vec3 from = vec3_add_scaled(middle, out, 2 * finder->crossings->resolution);
    Space space = look_along(finder, from, out);
    bool in_slit = space == SPACE_NARROW &&
                   !crossings_is_clear(finder->crossings, from,
                                       vec3_add_scaled(from, out, finder->crossings->near));
    for (size_t i = 0; space == SPACE_NARROW && !in_slit && i < COUNT_OF(SIGHT_LINES); i++) {
        Rotation frame = {finder->tangents[0], finder->tangents[1], out};
        space = look_along(finder, from, rotation_undo(&frame, SIGHT_LINES[i]));
    }
    for (size_t i = 0; space == SPACE_NARROW && i < piece->count; i++) {
        Vec3 aside = vec3_add_scaled(from, vec3_subtract(piece->corners[i], middle), 0.5);
        space = look_along(finder, aside, out);
    }
    return space;
}

static Sides sides_of_piece(SideFinder *finder, const ConvexPolygon *piece) {
    Vec3 middle = polygon_middle(piece);
    finder->pieces++;
    if (finder->overlaid && crossings_is_repeated(finder->crossings, finder->face, middle)) {
        return (Sides){.repeated = true};
    }
    return (Sides){{(uint8_t)space_beside(finder, piece, middle, 1),
                    (uint8_t)space_beside(finder, piece, middle, -1)}};
}

static void add_shards(SideFinder *finder, const ConvexPolygon *piece, Sides sides) {
    const Vec3 *c = piece->corners;
    for (size_t i = 2; !sides.mixed && i < piece->count; i++) {
        FaceShard shard = {{{c[0], c[i - 1], c[i]}}, finder->face, sides};
        buffer_append(finder->shards, &shard, sizeof shard);
    }
}

// Pushes the parts of the traces from `first` to `end` that lie below a plane.
static void push_traces_below(SideFinder *finder, size_t first, size_t end, Vec3 normal,
                              double offset) {
    double resolution = finder->crossings->resolution;
    for (size_t i = first; i < end; i++) {
        FaceTrace trace = ((const FaceTrace *)finder->traces.data)[i];
        double a = vec3_dot(normal, trace.ends[0]) - offset;
        double b = vec3_dot(normal, trace.ends[1]) - offset;
        if (lesser(a, b) >= -resolution) {
            continue;
        }
        if (greater(a, b) > resolution) {
            Vec3 along = vec3_subtract(trace.ends[1], trace.ends[0]);
            trace.ends[b > a] = vec3_add_scaled(trace.ends[0], along, a / (a - b));
        }
        buffer_append(&finder->traces, &trace, sizeof trace);
    }
}

static bool same_sides(Sides a, Sides b) {
    return !a.mixed && !b.mixed && a.repeated == b.repeated && a.spaces[0] == b.spaces[0] &&
           a.spaces[1] == b.spaces[1];
}

// Cuts a piece by the traces from `first` on. Halves that turn out alike stay whole.
static Sides cut_piece(SideFinder *finder, const ConvexPolygon *piece, size_t first, int depth) {
    size_t end = finder->traces.size / sizeof(FaceTrace);
    if (first == end || depth == MAX_CUT_DEPTH || finder->pieces > MAX_PIECES) {
        return sides_of_piece(finder, piece);
    }
    FaceTrace knife = ((const FaceTrace *)finder->traces.data)[first + (end - first) / 2];
    if (piece->count == POLYGON_MAX_CORNERS) { // a cut may add a corner, so halve it first
        knife = (FaceTrace){{piece->corners[0], piece->corners[POLYGON_MAX_CORNERS / 2]}};
    }
    Vec3 across = vec3_cross(finder->normal, vec3_subtract(knife.ends[1], knife.ends[0]));
    across = vec3_scale(across, 1 / greater(vec3_length(across), DBL_MIN));
    double offset = vec3_dot(across, knife.ends[0]);
    ConvexPolygon halves[2];
    polygon_split(piece, across, offset, finder->crossings->resolution, &halves[0], &halves[1]);
    bool is_cut = halves[0].count > 2 && halves[1].count > 2;
    Sides sides[2] = {0};
    for (size_t half = 0; half < 2; half++) {
        double sign = half == 0 ? 1 : -1;
        if (!is_cut && halves[half].count < 3) {
            continue;
        }
        push_traces_below(finder, first, end, vec3_scale(across, sign), sign * offset);
        sides[half] = cut_piece(finder, &halves[half], end, depth + 1);
        buffer_truncate(&finder->traces, end * sizeof(FaceTrace));
        if (!is_cut) {
            return sides[half];
        }
    }
    if (same_sides(sides[0], sides[1])) {
        return sides[0];
    }
    add_shards(finder, &halves[0], sides[0]);
    add_shards(finder, &halves[1], sides[1]);
    return (Sides){.mixed = true};
}

static Sides sides_of_face(SideFinder *finder, uint32_t face) {
    const MeshSurface *surface = finder->crossings->surface;
    Triangle triangle = surface_triangle(surface, surface->faces[face]);
    finder->face = face;
    finder->normal = finder->crossings->normals[face];
    if (vec3_dot(finder->normal, finder->normal) == 0) {
        return (Sides){0};
    }
    Vec3 edge = vec3_subtract(triangle.corners[1], triangle.corners[0]);
    finder->tangents[0] = vec3_scale(edge, 1 / vec3_length(edge));
    finder->tangents[1] = vec3_cross(finder->normal, finder->tangents[0]);
    buffer_truncate(&finder->traces, 0);
    finder->overlaid = crossings_trace(finder->crossings, face, &finder->traces);
    ConvexPolygon whole;
    polygon_from_triangle(&whole, &triangle);
    Sides sides = cut_piece(finder, &whole, 0, 0);
    sides.overlaid = finder->overlaid;
    return sides;
}

// Side 2f + s is side s of face f. Gathers those that are narrow and joined to `region[0]`, and
// returns their number. `borders` gets a bit for each other space that they lead to.
static size_t gather_crevice(const Crossings *crossings, const Sides *sides, bool *seen,
                             uint32_t *region, unsigned *borders) {
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t edge = region[i] / 2 * 3; edge < region[i] / 2 * 3 + 3; edge++) {
            uint32_t twin = crossings->twins[edge];
            if (twin == NO_TWIN || sides[twin / 3].mixed) {
                // A mixed face may lead anywhere, so among several shells it counts as a border.
                *borders |= twin != NO_TWIN && !crossings->one_part ? 1U << SPACE_NARROW : 0;
                continue;
            }
            bool clash = half_edge_start(crossings->surface, edge) ==
                         half_edge_start(crossings->surface, twin);
            uint32_t next = twin / 3 * 2 + (region[i] % 2 ^ clash);
            uint8_t space = sides[next / 2].spaces[next % 2];
            if (space != SPACE_NARROW) {
                *borders |= 1U << space;
            } else if (!seen[next] && !sides[next / 2].overlaid) {
                seen[next] = true;
                region[count++] = next;
            }
        }
    }
    return count;
}

// A crevice that leads only to the sea is wet, however narrow. One that also leads inside is a gap.
static bool wet_crevices(const Crossings *crossings, Sides *sides, size_t count, Error *error) {
    Arena scratch = {0};
    bool *seen = ARENA_NEW(&scratch, bool, 2 * count, error);
    uint32_t *region = seen ? ARENA_NEW(&scratch, uint32_t, 2 * count, error) : NULL;
    for (uint32_t seed = 0; region && seed < 2 * count; seed++) {
        const Sides *own = &sides[seed / 2];
        if (seen[seed] || own->mixed || own->overlaid || own->spaces[seed % 2] != SPACE_NARROW) {
            continue;
        }
        seen[seed] = true;
        region[0] = seed;
        unsigned borders = 0;
        size_t size = gather_crevice(crossings, sides, seen, region, &borders);
        for (size_t i = 0; borders == 1U << SPACE_SEA && i < size; i++) {
            sides[region[i] / 2].spaces[region[i] % 2] = SPACE_SEA;
        }
    }
    arena_free(&scratch);
    return region != NULL;
}

bool sides_find(const Crossings *crossings, const Columns *columns, Sides *sides, Buffer *shards,
                Error *error) {
    size_t count = crossings->surface->face_count + crossings->surface->lid_count;
    SideFinder finder = {crossings, columns, .shards = shards};
    bool good = true;
    for (uint32_t face = 0; good && face < count; face++) {
        sides[face] = sides_of_face(&finder, face);
        good =
            (finder.pieces <= MAX_PIECES &&
             shards->size / sizeof(FaceShard) <= MESH_MAX_TRIANGLES) ||
            FAIL_INPUT(error, "its faces cut each other into over %d pieces", MESH_MAX_TRIANGLES);
    }
    good = good && buffer_check(&finder.traces, error) && buffer_check(shards, error);
    buffer_free(&finder.traces);
    return good && wet_crevices(crossings, sides, count, error);
}

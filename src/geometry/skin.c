// The outer skin of a mesh, in three steps.
//
// 1. The triangles are joined into shells, and each shell's own holes are covered.
// 2. Water is let in from outside (columns.h), and each face keeps the sides that it wets
//    (sides.h).
// 3. What is left is joined again. Gaps between parts are bridged, and each hold gets a lid.
//
// A mesh that is wet on the front of every face and nowhere else is done after the second step, and
// keeps its faces as they are.
#include "geometry/sides.h"

// Shares of the mesh's area: the largest hole that is patched, and all such patches together.
static const double MAX_PATCH = 1e-3, MAX_PATCHED = 1e-2;

// A shell with less than this share of the volume of all is a fitting, which cannot sink the boat,
// so its holes are patched whatever their size. Artists leave masts and cabins open at the foot, so
// the share is larger for a hole that does not face up.
static const double FITTING_SHARE = 0.02, FOOTED_SHARE = 0.25;

// One shell that hides less than this share of its area from the sea only grazes itself.
static const double GRAZING_SHARE = 1e-4;

// A shell that needs a cover of over half its own area is a bent sheet, such as a sail.
static const double SHEET_COVER = 0.5;

// The widths that are bridged in turn, in gaps. Columns let no water through a slit of up to two
// widths, or 2√2 where it runs across their diagonal.
static const double BRIDGE_WIDTHS[] = {0.02, 0.25, 1, 3};

// A small basin is a hold if it reaches this share of the way from its rim down to the keel. The
// share is larger in a mesh of one shell, where a hollow is most often a cockpit that drains.
static const double DEEP_IN_SHELL = 0.5, DEEP_BETWEEN_SHELLS = 0.15;

// How far, in gaps, the columns may put a rim too high.
static const double RIM_MARGIN = 3;

// A hole in the skin is the mouth of a hold if this share of its cover lies in or under one.
static const double MOUTH_SHARE = 0.25;

// A hull leaks if a wider gap would keep more volume dry than its whole skin now encloses. Gaps are
// tried up to this share of its longest side; a wider opening was surely drawn on purpose.
static const double WIDEST_LEAK = 0.05;

// A skin with more volume / area^1.5 than this is too stout to leak so. Even a hemispherical bowl
// that holds its own volume has only 0.027: with radii of 1 and 0.79, that is 1.05 / 11.4^1.5.
static const double STOUT = 0.03;

typedef struct {
    const Shells *shells;
    MendFindings *findings;
    double largest_volume, total_volume;
    double max_patch, patch_allowance; // m²
} ShellCovers;

static Cover cover_for_shell(void *context, const Hole *hole) {
    ShellCovers *covers = context;
    const Shell *shell = &covers->shells->list[covers->shells->of_face[hole->face]];
    if (hole->area <= lesser(covers->max_patch, covers->patch_allowance) &&
        hole->area <= SHEET_COVER * shell->area) {
        covers->patch_allowance -= hole->area;
        covers->findings->patches++;
        return COVER_PATCH;
    }
    bool is_lesser = shell->volume < covers->largest_volume;
    bool is_fitting = is_lesser && shell->volume < (hole->faces_up ? FITTING_SHARE : FOOTED_SHARE) *
                                                       covers->total_volume;
    bool may_be_sheet = is_fitting || (is_lesser && !hole->faces_up);
    bool ends_on_other_faces = hole->free_share < 0.5;
    if (ends_on_other_faces || (may_be_sheet && hole->area > SHEET_COVER * shell->area)) {
        return COVER_NONE;
    }
    covers->findings->fittings += is_fitting;
    return is_fitting ? COVER_PATCH : hole->faces_up ? COVER_DECK : COVER_HOLE;
}

static bool close_shells(MeshSurface *surface, Arena *arena, Error *error) {
    Arena scratch = {0};
    Buffer open_edges = {0};
    Shells shells;
    bool *counted = ARENA_NEW(&scratch, bool, surface->face_count, error);
    bool good = counted && surface_orient(surface, &shells, &scratch, error);
    if (good) {
        double area = surface_area(surface);
        ShellCovers covers = {&shells, &surface->findings, .max_patch = MAX_PATCH * area,
                              .patch_allowance = MAX_PATCHED * area};
        for (size_t i = 0; i < surface->face_count; i++) {
            counted[i] = shells.list[shells.of_face[i]].clear_inside;
        }
        for (const Shell *shell = shells.list; shell < shells.list + shells.count; shell++) {
            covers.largest_volume =
                greater(covers.largest_volume, shell->clear_inside * shell->volume);
            covers.total_volume += shell->clear_inside * shell->volume;
        }
        good = surface_open_edges(surface, counted, &open_edges, error) &&
               surface_close(surface, &open_edges, cover_for_shell, &covers, arena, error);
    }
    buffer_free(&open_edges);
    arena_free(&scratch);
    return good;
}

// The faces, sorted by what the water does to them. All three hold Triangles.
typedef struct {
    Buffer wet, lids, inside;
    double sheet_area, inside_area;
    size_t repeated;
    bool has_parts;
} SortedFaces;

static void sort_triangle(SortedFaces *sorted, Triangle triangle, Sides sides, bool is_lid) {
    bool front = sides.spaces[0] == SPACE_SEA;
    bool back = sides.spaces[1] == SPACE_SEA;
    if (sides.mixed || sides.repeated || (is_lid && front == back)) {
        return;
    }
    double area = triangle_area(&triangle);
    Buffer *wet = is_lid ? &sorted->lids : &sorted->wet;
    if (front) {
        buffer_append(wet, &triangle, sizeof triangle);
    }
    if (back) {
        const Vec3 *c = triangle.corners;
        buffer_append(wet, &(Triangle){{c[0], c[2], c[1]}}, sizeof triangle);
    }
    if (!front && !back) {
        buffer_append(&sorted->inside, &triangle, sizeof triangle);
        sorted->inside_area += area;
    }
    sorted->sheet_area += front && back ? area : 0;
}

static bool is_all_outside(const Sides *sides, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sides[i].spaces[0] != SPACE_SEA || sides[i].spaces[1] == SPACE_SEA) {
            return false;
        }
    }
    return true;
}

// Sorts nothing if the surface is its own skin.
static bool sort_faces(const MeshSurface *surface, const Columns *columns, SortedFaces *sorted,
                       Error *error) {
    size_t count = surface->face_count + surface->lid_count;
    Arena scratch = {0};
    Buffer shards = {0};
    Crossings crossings;
    double near = 2 * columns->width; // the widest slit along the grid that keeps water out
    Sides *sides = ARENA_NEW(&scratch, Sides, count, error);
    bool good = sides && crossings_create(&crossings, surface, near, &scratch, error) &&
                sides_find(&crossings, columns, sides, &shards, error);
    if (good && !is_all_outside(sides, count)) {
        sorted->has_parts = !crossings.one_part;
        for (size_t i = 0; i < count; i++) {
            sort_triangle(sorted, surface_triangle(surface, surface->faces[i]), sides[i],
                          i >= surface->face_count);
            sorted->repeated += sides[i].repeated && i < surface->face_count;
        }
        for (size_t i = 0; i < shards.size / sizeof(FaceShard); i++) {
            const FaceShard *shard = (const FaceShard *)shards.data + i;
            sort_triangle(sorted, shard->triangle, shard->sides,
                          shard->face >= surface->face_count);
        }
    }
    buffer_free(&shards);
    arena_free(&scratch);
    return good && buffer_check(&sorted->wet, error) && buffer_check(&sorted->lids, error) &&
           buffer_check(&sorted->inside, error);
}

// Of the openings that the shells had, only those that still face the sea count.
static bool list_rims(MeshSurface *surface, Arena *arena, Error *error) {
    Additions rims = {0};
    bool has_deck = false;
    bool has_hole = false;
    for (size_t i = surface->face_count; i < surface->face_count + surface->lid_count; i++) {
        Triangle lid = surface_triangle(surface, surface->faces[i]);
        bool deck = surface->findings.holes == 0 || (surface->findings.open_decks > 0 &&
                                                     is_deck_normal(triangle_area_vector(&lid)));
        *(deck ? &has_deck : &has_hole) = true;
        for (size_t k = 0; k < 3; k++) {
            RimVertex rim = {surface->faces[i].corners[k], deck};
            buffer_append(&rims.rim, &rim, sizeof rim);
        }
    }
    surface->findings.open_decks *= has_deck;
    surface->findings.holes *= has_hole;
    return surface_extend(surface, &rims, arena, error);
}

typedef struct {
    MeshSurface *surface;
    const Columns *columns;
} HoldCovers;

static bool is_under_hold(const Columns *columns, Vec3 point) {
    const Stretch *stretch = columns_stretch_over(columns, point);
    while (stretch->space != SPACE_HOLD && stretch->ceiling < INFINITY) {
        stretch++;
    }
    return stretch->space == SPACE_HOLD;
}

// The mouth of a hold gets a lid. No water passes any other hole in the skin, so such a hole is a
// flaw in the tracing, and is patched.
static Cover cover_for_skin(void *context, const Hole *hole) {
    const HoldCovers *covers = context;
    double area_in_hold = 0;
    double area_under_rim = 0;
    for (size_t i = 0; i < hole->count; i++) {
        Triangle triangle = surface_triangle(covers->surface, hole->cover[i]);
        Vec3 middle = triangle_middle(&triangle);
        double area = surface_face_area(covers->surface, hole->cover[i]);
        if (middle.z < covers->columns->lowest_rim - RIM_MARGIN * covers->columns->width) {
            area_under_rim += area;
        } else if (is_under_hold(covers->columns, middle)) {
            area_in_hold += area;
        }
    }
    if (area_in_hold > MOUTH_SHARE * hole->area) {
        return COVER_DECK;
    }
    covers->surface->findings.guessed_area += area_under_rim;
    return COVER_PATCH;
}

// Seams that run down from a rim are part of its loop, but water does not pass them.
static void trim_rim(MeshSurface *surface, size_t first, double lowest) {
    size_t kept = first;
    for (size_t i = first; i < surface->rim_count; i++) {
        surface->rim[kept] = surface->rim[i];
        kept += surface->vertices[surface->rim[i].vertex].z >= lowest;
    }
    surface->rim_count = kept;
}

static bool close_skin(MeshSurface *surface, const Columns *columns, Arena *arena, Error *error) {
    Buffer open_edges = {0};
    bool good = surface_stitch(surface, true, arena, error) && list_rims(surface, arena, error) &&
                surface_open_edges(surface, NULL, &open_edges, error);
    double area = surface_area(surface);
    for (size_t i = 0; good && open_edges.size > 0 && i < COUNT_OF(BRIDGE_WIDTHS); i++) {
        good =
            surface_bridge(surface, &open_edges, BRIDGE_WIDTHS[i] * columns->width, arena, error);
    }
    surface->findings.bridged_area = surface_area(surface) - area;
    size_t old_rim = surface->rim_count;
    size_t old_decks = surface->findings.open_decks;
    good = good && surface_close(surface, &open_edges, cover_for_skin,
                                 &(HoldCovers){surface, columns}, arena, error);
    trim_rim(surface, old_rim, columns->lowest_rim - RIM_MARGIN * columns->width);
    if (surface->findings.open_decks > old_decks) { // a hold with a cabin in it has several lids
        surface->findings.open_decks = old_decks + columns->hold_count;
    }
    buffer_free(&open_edges);
    return good;
}

static bool is_own_skin(const MeshSurface *surface, const SortedFaces *sorted) {
    return sorted->wet.size == 0 ||
           (!sorted->has_parts && sorted->repeated + surface->findings.repeated == 0 &&
            sorted->inside_area + sorted->sheet_area < GRAZING_SHARE * surface_area(surface));
}

// Replaces the surface with its wet faces, joined and closed.
static bool rejoin(MeshSurface *surface, SortedFaces *sorted, const Columns *columns, Arena *arena,
                   Error *error) {
    MeshSurface whole = *surface;
    buffer_append(&sorted->wet, sorted->lids.data, sorted->lids.size);
    if (!buffer_check(&sorted->wet, error) ||
        !surface_weld(surface, &sorted->wet, sorted->lids.size / sizeof(Triangle), true, arena,
                      error)) {
        return false;
    }
    surface->low = whole.low;
    surface->high = whole.high;
    surface->inside = (const Triangle *)sorted->inside.data;
    surface->inside_count = sorted->inside.size / sizeof(Triangle);
    surface->findings = whole.findings;
    surface->findings.repeated += sorted->repeated;
    surface->findings.inside_area = sorted->inside_area;
    surface->findings.sheet_area = sorted->sheet_area;
    return close_skin(surface, columns, arena, error);
}

// Moves a surface out of the arena in which it was worked on.
static bool keep_surface(MeshSurface *surface, Arena *arena, Error *error) {
    surface->vertices =
        (Vec3 *)arena_copy(arena, surface->vertices, surface->vertex_count * sizeof(Vec3), error);
    surface->inside = (const Triangle *)arena_copy(arena, surface->inside,
                                                   surface->inside_count * sizeof(Triangle), error);
    return surface->vertices && surface->inside &&
           surface_extend(surface, &(Additions){0}, arena, error);
}

// The area vectors of a closed surface add up to nothing. An open one has no true volume.
static bool check_closed(const MeshSurface *surface, Error *error) {
    const double rounding = 1e-12; // for each face, as a share of the mesh's size squared
    size_t count = surface->face_count + surface->lid_count;
    Vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        Triangle triangle = surface_triangle(surface, surface->faces[i]);
        sum = vec3_add(sum, triangle_area_vector(&triangle));
    }
    Vec3 size = vec3_subtract(surface->high, surface->low);
    return vec3_length(sum) <= rounding * (double)count * vec3_dot(size, size) ||
           FAIL_INPUT(error, "its outer skin does not close");
}

static bool let_water_in(const MeshSurface *shells, double gap, Columns *columns, Arena *arena,
                         Error *error) {
    double deep_share = shells->findings.shells > 1 ? DEEP_BETWEEN_SHELLS : DEEP_IN_SHELL;
    return columns_build(columns, shells, gap, arena, error) &&
           columns_flood(columns, shells->low.z, deep_share, error);
}

// The first of ..., 0.1, 0.2, 0.5, 1, 2, 5, ... that is well above `width`. A user can type it.
static double next_round_width(double width) {
    double least = 1.5 * width;
    double decade = 1;
    while (decade > least) {
        decade /= 10;
    }
    while (10 * decade <= least) {
        decade *= 10;
    }
    return decade * (least < 2 * decade ? 2 : least < 5 * decade ? 5 : 10);
}

// Lets the water in again, through ever wider columns. `columns` are those that gave the skin.
static bool find_leak(const MeshSurface *shells, const Columns *columns, const MeshSurface *skin,
                      Leak *leak, Error *error) {
    *leak = (Leak){.skin_volume = fabs(surface_volume(skin))};
    double area = surface_area(skin);
    if (leak->skin_volume > STOUT * area * sqrt(area)) {
        return true;
    }
    double widest = WIDEST_LEAK * longest_side(vec3_subtract(shells->high, shells->low));
    double gap = next_round_width(columns->width);
    bool good = true;
    while (good && leak->closing_gap == 0 && gap <= widest) {
        Arena scratch = {0};
        Columns wider;
        good = let_water_in(shells, gap, &wider, &scratch, error);
        if (good && wider.dry_volume - columns->dry_volume > leak->skin_volume) {
            leak->closing_gap = gap;
        }
        arena_free(&scratch);
        gap = next_round_width(gap);
    }
    return good;
}

bool surface_of_skin(const Buffer *triangles, double gap, MeshSurface *surface, Leak *leak,
                     Arena *arena, Error *error) {
    Arena work = {0};
    Columns columns;
    SortedFaces sorted = {0};
    bool good = surface_weld(surface, triangles, 0, false, &work, error) &&
                surface_stitch(surface, false, &work, error) && close_shells(surface, &work, error);
    MeshSurface shells = *surface;
    good = good && let_water_in(&shells, gap, &columns, &work, error) &&
           sort_faces(&shells, &columns, &sorted, error) &&
           (is_own_skin(&shells, &sorted) || rejoin(surface, &sorted, &columns, &work, error)) &&
           check_closed(surface, error) && find_leak(&shells, &columns, surface, leak, error) &&
           keep_surface(surface, arena, error);
    buffer_free(&sorted.wet);
    buffer_free(&sorted.lids);
    buffer_free(&sorted.inside);
    arena_free(&work);
    return good;
}

bool surface_of_solid(const Buffer *triangles, MeshSurface *surface, Arena *arena, Error *error) {
    return surface_weld(surface, triangles, 0, true, arena, error) &&
           close_shells(surface, arena, error);
}

#include "experiments/boat/underway/sections.h"

#include "numerics/portable_math.h"
#include "numerics/scalar.h"

static const double END_MARGIN = 1e-4; // of the length, so that the end stations cut the hull

// The chine is where the outline turns steeper than this slope (50°), or than the line from the
// keel to the sheer by this factor, whichever is more.
static const double CHINE_SLOPE = 1.2, OVER_SHEER_LINE = 1.05;

// The strips take the bottom as nearly level. Near a stem it is not, so its slopes are held to
// these.
static const double MOST_DEADRISE = 70 * RADIANS_PER_DEGREE, STEEPEST_BUTTOCK = 1;

// What a hull needs to plane.
static const double LEAST_TRANSOM_SHARE = 0.6; // of the greatest beam between the chines
static const double MOST_TRANSOM_DEADRISE = 40 * RADIANS_PER_DEGREE;
static const double MOST_ROUNDNESS = 0.05; // a quarter circle has 0.11

// One side of a section, where y is the distance out from the center plane.
typedef struct {
    double keel;   // its height
    Vec3 sheer;    // the outermost point
    Vec3 chine;    // the best corner so far
    double middle; // the bottom's height halfway out to the chine
} Outline;

typedef struct {
    const Underbody *wet;
    double center, reach; // in y; another demihull's faces lie past the reach
    double first, spacing;
    Outline outlines[STATION_COUNT][SIDE_COUNT];
} SectionCutter;

typedef void SegmentVisitor(Outline *outline, Vec3 a, Vec3 b, double reach);

// False if the plane at `x` misses the triangle.
static bool cut_triangle(const Triangle *triangle, double x, Vec3 ends[2]) {
    size_t count = 0;
    for (size_t k = 0; k < 3 && count < 2; k++) {
        Vec3 a = triangle->corners[k];
        Vec3 b = triangle->corners[(k + 1) % 3];
        if ((a.x > x) != (b.x > x)) {
            ends[count++] = vec3_add_scaled(a, vec3_subtract(b, a), (x - a.x) / (b.x - a.x));
        }
    }
    return count == 2;
}

static void visit_segments(SectionCutter *cutter, SegmentVisitor *visit) {
    const MeshSurface *surface = cutter->wet->surface;
    for (size_t face = 0; face < surface->face_count; face++) {
        Triangle triangle = surface_triangle(surface, surface->faces[face]);
        Vec3 low;
        Vec3 high;
        triangles_bounds(&triangle, 1, &low, &high);
        size_t station = (size_t)greater(0, (low.x - cutter->first) / cutter->spacing);
        for (; station < STATION_COUNT; station++) {
            double x = cutter->first + cutter->spacing * (double)station;
            Vec3 ends[2];
            if (x > high.x) {
                break;
            }
            for (size_t side = 0; side < SIDE_COUNT && cut_triangle(&triangle, x, ends); side++) {
                ends[0].y = side_sign(side) * (ends[0].y - cutter->center);
                ends[1].y = side_sign(side) * (ends[1].y - cutter->center);
                visit(&cutter->outlines[station][side], ends[0], ends[1], cutter->reach);
            }
        }
    }
}

// Lowers `height` to where the segment crosses `y`, if it does.
static void lower_to_crossing(double *height, Vec3 a, Vec3 b, double y) {
    if ((a.y > y) != (b.y > y)) {
        *height = lesser(*height, a.z + (b.z - a.z) * (y - a.y) / (b.y - a.y));
    }
}

static void find_keel_and_sheer(Outline *outline, Vec3 a, Vec3 b, double reach) {
    const double upright = 1e-6; // of two points on an upright side, the higher wins
    lower_to_crossing(&outline->keel, a, b, 1e-9 * reach);
    for (size_t end = 0; end < 2; end++) {
        Vec3 p = end == 0 ? a : b;
        if (p.y <= reach && p.y + upright * p.z > outline->sheer.y + upright * outline->sheer.z) {
            outline->sheer = p;
        }
    }
}

static void find_chine(Outline *outline, Vec3 a, Vec3 b, double reach) {
    double to_sheer = (outline->sheer.z - outline->keel) / greater(outline->sheer.y, 1e-9 * reach);
    double slope = greater(CHINE_SLOPE, OVER_SHEER_LINE * to_sheer);
    for (size_t end = 0; end < 2; end++) {
        Vec3 p = end == 0 ? a : b;
        if (p.y > 0 && p.y <= reach &&
            slope * p.y - p.z > slope * outline->chine.y - outline->chine.z) {
            outline->chine = p;
        }
    }
}

static void find_middle(Outline *outline, Vec3 a, Vec3 b, double reach) {
    (void)reach;
    lower_to_crossing(&outline->middle, a, b, outline->chine.y / 2);
}

static double reach_of(const Underbody *wet, size_t demihull) {
    double center = demihull_center(wet->demihulls[demihull]);
    double to_starboard = demihull > 0
                              ? (center - demihull_center(wet->demihulls[demihull - 1])) / 2
                              : center - wet->surface->low.y;
    double to_port = demihull + 1 < wet->demihull_count
                         ? (demihull_center(wet->demihulls[demihull + 1]) - center) / 2
                         : wet->surface->high.y - center;
    return (1 + END_MARGIN) * (wet->demihull_count > 1 ? lesser(to_starboard, to_port)
                                                       : greater(to_starboard, to_port));
}

// Three passes, since each needs the last one's result. A station that misses the demihull gets a
// section of no width at the top of the hull.
static void trace_outlines(SectionCutter *cutter) {
    const MeshSurface *surface = cutter->wet->surface;
    double top = surface->high.z;
    for (size_t i = 0; i < (size_t)STATION_COUNT * SIDE_COUNT; i++) {
        cutter->outlines[i / SIDE_COUNT][i % SIDE_COUNT] =
            (Outline){top, .sheer.z = surface->low.z, .chine.z = top, .middle = top};
    }
    visit_segments(cutter, find_keel_and_sheer);
    visit_segments(cutter, find_chine);
    visit_segments(cutter, find_middle);
}

// Wagner (1932) gives a wedge of draft d the added mass (π/2) ρ d² (π/2β - 1)². The water climbs
// its sides by Pierson's factor π/2 - β (1 - 2/π). That is within 5% of the similarity solution for
// 4° to 40° (table 8.3 of Faltinsen's "Hydrodynamics of high-speed marine vehicles", as OpenPlaning
// gives it). So the chine gets wet at d = width · tan β / pile_up, and a half wedge has half the
// mass.
static HalfSection half_section(const Outline *outline, double keel, size_t side) {
    const double least_deadrise = 1e-6; // keeps tan β / β from being 0 / 0
    double width = outline->chine.y;
    double rise = outline->chine.z - keel;
    double deadrise = lesser(greater(portable_atan2(rise, width), least_deadrise), MOST_DEADRISE);
    double pile_up = PI / 2 - deadrise * (1 - 2 / PI);
    double radius = width * portable_tan(deadrise) / pile_up * (PI / 2 / deadrise - 1);
    return (HalfSection){.span = {0, side_sign(side) * width, rise},
                         .deadrise = deadrise,
                         .across = side_sign(side) * portable_tan(deadrise),
                         .pile_up = pile_up,
                         .full_added_mass = PI / 4 * radius * radius};
}

static double buttock_slope(double rise, double run) {
    return lesser(greater(rise / run, -STEEPEST_BUTTOCK), STEEPEST_BUTTOCK);
}

static void find_slopes(HullSections *sections) {
    for (size_t i = 0; i < STATION_COUNT; i++) {
        Station *station = &sections->stations[i];
        const Station *aft = station - (i > 0);
        const Station *fore = station + (i < STRIP_COUNT);
        Vec3 keel = vec3_subtract(fore->keel, aft->keel);
        station->along_keel = buttock_slope(keel.z, keel.x);
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            HalfSection *half = &station->sides[side];
            Vec3 chine =
                vec3_add(keel, vec3_subtract(fore->sides[side].span, aft->sides[side].span));
            half->along_chine = buttock_slope(chine.z - half->across * chine.y, chine.x);
        }
    }
}

static double chine_beam(const Station *station) {
    return station->sides[SIDE_PORT].span.y - station->sides[SIDE_STARBOARD].span.y;
}

// The roundness is the mean bulge of the afterbody's bottom, over its width.
static bool can_plane(const HullSections *sections, const SectionCutter *cutter) {
    double greatest_beam = 0;
    double bulge = 0;
    double width = 0;
    for (size_t i = 0; i < STATION_COUNT; i++) {
        greatest_beam = greater(greatest_beam, chine_beam(&sections->stations[i]));
        for (size_t side = 0; side < SIDE_COUNT && 2 * i < STRIP_COUNT; side++) {
            const Outline *outline = &cutter->outlines[i][side];
            bulge += fabs((outline->keel + outline->chine.z) / 2 - outline->middle);
            width += outline->chine.y;
        }
    }
    return sections->transom_beam > LEAST_TRANSOM_SHARE * greatest_beam &&
           sections->stations[0].sides[SIDE_PORT].deadrise < MOST_TRANSOM_DEADRISE &&
           bulge < MOST_ROUNDNESS * width;
}

void sections_cut(HullSections *sections, const Underbody *wet, size_t demihull) {
    double length = wet->surface->high.x - wet->transom;
    SectionCutter cutter = {wet, demihull_center(wet->demihulls[demihull]), reach_of(wet, demihull),
                            .first = wet->transom + END_MARGIN * length,
                            .spacing = (1 - 2 * END_MARGIN) * length / STRIP_COUNT};
    trace_outlines(&cutter);
    for (size_t i = 0; i < STATION_COUNT; i++) {
        const Outline *outlines = cutter.outlines[i];
        Station *station = &sections->stations[i];
        station->keel = (Vec3){cutter.first + cutter.spacing * (double)i, cutter.center,
                               lesser(outlines[SIDE_PORT].keel, outlines[SIDE_STARBOARD].keel)};
        station->draft = greater(underbody_depth(wet, station->keel), 0);
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            station->sides[side] = half_section(&outlines[side], station->keel.z, side);
        }
    }
    find_slopes(sections);
    sections->spacing = cutter.spacing;
    sections->transom_beam = chine_beam(&sections->stations[0]);
    sections->can_plane = can_plane(sections, &cutter);
}

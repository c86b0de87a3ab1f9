#include "experiments/boat/underway/michell.h"

#include "numerics/gauss.h"
#include "numerics/portable_math.h"
#include "numerics/scalar.h"

// --- The sources ---

// The rows crowd toward the surface, where the short waves are made.
static double row_depth(const WaveSources *sources, size_t row) {
    double share = (double)row / (MICHELL_ROWS - 1);
    return sources->draft * share * share;
}

// Shares a source among the four nodes around it. `place` holds its column and its depth.
static void add_source(const WaveSources *sources, SourceSheet *sheet, Vec3 place,
                       double strength) {
    double depth_share = lesser(greater(place.z / sources->draft, 0), 1);
    size_t row = (size_t)lesser(sqrt(depth_share) * (MICHELL_ROWS - 1), MICHELL_ROWS - 2);
    size_t column = (size_t)lesser(greater(place.x, 0), MICHELL_COLUMNS - 2);
    double lower = (place.z - row_depth(sources, row)) /
                   (row_depth(sources, row + 1) - row_depth(sources, row));
    double ahead = place.x - (double)column;
    sheet->strengths[row][column] += strength * (1 - lower) * (1 - ahead);
    sheet->strengths[row][column + 1] += strength * (1 - lower) * ahead;
    sheet->strengths[row + 1][column] += strength * lower * (1 - ahead);
    sheet->strengths[row + 1][column + 1] += strength * lower * ahead;
}

// Cuts a triangle into n² like ones, no larger than the grid's cells, with a source in each.
static void add_triangle(const WaveSources *sources, SourceSheet *sheet, const Triangle *placed,
                         double strength) {
    Vec3 low;
    Vec3 high;
    triangles_bounds(placed, 1, &low, &high);
    size_t n =
        1 + (size_t)greater(high.x - low.x, (high.z - low.z) / sources->draft * MICHELL_ROWS);
    const Vec3 *c = placed->corners;
    Vec3 first = vec3_scale(vec3_subtract(c[1], c[0]), 1 / (double)n);
    Vec3 second = vec3_scale(vec3_subtract(c[2], c[0]), 1 / (double)n);
    Vec3 to_center = vec3_scale(vec3_add(first, second), 1.0 / 3);
    double each = strength / (double)(n * n);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; i + j < n; j++) {
            Vec3 node = vec3_add_scaled(vec3_add_scaled(c[0], first, (double)i), second, (double)j);
            add_source(sources, sheet, vec3_add(node, to_center), each);
            if (i + j + 1 < n) {
                add_source(sources, sheet, vec3_add_scaled(node, to_center, 2), each);
            }
        }
    }
}

static void add_piece(WaveSources *sources, const Underbody *wet, const Triangle *piece) {
    double strength = vec3_dot(triangle_area_vector(piece), wet->rest->axes.x) / 2;
    Triangle placed;
    for (size_t k = 0; k < 3; k++) {
        Vec3 corner = piece->corners[k];
        placed.corners[k] =
            (Vec3){(corner.x - wet->stern) / sources->length * (MICHELL_COLUMNS - 1), 0,
                   underbody_depth(wet, corner)};
    }
    sources->frontal_area += greater(strength, 0);
    add_triangle(sources, &sources->sheets[underbody_demihull_at(wet, piece->corners[0].y)],
                 &placed, strength);
}

bool michell_gather(WaveSources *sources, const Underbody *wet, Arena *arena, Error *error) {
    *sources =
        (WaveSources){wet->bow - wet->stern, wet->rest->draft, .sheet_count = wet->demihull_count,
                      .sheets = ARENA_NEW(arena, SourceSheet, wet->demihull_count, error)};
    if (!sources->sheets) {
        return false;
    }
    for (size_t i = 0; i < wet->demihull_count; i++) {
        sources->sheets[i] = (SourceSheet){.y = demihull_center(wet->demihulls[i])};
    }
    for (size_t face = 0; face < wet->surface->face_count; face++) {
        Triangle pieces[2];
        size_t count = underbody_pieces(wet, face, pieces);
        for (size_t i = 0; i < count; i++) {
            if (!underbody_is_transom(wet, &pieces[i])) {
                add_piece(sources, wet, &pieces[i]);
            }
        }
    }
    return true;
}

// --- The integral ---

// |A|², for the waves of one direction.
static double squared_amplitude(const WaveSources *sources, double k, double lambda) {
    double step = k * lambda * sources->length / (MICHELL_COLUMNS - 1); // of the phase
    double step_cosine = portable_cos(step);
    double step_sine = portable_sin(step);
    double total_real = 0;
    double total_imaginary = 0;
    for (size_t i = 0; i < sources->sheet_count; i++) {
        const SourceSheet *sheet = &sources->sheets[i];
        double columns[MICHELL_COLUMNS] = {0};
        for (size_t row = 0; row < MICHELL_ROWS; row++) {
            double decay = portable_exp(-k * lambda * lambda * row_depth(sources, row));
            for (size_t column = 0; column < MICHELL_COLUMNS; column++) {
                columns[column] += decay * sheet->strengths[row][column];
            }
        }
        double real = 0;
        double imaginary = 0;
        for (size_t column = MICHELL_COLUMNS; column-- > 0;) {
            double turned = real * step_cosine - imaginary * step_sine + columns[column];
            imaginary = real * step_sine + imaginary * step_cosine;
            real = turned;
        }
        double across = k * lambda * sqrt(lambda * lambda - 1) * sheet->y;
        total_real += real * portable_cos(across) - imaginary * portable_sin(across);
        total_imaginary += real * portable_sin(across) + imaginary * portable_cos(across);
    }
    // Sharing each source between two columns has multiplied A by the square of this. Undo that.
    double smoothing = portable_sin(step / 2) / (step / 2);
    return (total_real * total_real + total_imaginary * total_imaginary) /
           (smoothing * smoothing * smoothing * smoothing);
}

// Once k λ² T is past 1 the integrand falls as λ⁻⁵, so these two leave out about 0.1% of it.
static const double LEAST_TOP_LAMBDA = 5, TOP_DEPTH_EXPONENT = 40;
static const double PHASE_IN_PANEL = 20; // in radians: three swings for Gauss's 16 points
enum { LEAST_PANELS = 3, MOST_PANELS = 100 };

// With λ = 1 + u², dλ / √(λ² - 1) becomes 2 du / √(λ + 1), which has no singularity.
static double integrate(const WaveSources *sources, double k) {
    double resolved = PI / 2 * MICHELL_COLUMNS / (k * sources->length); // four columns in a wave
    double top = lesser(greater(LEAST_TOP_LAMBDA, sqrt(TOP_DEPTH_EXPONENT / (k * sources->draft))),
                        resolved);
    double spacing = sources->sheets[sources->sheet_count - 1].y - sources->sheets[0].y;
    double phase = k * top * (sources->length + top * spacing);
    size_t panels = (size_t)lesser(LEAST_PANELS + phase / PHASE_IN_PANEL, MOST_PANELS);
    double sum = 0;
    for (size_t panel = 0; panel < panels; panel++) {
        double from = sqrt((top - 1) * (double)panel / (double)panels);
        double half = (sqrt((top - 1) * (double)(panel + 1) / (double)panels) - from) / 2;
        for (size_t i = 0; i < GAUSS_POINTS; i++) {
            double u = from + half * (1 + gauss_nodes[i]);
            double lambda = 1 + u * u;
            sum += half * gauss_weights[i] * 2 * lambda * lambda / sqrt(lambda + 1) *
                   squared_amplitude(sources, k, lambda);
        }
    }
    return k * k / PI * sum;
}

// --- The curve ---

// In 1 / Fn. It puts eight nodes on a hump of the curve at Fn 0.2, and the last near Fn 0.12.
static const double NODE_SPACING = 0.08;

// A blunt bow is far outside the theory, which then gives more than the stagnation pressure on the
// whole front could. Node 0 is an infinite speed.
static double node_area(WaveResistanceCurve *curve, size_t node) {
    const WaveSources *sources = curve->sources;
    if (node > 0 && !curve->known[node]) {
        double slowness = NODE_SPACING * (double)node;
        curve->areas[node] = lesser(integrate(sources, slowness * slowness / sources->length),
                                    sources->frontal_area / 2);
        curve->known[node] = true;
    }
    return curve->areas[node];
}

// By the cubic through four nodes. Below the speed of the last node, the area falls as Fn⁴, which
// is the theory's own limit for low speeds.
double michell_area(WaveResistanceCurve *curve, double froude_number) {
    const double last = MICHELL_SPEEDS - 1;
    double past_last = froude_number * NODE_SPACING * last;
    if (past_last <= 1) {
        return node_area(curve, MICHELL_SPEEDS - 1) * past_last * past_last * past_last * past_last;
    }
    double place = last / past_last;
    size_t first = (size_t)greater(0, lesser(floor(place) - 1, MICHELL_SPEEDS - 4));
    double x = place - (double)first;
    double weights[4] = {(1 - x) * (x - 2) * (x - 3) / 6, x * (x - 2) * (x - 3) / 2,
                         x * (1 - x) * (x - 3) / 2, x * (x - 1) * (x - 2) / 6};
    double area = 0;
    for (size_t i = 0; i < 4; i++) {
        area += weights[i] * node_area(curve, first + i);
    }
    return greater(area, 0);
}

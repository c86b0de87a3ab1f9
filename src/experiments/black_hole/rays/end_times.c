#include "experiments/black_hole/rays/end_times.h"

#include "experiments/black_hole/rays/tracers.h"
#include "numerics/portable_math.h"

enum {
    CELLS_PER_OCTAVE = 1 << END_CELL_BITS,
    NODES = 4,
    CELLS_PER_BATCH = RAY_BATCH / NODES,
    RESOLVED_OCTAVES = 42, // of the edge's own versine; rounding decides anything nearer
};

// Chebyshev's nodes on [0, 1]: (1 − cos((2k + 1) π/8)) / 2.
static const double nodes[NODES] = {0.03806023374435663, 0.30865828381745514, 0.6913417161825449,
                                    0.9619397662556434};

// The rays on the shadow's edge have b² = 27, so sin²ψ = 27u² (1 − 2u), and what that leaves of 1
// factors as cos²ψ = (1 − 3u)² (1 + 6u). The article's first slope has tan ψ without the lapse, so
// both are then divided by their new sum, 1 + 54u³. The last line avoids cancellation.
static double edge_versine(const Scene *scene) {
    double u = scene->camera.u;
    double sine_squared = 27 * u * u * (1 - 2 * u);
    double cosine = (1 - 3 * u) * sqrt(1 + 6 * u);
    if (scene->article_model) {
        sine_squared = 27 * u * u / (1 + 54 * u * u * u);
        cosine = (1 - 3 * u) * sqrt((1 + 6 * u) / (1 + 54 * u * u * u));
    }
    return cosine > 0 ? sine_squared / (1 + cosine) : 1 - cosine;
}

// The cubic through the values at the nodes, by Newton's divided differences.
static EndCell fit_cubic(const double *values) {
    EndCell cell;
    double *c = cell.coefficients;
    for (int k = 0; k < NODES; k++) {
        c[k] = values[k];
    }
    for (int level = 1; level < NODES; level++) {
        for (int k = NODES - 1; k >= level; k--) {
            c[k] = (c[k] - c[k - 1]) / (nodes[k] - nodes[k - level]);
        }
    }
    for (int level = NODES - 2; level >= 0; level--) {
        for (int k = level; k < NODES - 1; k++) {
            c[k] -= nodes[level] * c[k + 1];
        }
    }
    return cell;
}

static void fill_side(const Scene *scene, EndTimes *table, const EndSide *side, int octaves) {
    Scene exact = *scene;
    exact.tracer.start = KERNEL_FOR(scene->simd, kerr_start);
    EndCell *cells = (EndCell *)(table + 1);
    RayBatch rays;
    for (int first = 0; first < octaves * CELLS_PER_OCTAVE; first += CELLS_PER_BATCH) {
        for (int ray = 0; ray < RAY_BATCH; ray++) {
            int cell = first + ray / NODES;
            double mantissa = 1 + (cell % CELLS_PER_OCTAVE + nodes[ray % NODES]) / CELLS_PER_OCTAVE;
            double variable = ldexp(side->least * mantissa, cell / CELLS_PER_OCTAVE);
            double versine = table->edge_versine + variable / side->scale;
            rays.inward[ray] = 1 - versine;
            rays.south[ray] = sqrt(versine * (2 - versine));
            rays.east[ray] = 0;
        }
        KERNEL_FOR(scene->simd, rays_launch)(&exact, &rays);
        for (int k = 0; k < CELLS_PER_BATCH; k++) {
            cells[side->first_cell + first + k] = fit_cubic(rays.end_time + NODES * k);
        }
    }
}

static void *build_table(const void *context, Arena *arena, Error *error) {
    const Scene *scene = context;
    double edge = edge_versine(scene);
    int inner_octaves = RESOLVED_OCTAVES;
    int outer_octaves = RESOLVED_OCTAVES + ilogb((2 - edge) / edge);
    size_t cell_count = (size_t)(inner_octaves + outer_octaves) * CELLS_PER_OCTAVE;
    EndTimes *table = arena_alloc(arena, 1, sizeof *table + cell_count * sizeof(EndCell), error);
    if (!table) {
        return NULL;
    }
    table->edge_versine = edge;
    table->cell_count = (int)cell_count;
    table->captured = (EndSide){-1 / edge, ldexp(1, -inner_octaves), 0};
    table->escaping =
        (EndSide){1 / (2 - edge), ldexp(1, -outer_octaves), inner_octaves * CELLS_PER_OCTAVE};
    fill_side(scene, table, &table->captured, inner_octaves);
    fill_side(scene, table, &table->escaping, outer_octaves);
    return table;
}

const EndTimes *end_times_acquire(const Scene *scene, Cache *cache, Error *error) {
    // The table is made for a camera on the equator, so that every inclination shares it.
    Scene edge_on = *scene;
    edge_on.camera.cos_polar = 0;
    edge_on.camera.sin_polar = 1;
    double key[] = {scene->camera.polar_scale, scene->article_model};
    return cache_acquire(cache, build_table, key, sizeof key, &edge_on, error);
}

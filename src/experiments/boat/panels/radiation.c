// Adds the waves to the equations of rankine.c, and solves them.
//
// The potential that Green's theorem gives inside the hull ought to vanish, but at an irregular
// frequency it is free to slosh there. So each point of the lid is a source whose strength is
// i LID_DAMPING K (its area) / 4π times that potential, which damps the sloshing and changes
// nothing outside.
#include "experiments/boat/panels/radiation.h"

#include "numerics/complex_system.h"

// Within this many times the sum of their radii from each other's image, two panels are taken node
// by node, since g is singular at the image.
static const float WAVE_NODE_REACH = 1;
// A lower value leaves the sloshing half damped. A higher one passes the error of the potential
// inside on to the hull.
static const float LID_DAMPING = 0.8F;
// The mean of ln r over a disc is that of this share of its radius: exp(-1/2).
static const double LOGARITHMIC_RADIUS = 0.6065;
// In radii. Nearer to the vertical through a source, ∂g/∂X over X would be all round-off.
static const double LEAST_DISTANCE = 0.05;
// So that products stay clear of subnormal numbers, which are slow.
static const double DEEPEST_EXPONENT = -25;
// Frequencies are solved side by side only while their equations fit into this.
static const double SIDE_BY_SIDE_BYTES = 1e9;

// A panel, a node or a point of the lid, with lengths multiplied by the wavenumber.
typedef struct {
    float x, y, depth, decay;
    float radius, least_distance;
    float share; // of its panel's area
    float normals[MOTIONS];
    float xx, yy, xy, zz, zx, zy; // half the covariance of its points
} WaveSite;

typedef struct {
    const RadiationSolver *solver;
    float wavenumber;
    WaveSite *wholes; // the panels, and then the lid
    WaveSite *nodes;
    ComplexSystem systems[REFLECTIONS];
} WaveEquations;

static WaveSite site_of(const PanelNode *node, double wavenumber, double level_area) {
    Vec3 at = vec3_scale(node->center, wavenumber);
    const Covariance *spread = &node->spread;
    double half_square = wavenumber * wavenumber / 2;
    WaveSite site = {
        .x = (float)at.x,
        .y = (float)at.y,
        .depth = (float)fmax(-at.z, 0),
        .decay = (float)portable_exp(fmax(at.z, DEEPEST_EXPONENT)),
        .radius = (float)(wavenumber * node->radius),
        .least_distance = (float)(wavenumber * fmax(LOGARITHMIC_RADIUS * sqrt(level_area / PI),
                                                    LEAST_DISTANCE * node->radius)),
        .share = 1,
        .xx = (float)(half_square * spread->diagonal.x),
        .yy = (float)(half_square * spread->diagonal.y),
        .xy = (float)(half_square * spread->across.z),
        .zz = (float)(half_square * spread->diagonal.z),
        .zx = (float)(half_square * spread->across.y),
        .zy = (float)(half_square * spread->across.x),
    };
    for (size_t m = 0; m < MOTIONS; m++) {
        site.normals[m] = (float)node->normals[m];
    }
    return site;
}

static void place_sites(const WaveEquations *equations, double wavenumber) {
    const Paneling *paneling = equations->solver->paneling;
    for (size_t i = 0; i < paneling->count; i++) {
        const Panel *panel = &paneling->panels[i];
        WaveSite *whole = &equations->wholes[i];
        *whole = site_of(&panel->whole, wavenumber, 0);
        for (size_t k = 0; k < PANEL_NODES; k++) {
            WaveSite *node = &equations->nodes[i * PANEL_NODES + k];
            *node = site_of(&panel->nodes[k], wavenumber, fabs(panel->nodes[k].normals[HEAVE]));
            node->share = (float)(panel->nodes[k].area / panel->whole.area);
        }
    }
    for (size_t i = 0; i < paneling->lid_count; i++) {
        equations->wholes[paneling->count + i] =
            site_of(&paneling->lid[i], wavenumber, paneling->lid[i].area);
    }
}

// The sums along one reflection of a row. Complex numbers lie in elements 0 and 2.
typedef struct {
    const GreenTable *green;
    float x_sign, y_sign;
    FourFloats sources[MOTIONS]; // ∫ g v dA
} RowSums;

// The mean of g over two sites, by Taylor's series to second order. (ux, uy) is the level direction
// to the source. Laplace's equation and the one for ∂g/∂Y give the second derivatives; in the mean
// of ∂g/∂X the curvature of the wave's crest is left out.
static inline FourFloats spread_over_sites(FourFloats g, const RowSums *sums, const WaveSite *at,
                                           const WaveSite *source, float ux, float uy, float x) {
    float y = at->depth + source->depth;
    float inverse = 1 / sqrtf(x * x + y * y);
    float cubed = inverse * inverse * inverse;
    float xx = at->xx + source->xx;
    float yy = at->yy + source->yy;
    float xy = sums->x_sign * sums->y_sign * at->xy + source->xy;
    float radial = xx * ux * ux + 2 * xy * ux * uy + yy * uy * uy;
    float upright = at->zz + source->zz - radial;
    float sideways = (xx + yy - 2 * radial) / x;
    float slanting =
        2 * (ux * (sums->x_sign * at->zx - source->zx) + uy * (sums->y_sign * at->zy - source->zy));
    FourFloats swapped = {g[1], g[0], g[3], g[2]};
    FourFloats local = {2 * upright * (inverse + y * cubed) + 2 * slanting * x * cubed,
                        2 * slanting * (inverse + y * cubed) -
                            2 * upright * x * cubed * (1 + 3 * y * inverse * inverse),
                        0, 0};
    return (1 + upright) * g + local +
           swapped * (FourFloats){sideways - slanting, slanting, sideways - slanting, slanting};
}

// Returns ∫ ∂g/∂n dA over the wavenumber, but for the part that RankineClass.lift holds, as
// elements 0 + 1 and 2 + 3.
static inline FourFloats add_source(RowSums *sums, const WaveSite *at, const WaveSite *source) {
    float dx = source->x - sums->x_sign * at->x;
    float dy = source->y - sums->y_sign * at->y;
    float dz = source->depth + at->depth;
    float squared = dx * dx + dy * dy;
    float distance = sqrtf(squared);
    distance = distance > source->least_distance ? distance : source->least_distance;
    float ux = dx / distance;
    float uy = dy / distance;
    FourFloats g = green_at(sums->green, distance, dz, at->decay * source->decay);
    float reach = at->radius + source->radius;
    if (squared + dz * dz > reach * reach) {
        g = spread_over_sites(g, sums, at, source, ux, uy, distance);
    }
    g *= at->share;
    const float *n = source->normals;
#pragma GCC unroll 6
    for (size_t m = 0; m < MOTIONS; m++) {
        sums->sources[m] += n[m] * g;
    }
    float outward = ux * n[SURGE] + uy * n[SWAY];
    return g * (FourFloats){n[HEAVE], outward, n[HEAVE], outward};
}

static FourFloats add_panel(RowSums *sums, const WaveEquations *equations, size_t row,
                            size_t column) {
    const WaveSite *at = &equations->wholes[row];
    const WaveSite *source = &equations->wholes[column];
    float dx = source->x - sums->x_sign * at->x;
    float dy = source->y - sums->y_sign * at->y;
    float dz = source->depth + at->depth;
    float reach = WAVE_NODE_REACH * (at->radius + source->radius);
    if (dx * dx + dy * dy + dz * dz > reach * reach) {
        return add_source(sums, at, source);
    }
    bool on_hull = row < equations->solver->paneling->count;
    const WaveSite *points = on_hull ? &equations->nodes[row * PANEL_NODES] : at;
    FourFloats total = {0};
    for (size_t i = 0; i < (on_hull ? PANEL_NODES : 1); i++) {
        for (size_t k = 0; k < PANEL_NODES; k++) {
            total += add_source(sums, &points[i], &equations->nodes[column * PANEL_NODES + k]);
        }
    }
    return total;
}

// G of a point of the lid, which is its own image; over a disc, the mean of 2/r is 4 / its radius.
static float complex lid_source(const RowSums *sums, const WaveEquations *equations, size_t row,
                                size_t column) {
    const WaveSite *at = &equations->wholes[row];
    const WaveSite *source = &equations->wholes[column];
    float dx = source->x - sums->x_sign * at->x;
    float dy = source->y - sums->y_sign * at->y;
    float level = fmaxf(sqrtf(dx * dx + dy * dy), source->least_distance);
    float distance = fmaxf(sqrtf(dx * dx + dy * dy + at->depth * at->depth), source->radius / 2);
    FourFloats g = green_at(sums->green, level, at->depth, at->decay);
    return equations->wavenumber * CMPLXF(2 / distance + g[0], g[2]);
}

// `terms` has room for the real and the imaginary parts of a row.
static void add_reflection(const WaveEquations *equations, size_t row, unsigned reflection,
                           float *terms) {
    const Paneling *paneling = equations->solver->paneling;
    size_t width = equations->systems[0].width;
    float k = equations->wavenumber;
    RowSums sums = {equations->solver->green, reflection & MIRROR_ENDS ? -1 : 1,
                    reflection & MIRROR_SIDES ? -1 : 1};
    for (size_t j = 0; j < paneling->count; j++) {
        FourFloats slope = add_panel(&sums, equations, row, j);
        terms[j] = k * k * (slope[0] + slope[1]);
        terms[width + j] = k * k * (slope[2] + slope[3]);
    }
    for (size_t j = 0; j < paneling->lid_count; j++) {
        float strength = LID_DAMPING * k * (float)(paneling->lid[j].area / (4 * PI));
        float complex source = lid_source(&sums, equations, row, paneling->count + j);
        terms[paneling->count + j] = -strength * cimagf(source);
        terms[width + paneling->count + j] = strength * crealf(source);
    }
    for (unsigned oddness = 0; oddness < REFLECTIONS; oddness++) {
        if (equations->systems[oddness].values) {
            float *target = complex_system_row(&equations->systems[oddness], row);
            float sign = (float)reflection_sign(reflection, oddness);
            for (size_t j = 0; j < 2 * width; j += 4) {
                *(FourFloats *)&target[j] -= sign * *(FourFloats *)&terms[j];
            }
        }
    }
    for (size_t m = 0; m < MOTIONS; m++) {
        float *sides =
            complex_system_sides(&equations->systems[motion_oddness(m) & paneling->mirrors], row);
        float factor = k * (float)reflection_sign(reflection, motion_oddness(m));
        sides[m] -= factor * sums.sources[m][0];
        sides[width + m] -= factor * sums.sources[m][2];
    }
}

// The vertical derivative of K g is K (K g + 2/r'), and the second part is integrated exactly.
static void start_row(const WaveEquations *equations, size_t row) {
    const Paneling *paneling = equations->solver->paneling;
    const Rankine *rankine = &equations->solver->rankine;
    bool has_waves = isfinite(equations->wavenumber);
    for (unsigned oddness = 0; oddness < REFLECTIONS; oddness++) {
        const RankineClass *class = &rankine->classes[oddness];
        if (!class->rigid) {
            continue;
        }
        float *target = complex_system_row(&equations->systems[oddness], row);
        for (size_t j = 0, at = row * paneling->count; j < paneling->count; j++, at++) {
            target[j] = has_waves ? class->rigid[at] - 2 * equations->wavenumber * class->lift[at]
                                  : class->released[at];
        }
        if (row >= paneling->count) {
            target[row] = 1;
        }
    }
    for (size_t m = 0; m < MOTIONS; m++) {
        complex_system_sides(&equations->systems[motion_oddness(m) & paneling->mirrors], row)[m] =
            (float)(has_waves ? rankine->rigid_sides : rankine->released_sides)[row][m];
    }
}

// The pressure is iω φ, so A + iB/ω = -∫ φ v dA. The exact matrices are symmetric, and these are
// made so.
static void read_solution(const WaveEquations *equations, Radiation *result) {
    const Paneling *paneling = equations->solver->paneling;
    double half_copies = (double)mirror_copies(paneling->mirrors) / 2;
    double frequency = isfinite(result->frequency) ? result->frequency : 0;
    for (size_t row = 0; row < paneling->count; row++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            const ComplexSystem *system =
                &equations->systems[motion_oddness(j) & paneling->mirrors];
            const float *sides = complex_system_sides(system, row);
            result->potentials[row][j] = CMPLXF(sides[j], sides[system->width + j]);
            for (size_t i = 0; i < MOTIONS; i++) {
                if ((motion_oddness(i) ^ motion_oddness(j)) & paneling->mirrors) {
                    continue;
                }
                double weight = -half_copies * paneling->panels[row].whole.normals[i];
                result->added_mass[i][j] += weight * sides[j];
                result->added_mass[j][i] += weight * sides[j];
                result->damping[i][j] += weight * frequency * sides[system->width + j];
                result->damping[j][i] += weight * frequency * sides[system->width + j];
            }
        }
    }
}

static bool solve_one(const RadiationSolver *solver, Radiation *result, Arena *scratch,
                      Error *error) {
    const Paneling *paneling = solver->paneling;
    double wavenumber = result->frequency * result->frequency;
    bool has_waves = isfinite(wavenumber);
    size_t size = paneling->count + (has_waves ? paneling->lid_count : 0);
    WaveEquations equations = {solver, (float)wavenumber, ARENA_NEW(scratch, WaveSite, size, error),
                               ARENA_NEW(scratch, WaveSite, paneling->count * PANEL_NODES, error)};
    bool good = equations.wholes && equations.nodes;
    for (unsigned oddness = 0; oddness < REFLECTIONS; oddness++) {
        good = good && (!mirrors_allow(paneling->mirrors, oddness) ||
                        complex_system_create(&equations.systems[oddness], size, scratch, error));
    }
    float *terms = good ? ARENA_NEW(scratch, float, 2 * equations.systems[0].width, error) : NULL;
    if (!terms) {
        return false;
    }
    if (has_waves) {
        place_sites(&equations, wavenumber);
    }
    for (size_t row = 0; row < size; row++) {
        start_row(&equations, row);
        for (unsigned reflection = 0; has_waves && reflection < REFLECTIONS; reflection++) {
            if (mirrors_allow(paneling->mirrors, reflection)) {
                add_reflection(&equations, row, reflection, terms);
            }
        }
    }
    for (unsigned oddness = 0; oddness < REFLECTIONS; oddness++) {
        KERNEL_FOR(solver->simd, complex_system_solve)(&equations.systems[oddness]);
    }
    read_solution(&equations, result);
    return true;
}

typedef struct {
    const RadiationSolver *solver;
    Radiation *results;
    Error *errors;
} FrequencyWork;

static void solve_block(void *context, size_t block) {
    const FrequencyWork *work = context;
    Arena scratch = {0};
    (void)solve_one(work->solver, &work->results[block], &scratch, &work->errors[block]);
    arena_free(&scratch);
    if (work->solver->on_solved) {
        work->solver->on_solved(work->solver->listener);
    }
}

static double equation_bytes(double unknowns) {
    return 2 * sizeof(float) * unknowns * unknowns;
}

bool radiation_solve(const RadiationSolver *solver, Radiation *results, size_t count,
                     Workers *workers, Arena *arena, Error *error) {
    const Paneling *paneling = solver->paneling;
    for (size_t i = 0; i < count; i++) {
        results[i].potentials =
            arena_alloc(arena, paneling->count, sizeof *results[i].potentials, error);
        if (!results[i].potentials) {
            return false;
        }
    }
    double bytes = (double)mirror_copies(paneling->mirrors) *
                   equation_bytes((double)(paneling->count + paneling->lid_count));
    size_t at_once = (size_t)fmax(1, SIDE_BY_SIDE_BYTES / bytes);
    Arena scratch = {0};
    Error *errors = ARENA_NEW(&scratch, Error, count, error);
    bool good = errors != NULL;
    for (size_t first = 0; good && first < count; first += at_once) {
        workers_run(workers, count - first < at_once ? count - first : at_once, solve_block,
                    &(FrequencyWork){solver, &results[first], &errors[first]});
    }
    for (size_t i = 0; good && i < count; i++) {
        if (errors[i].kind != ERROR_NONE) {
            *error = errors[i];
            good = false;
        }
    }
    arena_free(&scratch);
    return good;
}

// The lid has at most a quarter as many points as there are panels.
double radiation_memory_bytes(size_t panels, int threads) {
    double unknowns = 1.25 * (double)panels;
    double each = equation_bytes(unknowns);
    return 3 * sizeof(float) * unknowns * (double)panels +
           fmin(threads * each, fmax(each, SIDE_BY_SIDE_BYTES));
}

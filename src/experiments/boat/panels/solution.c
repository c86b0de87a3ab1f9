#include "experiments/boat/panels/solution.h"

// The wavenumber of the shortest wave that the panels resolve, times their side.
static const double SHORTEST_WAVE = 1.5;
// The error is estimated from a solution with this many times fewer panels, at this many
// frequencies. It falls as the panels' side at a sharp corner, and as its square on a smooth hull;
// the estimate takes a power between the two.
enum { COARSENING = 4, CHECKED_FREQUENCIES = 8 };
static const double COARSE_EXCESS = 2; // the coarse solution's error over the fine one's, less 1
// Floating positions are rounded to this, so that round-off does not tell two waterlines apart.
static const double WATERLINE_GRAIN = 0x1p-24;

// It has no padding. If frequencies were asked for, gravity and those frequencies follow it.
typedef struct {
    HullKey hull;
    Attitude attitude;
    double draft, panels;
} PanelKey;

typedef struct {
    const PanelRequest *request;
    const RunContext *context;
    PanelKey key;
} PanelJob;

typedef struct {
    const RunContext *context;
    Point stand_in; // holds the progress that is shown for now
    double each;    // frequency's share
} PanelProgress;

static void report_frequency(void *listener) {
    PanelProgress *progress = listener;
    point_progress(&progress->stand_in, progress->context, progress->each);
}

// Fills in `count` results whose frequencies are set. `progress` may be NULL.
static bool solve_flow(const WetHull *wet, size_t panels, Paneling *paneling, Radiation *results,
                       size_t count, const RunContext *context, PanelProgress *progress,
                       Arena *arena, Error *error) {
    Arena scratch = {0};
    RadiationSolver solver = {paneling, green_acquire(context->cache, error), .simd = context->simd,
                              .on_solved = progress ? report_frequency : NULL,
                              .listener = progress};
    bool good = solver.green && paneling_create(paneling, wet, panels, arena, &scratch, error) &&
                rankine_create(&solver.rankine, paneling, context->workers, &scratch, error) &&
                radiation_solve(&solver, results, count, context->workers, arena, error);
    paneling->triangles = NULL;
    cache_release(context->cache, solver.green);
    arena_free(&scratch);
    return good;
}

// What an error in each motion is measured against. A motion that stirs next to no water, such as
// a sphere's turning, gets a share of the inertia of the box around the wet hull.
static void find_peaks(const PanelSolution *solution, double peaks[MOTIONS]) {
    const double least_share = 0.05;
    Vec3 size = solution->wet.size;
    Vec3 radii = vec3_scale(vec3_times(size, size), 1.0 / 12); // squared
    double arms[MOTIONS] = {1, 1, 1, radii.y + radii.z, radii.x + radii.z, radii.x + radii.y};
    for (size_t m = 0; m < MOTIONS; m++) {
        peaks[m] = least_share * size.x * size.y * size.z * arms[m];
        for (size_t k = 0; k <= solution->count; k++) {
            const Radiation *at = &solution->solved[k];
            peaks[m] = fmax(peaks[m], radiation_size(at, m));
        }
    }
}

// The greater error. NaN if either is.
static double worse(double a, double b) {
    return b > a || isnan(b) ? b : a;
}

// Only frequencies that the coarse panels resolve too are compared.
static bool estimate_error(PanelSolution *solution, const PanelJob *job,
                           const double peaks[MOTIONS], Error *error) {
    const Radiation *fine[CHECKED_FREQUENCIES + 1];
    Radiation coarse[CHECKED_FREQUENCIES + 1];
    size_t count = 0;
    size_t stride = (solution->count + CHECKED_FREQUENCIES - 1) / CHECKED_FREQUENCIES;
    double highest = solution->highest_frequency / sqrt(sqrt(COARSENING));
    for (size_t k = stride / 2; k < solution->count; k += stride) {
        fine[count] = &solution->solved[k];
        count += solution->solved[k].frequency <= highest;
    }
    fine[count++] = &solution->infinite;
    for (size_t k = 0; k < count; k++) {
        coarse[k] = (Radiation){fine[k]->frequency};
    }
    Arena scratch = {0};
    Paneling paneling;
    bool good = solve_flow(&solution->wet, job->request->panels / COARSENING, &paneling, coarse,
                           count, job->context, NULL, &scratch, error);
    double difference = 0;
    for (size_t k = 0; good && k < count; k++) {
        difference = worse(difference, radiation_difference(fine[k], &coarse[k], peaks));
    }
    solution->panel_error = difference / COARSE_EXCESS;
    arena_free(&scratch);
    return good;
}

static void fit_memory(PanelSolution *solution, const double peaks[MOTIONS]) {
    memory_fit(&solution->memory, solution->solved, peaks);
    for (size_t k = 0; k < solution->count; k++) {
        const Radiation *solved = &solution->solved[k];
        Radiation fit = memory_radiation(&solution->memory, solved->frequency);
        solution->memory_error =
            worse(solution->memory_error, radiation_difference(solved, &fit, peaks));
    }
}

static bool solve_wet_hull(PanelSolution *solution, const PanelJob *job, PanelProgress *progress,
                           Arena *arena, Error *error) {
    const PanelRequest *request = job->request;
    const RealList *asked = &request->frequencies;
    size_t count = solution->count = asked->count > 0 ? asked->count : MEMORY_FREQUENCIES;
    Radiation *solved = solution->solved = ARENA_NEW(arena, Radiation, count + 1, error);
    if (!solved) {
        return false;
    }
    solution->highest_frequency = sqrt(SHORTEST_WAVE / panel_side(&solution->wet, request->panels));
    for (size_t k = 0; k < count; k++) {
        solved[k].frequency = asked->count > 0
                                  ? asked->values[k] * sqrt(solution->wet.unit / request->gravity)
                                  : memory_frequency(k, solution->highest_frequency);
    }
    solved[count].frequency = INFINITY;
    progress->each = request->share / (double)(count + 1);
    if (!solve_flow(&solution->wet, request->panels, &solution->paneling, solved, count + 1,
                    job->context, progress, arena, error)) {
        return false;
    }
    solution->infinite = solved[count];
    solution->has_sheets = paneling_has_sheets(&solution->paneling);
    double peaks[MOTIONS];
    find_peaks(solution, peaks);
    if (asked->count == 0) {
        fit_memory(solution, peaks);
    }
    return estimate_error(solution, job, peaks, error) &&
           (isfinite(solution->panel_error + solution->memory_error) ||
            FAIL_PARAMETER(error, "model",
                           "the flow around this hull has no solution on its panels; it may have "
                           "a part with no thickness, or a face that lies in the water's surface"));
}

static void *build_solution(const void *context, Arena *arena, Error *error) {
    const PanelJob *job = context;
    const Hull *hull = job->request->hull;
    PanelSolution *solution = ARENA_NEW(arena, PanelSolution, 1, error);
    if (!solution) {
        return NULL;
    }
    Rotation axes = quaternion_rotation(attitude_quaternion(job->key.attitude));
    double lowest = 0;
    double highest = 0;
    surface_extent(&hull->surface, axes.z, &lowest, &highest);
    double shown = 0;
    PanelProgress progress = {job->context, {.progress = &shown}};
    bool good =
        wet_hull_cut(&solution->wet, &hull->surface, &axes, lowest + job->key.draft * hull->size.z,
                     MIRROR_SIDES | MIRROR_ENDS, error) &&
        solve_wet_hull(solution, job, &progress, arena, error);
    point_progress(&progress.stand_in, job->context, -shown);
    buffer_free(&solution->wet.triangles);
    return good ? solution : NULL;
}

static double rounded(double x) {
    return WATERLINE_GRAIN * rint(x / WATERLINE_GRAIN) + 0.0; // -0 would be another key
}

const PanelSolution *panel_solution_acquire(const PanelRequest *request, const RunContext *context,
                                            Error *error) {
    const Hydrostatics *floating = request->floating;
    PanelJob job = {request,
                    context,
                    {request->hull->key,
                     {rounded(floating->attitude.heel), rounded(floating->attitude.trim)},
                     rounded(floating->draft / request->hull->size.z),
                     (double)request->panels}};
    Buffer key = {0};
    buffer_append(&key, &job.key, sizeof job.key);
    if (request->frequencies.count > 0) {
        buffer_append(&key, &request->gravity, sizeof request->gravity);
        buffer_append(&key, request->frequencies.values,
                      request->frequencies.count * sizeof(double));
    }
    const PanelSolution *solution =
        buffer_check(&key, error)
            ? cache_acquire(context->cache, build_solution, key.data, key.size, &job, error)
            : NULL;
    buffer_free(&key);
    return solution;
}

double panel_solution_seconds(size_t panels, size_t frequencies) {
    const double for_table = 0.03;
    const double for_near_integrals = 4e-4; // of each panel
    const double for_pair = 2e-8;           // of panels, at each frequency
    const double for_elimination = 1.2e-10; // times the cube of the panels
    double copies = (double)mirror_copies(MIRROR_SIDES);
    double count = (double)panels;
    return for_table + for_near_integrals * count / copies +
           (double)(frequencies + 2) * count * count / copies *
               (for_pair + for_elimination * count / copies);
}

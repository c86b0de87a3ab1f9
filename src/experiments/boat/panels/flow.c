#include "experiments/boat/panels/flow.h"

#include "experiments/boat/model/outputs.h"
#include "numerics/small_matrix.h"

enum { USUAL_PANELS = 640 };
static const double CRUDE_ERROR = 0.05;
// The floor adds a few percent to the added mass at this many drafts under the surface, and a wave
// feels it in water shallower than half its length.
static const double LEAST_DRAFTS = 5;

bool boat_plan_flow(BoatParameters *p, Error *error) {
    if (!boat_is_hydrodynamic(p)) {
        return true;
    }
    if (p->hydrodynamics.panels == INTEGER_AUTO) {
        p->hydrodynamics.panels = USUAL_PANELS;
    }
    return !boat_in_waves(p) || p->waves.pressure == WAVE_PRESSURE_AIRY ||
           FAIL_PARAMETER(error, "waves.pressure",
                          "the hydrodynamic model needs a wave's true pressure; leave "
                          "waves.pressure at airy, or set model to game");
}

size_t boat_frequency_count(const BoatParameters *p) {
    size_t given = p->hydrodynamics.frequencies.count;
    return given > 0 ? given : MEMORY_FREQUENCIES;
}

bool boat_needs_memory(const BoatParameters *p, const RunContext *context, bool moves) {
    const bool *wanted = context->wanted;
    return boat_is_hydrodynamic(p) &&
           (moves || wanted[OUT_PANEL_ERROR] || wanted[OUT_NATURAL_HEAVE_PERIOD] ||
            wanted[OUT_NATURAL_ROLL_PERIOD] || wanted[OUT_NATURAL_PITCH_PERIOD]);
}

double boat_flow_seconds(const BoatParameters *p, const Hull *hull, size_t frequencies) {
    const double for_face = 1e-5; // in the exact integrals of a fine mesh
    return panel_solution_seconds((size_t)p->hydrodynamics.panels, frequencies) +
           for_face * (double)hull->surface.face_count;
}

void boat_note_depth(const BoatParameters *p, double frequency, const RunContext *context) {
    double wavelength = 2 * PI * p->gravity / (frequency * frequency);
    if (p->waves.water_depth < fmax(LEAST_DRAFTS * p->model.floating.draft, wavelength / 2)) {
        run_note(context,
                 "the water is shallow for this hull or its waves, but the hydrodynamic model's "
                 "added mass, damping and diffraction are those of deep water");
    }
}

static void note_accuracy(const BoatFlow *flow, const RunContext *context) {
    const PanelSolution *solution = flow->solution;
    if (solution->panel_error > CRUDE_ERROR) {
        run_note(context, "the panels are too coarse for a hull: its added mass and damping may be "
                          "over 5%% off; raise hydrodynamics.panels");
    }
    if (solution->has_sheets) {
        run_note(context, "a hull has a fin or plate that is too thin for its panels, so its added "
                          "mass and damping may be far off; thicken it in the mesh to a twentieth "
                          "of a panel's width");
    }
    if (solution->memory_error > CRUDE_ERROR) {
        run_note(context,
                 "water resonates sharply between or within a hull's parts, and the motion "
                 "in time smooths that over; the curves by frequency show it");
    }
    for (size_t k = 0; k < solution->count; k++) {
        if (solution->solved[k].frequency > solution->highest_frequency) {
            run_note(context,
                     "warning: hydrodynamics.frequencies over %.3g rad/s make waves shorter than "
                     "four panels, so their values may be far off; raise hydrodynamics.panels",
                     solution->highest_frequency / flow->time);
            break;
        }
    }
}

bool boat_flow_acquire(BoatFlow *flow, const BoatParameters *p, const Hull *hull,
                       RealList frequencies, double share, const RunContext *context,
                       Error *error) {
    PanelRequest request = {hull,        &p->model.floating, (size_t)p->hydrodynamics.panels,
                            frequencies, p->gravity,         share};
    const PanelSolution *solution = panel_solution_acquire(&request, context, error);
    if (!solution) {
        return false;
    }
    *flow =
        boat_flow(solution, &p->model.floating, p->model.center_of_mass, p->density, p->gravity);
    note_accuracy(flow, context);
    return true;
}

void boat_rigid_inertia(const BoatParameters *p, double inertia[MOTIONS][MOTIONS]) {
    const Rotation *axes = &p->model.floating.axes;
    Vec3 rows[3] = {axes->x, axes->y, axes->z};
    memset(inertia, 0, sizeof(double[MOTIONS][MOTIONS]));
    for (size_t i = 0; i < 3; i++) {
        inertia[i][i] = p->mass;
        for (size_t j = 0; j < 3; j++) {
            inertia[ROLL + i][ROLL + j] = vec3_dot(rows[i], vec3_times(p->model.inertia, rows[j]));
        }
    }
}

bool boat_is_free_in(const BoatParameters *p, size_t motion) {
    return !boat_is_towed(p) || (!p->tow_is_fixed && (motion == HEAVE || motion == PITCH));
}

// The inertia of one motion at a frequency, with the added mass. Nothing restores surge, sway and
// yaw, so they give way to that motion and lessen its inertia: a ship does not roll about its
// center of mass.
static double swinging_inertia(const BoatParameters *p, const BoatFlow *flow, size_t motion,
                               double frequency) {
    const PanelSolution *solution = flow->solution;
    Radiation fit = memory_radiation(&solution->memory, frequency * flow->time);
    Radiation water = flow_radiation(flow, &fit);
    double inertia[MOTIONS][MOTIONS];
    boat_rigid_inertia(p, inertia);
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            inertia[i][j] += water.added_mass[i][j];
        }
    }
    size_t moving[] = {motion, SURGE, SWAY, YAW};
    size_t count = boat_is_towed(p) ? 1 : COUNT_OF(moving);
    double matrix[COUNT_OF(moving) * COUNT_OF(moving)];
    double accelerations[COUNT_OF(moving)] = {1};
    for (size_t i = 0; i < count * count; i++) {
        matrix[i] = inertia[moving[i / count]][moving[i % count]];
    }
    matrix_solve(matrix, count, accelerations, 1);
    return 1 / accelerations[0];
}

// The added mass depends on the natural frequency, which depends on it, so the two are iterated.
// Near a resonance between two hulls the added mass can be negative; it then counts as 0.
static void resolve_mode(BoatParameters *p, const BoatFlow *flow, Mode mode) {
    static const size_t motions[MODE_COUNT] = {
        [MODE_HEAVE] = HEAVE, [MODE_ROLL] = ROLL, [MODE_PITCH] = PITCH};
    const int rounds = 40; // each goes half of the way, and so converges where the curve is steep
    double *inertia = &p->model.mode_inertia[mode];
    double own = *inertia;
    for (int round = 0; round < rounds; round++) {
        double frequency = sqrt(fabs(p->model.stiffness[mode]) / *inertia);
        *inertia = (*inertia + fmax(own, swinging_inertia(p, flow, motions[mode], frequency))) / 2;
    }
}

bool boat_resolve_flow(BoatParameters *p, const Hull *hull, const RunContext *context,
                       Error *error) {
    BoatFlow flow;
    if (!boat_flow_acquire(&flow, p, hull, (RealList){0}, p->model.flow_share, context, error)) {
        return false;
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        resolve_mode(p, &flow, mode);
    }
    p->model.panel_error = flow.solution->panel_error;
    double period = boat_natural_period(&p->model, MODE_HEAVE);
    boat_note_depth(p, 2 * PI / (boat_in_waves(p) ? fmax(period, p->waves.period) : period),
                    context);
    double highest = flow.solution->highest_frequency / flow.time;
    if (boat_in_waves(p) && 2 * PI / p->waves.period > highest) {
        run_note(context, "some waves are shorter than four panels, so their forces are crude; "
                          "raise hydrodynamics.panels");
    }
    cache_release(context->cache, flow.solution);
    return true;
}

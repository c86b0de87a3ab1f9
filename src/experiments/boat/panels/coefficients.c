#include "experiments/boat/panels/coefficients.h"

// Between the solved frequencies, a potential follows the cubic through the nearest four.
enum { BLENDED = 4 };

BoatFlow boat_flow(const PanelSolution *solution, const Hydrostatics *floating, Vec3 center_of_mass,
                   double density, double gravity) {
    double unit = solution->wet.unit;
    Vec3 c = vec3_scale(
        vec3_subtract(rotation_apply(&floating->axes, center_of_mass), solution->wet.origin),
        1 / unit);
    // The origin moves at v + c × ω.
    return (BoatFlow){solution,
                      {{1 / unit, 0, 0, 0, -c.z, c.y},
                       {0, 1 / unit, 0, c.z, 0, -c.x},
                       {0, 0, 1 / unit, -c.y, c.x, 0},
                       {0, 0, 0, 1, 0, 0},
                       {0, 0, 0, 0, 1, 0},
                       {0, 0, 0, 0, 0, 1}},
                      c,
                      density * unit * unit * unit * unit * unit,
                      sqrt(unit / gravity)};
}

// factor · Tᵀ matrix T
static void convert(const BoatFlow *flow, const double matrix[MOTIONS][MOTIONS], double factor,
                    double converted[MOTIONS][MOTIONS]) {
    double half[MOTIONS][MOTIONS] = {{0}};
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            for (size_t k = 0; k < MOTIONS; k++) {
                half[i][j] += factor * matrix[i][k] * flow->to_solver[k][j];
            }
        }
    }
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            converted[i][j] = 0;
            for (size_t k = 0; k < MOTIONS; k++) {
                converted[i][j] += flow->to_solver[k][i] * half[k][j];
            }
        }
    }
}

Radiation flow_radiation(const BoatFlow *flow, const Radiation *solved) {
    Radiation result = {solved->frequency / flow->time};
    convert(flow, solved->added_mass, flow->inertia, result.added_mass);
    convert(flow, solved->damping, flow->inertia / flow->time, result.damping);
    return result;
}

MemoryPole flow_pole(const BoatFlow *flow, size_t index) {
    const MemoryPole *pole = &flow->solution->memory.poles[index];
    MemoryPole result = {pole->frequency / flow->time, pole->width / flow->time};
    convert(flow, pole->strength, flow->inertia / flow->time, result.strength);
    return result;
}

void flow_instant_mass(const BoatFlow *flow, double added_mass[MOTIONS][MOTIONS]) {
    convert(flow, flow->solution->memory.added_mass, flow->inertia, added_mass);
}

typedef struct {
    const Radiation *solved[BLENDED];
    double weights[BLENDED];
} PotentialBlend;

// Past the last frequency, the potentials approach those of the infinite one as 1/ω².
static PotentialBlend blend_at(const PanelSolution *solution, double frequency) {
    const Radiation *solved = solution->solved;
    const Radiation *last = &solved[solution->count - 1];
    if (frequency >= last->frequency) {
        double share = last->frequency * last->frequency / (frequency * frequency);
        return (PotentialBlend){{last, &solution->infinite, last, last}, {share, 1 - share}};
    }
    frequency = fmax(frequency, solved->frequency);
    while (solved + BLENDED <= last && solved[BLENDED / 2].frequency < frequency) {
        solved++;
    }
    PotentialBlend blend;
    for (size_t i = 0; i < BLENDED; i++) {
        blend.solved[i] = &solved[i];
        blend.weights[i] = 1;
        for (size_t j = 0; j < BLENDED; j++) {
            blend.weights[i] *= j == i ? 1
                                       : (frequency - solved[j].frequency) /
                                             (solved[i].frequency - solved[j].frequency);
        }
    }
    return blend;
}

// Adds the forces on one reflection of a panel, in the solver's units, of the pressure
// p = exp(k z + i k·x), where `wave` is the level vector k. By Haskind's relation the diffraction
// force is ∫ φ ∂p/∂n dA, with the potential φ of the motion itself.
static void add_wave_forces(WaveForces *sum, const BoatFlow *flow, const Panel *panel,
                            const double complex potentials[MOTIONS], Vec3 wave,
                            unsigned reflection) {
    Vec3 mirrored = reflected(wave, reflection);
    double wavenumber = vec3_length(wave);
    double complex slope = 0;
    for (size_t k = 0; k < PANEL_NODES; k++) {
        const PanelNode *node = &panel->nodes[k];
        double phase = vec3_dot(mirrored, node->center) - vec3_dot(wave, flow->center);
        double complex pressure = portable_exp(wavenumber * node->center.z) *
                                  CMPLX(portable_cos(phase), portable_sin(phase));
        Vec3 upward = {0, 0, wavenumber};
        Vec3 stretched = covariance_times(&node->spread, mirrored);
        double complex mean = CMPLX(1 + (vec3_dot(upward, covariance_times(&node->spread, upward)) -
                                         vec3_dot(mirrored, stretched)) /
                                            2,
                                    vec3_dot(upward, stretched));
        double complex loads[MOTIONS]; // ∫ p v dA, by Taylor's series about the node's center
        for (size_t m = 0; m < MOTIONS; m++) {
            const Vec3 *leaning = &node->leanings[m];
            loads[m] = pressure * (node->normals[m] * mean +
                                   CMPLX(vec3_dot(upward, *leaning), vec3_dot(mirrored, *leaning)));
            sum->incident[m] -= (double)reflection_sign(reflection, motion_oddness(m)) * loads[m];
        }
        slope += wavenumber * loads[HEAVE] + CMPLX(0, mirrored.x) * loads[SURGE] +
                 CMPLX(0, mirrored.y) * loads[SWAY];
    }
    for (size_t m = 0; m < MOTIONS; m++) {
        sum->diffraction[m] +=
            (double)reflection_sign(reflection, motion_oddness(m)) * potentials[m] * slope;
    }
}

// The boat overtakes a wave whose encounter frequency is negative; time then runs the other way.
WaveForces flow_wave_forces(const BoatFlow *flow, double wavenumber, double heading,
                            double encounter, const Radiation *solved) {
    const Paneling *paneling = &flow->solution->paneling;
    double unit = flow->solution->wet.unit;
    double k = wavenumber * unit;
    Vec3 wave = {k * portable_cos(heading), k * portable_sin(heading), 0};
    PotentialBlend blend = solved ? (PotentialBlend){{solved, solved, solved, solved}, {1}}
                                  : blend_at(flow->solution, fabs(encounter) * flow->time);
    WaveForces sum = {{0}, {0}};
    for (size_t i = 0; i < paneling->count; i++) {
        double complex potentials[MOTIONS] = {0};
        for (size_t m = 0; m < MOTIONS; m++) {
            for (size_t b = 0; b < BLENDED; b++) {
                potentials[m] +=
                    blend.weights[b] * (double complex)blend.solved[b]->potentials[i][m];
            }
            potentials[m] = encounter < 0 ? conj(potentials[m]) : potentials[m];
        }
        for (unsigned reflection = 0; reflection < REFLECTIONS; reflection++) {
            if (mirrors_allow(paneling->mirrors, reflection)) {
                add_wave_forces(&sum, flow, &paneling->panels[i], potentials, wave, reflection);
            }
        }
    }
    double force_unit = flow->inertia / (flow->time * flow->time * unit);
    // The scattered pressure goes as the frequency of encounter, and the wave's own as √k.
    double met_faster = encounter * flow->time / sqrt(k);
    WaveForces forces = {{0}, {0}};
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t m = 0; m < MOTIONS; m++) {
            double factor = force_unit * flow->to_solver[m][i];
            forces.incident[i] += factor * sum.incident[m];
            forces.diffraction[i] += factor * met_faster * sum.diffraction[m];
        }
    }
    return forces;
}

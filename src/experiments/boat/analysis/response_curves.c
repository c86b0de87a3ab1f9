#include "experiments/boat/analysis/response_curves.h"

#include "experiments/boat/model/outputs.h"
#include "experiments/boat/panels/flow.h"
#include "numerics/small_matrix.h"

// An amplitude under this share of the largest of the six is round-off. It and its phase become 0.
static const double NO_AMPLITUDE = 1e-6;

// Users' pitch is bow up, and the solver's is bow down.
static double users_sign(size_t motion) {
    return motion == PITCH ? -1 : 1;
}

// The stiffness from buoyancy and weight, about the center of mass.
static void find_stiffness(const BoatParameters *p, double stiffness[MOTIONS][MOTIONS]) {
    const Hydrostatics *rest = &p->model.floating;
    Vec3 center =
        rotation_apply(&rest->axes, vec3_subtract(rest->flotation_center, p->model.center_of_mass));
    double rises[MOTIONS] = {[HEAVE] = 1, [ROLL] = center.y, [PITCH] = -center.x};
    double pressure = p->density * p->gravity; // for each meter of depth
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            stiffness[i][j] = pressure * rest->waterplane_area * rises[i] * rises[j];
        }
    }
    double toppling = p->model.weight * hydrostatics_lever(rest, p->model.center_of_mass).z;
    stiffness[ROLL][ROLL] += pressure * rest->moment_yy - toppling;
    stiffness[PITCH][PITCH] += pressure * rest->moment_xx - toppling;
    stiffness[ROLL][PITCH] -= pressure * rest->moment_xy;
    stiffness[PITCH][ROLL] -= pressure * rest->moment_xy;
}

// Solves (C - ω² (M + A) - iω B) x = force as twelve real equations.
static void find_response(const BoatParameters *p, const Radiation *water,
                          const double complex forces[MOTIONS], double complex motions[MOTIONS]) {
    enum { SIZE = 2 * MOTIONS };
    double inertia[MOTIONS][MOTIONS];
    double stiffness[MOTIONS][MOTIONS];
    boat_rigid_inertia(p, inertia);
    find_stiffness(p, stiffness);
    double frequency = water->frequency;
    double matrix[SIZE * SIZE];
    double sides[SIZE];
    for (size_t i = 0; i < MOTIONS; i++) {
        bool is_free = boat_is_free_in(p, i);
        for (size_t j = 0; j < MOTIONS; j++) {
            bool couples = is_free && boat_is_free_in(p, j);
            double mass = inertia[i][j] + water->added_mass[i][j];
            double real = couples ? stiffness[i][j] - frequency * frequency * mass : i == j;
            double imaginary = couples ? -frequency * water->damping[i][j] : 0;
            matrix[i * SIZE + j] = matrix[(MOTIONS + i) * SIZE + MOTIONS + j] = real;
            matrix[i * SIZE + MOTIONS + j] = -imaginary;
            matrix[(MOTIONS + i) * SIZE + j] = imaginary;
        }
        sides[i] = is_free ? creal(forces[i]) : 0;
        sides[MOTIONS + i] = is_free ? cimag(forces[i]) : 0;
    }
    matrix_solve(matrix, SIZE, sides, 1);
    for (size_t i = 0; i < MOTIONS; i++) {
        motions[i] = CMPLX(sides[i], sides[MOTIONS + i]);
    }
}

static void write_matrix(Point *point, size_t output, size_t index,
                         const double matrix[MOTIONS][MOTIONS]) {
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            point_set_real(point, output, (index * MOTIONS + i) * MOTIONS + j,
                           users_sign(i) * users_sign(j) * matrix[i][j] + 0.0);
        }
    }
}

// As amplitude · cos(ωt + phase), where the wave at the center of mass is cos ωt. To find the
// largest, the amplitudes of rotations are multiplied by `arm`, which gives them the unit of the
// others.
static void write_amplitudes(Point *point, size_t output, size_t phase_output, size_t index,
                             const double complex values[MOTIONS], double arm) {
    double amplitudes[MOTIONS];
    double largest = 0;
    for (size_t m = 0; m < MOTIONS; m++) {
        amplitudes[m] = sqrt(creal(values[m] * conj(values[m])));
        largest = fmax(largest, amplitudes[m] * (m < ROLL ? 1 : arm));
    }
    for (size_t m = 0; m < MOTIONS; m++) {
        double complex value = users_sign(m) * values[m];
        bool is_noise = amplitudes[m] * (m < ROLL ? 1 : arm) <= NO_AMPLITUDE * largest;
        point_set_real(point, output, index * MOTIONS + m, is_noise ? 0 : amplitudes[m]);
        point_set_real(point, phase_output, index * MOTIONS + m,
                       is_noise ? 0
                                : portable_atan2(-cimag(value), creal(value)) / RADIANS_PER_DEGREE);
    }
}

static void write_frequency(Point *point, const BoatFlow *flow, size_t index) {
    const BoatParameters *p = point->parameters;
    const Radiation *solved = &flow->solution->solved[index];
    const Radiation water = flow_radiation(flow, solved);
    const RealList *given = &p->hydrodynamics.frequencies;
    double frequency = given->count > 0 ? given->values[index] : water.frequency;
    point_set_real(point, OUT_WAVE_FREQUENCY, index, frequency);
    write_matrix(point, OUT_ADDED_MASS, index, water.added_mass);
    write_matrix(point, OUT_RADIATION_DAMPING, index, water.damping);

    WaveForces wave = flow_wave_forces(flow, frequency * frequency / p->gravity,
                                       p->waves.direction * RADIANS_PER_DEGREE, frequency, solved);
    double complex forces[MOTIONS];
    double complex motions[MOTIONS];
    for (size_t m = 0; m < MOTIONS; m++) {
        forces[m] = wave.incident[m] + wave.diffraction[m];
    }
    find_response(p, &water, forces, motions);
    double length = flow->solution->wet.unit;
    write_amplitudes(point, OUT_EXCITATION, OUT_EXCITATION_PHASE, index, forces, 1 / length);
    write_amplitudes(point, OUT_RESPONSE, OUT_RESPONSE_PHASE, index, motions, length);
}

bool boat_write_curves(Point *point, const Hull *hull, const RunContext *context, double share) {
    const BoatParameters *p = point->parameters;
    BoatFlow flow;
    if (!boat_flow_acquire(&flow, p, hull, p->hydrodynamics.frequencies, share, context,
                           point->error)) {
        return false;
    }
    point_progress(point, context, share);
    if (p->tow_speed > 0 || boat_is_powered(p) || p->release.speed != 0) {
        run_note(context, "the curves by frequency are those of the boat at rest, whatever its "
                          "speed; heave_response and pitch_response give the motion under way");
    }
    const Radiation infinite = flow_radiation(&flow, &flow.solution->infinite);
    write_matrix(point, OUT_INFINITE_ADDED_MASS, 0, infinite.added_mass);
    for (size_t index = 0; index < flow.solution->count; index++) {
        write_frequency(point, &flow, index);
        boat_note_depth(p, flow.solution->solved[index].frequency / flow.time, context);
    }
    cache_release(context->cache, flow.solution);
    return true;
}

// The terms by which a boat's speed U couples its heave and pitch, after Salvesen, Tuck and
// Faltinsen, "Ship motions and sea loads" (1970). In time they come to two rules:
//   a hull that is pitched bow down by θ meets the water as if it rose at U θ;
//   the upward momentum P that it has given the water is left behind, which is a moment U P.
// With the coefficients at rest these give their A35, B35, A53, B53, A55 and B55, less the terms of
// a transom. The second rule holds for the scattered waves too.
#include "experiments/boat/forces/seakeeping.h"

// At a steady pitch the rules take U² A33 from the stiffness, and would tip a stout hull over. The
// flow that leaves a real stern prevents that, so U is held to the speed at which they take this
// share of the stiffness.
static const double MOST_STIFFNESS_TAKEN = 0.5;

double speed_terms_limit(const Seakeeping *seakeeping, double pitch_stiffness) {
    double slow_mass = seakeeping->added_mass[HEAVE][HEAVE]; // becomes A33 at zero frequency
    for (const MemoryPole *pole = seakeeping->poles; pole < seakeeping->poles + MEMORY_POLES;
         pole++) {
        slow_mass +=
            pole->strength[HEAVE][HEAVE] * pole->width / (pole->frequency * pole->frequency);
    }
    return sqrt(MOST_STIFFNESS_TAKEN * fmax(pitch_stiffness, 0) / slow_mass);
}

static double held_speed(const Seakeeping *seakeeping, double speed) {
    return fmax(-seakeeping->speed_limit, fmin(speed, seakeeping->speed_limit));
}

double speed_terms_rise(const Body *body) {
    double bow_up = vec3_dot(body->parameters->model.floating.axes.x, body->pose.axes.z);
    return -held_speed(body->seakeeping, body->seakeeping->start.speed) * bow_up;
}

// The memory's force is the rate of Σ strength · position, so that sum is its momentum.
void speed_terms_add(const Body *body, Twist motion, const MemoryState *memory,
                     double forces[MOTIONS]) {
    const Seakeeping *seakeeping = body->seakeeping;
    const double *mass = seakeeping->added_mass[HEAVE];
    double speed = held_speed(seakeeping, seakeeping->start.speed);
    double root_share = sqrt(seakeeping->start.share);
    Rotation level = seakeeping_axes(body);
    double motions[MOTIONS];
    twist_to_level(&level, motion, motions);
    double momentum = root_share * (mass[HEAVE] * (motions[HEAVE] + speed_terms_rise(body)) +
                                    mass[PITCH] * motions[PITCH]);
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        const double *strength = seakeeping->poles[m].strength[HEAVE];
        momentum += strength[HEAVE] * memory->positions[m][HEAVE] +
                    strength[PITCH] * memory->positions[m][PITCH];
    }
    for (size_t i = 0; i < MOTIONS; i++) {
        forces[i] += root_share * mass[i] * speed * motions[PITCH];
    }
    forces[PITCH] -= speed * momentum;
}

// With time as exp(-iωt), a force F on the hull gives the water the momentum F / iω.
double complex speed_terms_scattered(const Seakeeping *seakeeping, double speed, double encounter,
                                     double complex heave_force) {
    return encounter == 0 ? 0
                          : CMPLX(cimag(heave_force), -creal(heave_force)) *
                                (held_speed(seakeeping, speed) / encounter);
}

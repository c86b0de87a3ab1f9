#include "experiments/boat/panels/memory.h"

#include "numerics/small_matrix.h"

enum { ENTRIES = MOTIONS * MOTIONS, UNKNOWNS = MEMORY_POLES + 1 }; // the last is the added mass

// Oscillators this many spacings wide overlap so well that their sum has no ripple to speak of.
static const double WIDTH_IN_SPACINGS = 3;
static const double TAIL_GROWTH = 1.5; // of the spacing, from one pole of the tail to the next
// Damping is often small beside the inertia, and must be right all the same.
static const double DAMPING_WEIGHT = 3;
static const double TAIL_WEIGHT = 1; // the damping there is only a guess
static const double RIDGE = 1e-6;    // keeps neighboring poles from growing and cancelling
// A resonance that is narrower than the spacing cannot be followed, and must not spoil the rest. So
// the fit is repeated, and heeds a frequency less where it was off by more than this share.
static const double OUTLIER = 0.02;
enum { FIT_ROUNDS = 4 };

// The spacing triples from first to last, as the curves grow smoother.
double memory_frequency(size_t index, double highest) {
    double x = (double)(index + 1) / MEMORY_FREQUENCIES;
    return highest * x * (1 + x) / 2;
}

static void place_poles(MemoryPole *poles, const Radiation *solved) {
    double before = 0;
    double spacing = 0;
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        spacing = m < MEMORY_FREQUENCIES ? solved[m].frequency - before : TAIL_GROWTH * spacing;
        before += spacing;
        poles[m] = (MemoryPole){before, WIDTH_IN_SPACINGS * spacing};
    }
}

// The damping and the added mass of a pole of unit strength. For a velocity exp(iωt), the
// oscillator of memory.h has q' = iω width / (frequency² - ω² + iω width), and that is B + iω A.
static void pole_response(const MemoryPole *pole, double frequency, double *damping, double *mass) {
    double detuning = pole->frequency * pole->frequency - frequency * frequency;
    double loss = frequency * pole->width;
    *damping = loss * loss / (detuning * detuning + loss * loss);
    *mass = pole->width * detuning / (detuning * detuning + loss * loss);
}

Radiation memory_radiation(const WaveMemory *memory, double frequency) {
    const MemoryPole *poles = memory->poles;
    Radiation sum = {frequency};
    memcpy(sum.added_mass, memory->added_mass, sizeof sum.added_mass);
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        double damping = 0;
        double mass = 0;
        pole_response(&poles[m], frequency, &damping, &mass);
        for (size_t i = 0; i < MOTIONS; i++) {
            for (size_t j = 0; j < MOTIONS; j++) {
                sum.damping[i][j] += damping * poles[m].strength[i][j];
                sum.added_mass[i][j] += mass * poles[m].strength[i][j];
            }
        }
    }
    return sum;
}

typedef struct {
    double matrix[UNKNOWNS * UNKNOWNS];
    double sides[UNKNOWNS * ENTRIES];
} MemoryNormalEquations;

static void add_equation(MemoryNormalEquations *normal, const double basis[UNKNOWNS],
                         const double values[ENTRIES], double weight) {
    for (size_t m = 0; m < UNKNOWNS; m++) {
        double factor = weight * weight * basis[m];
        for (size_t n = 0; n < UNKNOWNS; n++) {
            normal->matrix[m * UNKNOWNS + n] += factor * basis[n];
        }
        for (size_t e = 0; e < ENTRIES; e++) {
            normal->sides[m * ENTRIES + e] += factor * values[e];
        }
    }
}

// Past the last frequency that was solved, the damping is led toward that of an upright wave
// maker, which falls as 1/ω³.
static void add_frequency(MemoryNormalEquations *normal, const MemoryPole *poles, size_t index,
                          const Radiation *solved, const double *trust) {
    bool in_tail = index >= MEMORY_FREQUENCIES;
    size_t nearest = in_tail ? MEMORY_FREQUENCIES - 1 : index;
    const Radiation *known = &solved[nearest];
    double frequency = poles[index].frequency;
    double ratio = known->frequency / frequency;
    double dampings[UNKNOWNS] = {0};
    double masses[UNKNOWNS] = {[MEMORY_POLES] = 1};
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        pole_response(&poles[m], frequency, &dampings[m], &masses[m]);
    }
    double damping[ENTRIES];
    double mass[ENTRIES];
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            damping[i * MOTIONS + j] = known->damping[i][j] * ratio * ratio * ratio;
            mass[i * MOTIONS + j] = known->added_mass[i][j];
        }
    }
    add_equation(normal, dampings, damping,
                 (in_tail ? TAIL_WEIGHT : DAMPING_WEIGHT * trust[nearest]) / frequency);
    add_equation(normal, masses, mass, in_tail ? 0 : trust[nearest]);
}

// Where some motion has a negative damping, the pole gets enough of that motion to cancel it. No
// pole's own damping is negative anywhere, so this never undoes what was mended before.
static void make_passive_at(WaveMemory *memory, MemoryPole *nearest, double frequency,
                            const double scales[MOTIONS]) {
    const double margin = 1.1; // for the frequencies between those that are looked at
    Radiation fit = memory_radiation(memory, frequency);
    double scaled[ENTRIES];
    double vectors[ENTRIES];
    for (size_t e = 0; e < ENTRIES; e++) {
        size_t i = e / MOTIONS;
        size_t j = e % MOTIONS;
        scaled[e] = fit.damping[i][j] / (scales[i] * scales[j]);
    }
    matrix_diagonalize(scaled, MOTIONS, vectors);
    double own = 0;
    double mass = 0;
    pole_response(nearest, frequency, &own, &mass);
    for (size_t k = 0; k < MOTIONS; k++) {
        double lack = -margin * scaled[k * MOTIONS + k] / own;
        const double *vector = &vectors[k * MOTIONS];
        for (size_t e = 0; lack > 0 && e < ENTRIES; e++) {
            size_t i = e / MOTIONS;
            size_t j = e % MOTIONS;
            nearest->strength[i][j] += lack * (vector[i] * scales[i]) * (vector[j] * scales[j]);
        }
    }
}

// Passive means that no motion gains energy from the memory, at any frequency.
static void make_passive(WaveMemory *memory, const double sizes[MOTIONS]) {
    const int looks_per_pole = 6;
    const int octaves_beyond = 8;
    MemoryPole *poles = memory->poles;
    double scales[MOTIONS];
    for (size_t i = 0; i < MOTIONS; i++) {
        scales[i] = sqrt(sizes[i]);
    }
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        double spacing = poles[m].width / WIDTH_IN_SPACINGS;
        for (int look = 0; look < looks_per_pole; look++) {
            make_passive_at(memory, &poles[m], poles[m].frequency - spacing * look / looks_per_pole,
                            scales);
        }
    }
    MemoryPole *last = &poles[MEMORY_POLES - 1];
    for (int step = 1; step <= octaves_beyond * looks_per_pole; step++) {
        double factor = portable_pow(2, (double)step / looks_per_pole);
        make_passive_at(memory, poles, poles->frequency / factor, scales);
        make_passive_at(memory, last, last->frequency * factor, scales);
    }
}

// By weighted least squares, for all 36 entries at once. `trust` weighs each frequency.
static void fit_strengths(WaveMemory *memory, const Radiation *solved, const double *trust) {
    MemoryNormalEquations normal = {{0}, {0}};
    for (size_t index = 0; index < MEMORY_POLES; index++) {
        add_frequency(&normal, memory->poles, index, solved, trust);
    }
    for (size_t m = 0; m < MEMORY_POLES; m++) {
        normal.matrix[m * UNKNOWNS + m] *= 1 + RIDGE;
    }
    matrix_solve(normal.matrix, UNKNOWNS, normal.sides, ENTRIES);
    for (size_t m = 0; m < UNKNOWNS; m++) {
        memcpy(m < MEMORY_POLES ? memory->poles[m].strength : memory->added_mass,
               &normal.sides[m * ENTRIES], sizeof memory->added_mass);
    }
}

// Making the fit passive adds a little mass at all lower frequencies, which this takes back.
static void level_added_mass(WaveMemory *memory, const Radiation *solved, const double *trust) {
    double excess[MOTIONS][MOTIONS] = {{0}};
    double total = 0;
    for (size_t k = 0; k < MEMORY_FREQUENCIES; k++) {
        Radiation fit = memory_radiation(memory, solved[k].frequency);
        double weight = trust[k] * trust[k];
        total += weight;
        for (size_t e = 0; e < ENTRIES; e++) {
            size_t i = e / MOTIONS;
            size_t j = e % MOTIONS;
            excess[i][j] += weight * (fit.added_mass[i][j] - solved[k].added_mass[i][j]);
        }
    }
    for (size_t e = 0; e < ENTRIES; e++) {
        memory->added_mass[e / MOTIONS][e % MOTIONS] -= excess[e / MOTIONS][e % MOTIONS] / total;
    }
}

void memory_fit(WaveMemory *memory, const Radiation solved[MEMORY_FREQUENCIES],
                const double sizes[MOTIONS]) {
    place_poles(memory->poles, solved);
    double trust[MEMORY_FREQUENCIES];
    for (int round = 0; round < FIT_ROUNDS; round++) {
        for (size_t k = 0; k < MEMORY_FREQUENCIES; k++) {
            Radiation fit = round > 0 ? memory_radiation(memory, solved[k].frequency) : solved[k];
            double misfit = radiation_difference(&solved[k], &fit, sizes) / OUTLIER;
            trust[k] = 1 / sqrt(1 + misfit * misfit);
        }
        fit_strengths(memory, solved, trust);
    }
    make_passive(memory, sizes);
    level_added_mass(memory, solved, trust);
}

#include "experiments/boat/sea/series.h"

#include "experiments/boat/sea/sea_kernel.h"
#include "numerics/scalar.h"

// The error that is allowed, over the sum of the amplitudes. It is less than the error of the
// direct sum in single precision. Within SEA_SERIES_MAX_TERMS no term passes 10⁸ times its wave, so
// rounding adds no more than this.
static const double TOLERANCE = 3e-8;

// A term costs about as much as two thirds of a wave.
static const double MOST_TERMS_FOR_A_WAVE = 1.5;

// Centers the series on the vertices, and returns the greatest |ζ| that any of them can have.
static double place_series(const Sea *sea, const Pose *pose, const Vec3 *vertices, size_t count,
                           double highest_crest, SeaSeries *series) {
    Vec3 heading = rotation_undo(&pose->axes, sea->waves[0].heading);
    double first = INFINITY;
    double last = -INFINITY;
    double lowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double along = vec3_dot(heading, vertices[i]);
        first = lesser(first, along);
        last = greater(last, along);
        lowest = lesser(lowest, vec3_dot(pose->axes.z, vertices[i]));
    }
    series->heading = heading;
    series->start = (first + last) / 2;
    lowest += pose->position.z - vec3_dot(pose->axes.z, pose->center);
    return vec3_length((Vec3){(last - first) / 2, greater(highest_crest - lowest, 0), 0});
}

// The least n at which Σ a (k radius)ⁿ / n! is under `allowed`; 0 if that is over `most`.
static size_t terms_needed(const Sea *sea, double radius, double allowed, size_t most) {
    double sizes[MAX_WAVES];
    for (size_t w = 0; w < sea->count; w++) {
        sizes[w] = sea->waves[w].amplitude;
    }
    for (size_t n = 1; n <= most; n++) {
        double factor = radius / (double)n;
        double sum = 0;
        for (size_t w = 0; w < sea->count; w++) {
            sizes[w] *= sea->waves[w].wavenumber * factor;
            sum += sizes[w];
        }
        if (sum < allowed) {
            return n;
        }
    }
    return 0;
}

// Sums a exp(i phase) kⁿ over the waves; the common factor iⁿ / n! comes later.
static void add_wave(SeaSeries *series, const Wave *wave, double cosine, double sine) {
    double real = wave->amplitude * cosine;
    double imaginary = wave->amplitude * sine;
    SeaTerm term = {real, imaginary, wave->frequency * real, wave->frequency * imaginary};
    double power = 1;
    for (SeaTerm *sum = series->terms; sum < series->terms + series->count; sum++) {
        sum->head_real += power * term.head_real;
        sum->head_imaginary += power * term.head_imaginary;
        sum->flow_real += power * term.flow_real;
        sum->flow_imaginary += power * term.flow_imaginary;
        power *= wave->wavenumber;
    }
}

static void apply_common_factors(SeaSeries *series, double strength) {
    double real = strength;
    double imaginary = 0;
    for (size_t n = 0; n < series->count; n++) {
        SeaTerm sum = series->terms[n];
        series->terms[n] = (SeaTerm){real * sum.head_real - imaginary * sum.head_imaginary,
                                     real * sum.head_imaginary + imaginary * sum.head_real,
                                     real * sum.flow_real - imaginary * sum.flow_imaginary,
                                     real * sum.flow_imaginary + imaginary * sum.flow_real};
        double turned = -imaginary / (double)(n + 1);
        imaginary = real / (double)(n + 1);
        real = turned;
    }
}

bool sea_expand(const Sea *sea, SimdPath simd, double time, const Pose *pose, const Vec3 *vertices,
                size_t count, SeaSeries *series) {
    double highest_crest = 0;
    for (size_t w = 0; w < sea->count; w++) {
        highest_crest += sea->waves[w].amplitude;
    }
    *series = (SeaSeries){0};
    double radius = place_series(sea, pose, vertices, count, highest_crest, series);
    double most = lesser(SEA_SERIES_MAX_TERMS, MOST_TERMS_FOR_A_WAVE * (double)sea->count);
    series->count = terms_needed(sea, radius, TOLERANCE * highest_crest, (size_t)most);
    if (series->count == 0) {
        return false;
    }
    Vec3 origin = vec3_add_scaled(pose->position, sea->waves[0].heading,
                                  series->start - vec3_dot(series->heading, pose->center));
    WavePhases phases;
    sea_phases(sea, simd, time, origin, &phases);
    for (size_t w = 0; w < sea->count; w++) {
        add_wave(series, &sea->waves[w], phases.cosines[w], phases.sines[w]);
    }
    apply_common_factors(series, sea_ramp(sea, time));
    return true;
}

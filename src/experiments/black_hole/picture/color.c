#include "experiments/black_hole/picture/color.h"

#include "numerics/portable_math.h"
#include "numerics/vec3.h"

enum { SHORTEST_NM = 360, STEP_NM = 10, WAVELENGTHS = 48 };

#define SECOND_RADIATION_CONSTANT 1.438776877e7 // hc/k in nm·K

// Darker than this is black, which keeps subnormal numbers, and their cost, out of the picture.
#define DARKEST 1e-12

// Of Planck's law. Its exponential then stays finite.
#define MOST_PLANCK_EXPONENT 600

typedef struct {
    Vec3 weights[WAVELENGTHS]; // of X, Y and Z, with Planck's λ⁻⁵
} ColorObserver;

static double lobe(double wavelength, double center, double width_below, double width_above) {
    double x = (wavelength - center) / (wavelength < center ? width_below : width_above);
    return portable_exp(-0.5 * x * x);
}

// The CIE 1931 observer, in the fit of Wyman, Sloan and Shirley (2013).
static ColorObserver standard_observer(void) {
    ColorObserver observer;
    for (int i = 0; i < WAVELENGTHS; i++) {
        double nm = SHORTEST_NM + STEP_NM * i;
        Vec3 match = {1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
                          0.065 * lobe(nm, 501.1, 20.4, 26.2),
                      0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1),
                      1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8)};
        observer.weights[i] = vec3_scale(match, portable_pow(nm / 1000, -5));
    }
    return observer;
}

static Vec3 blackbody_xyz(const ColorObserver *observer, double kelvin) {
    Vec3 sum = {0};
    for (int i = 0; i < WAVELENGTHS; i++) {
        double exponent = SECOND_RADIATION_CONSTANT / ((SHORTEST_NM + STEP_NM * i) * kelvin);
        sum = vec3_add_scaled(sum, observer->weights[i],
                              1 / portable_expm1(fmin(exponent, MOST_PLANCK_EXPONENT)));
    }
    return sum;
}

// By the matrix of the sRGB standard, IEC 61966-2-1. A color outside sRGB loses its negative part.
static Color from_xyz(Vec3 xyz) {
    static const Vec3 rows[] = {
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
    Color color = {0};
    for (int channel = 0; channel < 3; channel++) {
        double value = vec3_dot(rows[channel], xyz);
        color[channel] = value > DARKEST ? (float)value : 0;
    }
    return color;
}

Color blackbody_color(double kelvin) {
    ColorObserver observer = standard_observer();
    Vec3 xyz = blackbody_xyz(&observer, kelvin);
    return from_xyz(vec3_scale(xyz, 1 / xyz.y));
}

static void *build_table(const void *context, Arena *arena, Error *error) {
    double reference = *(const double *)context;
    BlackbodyTable *table = ARENA_NEW(arena, BlackbodyTable, 1, error);
    ColorObserver observer = standard_observer();
    double scale = 1 / blackbody_xyz(&observer, reference).y;
    for (int i = 0; table && i < BLACKBODY_STEPS + 2; i++) {
        double octaves = (double)i / BLACKBODY_STEPS_PER_OCTAVE - BLACKBODY_OCTAVES_BELOW;
        Vec3 xyz = blackbody_xyz(&observer, reference * portable_pow(2, octaves));
        table->colors[i] = from_xyz(vec3_scale(xyz, scale));
    }
    return table;
}

const BlackbodyTable *blackbody_acquire(double reference_kelvin, Cache *cache, Error *error) {
    return cache_acquire(cache, build_table, &reference_kelvin, sizeof reference_kelvin,
                         &reference_kelvin, error);
}

// Elementary functions that give the same bits on every CPU, to one unit in the last place.
// glibc's differ with FMA and between x86 and ARM. Its sqrt, fabs, floor, fmod and the like are
// exact, and fine to use.
#pragma once

#include <math.h>

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)
#define GOLDEN_FRACTION 0.6180339887498949 // its multiples spread evenly between whole numbers

double portable_sin(double x);
double portable_cos(double x);
double portable_tan(double x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan(double x);
double portable_exp(double x);
double portable_expm1(double x);
double portable_log(double x);
double portable_log1p(double x);
double portable_log10(double x);
double portable_cbrt(double x);
double portable_tanh(double x);
double portable_pow(double base, double exponent);
double portable_atan2(double y, double x);

// These two are exact at every multiple of 90°.
static inline double sin_degrees(double angle) {
    double reduced = remainder(angle, 360);
    double folded = fabs(reduced) > 90 ? copysign(180, reduced) - reduced : reduced;
    return portable_sin(folded * RADIANS_PER_DEGREE);
}

static inline double cos_degrees(double angle) {
    return sin_degrees(90 - angle);
}

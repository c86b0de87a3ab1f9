// In deep water, waves that all travel one way add up to analytic functions of ζ = s + i d, where s
// is the distance along their heading and d the depth:
//     Σ a exp(i phase + i k ζ)      Its real part is the head, and at d = 0 the elevation.
//     Σ a ω exp(i phase + i k ζ)    Its two parts are the velocities along the heading and upward.
// Their Taylor series about the boat cost less at each vertex than the waves do, unless the hull is
// several times as long as the shortest wave.
#pragma once

#include "experiments/boat/sea/sea.h"

enum { SEA_SERIES_MAX_TERMS = 72 };

typedef struct {
    double head_real, head_imaginary, flow_real, flow_imaginary;
} SeaTerm;

typedef struct {
    Vec3 heading; // in the body's frame
    double start; // ζ = heading · vertex - start + i d
    size_t count;
    SeaTerm terms[SEA_SERIES_MAX_TERMS];
} SeaSeries;

// Expands the sea far enough for these vertices. False if the waves themselves are cheaper.
bool sea_expand(const Sea *sea, SimdPath simd, double time, const Pose *pose, const Vec3 *vertices,
                size_t count, SeaSeries *series);

KERNEL_DECLARE(void, sea_sum_series,
               (const Sea *sea, const SeaSeries *series, const Pose *pose, const Vec3 *vertices,
                size_t count, Immersion *immersion));

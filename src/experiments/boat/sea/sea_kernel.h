// The sum over waves at every vertex, which is most of the cost of a sea. It runs in single
// precision, on offsets from the boat, and is good to about a millionth of the wave height.
#pragma once

#include "experiments/boat/sea/sea.h"

typedef struct {
    float turns_x, turns_y, turns; // the phase in whole turns: per meter, and at the boat
    float amplitude;
    float halvings; // of the motion, per meter of depth
    float reflection;
    float head;                      // a / (1 + reflection)
    float speed_x, speed_y, speed_z; // a ω / (1 - reflection), the first two along the heading
} LocalWave;

// Each replaces the angles by their sines or cosines, with the same bits as portable_math.h.
KERNEL_DECLARE(void, sea_take_sines, (double *angles, size_t count));
KERNEL_DECLARE(void, sea_take_cosines, (double *angles, size_t count));

// Of every wave's phase at one place.
typedef struct {
    double cosines[MAX_WAVES], sines[MAX_WAVES];
} WavePhases;

void sea_phases(const Sea *sea, SimdPath simd, double time, Vec3 place, WavePhases *phases);

KERNEL_DECLARE(void, sea_sum_waves,
               (const Sea *sea, const LocalWave *waves, const Pose *pose, const Vec3 *vertices,
                size_t count, Immersion *immersion));

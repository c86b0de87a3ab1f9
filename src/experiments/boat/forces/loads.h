// The loops over a hull's faces. Everything is in the hull's frame.
#pragma once

#include "experiments/boat/model/parameters.h"

typedef struct {
    bool pressure_on, friction_on;
    DragLaw pressure, suction;
    double form_at_origin, form_slope; // 1 + k, along x
} FaceLaws;

// Torques are about the hull's origin.
typedef struct {
    Wrench buoyancy; // over ρg
    Wrench pressure;
    Wrench friction; // over ρ Cf / 2
    double wet_area;
    double area_speed; // ∫U dA
} HullLoads;

// `motion` is that of the hull's origin.
KERNEL_DECLARE(HullLoads, hull_loads,
               (const Hull *hull, const Immersion *immersion, const Twist *motion,
                const FaceLaws *laws));

// Integrals over the bottom that got wet since the last survey, as seen from below. x and y are
// level offsets from the center of mass, and w is the water's upward speed, so `wx` is ∫ w x dA.
// `facing` is ∫ cos β dA, where β is the bottom's slope.
typedef struct {
    double area, x, y, xx, xy, yy, w, wx, wy, facing;
} Wetting;

typedef struct {
    double wet_area, waterplane_area, waterline_length;
    double displaced_depth; // ∫ depth dV, in m⁴: the potential of buoyancy over ρg
    Wetting wetting;
    double volume;
    double bottom_area; // of the wet faces that look down, as seen from below
} WetSurvey;

// The hull's faces, and those of no area that fill up the last group.
static inline size_t grouped_face_count(const Hull *hull) {
    return hull->group_count * GROUP_FACES;
}

// Taken once in a step. `wet_shares` holds each grouped face's wet share at the last survey, and
// gets the present one.
KERNEL_DECLARE(WetSurvey, hull_survey,
               (const Hull *hull, const Immersion *immersion, const Pose *pose,
                double *wet_shares));

// The water's push on a planing bottom, by a strip theory after Zarnick, "A nonlinear mathematical
// model of motions of a planing boat in regular waves" (1978).
//
// A slice of water that stands still sees the sections pass through it as a wedge that enters it.
// If W is the bottom's speed into the water and m the section's added mass, the force on a unit of
// length is D(m W)/Dt, plus a drag of the cross flow. D/Dt follows the slice aft. Water that the
// hull leaves keeps its momentum, so m counts only as it grows. Each side of the keel is half of a
// wedge of its own, which is what makes a boat that skids lean into its turn.
#pragma once

#include "experiments/boat/model/wrench.h"
#include "experiments/boat/sea/sea.h"
#include "experiments/boat/underway/sections.h"

// The drag coefficient of a hull that moves broadside. Hoerner's curve, as Fossen's Marine Systems
// Simulator tabulates it, has 0.88 to 0.63 for a beam of 1.7 to 4.6 drafts.
#define BROADSIDE_DRAG 0.8

typedef struct {
    const Sea *sea;
    SimdPath simd;
    double time, gravity;
    const Pose *pose;
    Twist motion; // of the center of mass, in the hull's frame
} StripState;

// In the hull's frame, about the center of mass, and over the water's density.
typedef struct {
    // The whole push of the water is `pressure` less `inertia` times the hull's acceleration.
    Wrench pressure;
    double inertia[MOTIONS][MOTIONS];
    Wrench friction;       // also over Cf / 2
    double peak_pressure;  // at the spray root
    double wetted_area;    // of the bottom, spray root included
    double transom_girths; // from chine to chine, so that the area over it is a mean length
} StripLoads;

// Adds one demihull, which must be moving ahead.
void strips_add_loads(StripLoads *loads, const HullSections *sections, const StripState *state);

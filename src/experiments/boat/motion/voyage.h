// The boat, stepped through time.
#pragma once

#include "experiments/boat/forces/entry.h"
#include "experiments/boat/forces/seakeeping.h"
#include "experiments/boat/forces/slamming.h"

// How things stand at the start of a step, after its impulses.
typedef struct {
    double time;
    double step; // the length of the step that led here
    BodyState state;
    Rotation axes;
    Vec3 forces[FORCE_COUNT];   // in the world's axes
    Vec3 impulses[FORCE_COUNT]; // since the last step
    double tow_force, energy, wet_share, depth;
    // In the hydrodynamic model: an accelerometer's reading in the hull's frame, the greatest
    // pressure on the hull, and whether that is held down by trapped air.
    Vec3 acceleration;
    double pressure;
    bool traps_air;
} Reading;

typedef struct {
    Body body;
    Slamming slamming;
    WaterEntry entry;
    size_t steps_taken;     // whole ones, of `time_step`
    uint32_t ticks, stride; // how much of the next step is done, and how much to try at once
    Reading now;
    BodyState rate;
    double energy_supplied; // an upper bound; a run that has far more has blown up
} Voyage;

// `flow` is NULL in the game's model.
bool voyage_start(Voyage *voyage, const BoatParameters *parameters, const Hull *hull,
                  const BoatFlow *flow, SimdPath simd, RandomStream random, Arena *arena,
                  Error *error);

// Takes one step. Through an impact the hydrodynamic model takes only a part of it, as short as the
// impact needs; `ticks` is 0 whenever a whole one ends.
// Fails if the motion blows up or the boat floods.
bool voyage_step(Voyage *voyage, Error *error);

// All that a started voyage needs to go on from between two steps.
void voyage_fields(SavedState *state, Voyage *voyage);

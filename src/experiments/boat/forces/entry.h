// The hydrodynamic model's impact, after Wagner (1932): the water piles up against a hull that
// enters it, and each piece of bottom that it reaches sets more of it in motion. That acts as an
// impulse between steps. It also decides what share of the linear forces acts, so that the water
// which an impact has set in motion is not counted again as added mass.
#pragma once

#include "experiments/boat/forces/body.h"
#include "experiments/saved_state.h"

typedef struct {
    double plate_mass;  // the added mass of a flat plate on the wet bottom, at the last step
    double volume;      // displaced, at the last step
    double *wet_shares; // of each face, at the last step
    double *trial_shares, *heads; // scratch for entry_survey
} WaterEntry;

// What a step that ends in the body's present place would bring.
typedef struct {
    WetSurvey piled_up;
    double plate_mass, volume;
    double mass;          // of the water that is newly set in motion
    double closing_speed; // of the newly wet bottom and the water
    double front_speed;   // at which the water's edge runs over the bottom
    bool traps_air;       // the bottom is too flat for the theory, so `front_speed` is capped
    double coarseness;    // over 1 if the step was too long for the impact
} EntryStep;

bool entry_create(WaterEntry *entry, const Body *body, Arena *arena, Error *error);

// `calm` is the survey of the body as it is immersed. The entry is left as it was, so the step may
// be tried again.
EntryStep entry_survey(const WaterEntry *entry, const Body *body, const BodyState *state,
                       const WetSurvey *calm, double step);

// Each follows the last survey, and sets the body's share of the linear forces. A strike
// changes the state's velocities too.
void entry_release(WaterEntry *entry, Body *body, const BodyState *state, const EntryStep *found);
void entry_strike(WaterEntry *entry, Body *body, BodyState *state, const EntryStep *found);

// The time over which the blow is felt: the step, or longer where air cushions it.
double entry_blow_time(const EntryStep *found, double step);

void entry_fields(SavedState *state, WaterEntry *entry, const Body *body);

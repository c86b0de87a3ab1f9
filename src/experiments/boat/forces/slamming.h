// Slamming in the game's model, by von Karman or by the article. Both ways compare a step with the
// last one, so they act as an impulse between steps.
#pragma once

#include "experiments/boat/forces/body.h"
#include "experiments/saved_state.h"

extern const char *const slamming_ramp_names[];

typedef struct {
    double *wet_shares; // by face; hull_survey renews them
    double added_mass;  // the momentum model's, at the last step
    Vec3 *swept;        // the article's: each face's wet share times its velocity, at the last step
} Slamming;

bool slamming_create(Slamming *slamming, const Body *body, Arena *arena, Error *error);

// Call it once in each step, after the survey. At the release, call it and ignore the impulse.
Wrench slamming_impulse(Slamming *slamming, const Body *body, const BodyState *state,
                        const WetSurvey *survey);

void slamming_fields(SavedState *state, Slamming *slamming, const Body *body);

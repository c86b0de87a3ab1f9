// When the boat's parameters have an effect, and its outputs exist.
#pragma once

#include "experiments/boat/model/parameters.h"

// Defines boat_when_NAME, in any file. `test` sees the parameters as `p`, planned but not set up.
#define BOAT_CONDITION(name, text, test)                                                           \
    static bool holds_##name(const void *parameters) {                                             \
        const BoatParameters *p = parameters;                                                      \
        return test;                                                                               \
    }                                                                                              \
    const Condition boat_when_##name = {text, holds_##name}

extern const Condition boat_when_sides, boat_when_sphere, boat_when_chine, boat_when_built_in,
    boat_when_from_file;
extern const Condition boat_when_game, boat_when_hydrodynamic, boat_when_hydrodynamic_motion,
    boat_when_meets_waves, boat_when_evenly_sampled;
extern const Condition boat_when_moves, boat_when_decays;
extern const Condition boat_when_damping, boat_when_viscous, boat_when_form_factors,
    boat_when_pressure_drag, boat_when_slamming, boat_when_article_slamming, boat_when_radiation;
extern const Condition boat_when_in_waves, boat_when_in_regular_waves, boat_when_in_jonswap_sea;
extern const Condition boat_when_powered, boat_when_towed, boat_when_driven, boat_when_towed_prism;
extern const Condition boat_when_under_way, boat_when_in_tank;

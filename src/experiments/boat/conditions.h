// When the boat's parameters have an effect, and its outputs exist.
#pragma once

#include "experiments/parameter.h"

extern const Condition BOAT_HAS_SIDES, BOAT_IS_SPHERE, BOAT_HAS_CHINE, BOAT_IS_BUILT_IN,
    BOAT_IS_FROM_FILE;
extern const Condition BOAT_MOVES, BOAT_DECAYS;
extern const Condition BOAT_DAMPING, BOAT_VISCOUS, BOAT_PRESSURE_DRAG, BOAT_SLAMMING,
    BOAT_ARTICLE_SLAMMING, BOAT_RADIATION;
extern const Condition BOAT_IN_WAVES, BOAT_IN_REGULAR_WAVES, BOAT_IN_JONSWAP_SEA;
extern const Condition BOAT_POWERED, BOAT_TOWED, BOAT_DRIVEN, BOAT_TOWED_PRISM;

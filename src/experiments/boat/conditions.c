#include "experiments/boat/conditions.h"

#include "experiments/boat/boat.h"

#define CONDITION(name, text, test)                                                                \
    static bool holds_##name(const void *parameters) {                                             \
        const BoatParameters *p = parameters;                                                      \
        return test;                                                                               \
    }                                                                                              \
    const Condition BOAT_##name = {text, holds_##name}

static bool built_in(const BoatParameters *p) {
    return p->hull.source == HULL_FROM_SHAPE;
}

static bool moves(const BoatParameters *p) {
    return p->duration > 0;
}

CONDITION(HAS_SIDES, "the hull is a built-in shape other than sphere",
          built_in(p) && p->hull.shape != SHAPE_SPHERE);
CONDITION(IS_SPHERE, "hull.shape is sphere", built_in(p) && p->hull.shape == SHAPE_SPHERE);
CONDITION(HAS_CHINE, "hull.shape is planing, catamaran or prismatic",
          built_in(p) && SHAPES[p->hull.shape].chined_share > 0);
CONDITION(IS_BUILT_IN, "the hull is a built-in shape", built_in(p));
CONDITION(IS_FROM_FILE, "hull.file is given", !built_in(p));
CONDITION(MOVES, "duration is above 0", moves(p));
CONDITION(DECAYS, "the boat moves freely in flat water, without thrust",
          moves(p) && !boat_in_waves(p) && !boat_is_powered(p) && !boat_is_towed(p));
CONDITION(DAMPING, "forces has damping", boat_has_force(p, FORCE_DAMPING));
CONDITION(VISCOUS, "forces has viscous", boat_has_force(p, FORCE_VISCOUS));
CONDITION(PRESSURE_DRAG, "forces has pressure_drag", boat_has_force(p, FORCE_PRESSURE_DRAG));
CONDITION(SLAMMING, "forces has slamming", boat_has_force(p, FORCE_SLAMMING));
CONDITION(ARTICLE_SLAMMING, "forces has slamming and slamming.model is article",
          boat_has_force(p, FORCE_SLAMMING) && p->slamming.model == SLAMMING_ARTICLE);
CONDITION(RADIATION, "forces has radiation", boat_has_force(p, FORCE_RADIATION));
CONDITION(IN_WAVES, "the boat moves in waves", moves(p) && boat_in_waves(p));
CONDITION(IN_REGULAR_WAVES, "the boat moves in regular waves",
          moves(p) && p->waves.type == WAVES_REGULAR);
CONDITION(IN_JONSWAP_SEA, "waves.type is jonswap", p->waves.type == WAVES_JONSWAP);
CONDITION(POWERED, "the boat moves under thrust", moves(p) && boat_is_powered(p));
CONDITION(TOWED, "the boat moves under tow", moves(p) && boat_is_towed(p));
CONDITION(DRIVEN, "the boat moves under thrust or tow",
          moves(p) && (boat_is_powered(p) || boat_is_towed(p)));
CONDITION(TOWED_PRISM, "hull.shape is prismatic and tow.speed is given",
          built_in(p) && p->hull.shape == SHAPE_PRISMATIC && boat_is_towed(p));

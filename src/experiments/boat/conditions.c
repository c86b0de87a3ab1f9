#include "experiments/boat/conditions.h"

#include "experiments/boat/boat.h"

#define CONDITION(name, text, test)                                                                \
    static bool holds_##name(const void *parameters) {                                             \
        const BoatParameters *p = parameters;                                                      \
        return test;                                                                               \
    }                                                                                              \
    const Condition boat_when_##name = {text, holds_##name}

static bool built_in(const BoatParameters *p) {
    return p->hull.source == HULL_FROM_SHAPE;
}

static bool moves(const BoatParameters *p) {
    return p->duration > 0;
}

CONDITION(sides, "the hull is a built-in shape other than sphere",
          built_in(p) && p->hull.shape != SHAPE_SPHERE);
CONDITION(sphere, "hull.shape is sphere", built_in(p) && p->hull.shape == SHAPE_SPHERE);
CONDITION(chine, "hull.shape is planing, catamaran or prismatic",
          built_in(p) && hull_shapes[p->hull.shape].chined_share > 0);
CONDITION(built_in, "the hull is a built-in shape", built_in(p));
CONDITION(from_file, "hull.file is given", !built_in(p));
CONDITION(moves, "duration is above 0", moves(p));
CONDITION(decays, "the boat moves freely in flat water, without thrust",
          moves(p) && !boat_in_waves(p) && !boat_is_powered(p) && !boat_is_towed(p));
CONDITION(damping, "forces has damping", boat_has_force(p, FORCE_DAMPING));
CONDITION(viscous, "forces has viscous", boat_has_force(p, FORCE_VISCOUS));
CONDITION(pressure_drag, "forces has pressure_drag", boat_has_force(p, FORCE_PRESSURE_DRAG));
CONDITION(slamming, "forces has slamming", boat_has_force(p, FORCE_SLAMMING));
CONDITION(article_slamming, "forces has slamming and slamming.model is article",
          boat_has_force(p, FORCE_SLAMMING) && p->slamming.model == SLAMMING_ARTICLE);
CONDITION(radiation, "forces has radiation", boat_has_force(p, FORCE_RADIATION));
CONDITION(in_waves, "the boat moves in waves", moves(p) && boat_in_waves(p));
CONDITION(in_regular_waves, "the boat moves in regular waves",
          moves(p) && p->waves.type == WAVES_REGULAR);
CONDITION(in_jonswap_sea, "waves.type is jonswap", p->waves.type == WAVES_JONSWAP);
CONDITION(powered, "the boat moves under thrust", moves(p) && boat_is_powered(p));
CONDITION(towed, "the boat moves under tow", moves(p) && boat_is_towed(p));
CONDITION(driven, "the boat moves under thrust or tow",
          moves(p) && (boat_is_powered(p) || boat_is_towed(p)));
CONDITION(towed_prism, "hull.shape is prismatic and tow.speed is given",
          built_in(p) && p->hull.shape == SHAPE_PRISMATIC && boat_is_towed(p));

#include "experiments/boat/model/conditions.h"

static bool built_in(const BoatParameters *p) {
    return p->hull.source == HULL_FROM_SHAPE;
}

// An "auto" duration, which is NaN until the point is set up, always comes out above 0.
static bool moves(const BoatParameters *p) {
    return p->duration != 0;
}

BOAT_CONDITION(sides, "the hull is a built-in shape other than sphere",
               built_in(p) && p->hull.shape != SHAPE_SPHERE);
BOAT_CONDITION(sphere, "hull.shape is sphere", built_in(p) && p->hull.shape == SHAPE_SPHERE);
BOAT_CONDITION(chine, "hull.shape is planing, catamaran or prismatic",
               built_in(p) && hull_shapes[p->hull.shape].chined_share > 0);
BOAT_CONDITION(built_in, "the hull is a built-in shape", built_in(p));
BOAT_CONDITION(from_file, "hull.file is given", !built_in(p));
BOAT_CONDITION(moves, "duration is above 0", moves(p));
BOAT_CONDITION(decays, "the boat moves freely in flat water, without thrust",
               moves(p) && !boat_in_waves(p) && !boat_is_powered(p) && !boat_is_towed(p));
BOAT_CONDITION(game, "model is game", !boat_is_hydrodynamic(p));
BOAT_CONDITION(hydrodynamic, "model is hydrodynamic", boat_is_hydrodynamic(p));
BOAT_CONDITION(hydrodynamic_motion, "model is hydrodynamic and duration is above 0",
               boat_is_hydrodynamic(p) && moves(p));
BOAT_CONDITION(meets_waves, "the boat moves in waves, or model is hydrodynamic",
               boat_is_hydrodynamic(p) || (moves(p) && boat_in_waves(p)));
BOAT_CONDITION(evenly_sampled, "duration is above 0 and output_times is not given",
               moves(p) && p->output_times.count == 0);
BOAT_CONDITION(damping, "forces has damping", boat_has_force(p, SWITCH_DAMPING));
BOAT_CONDITION(viscous, "forces has viscous", boat_has_force(p, SWITCH_VISCOUS));
BOAT_CONDITION(form_factors,
               "forces has viscous, or model is hydrodynamic and the boat is not under way",
               boat_has_force(p, SWITCH_VISCOUS) && !boat_is_under_way(p));
BOAT_CONDITION(pressure_drag, "forces has pressure_drag", boat_has_force(p, SWITCH_PRESSURE_DRAG));
BOAT_CONDITION(slamming, "forces has slamming", boat_has_force(p, SWITCH_SLAMMING));
BOAT_CONDITION(article_slamming, "forces has slamming and slamming.model is article",
               boat_has_force(p, SWITCH_SLAMMING) && p->slamming.model == SLAMMING_ARTICLE);
BOAT_CONDITION(radiation, "forces has radiation", boat_has_force(p, SWITCH_RADIATION));
BOAT_CONDITION(in_waves, "the boat moves in waves", moves(p) && boat_in_waves(p));
BOAT_CONDITION(in_regular_waves, "the boat moves in regular waves",
               moves(p) && p->waves.type == WAVES_REGULAR);
BOAT_CONDITION(in_jonswap_sea, "waves.type is jonswap", p->waves.type == WAVES_JONSWAP);
BOAT_CONDITION(powered, "the boat moves under thrust", moves(p) && boat_is_powered(p));
BOAT_CONDITION(towed, "the boat moves under tow", moves(p) && boat_is_towed(p));
BOAT_CONDITION(driven, "the boat moves under thrust or tow",
               moves(p) && (boat_is_powered(p) || boat_is_towed(p)));
BOAT_CONDITION(towed_prism, "hull.shape is prismatic and tow.speed is given",
               built_in(p) && p->hull.shape == SHAPE_PRISMATIC && boat_is_towed(p));
BOAT_CONDITION(under_way, "model is hydrodynamic and the boat is under way",
               moves(p) && boat_is_under_way(p));
BOAT_CONDITION(in_tank, "model is hydrodynamic and tow.speed is above 0",
               moves(p) && boat_is_under_way(p) && boat_is_towed(p));

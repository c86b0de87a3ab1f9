// A point's use of the panel solver.
#pragma once

#include "experiments/boat/model/parameters.h"
#include "experiments/boat/panels/coefficients.h"

enum { MOST_PANELS = 6000, MOST_FREQUENCIES = 1000 };

// Resolves the count of panels, and refuses what the hydrodynamic model cannot be combined with.
bool boat_plan_flow(BoatParameters *p, Error *error);

size_t boat_frequency_count(const BoatParameters *p);

// To solve the flow at so many frequencies, on one core.
double boat_flow_seconds(const BoatParameters *p, const Hull *hull, size_t frequencies);

// Whether the point needs the solution at the memory's frequencies.
bool boat_needs_memory(const BoatParameters *p, const RunContext *context, bool moves);

// The flow around a boat that floats, at the frequencies given, or at the memory's if none are. It
// notes what is crude about the solution. `share` is as in PanelRequest. Give `flow->solution` back
// with cache_release.
bool boat_flow_acquire(BoatFlow *flow, const BoatParameters *p, const Hull *hull,
                       RealList frequencies, double share, const RunContext *context, Error *error);

// Says so if the floor is near enough to matter, to the hull or to waves of this frequency.
void boat_note_depth(const BoatParameters *p, double frequency, const RunContext *context);

// Adds to each mode's inertia the added mass at its natural frequency.
bool boat_resolve_flow(BoatParameters *p, const Hull *hull, const RunContext *context,
                       Error *error);

// The boat's own inertia about its center of mass, in the level axes of its floating position.
void boat_rigid_inertia(const BoatParameters *p, double inertia[MOTIONS][MOTIONS]);

// Whether the tow leaves the boat free in a motion.
bool boat_is_free_in(const BoatParameters *p, size_t motion);

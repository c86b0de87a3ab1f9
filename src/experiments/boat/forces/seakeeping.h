// The hydrodynamic model's linear forces in time: added mass, the memory of the radiated waves,
// and diffraction. They act in level axes that follow the boat's heading. The wave's own pressure
// is no part of them: buoyancy has it exactly.
#pragma once

#include "experiments/boat/forces/body.h"
#include "experiments/boat/forces/roll_damping.h"

// Each oscillator of the memory is driven by each motion.
typedef struct {
    double positions[MEMORY_POLES][MOTIONS], velocities[MEMORY_POLES][MOTIONS];
} MemoryState;

typedef struct Seakeeping {
    BoatFlow flow;
    double added_mass[MOTIONS][MOTIONS]; // at infinite frequency
    MemoryPole poles[MEMORY_POLES];
    RollDamping roll;
    double speed_limit; // the most that speed_terms.c heeds; 0 unless the boat is under way
    struct DiffractionNode *diffraction; // worked out as they are needed

    // As things stood at the start of the step.
    struct {
        double time;
        double share; // of the forces at rest: 0 in the air, and 1 once the hull is well in
        double speed; // ahead, smoothed over the waves
        double drive[MOTIONS];
        MemoryState memory;
    } start;
} Seakeeping;

// The flow's solution must be held for as long as this is used.
Seakeeping *seakeeping_create(const Body *body, const BoatFlow *flow, Arena *arena, Error *error);

// All of these take the body as it was last immersed.

// The level axes, in the hull's frame.
Rotation seakeeping_axes(const Body *body);
void twist_to_level(const Rotation *level, Twist twist, double motions[MOTIONS]);
Wrench wrench_from_level(const Rotation *level, const double forces[MOTIONS]);

// Adds the added mass that acts now, in the hull's frame.
void seakeeping_add_inertia(const Body *body, double inertia[MOTIONS][MOTIONS]);

// At the release, as if the boat had always had its speed.
void seakeeping_release(Body *body, Twist motion, double share);
// Ends a step with the motion before its impulses, and sets the share for the next.
void seakeeping_arrive(Body *body, Twist motion, double share);
// Starts the next step with the motion after them.
void seakeeping_depart(Body *body, Twist motion);

// --- diffraction.c ---
bool diffraction_create(Seakeeping *seakeeping, const Sea *sea, Arena *arena, Error *error);

// --- speed_terms.c ---
// The speed past which the terms no longer grow, in m/s.
double speed_terms_limit(const Seakeeping *seakeeping, double pitch_stiffness);
// What the speed adds to the heave that drives the memory, in m/s.
double speed_terms_rise(const Body *body);
// Adds the speed terms to the memory's forces. The caller then multiplies all by -√share.
void speed_terms_add(const Body *body, Twist motion, const MemoryState *memory,
                     double forces[MOTIONS]);
// What the speed adds to the pitching moment of a scattered wave.
double complex speed_terms_scattered(const Seakeeping *seakeeping, double speed, double encounter,
                                     double complex heave_force);

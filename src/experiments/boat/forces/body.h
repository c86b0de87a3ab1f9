// The boat as a rigid body, and the forces on it. Wrenches are in the hull's frame, about the
// center of mass.
#pragma once

#include "experiments/boat/forces/drive.h"
#include "experiments/boat/forces/loads.h"
#include "experiments/boat/forces/under_way.h"

typedef enum {
    FORCE_DAMPING,
    FORCE_VISCOUS,
    FORCE_PRESSURE_DRAG,
    FORCE_SLAMMING,
    FORCE_RADIATION,
    FORCE_BUOYANCY,
    FORCE_THRUST,
    FORCE_RUDDER,
    FORCE_WAVE_MAKING,
    FORCE_DIFFRACTION,
    FORCE_ROLL_DAMPING,
    FORCE_PLANING,
    FORCE_WAVE_RESISTANCE,
    FORCE_TRANSOM,
    FORCE_HULL_LIFT,
    FORCE_COUNT,
} ForceKind;

typedef struct {
    Vec3 position, velocity; // of the center of mass, in the world
    Quaternion attitude;
    Vec3 spin; // in the hull's frame
} BodyState;

typedef struct {
    const BoatParameters *parameters;
    const Hull *hull;
    SimdPath simd;
    Sea sea;
    FaceLaws laws;
    struct Seakeeping *seakeeping; // NULL in the game's model
    UnderWay *under_way;           // NULL unless boat_is_under_way

    // Where body_immerse last put it.
    Pose pose;
    Immersion immersion;
    double time;
    double planing;    // the share of the planing forces; see under_way.h
    StripLoads strips; // all 0 unless `planing` is above 0

    // These hold for a whole step.
    Helm helm;
    bool afloat; // in the air there is no added mass, radiation damping, thrust or rudder
} Body;

typedef struct {
    BodyState rate;
    Wrench forces[FORCE_COUNT];
    double tow_force; // with which a tow pulls ahead
} BodyEvaluation;

bool body_create(Body *body, const BoatParameters *parameters, const Hull *hull, SimdPath simd,
                 RandomStream random, Arena *arena, Error *error);
BodyState body_released(const BoatParameters *parameters);

void body_immerse(Body *body, const BodyState *state, double time);

// Part of body_immerse: finds `planing` and `strips`, for a body that is under way.
void body_plane(Body *body, Twist motion);

// For the state that was last immersed, or one that differs from it only in its velocities.
BodyEvaluation body_evaluate(const Body *body, const BodyState *state);
Twist body_motion(const Body *body, const BodyState *state); // in the hull's frame
Flow body_mean_flow(const Body *body);                       // in the hull's frame

// The acceleration that a wrench causes, or the change of motion that an impulse does.
Twist body_response(const Body *body, Wrench wrench);
void body_apply_impulse(const Body *body, BodyState *state, Wrench impulse);
double body_kinetic_energy(const Body *body, const BodyState *state);

// Fills in every force but slamming, which acts between steps, and the part of radiation that
// depends on the acceleration.
void body_forces(const Body *body, Twist motion, Wrench forces[FORCE_COUNT]);

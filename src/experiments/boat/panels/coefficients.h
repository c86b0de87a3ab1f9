// A solution as one boat feels it: in SI units, about its center of mass, and in the level axes of
// its floating position.
#pragma once

#include "experiments/boat/panels/solution.h"

typedef struct {
    const PanelSolution *solution;
    // Turns a motion of the center of mass into one of the solver's origin, in its unit of length.
    double to_solver[MOTIONS][MOTIONS];
    Vec3 center;    // of mass, in the solver's frame
    double inertia; // the solver's unit of inertia, in kg m²
    double time;    // the solver's unit of time, in s
} BoatFlow;

// `center_of_mass` is in the hull's frame.
BoatFlow boat_flow(const PanelSolution *solution, const Hydrostatics *floating, Vec3 center_of_mass,
                   double density, double gravity);

// Each converts a part of the solution. The first leaves out the potentials.
Radiation flow_radiation(const BoatFlow *flow, const Radiation *solved);
MemoryPole flow_pole(const BoatFlow *flow, size_t index);
void flow_instant_mass(const BoatFlow *flow, double added_mass[MOTIONS][MOTIONS]); // the memory's

// The forces of a wave whose elevation at the center of mass is Re exp(-iωt), in N/m and N.
typedef struct {
    double complex incident[MOTIONS]; // of its own pressure: Froude and Krylov's
    double complex diffraction[MOTIONS];
} WaveForces;

// `heading` is the angle from the bow to where the wave travels, to port. The wave is met at the
// frequency `encounter`, in rad/s. `solved` is the flow at that frequency; if it is NULL, the flow
// is interpolated between the solution's frequencies.
WaveForces flow_wave_forces(const BoatFlow *flow, double wavenumber, double heading,
                            double encounter, const Radiation *solved);

// A cloud of gas that emits and absorbs, down to the horizon: the model of the Event Horizon
// Telescope's comparison of codes (Gold et al. 2020, ApJ 897, 148).
#pragma once

#include "experiments/black_hole/observe/volume_gas.h"
#include "experiments/black_hole/parameters.h"

// The model's emissivity and absorption are stated at this frequency, in Hz.
#define VOLUME_FREQUENCY 230e9

// At `frequency`, in Hz. That and the hole's mass matter only to gas that absorbs.
VolumeGas volume_gas(const BlackHoleParameters *parameters, const Scene *scene, double frequency);

// The `opacity` of that gas.
double volume_opacity(const BlackHoleParameters *parameters, double frequency);

// What an intensity of 1 M from volume_trace is, in erg/(s cm² Hz sr).
double volume_intensity_unit(const BlackHoleParameters *parameters, double frequency);

// Roughly what a straight ray through the middle of the gas would gather, in M.
double volume_typical_intensity(const VolumeGas *gas);

double volume_ray_seconds(const BlackHoleParameters *parameters);

// The same view of a black hole as Gyoto traces it.
#pragma once

#include "experiments/black_hole/parameters.h"

enum { GYOTO_SIDE = 96 };

typedef struct {
    double redshift[GYOTO_SIDE * GYOTO_SIDE]; // row by row from the top; 0 off the disk
    double rays_per_second;                   // of CPU time, with its start-up left out
} GyotoMap;

// False if Gyoto is not installed, or fails.
bool gyoto_run(const BlackHoleParameters *parameters, GyotoMap *map);

// Roll damping that the flow of an ideal fluid lacks, by Ikeda's method for a bare hull: eddies
// that are shed at the bilges and the keel, and lift under way. His third part, friction, already
// acts on every face.
#pragma once

#include "experiments/boat/panels/coefficients.h"

typedef struct {
    double eddies;     // the moment at rest over the roll rate squared, in N m s²
    double lift;       // the moment over the roll rate and the speed, in N s²
    double eddy_speed; // the speed ahead that halves the eddies' moment, in m/s
} RollDamping;

// `frequency` is the roll's natural one.
RollDamping roll_damping(const BoatFlow *flow, double density, double frequency);

double roll_damping_moment(const RollDamping *damping, double roll_rate, double speed);

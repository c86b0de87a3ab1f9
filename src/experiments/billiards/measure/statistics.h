// Drifts and time averages. They are taken at the ends of fixed blocks of time, from the end of the
// warmup to the end of the game, and so do not depend on `output_samples`.
#pragma once

#include "experiments/billiards/billiards.h"
#include "experiments/billiards/measure/blocks.h"

// Sums over the balls, at one time.
typedef struct {
    double kinetic_energy, angular_momentum;
    Vec2 momentum;
    double momentum_scale; // the sum of the momenta's lengths
    double path;           // since the start
} Totals;

Totals billiards_totals(const Game *game);

typedef struct {
    Totals totals;
    Ledger ledger;
} BlockEnd;

typedef struct {
    Totals start;
    BlockEnd block_ends[BLOCK_ENDS];
} Statistics;

static inline double impacts_after_warmup(const Statistics *statistics, ImpactKind kind) {
    const BlockEnd *ends = statistics->block_ends;
    return (double)(ends[TIME_BLOCKS].ledger.impacts[kind] - ends[0].ledger.impacts[kind]);
}

typedef struct {
    double pressures[TIME_BLOCKS], factors[TIME_BLOCKS]; // a compressibility factor is PA/NkT
} BlockPressures;

BlockPressures billiards_block_pressures(const Statistics *statistics,
                                         const BilliardsParameters *parameters);

void billiards_report_statistics(const Statistics *statistics, Point *point,
                                 const RunContext *context);

// The mean kinetic energy of a ball, kT.
double billiards_temperature(const Statistics *statistics, double ball_count);

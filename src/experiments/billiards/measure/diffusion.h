// The diffusion coefficient by two routes, once for each window of time. The spread between the
// windows gives the standard errors.
#pragma once

#include "experiments/billiards/measure/lags.h"
#include "numerics/average.h"

typedef struct {
    double squared_displacement[MAX_LAGS], autocorrelation[MAX_LAGS];
} LagCurves;

typedef struct {
    double squared_drift; // the speed of the center of mass, squared, if nothing can change it
    RunningMean einstein, green_kubo;
} Diffusion;

bool billiards_wants_diffusion(const RunContext *context);

Diffusion billiards_diffusion(const Game *game);
void billiards_diffusion_add(Diffusion *diffusion, const LagCurves *window,
                             const BilliardsParameters *parameters);
// `means` are over all windows.
void billiards_diffusion_report(const Diffusion *diffusion, const LagCurves *means, Point *point,
                                const RunContext *context);

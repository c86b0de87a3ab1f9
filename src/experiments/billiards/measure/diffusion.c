// In a plane the mean squared displacement M grows at the rate 4D (Einstein), and D is half the
// integral of the velocity's autocorrelation C (Green and Kubo), since M'' = 2C. Both routes here
// give the mean of that rate over the lags from W/2 to W, where W is `max_lag`:
//
//     D = (M(W) - M(W/2)) / 2W  =  ½ ∫ C(t) min(1, 2 - 2t/W) dt, from 0 to W.
//
// So they agree at any W, and differ by their noise alone. A gas that drifts as a whole at the
// speed u has u² added to C, and so 3u²W/8 to D, which is taken out.
#include "experiments/billiards/measure/diffusion.h"

// If no more than this share of an exponential C is left at W/2, D is within 4% of its limit.
static const double MAX_AUTOCORRELATION_LEFT = 0.1;
// On top of that, C may be off by this many of its own standard errors.
static const double NOISE_ALLOWANCE = 3;

// If less than this share of an exponential C is left after one tick, Simpson's rule gives its
// integral over 3% too large, and soon many times so.
static const double MIN_AUTOCORRELATION_AFTER_TICK = 0.2;

bool billiards_wants_diffusion(const RunContext *context) {
    return context->wanted[OUT_DIFFUSION] || context->wanted[OUT_DIFFUSION_ERROR] ||
           context->wanted[OUT_GREEN_KUBO] || context->wanted[OUT_GREEN_KUBO_ERROR];
}

Diffusion billiards_diffusion(const Game *game) {
    const Playfield *field = &game->field;
    if (field->boundary != BOUNDARY_PERIODIC || field->disc_count > field->ball_count) {
        return (Diffusion){0};
    }
    Vec2 momentum = {0, 0};
    double mass = 0;
    for (uint32_t i = 0; i < field->ball_count; i++) {
        momentum = vec2_add_scaled(momentum, field->discs[i].velocity, field->discs[i].mass);
        mass += field->discs[i].mass;
    }
    return (Diffusion){.squared_drift = vec2_dot(momentum, momentum) / (mass * mass)};
}

static size_t half_lag(const LagPlan *lags) {
    return lag_count(lags) - 1 - STEPS_PER_OCTAVE;
}

// Simpson's rule. The spacing of the lags changes only between its pairs of steps.
static double green_kubo(const double *autocorrelation, const BilliardsParameters *parameters) {
    static const double simpson[] = {1.0 / 6, 4.0 / 6, 1.0 / 6};
    double integral = 0;
    for (size_t first = 0; first + 1 < lag_count(&parameters->lags); first += 2) {
        double width = lag_time(parameters, first + 2) - lag_time(parameters, first);
        for (size_t i = 0; i < COUNT_OF(simpson); i++) {
            double taper = lesser(1, 2 - 2 * lag_time(parameters, first + i) / parameters->max_lag);
            integral += width * simpson[i] * taper * autocorrelation[first + i];
        }
    }
    return integral / 2;
}

void billiards_diffusion_add(Diffusion *diffusion, const LagCurves *window,
                             const BilliardsParameters *parameters) {
    const double *squares = window->squared_displacement;
    double growth =
        squares[lag_count(&parameters->lags) - 1] - squares[half_lag(&parameters->lags)];
    double from_drift = 3 * diffusion->squared_drift * parameters->max_lag / 8;
    running_mean_add(&diffusion->einstein, growth / (2 * parameters->max_lag) - from_drift);
    running_mean_add(&diffusion->green_kubo,
                     green_kubo(window->autocorrelation, parameters) - from_drift);
}

static bool has_forgotten_velocities(const Diffusion *diffusion, const LagCurves *means,
                                     const BilliardsParameters *parameters) {
    double at_start = means->autocorrelation[0] - diffusion->squared_drift;
    double left = means->autocorrelation[half_lag(&parameters->lags)] - diffusion->squared_drift;
    // That lag has two origins in each window, and each ball has two components.
    double noise = 1 / sqrt(4 * parameters->census.count * (double)diffusion->einstein.count);
    return fabs(left) <= (MAX_AUTOCORRELATION_LEFT + NOISE_ALLOWANCE * noise) * fabs(at_start);
}

// The ticks are planned for an even gas. A few light balls among heavy ones turn much sooner.
static bool ticks_are_too_long(const Diffusion *diffusion, const LagCurves *means) {
    double at_start = means->autocorrelation[0] - diffusion->squared_drift;
    double after_tick = means->autocorrelation[1] - diffusion->squared_drift;
    return after_tick < MIN_AUTOCORRELATION_AFTER_TICK * at_start;
}

static bool can_lose_energy(const BilliardsParameters *parameters) {
    return parameters->rules.restitution < 1 ||
           (parameters->rules.cushion_restitution < 1 && billiards_when_walls.holds(parameters));
}

static void report_average(const RunningMean *average, Point *point, size_t mean, size_t error) {
    point_set_real(point, mean, 0, average->mean);
    double count = (double)average->count;
    if (count > 1) {
        point_set_real(point, error, 0, sqrt(average->squares / (count * (count - 1))));
    }
}

void billiards_diffusion_report(const Diffusion *diffusion, const LagCurves *means, Point *point,
                                const RunContext *context) {
    const BilliardsParameters *parameters = point->parameters;
    if (!has_forgotten_velocities(diffusion, means, parameters)) {
        run_note(
            context,
            "diffusion_coefficient is NaN where the balls still remember their velocities "
            "after half of max_lag; lengthen max_lag and the duration, so that about %.1g s "
            "follow the warmup",
            greater(parameters->lags.ample_span, 2 * (parameters->duration - parameters->warmup)));
        return;
    }
    report_average(&diffusion->einstein, point, OUT_DIFFUSION, OUT_DIFFUSION_ERROR);
    if (!ticks_are_too_long(diffusion, means)) {
        report_average(&diffusion->green_kubo, point, OUT_GREEN_KUBO, OUT_GREEN_KUBO_ERROR);
    } else if (point->outputs[OUT_GREEN_KUBO] || point->outputs[OUT_GREEN_KUBO_ERROR]) {
        run_note(context, "green_kubo_diffusion is NaN where the balls forget their velocities "
                          "within the shortest lag; use diffusion_coefficient, or shorten max_lag");
    }
    if (parameters->boundary == BOUNDARY_CUSHIONS) {
        run_note(context, "cushions hold the balls back, so diffusion_coefficient is below that "
                          "of an endless gas; use a periodic table for that");
    }
    if (can_lose_energy(parameters)) {
        run_note(context, "a gas that loses energy slows down, so diffusion_coefficient is only a "
                          "mean over the game");
    }
    if (diffusion->einstein.count < LEAST_WINDOWS) {
        run_note(context,
                 "max_lag fits fewer than %d times into the game, so the standard error of "
                 "diffusion_coefficient is rough, or NaN; shorten max_lag",
                 LEAST_WINDOWS);
    }
}

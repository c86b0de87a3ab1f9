// Periods and damping from the peaks of a free decay, as they are taken from a tank test.
#include "experiments/boat/analysis/track.h"

static const double NOISE = 1e-7;         // a smaller swing is round-off; in radians, or in drafts
static const double SMALLEST_PEAK = 1e-3; // of the first one; later ones are mostly other modes
static const double SETTLED = 0.02;       // of the offset at the release

// In a sound fit, neither the scatter about the line nor a negative term is over this share of the
// mean rate of decay.
static const double SOUND_SHARE = 0.5;
static const double NO_DECREMENT = 1e-3; // a decrement under this is as good as none

typedef struct {
    size_t period, ratio, linear, quadratic, sound;
} DecayOutputs;

static const DecayOutputs decay_outputs[MODE_COUNT] = {
    [MODE_HEAVE] = {OUT_HEAVE_PERIOD, OUT_HEAVE_DAMPING_RATIO, OUT_HEAVE_LINEAR_DAMPING,
                    OUT_HEAVE_QUADRATIC_DAMPING, OUT_HEAVE_FIT_SOUND},
    [MODE_ROLL] = {OUT_ROLL_PERIOD, OUT_ROLL_DAMPING_RATIO, OUT_ROLL_LINEAR_DAMPING,
                   OUT_ROLL_QUADRATIC_DAMPING, OUT_ROLL_FIT_SOUND},
    [MODE_PITCH] = {OUT_PITCH_PERIOD, OUT_PITCH_DAMPING_RATIO, OUT_PITCH_LINEAR_DAMPING,
                    OUT_PITCH_QUADRATIC_DAMPING, OUT_PITCH_FIT_SOUND},
};

typedef struct {
    const Track *track;
    Mode mode;
    double rest, noise;
    size_t next; // the step from which the next peak is sought
} Decay;

// A boat that is unstable upright may come to rest on either side.
static double resting_heel(const BoatModel *model, const Track *track) {
    double heel = model->floating.attitude.heel;
    double last = track->channels[TRACK_ROLL][track->count - 1];
    return model->stiffness[MODE_ROLL] < 0 ? copysign(heel, last) : heel;
}

static Decay decay_of(const BoatModel *model, const Track *track, Mode mode) {
    double rests[MODE_COUNT] = {[MODE_HEAVE] = 0,
                                [MODE_ROLL] = resting_heel(model, track),
                                [MODE_PITCH] = model->floating.attitude.trim};
    return (Decay){track, mode, rests[mode],
                   NOISE * (mode == MODE_HEAVE ? model->floating.draft : 1), 0};
}

static double offset_at(const Decay *decay, size_t index) {
    return decay->track->channels[mode_channels[decay->mode]][index] - decay->rest;
}

// The farthest point of the next swing to one side, with its distance from rest as the value. The
// release is no peak, and nor is the end of the run.
static bool next_peak(Decay *decay, double least, Peak *peak) {
    size_t count = decay->track->count;
    while (decay->next < count) {
        bool above = offset_at(decay, decay->next) > 0;
        size_t farthest = decay->next;
        for (; decay->next < count && (offset_at(decay, decay->next) > 0) == above; decay->next++) {
            if (fabs(offset_at(decay, decay->next)) > fabs(offset_at(decay, farthest))) {
                farthest = decay->next;
            }
        }
        *peak = track_peak(decay->track, mode_channels[decay->mode], farthest);
        peak->value = fabs(peak->value - decay->rest);
        if (farthest > 0 && farthest + 1 < count && peak->value > decay->noise) {
            return peak->value > least;
        }
    }
    return false;
}

// Sums over pairs of peaks, for the means and for a line through decay rate against amplitude.
typedef struct {
    double pairs, period, decrement;
    double amplitude, amplitude2, rate, rate2, rate_amplitude;
    double first_peak;
} Fit;

static void add_pair(Fit *fit, Peak earlier, Peak later, double cycles) {
    double decrement = portable_log(earlier.value / later.value);
    double rate = decrement / (later.time - earlier.time);
    // The mean amplitude in time between the peaks. It is exact for purely quadratic damping, under
    // which 1 / amplitude grows at a steady rate.
    double amplitude =
        fabs(decrement) > 1e-6 ? decrement / (1 / later.value - 1 / earlier.value) : later.value;
    fit->pairs++;
    fit->period += (later.time - earlier.time) / cycles;
    fit->decrement += decrement / cycles;
    fit->amplitude += amplitude;
    fit->amplitude2 += amplitude * amplitude;
    fit->rate += rate;
    fit->rate2 += rate * rate;
    fit->rate_amplitude += rate * amplitude;
}

// Peaks are paired with the next on the same side, since a flared hull swings unevenly.
static Fit fit_peaks(Decay *decay) {
    Fit fit = {0};
    Peak peaks[3];
    if (!next_peak(decay, 0, &peaks[0])) {
        return fit;
    }
    fit.first_peak = peaks[0].value;
    double least = SMALLEST_PEAK * peaks[0].value;
    if (!next_peak(decay, least, &peaks[1])) {
        return fit;
    }
    while (next_peak(decay, least, &peaks[2])) {
        add_pair(&fit, peaks[0], peaks[2], 1);
        peaks[0] = peaks[1];
        peaks[1] = peaks[2];
    }
    if (fit.pairs == 0) {
        add_pair(&fit, peaks[0], peaks[1], 0.5);
    }
    return fit;
}

// A free decay starts displaced, and does not swing far past that; else another mode drives it.
// Its rates of decay lie near a line, `slope` times the amplitude plus a constant.
static bool is_sound(const Decay *decay, const Fit *fit, double slope) {
    const double most_overshoot = 2; // a flared hull swings further one way than the other
    double mean_rate = fit->rate / fit->pairs;
    double quadratic_rate = slope * fit->amplitude / fit->pairs;
    double covariance = fit->rate_amplitude - mean_rate * fit->amplitude;
    double scatter2 = (fit->rate2 - mean_rate * fit->rate - slope * covariance) / fit->pairs;
    double slack = SOUND_SHARE * mean_rate + NO_DECREMENT * fit->pairs / fit->period;
    return fit->first_peak < most_overshoot * fabs(offset_at(decay, 0)) && slack > 0 &&
           scatter2 < slack * slack && fmin(quadratic_rate, mean_rate - quadratic_rate) > -slack;
}

// With M x'' + B1 x' + B2 |x'| x' + K x = 0, an amplitude a decays at the rate
// B1 / 2M + (4 / 3π) B2 ω a / M. So the line's intercept gives B1, and its slope gives
// B2 = (3/8) M · slope · period. A logarithmic decrement δ is a damping ratio of δ / √(4π² + δ²).
static void write_mode(Point *point, Decay *decay) {
    const BoatParameters *p = point->parameters;
    const DecayOutputs *outputs = &decay_outputs[decay->mode];
    Fit fit = fit_peaks(decay);
    if (fit.pairs == 0) {
        point_set_small(point, outputs->sound, 0, 0);
        return;
    }
    double period = fit.period / fit.pairs;
    double decrement = fit.decrement / fit.pairs;
    point_set_real(point, outputs->period, 0, period);
    point_set_real(point, outputs->ratio, 0, decrement / sqrt(4 * PI * PI + decrement * decrement));
    double spread = fit.amplitude2 - fit.amplitude * fit.amplitude / fit.pairs;
    bool amplitude_varies = spread > 1e-6 * fit.amplitude2;
    double slope =
        amplitude_varies ? (fit.rate_amplitude - fit.rate * fit.amplitude / fit.pairs) / spread : 0;
    point_set_small(point, outputs->sound, 0, is_sound(decay, &fit, slope));
    if (fit.pairs < 2) {
        return;
    }
    double inertia = p->model.mode_inertia[decay->mode];
    point_set_real(point, outputs->linear, 0,
                   2 * inertia * (fit.rate - slope * fit.amplitude) / fit.pairs);
    point_set_real(point, outputs->quadratic, 0, 3.0 / 8 * inertia * slope * period);
}

// NaN unless it then stays in the band for half a period, which shows that it is not just passing.
static double settling_time(const Decay *decay, double period) {
    const Track *track = decay->track;
    double band = SETTLED * fabs(offset_at(decay, 0));
    size_t last = track->count - 1;
    size_t outside = last;
    while (fabs(offset_at(decay, outside)) <= band) {
        outside--;
    }
    if (outside == last ||
        (isfinite(period) && (double)(last - outside) * track->step < period / 2)) {
        return NAN;
    }
    return track_crossing(track, mode_channels[decay->mode], outside, last,
                          decay->rest + copysign(band, offset_at(decay, outside)));
}

void boat_write_decay(Point *point, const Track *track) {
    const BoatParameters *p = point->parameters;
    double latest = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Decay decay = decay_of(&p->model, track, mode);
        write_mode(point, &decay);
        if (fabs(offset_at(&decay, 0)) > decay.noise) {
            double time = settling_time(&decay, boat_natural_period(&p->model, mode));
            latest = isnan(time) || time > latest ? time : latest;
        }
    }
    point_set_real(point, OUT_SETTLING_TIME, 0, latest);
}

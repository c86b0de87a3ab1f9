// The motion in waves, over the second half of the run.
#include "experiments/boat/analysis/track.h"

static const size_t response_outputs[MODE_COUNT] = {
    [MODE_HEAVE] = OUT_HEAVE_RESPONSE,
    [MODE_ROLL] = OUT_ROLL_RESPONSE,
    [MODE_PITCH] = OUT_PITCH_RESPONSE,
};
static const size_t rms_outputs[MODE_COUNT] = {
    [MODE_HEAVE] = OUT_HEAVE_RMS,
    [MODE_ROLL] = OUT_ROLL_RMS,
    [MODE_PITCH] = OUT_PITCH_RMS,
};

// The least determinant of the fit's normal equations, over the cube of the summed weights. Many
// waves give 1/4, and about one gives this.
static const double LEAST_DETERMINANT = 0.02;

static double deviation(const Track *track, Channel channel, size_t first) {
    double mean = track_mean(track, channel, first, track->count - 1);
    double sum = 0;
    for (size_t i = first; i < track->count; i++) {
        double offset = track->channels[channel][i] - mean;
        sum += offset * offset;
    }
    return sqrt(sum / (double)(track->count - first));
}

// Fits a constant, a cosine and a sine of the wave's phase at the boat. A Hann window keeps other
// frequencies out. The amplitudes stay NaN if the boat meets less than about one wave.
static void write_first_harmonics(Point *point, const Track *track, const Wave *wave,
                                  size_t first) {
    Vec3 normal[3] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    Vec3 right[MODE_COUNT] = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    for (size_t i = first; i < track->count; i++) {
        Vec3 place = {track->channels[TRACK_X][i], track->channels[TRACK_Y][i], 0};
        double phase = wave_phase(wave, (double)i * track->step, place);
        double weight =
            1 - portable_cos(2 * PI * ((double)(i - first) + 0.5) / (double)(track->count - first));
        Vec3 basis = {1, portable_cos(phase), portable_sin(phase)};
        double factors[3] = {basis.x, basis.y, basis.z};
        for (size_t k = 0; k < 3; k++) {
            normal[k] = vec3_add_scaled(normal[k], basis, weight * factors[k]);
        }
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            right[mode] = vec3_add_scaled(right[mode], basis,
                                          weight * track->channels[mode_channels[mode]][i]);
        }
    }
    double total = normal[0].x;
    if (vec3_dot(normal[0], vec3_cross(normal[1], normal[2])) <
        LEAST_DETERMINANT * total * total * total) {
        return;
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Vec3 fitted = vec3_solve(normal, right[mode]);
        double of_wave = wave->amplitude * (mode == MODE_HEAVE ? 1 : wave->wavenumber);
        point_set_real(point, response_outputs[mode], 0,
                       sqrt(fitted.y * fitted.y + fitted.z * fitted.z) / of_wave);
    }
}

void boat_write_response(Point *point, const Track *track, const Sea *sea) {
    const BoatParameters *p = point->parameters;
    size_t first = track->count / 2;
    point_set_real(point, OUT_WAVELENGTH, 0, p->model.wavelength);
    point_set_real(point, OUT_WAVE_RESOLUTION, 0, p->model.wave_resolution);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        double unit = mode == MODE_HEAVE ? 1 : RADIANS_PER_DEGREE;
        point_set_real(point, rms_outputs[mode], 0,
                       deviation(track, mode_channels[mode], first) / unit);
    }
    if (p->waves.type == WAVES_REGULAR) {
        write_first_harmonics(point, track, &sea->waves[0], first);
    }
}

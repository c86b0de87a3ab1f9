#include "experiments/boat/sea/sea_kernel.h"
#include "experiments/boat/sea/series.h"
#include "numerics/scalar.h"

#include <string.h>

// The band of a JONSWAP sea, in peak frequencies. It holds 98% of the energy or more.
static const double BAND_LOW = 0.6, BAND_HIGH = 3;

// Under this the sea floor is not felt.
static const double LEAST_REFLECTION = 1e-20;

// Newton's method on k tanh(k h) = ω²/g. From this start, five steps reach the last bit.
double wave_number(double frequency, double gravity, double depth) {
    double deep = frequency * frequency / gravity;
    if (isnan(depth)) {
        return deep;
    }
    double k = deep / sqrt(portable_tanh(deep * depth)); // Eckart's estimate, within 5%
    for (int step = 0; step < 5; step++) {
        double t = portable_tanh(k * depth);
        k -= (k * t - deep) / (t + k * depth * (1 - t * t));
    }
    return k;
}

// With the peak frequency ω_p, the significant height H and the peak enhancement γ,
//     S = (1 - 0.287 ln γ) (5/16) H² ω_p⁴ / ω⁵ exp(-1.25 ω_p⁴ / ω⁴) γ^exp(-(ω - ω_p)² / 2σ²ω_p²),
// where σ is 0.07 up to the peak and 0.09 above it. The first factor keeps the height near H.
double jonswap_density(double frequency, double height, double period, double peak_enhancement) {
    double peak = 2 * PI / period;
    double ratio4 = portable_pow(peak / frequency, 4);
    double pierson_moskowitz =
        5.0 / 16 * height * height * ratio4 / frequency * portable_exp(-1.25 * ratio4);
    double off_peak = (frequency - peak) / ((frequency <= peak ? 0.07 : 0.09) * peak);
    return (1 - 0.287 * portable_log(peak_enhancement)) * pierson_moskowitz *
           portable_pow(peak_enhancement, portable_exp(-off_peak * off_peak / 2));
}

static Wave make_wave(const WaveParameters *p, double gravity, double frequency, double degrees) {
    double k = wave_number(frequency, gravity, p->water_depth);
    double reflection = isnan(p->water_depth) ? 0 : portable_exp(-2 * k * p->water_depth);
    double direction = degrees * RADIANS_PER_DEGREE;
    return (Wave){.frequency = frequency,
                  .wavenumber = k,
                  .heading = {portable_cos(direction), portable_sin(direction), 0},
                  .reflection = reflection < LEAST_REFLECTION ? 0 : reflection};
}

// One wave at a random place in each of equal steps of log frequency, so the sea never repeats.
// Wave i takes random numbers 3i to 3i + 2. The amplitudes are scaled so that 4√m0 is the height.
static void draw_jonswap(const WaveParameters *p, double gravity, RandomStream random,
                         Wave *waves) {
    size_t count = (size_t)p->count;
    double variance = 0;
    for (size_t i = 0; i < count; i++) {
        double place = ((double)i + random_uniform(random, 3 * i)) / (double)count;
        double frequency =
            2 * PI / p->period * BAND_LOW * portable_pow(BAND_HIGH / BAND_LOW, place);
        double veer = p->spread * (2 * random_uniform(random, 3 * i + 1) - 1);
        waves[i] = make_wave(p, gravity, frequency, p->direction + veer);
        waves[i].phase = 2 * PI * random_uniform(random, 3 * i + 2);
        double energy = jonswap_density(frequency, 1, p->period, p->peak_enhancement) * frequency;
        waves[i].amplitude = sqrt(2 * energy);
        variance += energy;
    }
    for (size_t i = 0; i < count; i++) {
        waves[i].amplitude *= p->height / (4 * sqrt(variance));
    }
}

bool sea_create(Sea *sea, const WaveParameters *p, double gravity, RandomStream random,
                Arena *arena, Error *error) {
    *sea = (Sea){0};
    if (p->type == WAVES_NONE) {
        return true;
    }
    size_t count = p->type == WAVES_JONSWAP ? (size_t)p->count : 1;
    Wave *waves = ARENA_NEW(arena, Wave, count, error);
    if (!waves) {
        return false;
    }
    if (p->type == WAVES_JONSWAP) {
        draw_jonswap(p, gravity, random, waves);
    } else {
        waves[0] = make_wave(p, gravity, 2 * PI / p->period, p->direction);
        waves[0].amplitude = p->height / 2;
    }
    *sea = (Sea){waves, count, isnan(p->water_depth) ? INFINITY : p->water_depth, p->ramp_time,
                 p->pressure == WAVE_PRESSURE_AIRY};
    sea->is_analytic =
        p->sum == WAVE_SUM_SERIES && count > 1 && isnan(p->water_depth) && p->spread == 0;
    return true;
}

double sea_ramp(const Sea *sea, double time) {
    return time < sea->ramp_time ? smooth_step(time / sea->ramp_time) : 1;
}

double wave_phase(const Wave *wave, double time, Vec3 place) {
    return wave->wavenumber * vec3_dot(wave->heading, place) - wave->frequency * time + wave->phase;
}

double sea_elevation(const Sea *sea, double time, Vec3 place) {
    double elevation = 0;
    for (size_t i = 0; i < sea->count; i++) {
        elevation +=
            sea->waves[i].amplitude * portable_cos(wave_phase(&sea->waves[i], time, place));
    }
    return elevation * sea_ramp(sea, time);
}

void sea_phases(const Sea *sea, SimdPath simd, double time, Vec3 place, WavePhases *phases) {
    for (size_t i = 0; i < sea->count; i++) {
        phases->cosines[i] = phases->sines[i] = wave_phase(&sea->waves[i], time, place);
    }
    KERNEL_FOR(simd, sea_take_cosines)(phases->cosines, sea->count);
    KERNEL_FOR(simd, sea_take_sines)(phases->sines, sea->count);
}

static double half_phase_along(const Wave *wave, Vec3 line) {
    return wave->wavenumber * vec3_dot(wave->heading, line) / 2;
}

// The mean of each wave along a line, over its value at the middle.
static void means_along(const Sea *sea, SimdPath simd, Vec3 line, double *means) {
    for (size_t i = 0; i < sea->count; i++) {
        means[i] = half_phase_along(&sea->waves[i], line);
    }
    KERNEL_FOR(simd, sea_take_sines)(means, sea->count);
    for (size_t i = 0; i < sea->count; i++) {
        double half_phase = half_phase_along(&sea->waves[i], line);
        means[i] = half_phase == 0 ? 1 : means[i] / half_phase;
    }
}

// Airy's velocities at the depth d are a ω cosh k(h - d) / sinh kh along the heading, and the same
// with sinh k(h - d) upward. With R = exp(-2kh), those ratios are (exp(-kd) ± R exp(kd)) / (1 - R).
Flow sea_mean_flow(const Sea *sea, SimdPath simd, double time, Vec3 center, Vec3 length, Vec3 beam,
                   double depth) {
    WavePhases phases;
    double lengthwise[MAX_WAVES];
    double crosswise[MAX_WAVES];
    sea_phases(sea, simd, time, center, &phases);
    means_along(sea, simd, length, lengthwise);
    means_along(sea, simd, beam, crosswise);
    Flow flow = {{0, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < sea->count; i++) {
        const Wave *wave = &sea->waves[i];
        double decay = portable_exp(-wave->wavenumber * depth);
        double from_floor = wave->reflection > 0 ? wave->reflection / decay : 0;
        double speed = sea_ramp(sea, time) * wave->amplitude * wave->frequency /
                       (1 - wave->reflection) * lengthwise[i] * crosswise[i];
        Vec3 along = vec3_scale(wave->heading, speed * (decay + from_floor));
        Vec3 upward = {0, 0, speed * (decay - from_floor)};
        double c = phases.cosines[i];
        double s = phases.sines[i];
        flow.velocity = vec3_add_scaled(vec3_add_scaled(flow.velocity, along, c), upward, s);
        flow.acceleration = vec3_add_scaled(flow.acceleration, along, wave->frequency * s);
        flow.acceleration = vec3_add_scaled(flow.acceleration, upward, -wave->frequency * c);
    }
    return flow;
}

// `cosine` and `sine` are of the wave's phase, times its amplitude.
static void add_wave_at_surface(SurfaceWater *water, const Wave *wave, double cosine, double sine) {
    double forward = wave->frequency * (1 + wave->reflection) / (1 - wave->reflection);
    Flow *flow = &water->flow;
    water->elevation += cosine;
    water->slope = vec3_add_scaled(water->slope, wave->heading, -wave->wavenumber * sine);
    flow->velocity = vec3_add_scaled(flow->velocity, wave->heading, forward * cosine);
    flow->velocity.z += wave->frequency * sine;
    flow->acceleration =
        vec3_add_scaled(flow->acceleration, wave->heading, forward * wave->frequency * sine);
    flow->acceleration.z -= wave->frequency * wave->frequency * cosine;
}

// A wave's phase turns by the same angle from each place to the next.
void sea_along_line(const Sea *sea, SimdPath simd, double time, Vec3 start, Vec3 step,
                    SurfaceWater *water, size_t count) {
    memset(water, 0, count * sizeof *water);
    WavePhases phases;
    sea_phases(sea, simd, time, start, &phases);
    for (size_t w = 0; w < sea->count; w++) {
        const Wave *wave = &sea->waves[w];
        double turn = wave->wavenumber * vec3_dot(wave->heading, step);
        double turn_cosine = portable_cos(turn);
        double turn_sine = portable_sin(turn);
        double cosine = sea_ramp(sea, time) * wave->amplitude * phases.cosines[w];
        double sine = sea_ramp(sea, time) * wave->amplitude * phases.sines[w];
        for (size_t i = 0; i < count; i++) {
            add_wave_at_surface(&water[i], wave, cosine, sine);
            double turned = cosine * turn_cosine - sine * turn_sine;
            sine = sine * turn_cosine + cosine * turn_sine;
            cosine = turned;
        }
    }
}

static LocalWave localize(const Wave *wave, double strength, double time, Vec3 place) {
    double turns = wave_phase(wave, time, place) / (2 * PI);
    double turns_per_meter = wave->wavenumber / (2 * PI);
    double amplitude = strength * wave->amplitude;
    double speed = amplitude * wave->frequency / (1 - wave->reflection);
    return (LocalWave){
        .turns_x = (float)(turns_per_meter * wave->heading.x),
        .turns_y = (float)(turns_per_meter * wave->heading.y),
        .turns = (float)(turns - rint(turns)),
        .amplitude = (float)amplitude,
        .halvings = (float)(wave->wavenumber / M_LN2),
        .reflection = (float)wave->reflection,
        .head = (float)(amplitude / (1 + wave->reflection)),
        .speed_x = (float)(speed * wave->heading.x),
        .speed_y = (float)(speed * wave->heading.y),
        .speed_z = (float)speed,
    };
}

void sea_immerse(const Sea *sea, SimdPath simd, double time, const Pose *pose, const Vec3 *vertices,
                 size_t count, Immersion *immersion) {
    SeaSeries series;
    if (sea->is_analytic && sea_expand(sea, simd, time, pose, vertices, count, &series)) {
        KERNEL_FOR(simd, sea_sum_series)(sea, &series, pose, vertices, count, immersion);
        return;
    }
    if (sea->count > 0) {
        LocalWave waves[MAX_WAVES];
        for (size_t i = 0; i < sea->count; i++) {
            waves[i] = localize(&sea->waves[i], sea_ramp(sea, time), time, pose->position);
        }
        KERNEL_FOR(simd, sea_sum_waves)(sea, waves, pose, vertices, count, immersion);
        return;
    }
    Vec3 up = pose->axes.z;
    double level = vec3_dot(up, pose->center) - pose->position.z;
    double max_depth = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double depth = level - vec3_dot(up, vertices[i]);
        immersion->head[i] = depth;
        max_depth = depth > max_depth ? depth : max_depth;
    }
    immersion->max_depth = max_depth;
}

#pragma once

#include "experiments/experiment.h"

typedef enum { MODEL_EXACT, MODEL_ARTICLE } BlackHoleModel;
typedef enum { TRACER_CLOSED_FORM, TRACER_RK4 } TracerChoice;
typedef enum { PRECISION_DOUBLE, PRECISION_SINGLE } RayPrecision;
typedef enum { CAMERA_HOVERS, CAMERA_ORBITS, CAMERA_FALLS } CameraMotion;
typedef enum { PROJECTION_PINHOLE, PROJECTION_EQUIRECTANGULAR } CameraProjection;
typedef enum { TONE_MAP_FILMIC, TONE_MAP_LINEAR } ToneMap;
enum { EFFECT_BENDING = 1, EFFECT_DOPPLER = 2, EFFECT_GRAVITATIONAL_SHIFT = 4 };
enum { ALL_EFFECTS = EFFECT_BENDING | EFFECT_DOPPLER | EFFECT_GRAVITATIONAL_SHIFT };

typedef struct {
    double distance, inclination, azimuth, pan, tilt, roll, field_of_view, proper_time;
    int64_t width, height, supersampling;
    int motion, projection;
    bool adaptive_sampling;
} CameraParameters;

static inline size_t camera_pixel_count(const CameraParameters *camera) {
    return (size_t)(camera->width * camera->height);
}

typedef struct {
    double inner_radius, outer_radius, temperature, opacity, turbulence, thickness;
    double eddy_lifetime; // NaN for ever
    int64_t layers;
    bool smooth_layers;
} DiskParameters;

typedef struct {
    double stars, galaxy, brightness;
    const InputFile *file;
    bool shift, blend_stars;
} SkyParameters;

typedef struct {
    double exposure, bloom;
    int tone_map;
    bool dither;
} FilmParameters;

typedef enum { LIMB_ISOTROPIC, LIMB_DARKENING, LIMB_BRIGHTENING } LineLimb;

typedef struct {
    double emissivity_index, max_frequency, energy;
    double break_radius, outer_emissivity_index; // the radius is NaN for none
    int64_t bins, rays;
    int limb;
    bool opaque;
} LineParameters;

typedef struct {
    RealList impact_parameters;
    int64_t samples;
} BeamParameters;

typedef enum { EMISSION_DISK, EMISSION_VOLUME, EMISSION_SPOT } Emission;
enum { FIELD_OF_CAMERA, FIELD_OF_TELESCOPE }; // which key gives the field of view

typedef struct {
    double mass, distance, accretion_rate; // NaN if not given
    double hardening, right_ascension, declination;
} SourceParameters;

typedef struct {
    double emissivity, absorption, spectral_index, radius, flatness, angular_momentum, step;
} VolumeParameters;

typedef struct {
    double radius, width, spectral_index, flux_density, orbits;
    int64_t samples, rays;
} SpotParameters;

typedef struct {
    RealList energies;
    int64_t rays;
} SpectrumParameters;

typedef struct {
    double field_of_view, beam, longest_baseline, baseline_angle, date;
    int64_t baselines;
    // Set by the plan: `beam` and `baselines`, or 0 if no wanted output needs them.
    double used_beam;
    int64_t used_baselines;
} TelescopeParameters;

typedef struct {
    int model, tracer, precision;
    unsigned effects;
    double angle_step, spin, time;
    int64_t max_order, outline_points;
    CameraParameters camera;
    DiskParameters disk;
    SkyParameters sky;
    FilmParameters film;
    LineParameters line;
    BeamParameters beam;
    int emission, field_source;
    double frequency; // NaN if not given
    SourceParameters source;
    VolumeParameters volume;
    SpotParameters spot;
    SpectrumParameters spectrum;
    TelescopeParameters telescope;
} BlackHoleParameters;

enum { BLACK_HOLE_PARAMETER_COUNT = 83 };
extern const Parameter black_hole_parameters[BLACK_HOLE_PARAMETER_COUNT];

// When a parameter or an output applies, by `emission`.
extern const Condition with_thermal_disk, with_spot, without_spot;

// Resolves "auto" values, and checks the parameters against each other.
bool black_hole_resolve(BlackHoleParameters *parameters, Arena *arena, Error *error);

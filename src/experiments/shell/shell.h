// The gravity of a shell of rock, by quadrature or Monte Carlo, beside the exact answer.
//
//     world.c, ball.c     the shape of the world, and its closed forms
//     method.c            the table of methods, each of which estimates a ShellJob
//     quadrature/         the method without chance
//     sampling/           the five Monte Carlo methods
//     run.c, map.c        the jobs of a point: its probes, its reference curve and its map
//     report.c            the outputs at the probes, with their flags and notes
#pragma once

#include "experiments/experiment.h"

extern const Experiment shell_experiment;

typedef enum {
    SHELL_RAYS,
    SHELL_CUBE,
    SHELL_UNIFORM,
    SHELL_SOBOL,
    SHELL_VEGAS,
    SHELL_QUADRATURE
} ShellMethodKind;

typedef enum { SHELL_MAP_AUTO, SHELL_MAP_BY_RAYS, SHELL_MAP_BY_QUADRATURE } ShellMapMethod;

enum { SHELL_MAX_PROBES = 10000 }; // also enough for a row of the map

// Both surfaces are spheres, or spheres squeezed alike along z.
typedef struct {
    double inner_radius, outer_radius, cavity_offset, flattening;
    double center_density; // ρ = center_density + (1 − center_density) (r/outer_radius)²
    double force_exponent;
} World;

typedef struct {
    World world;
    double density; // kg/m³ at the surface; NaN if not given
    int method;
    int64_t samples, max_samples, max_sampled_points;
    double target_error;
    bool sample_until_trusted;
    RealList probes;
    int map_method;
    int64_t map_resolution, map_samples;
    double map_extent;
} ShellParameters;

enum {
    SHELL_AXIS_PROBE,
    SHELL_AXIS_POINT,
    SHELL_AXIS_COMPONENT,
    SHELL_AXIS_ROW,
    SHELL_AXIS_COLUMN
};

enum {
    SHELL_PROBE_POSITION,
    SHELL_RELATIVE_HEIGHT,
    SHELL_FIELD,
    SHELL_FIELD_ERROR,
    SHELL_FIELD_EXACT,
    SHELL_POTENTIAL,
    SHELL_POTENTIAL_ERROR,
    SHELL_POTENTIAL_EXACT,
    SHELL_REGION,
    SHELL_DIVERGENT,
    SHELL_INFINITE_VARIANCE,
    SHELL_POTENTIAL_INFINITE_VARIANCE,
    SHELL_UNDERSAMPLED,
    SHELL_PRINCIPAL_VALUE,
    SHELL_TARGET_MET,
    SHELL_SAMPLES_USED,
    SHELL_RMS_ERROR,
    SHELL_ACCEPTED_POINTS,
    SHELL_EXPECTED_POINTS,
    SHELL_RAW_SUM,
    SHELL_SAMPLED_POINTS,
    SHELL_MAP_X,
    SHELL_MAP_Z,
    SHELL_MAP_FIELD_X,
    SHELL_MAP_FIELD_Z,
    SHELL_MAP_FIELD_STRENGTH,
    SHELL_MAP_FIELD_ERROR,
    SHELL_MAP_POTENTIAL,
    SHELL_FIELD_REFERENCE,
    SHELL_POTENTIAL_REFERENCE,
    SHELL_ACCELERATION,
    SHELL_ACCELERATION_ERROR,
    SHELL_SPECIFIC_ENERGY,
    SHELL_MASS,
    SHELL_MAP_ACCELERATION_X,
    SHELL_MAP_ACCELERATION_Z,
    SHELL_MAP_ACCELERATION,
    SHELL_OUTPUT_COUNT
};

// The pieces of work in a point, each done only if one of its outputs is wanted.
typedef enum {
    SHELL_PART_PROBES,
    SHELL_PART_REFERENCE,
    SHELL_PART_MAP,
    SHELL_PART_COUNT
} ShellPart;

bool shell_part_wanted(const RunContext *context, ShellPart part);

// These take planned parameters.
double shell_map_rays(const ShellParameters *parameters); // at each point of the map
double shell_seconds(const ShellParameters *parameters, const RunContext *context);
// The part's share of those seconds.
double shell_part_share(const ShellParameters *parameters, const RunContext *context,
                        ShellPart part);

static inline bool shell_has_target(const ShellParameters *parameters) {
    return !isnan(parameters->target_error);
}

// The most samples that a probe takes.
static inline int64_t shell_sample_limit(const ShellParameters *parameters) {
    return shell_has_target(parameters) ? parameters->max_samples : parameters->samples;
}

// Whether a Monte Carlo method runs in ever larger rounds, until it meets the target.
static inline bool shell_samples_to_target(const ShellParameters *parameters) {
    return shell_has_target(parameters) && parameters->method != SHELL_QUADRATURE;
}

static inline ShellMethodKind shell_map_method(const ShellParameters *parameters) {
    bool by_quadrature = parameters->map_method == SHELL_MAP_AUTO
                             ? parameters->method == SHELL_QUADRATURE
                             : parameters->map_method == SHELL_MAP_BY_QUADRATURE;
    return by_quadrature ? SHELL_QUADRATURE : SHELL_RAYS;
}

// The rows that are computed. Quadrature does half, and mirrors them. Rays do all, as a mirror
// image would repeat their noise.
static inline size_t shell_map_rows(const ShellParameters *parameters) {
    size_t side = (size_t)parameters->map_resolution;
    return shell_map_method(parameters) == SHELL_QUADRATURE ? (side + 1) / 2 : side;
}

// What quadrature works to; 0 means as far as rounding allows.
static inline double shell_tolerance(const ShellParameters *parameters) {
    return shell_has_target(parameters) ? parameters->target_error : 0;
}

// Gρ, which turns Newton's field into m/s² and his potential into J/kg.
static inline double shell_si_factor(const ShellParameters *parameters) {
    const double gravitational_constant = 6.67430e-11; // m³/(kg s²), CODATA 2018
    return gravitational_constant * parameters->density;
}

bool shell_plan(void *parameters, const RunContext *context, Arena *arena, Plan *plan,
                Error *error);
bool shell_run(Point *point, const RunContext *context);
bool shell_draw_map(Point *point, const RunContext *context);

// The parameters and outputs of a shell, and its entry in the registry.
#include "experiments/shell/method.h"

#include <math.h>

static bool is_cube(const void *parameters) {
    return ((const ShellParameters *)parameters)->method == SHELL_CUBE;
}

static bool has_target(const void *parameters) {
    return shell_has_target(parameters);
}

static bool is_monte_carlo(const void *parameters) {
    return ((const ShellParameters *)parameters)->method != SHELL_QUADRATURE;
}

static bool samples_to_target(const void *parameters) {
    return shell_samples_to_target(parameters);
}

static bool samples_points_to_target(const void *parameters) {
    return has_target(parameters) &&
           shell_method(((const ShellParameters *)parameters)->method)->samples_points;
}

static bool maps_by_rays(const void *parameters) {
    return shell_map_method(parameters) == SHELL_RAYS;
}

static bool is_newton(const void *parameters) {
    return ((const ShellParameters *)parameters)->world.force_exponent == 2;
}

static bool has_density(const void *parameters) {
    return is_newton(parameters) && !isnan(((const ShellParameters *)parameters)->density);
}

static const Condition when_monte_carlo = {"method is not quadrature", is_monte_carlo};
static const Condition when_sampling_to_target = {
    "target_error is given and method is not quadrature", samples_to_target};
static const Condition when_points_to_target = {
    "target_error is given and method is cube, uniform, sobol or vegas", samples_points_to_target};
static const Condition when_map_by_rays = {"the map is by rays", maps_by_rays};
static const Condition when_newton = {"force_exponent is 2", is_newton};
static const Condition when_density = {"density is given and force_exponent is 2", has_density};
static const Condition when_cube = {"method is cube", is_cube};
static const Condition when_target = {"target_error is given", has_target};

static const char *const methods[] = {[SHELL_RAYS] = "rays",
                                      [SHELL_CUBE] = "cube",
                                      [SHELL_UNIFORM] = "uniform",
                                      [SHELL_SOBOL] = "sobol",
                                      [SHELL_VEGAS] = "vegas",
                                      [SHELL_QUADRATURE] = "quadrature",
                                      NULL};
static const char *const map_methods[] = {[SHELL_MAP_AUTO] = "auto",
                                          [SHELL_MAP_BY_RAYS] = "rays",
                                          [SHELL_MAP_BY_QUADRATURE] = "quadrature",
                                          NULL};

#define SHELL_MEMBER(kind, name) .type = PARAMETER_##kind, .offset = offsetof(ShellParameters, name)

static const Parameter parameters[] = {
    {"inner_radius", SHELL_MEMBER(REAL, world.inner_radius), .unit = "m", .default_text = "50",
     .range = {.min = 0, .max = 1e9}, .help = "radius R of the cavity; 0 for a solid ball"},
    {"outer_radius", SHELL_MEMBER(REAL, world.outer_radius), .unit = "m", .default_text = "100",
     .range = {.min = 1e-3, .max = 1e9}, .help = "radius of the outer surface"},
    {"force_exponent", SHELL_MEMBER(REAL, world.force_exponent), .default_text = "2",
     .range = {.min = -2, .max = 6},
     .help = "p in the 1/s^p pull; 2 is Newton's, and the article's code uses 3"},
    {"cavity_offset", SHELL_MEMBER(REAL, world.cavity_offset), .unit = "m", .default_text = "0",
     .range = {.min = -1e9, .max = 1e9}, .help = "shift of the cavity along x"},
    {"flattening", SHELL_MEMBER(REAL, world.flattening), .default_text = "0",
     .range = {.min = 0, .max = 0.99}, .help = "share by which both surfaces are shorter along z"},
    {"center_density", SHELL_MEMBER(REAL, world.center_density), .default_text = "1",
     .range = {.min = 0, .max = 1000},
     .help = "density at the center divided by that at the surface; between them it is a "
             "parabola in the radius"},
    {"density", SHELL_MEMBER(REAL, density), .unit = "kg/m^3",
     .range = {.min = 0, .max = 1e20, .above_min = true}, .when = &when_newton,
     .help = "density of the rock at the outer surface; it adds outputs in m/s², J/kg and kg"},
    {"method", SHELL_MEMBER(CHOICE, method), .default_text = "\"rays\"", .choices = methods,
     .help = "quadrature is the fastest and most exact; the rest are Monte Carlo, and cube is the "
             "article's"},
    {"samples", SHELL_MEMBER(INTEGER, samples), .default_text = AUTO,
     .range = {.min = 2, .max = 1e11},
     .help = "points or rays for each probe, rounded up to a power of two for rays and sobol; "
             "auto: 100000, or a small first round with target_error",
     .when = &when_monte_carlo},
    {"target_error", SHELL_MEMBER(REAL, target_error),
     .range = {.min = 0, .max = 1e50, .above_min = true},
     .help = "largest field_standard_error to accept; the method works until it is met"},
    {"max_samples", SHELL_MEMBER(INTEGER, max_samples), .default_text = AUTO,
     .range = {.min = 2, .max = 1e11},
     .help = "samples at which to give up on target_error; auto: 2^24 for rays, 2^21 for vegas, "
             "else 2^27",
     .when = &when_sampling_to_target},
    {"sample_until_trusted", SHELL_MEMBER(BOOLEAN, sample_until_trusted), .default_text = "false",
     .help = "keep sampling after target_error is met, until no probe is undersampled",
     .when = &when_points_to_target},
    {"probes", SHELL_MEMBER(REALS, probes), .unit = "m", .default_text = AUTO,
     .range = {.min = -1e13, .max = 1e13}, .min_count = 1, .max_count = SHELL_MAX_PROBES,
     .help = "positions on the x axis; auto: 21 from the inner wall to the cavity's center"},
    {"max_sampled_points", SHELL_MEMBER(INTEGER, max_sampled_points), .default_text = "1000000",
     .range = {.min = 1, .max = 1e7}, .help = "the most points that sampled_points keeps",
     .when = &when_cube},
    {"map.method", SHELL_MEMBER(CHOICE, map_method), .default_text = "\"auto\"",
     .choices = map_methods,
     .help = "how the map is integrated; auto: by quadrature if that is the method, else by rays"},
    {"map.resolution", SHELL_MEMBER(INTEGER, map_resolution), .default_text = "101",
     .range = {.min = 2, .max = 2001},
     .help = "points along each side of the map of the x-z plane"},
    {"map.extent", SHELL_MEMBER(REAL, map_extent), .unit = "m", .default_text = AUTO,
     .range = {.min = 1e-6, .max = 1e12}, .help = "half of the map's side; auto: 1.3 outer radii"},
    {"map.samples", SHELL_MEMBER(INTEGER, map_samples), .default_text = "4096",
     .range = {.min = 2, .max = 1e9}, .help = "rays for each point of the map",
     .when = &when_map_by_rays},
};

static const Axis axes[] = {
    [SHELL_AXIS_PROBE] = {"probe", "index of the probe", .coordinate = "probe_position"},
    [SHELL_AXIS_POINT] = {"point", .help = "index among the points that fell in the rock",
                          .is_log = true},
    [SHELL_AXIS_COMPONENT] = {"component", "direction in space", .labels = components_xyz},
    [SHELL_AXIS_ROW] = {"row", "row of the map", .coordinate = "map_z"},
    [SHELL_AXIS_COLUMN] = {"column", "column of the map", .coordinate = "map_x"},
};

// A field's unit, m^(3−p), depends on the exponent, so none is stated.
#define SHELL_REAL(text) .help = (text), .rtol = 1e-9, .atol = 1e-9
#define BY_PROBE .axes = {"probe"}
#define SHELL_STEADY .seed = SEED_HAS_NO_EFFECT
#define SHELL_MAP(text) .axes = {"row", "column"}, SHELL_REAL(text), .on_request = true
// A small world's gravity is weak, so this atol is the field's 1e-9 times Gρ for rock.
#define SHELL_SI(symbol, text)                                                                     \
    .unit = (symbol), .help = (text), .rtol = 1e-9, .atol = 2e-16, .when = &when_density
#define SHELL_SI_MAP(text) .axes = {"row", "column"}, SHELL_SI("m/s^2", text), .on_request = true

static const Output outputs[SHELL_OUTPUT_COUNT] = {
    [SHELL_PROBE_POSITION] = {"probe_position", BY_PROBE, .unit = "m",
                              SHELL_REAL("position along x"), SHELL_STEADY},
    [SHELL_RELATIVE_HEIGHT] = {"relative_height", BY_PROBE,
                               SHELL_REAL("height over the wall, h/R; NaN without a cavity"),
                               SHELL_STEADY},
    [SHELL_FIELD] = {"field", BY_PROBE, SHELL_REAL("field along x, with Gρ = 1")},
    [SHELL_FIELD_ERROR] = {"field_standard_error", BY_PROBE,
                           SHELL_REAL("standard error of the field")},
    [SHELL_FIELD_EXACT] = {"field_exact", BY_PROBE,
                           SHELL_REAL("exact field along x; NaN without a formula"), SHELL_STEADY},
    [SHELL_POTENTIAL] = {"potential", BY_PROBE, SHELL_REAL("potential, with Gρ = 1")},
    [SHELL_POTENTIAL_ERROR] = {"potential_standard_error", BY_PROBE,
                               SHELL_REAL("standard error of the potential")},
    [SHELL_POTENTIAL_EXACT] = {"potential_exact", BY_PROBE,
                               SHELL_REAL("exact potential; NaN without a formula"), SHELL_STEADY},
    [SHELL_REGION] = {"region", OUTPUT_SMALL, BY_PROBE,
                      .help = "0 cavity, 1 inner wall, 2 rock, 3 outer wall, 4 outside",
                      SHELL_STEADY},
    [SHELL_DIVERGENT] = {"divergent", OUTPUT_SMALL, BY_PROBE,
                         .help = "1 where the true field is infinite", SHELL_STEADY},
    [SHELL_INFINITE_VARIANCE] = {"infinite_variance", OUTPUT_SMALL, BY_PROBE,
                                 .help = "1 where the field's standard error cannot be trusted",
                                 SHELL_STEADY},
    [SHELL_POTENTIAL_INFINITE_VARIANCE] =
        {"potential_infinite_variance", OUTPUT_SMALL, BY_PROBE,
         .help = "1 where the potential's standard error cannot be trusted", SHELL_STEADY},
    [SHELL_UNDERSAMPLED] = {"undersampled", OUTPUT_SMALL, BY_PROBE,
                            .help = "1 where too few points fall nearby to trust a standard error"},
    [SHELL_PRINCIPAL_VALUE] = {"principal_value", OUTPUT_SMALL, BY_PROBE,
                               .help = "1 where the field is only a principal value", SHELL_STEADY},
    [SHELL_TARGET_MET] = {"target_met", OUTPUT_SMALL, BY_PROBE,
                          .help = "1 where target_error was met", .when = &when_target},
    [SHELL_SAMPLES_USED] = {"samples_used", OUTPUT_INTEGER, .help = "samples for each probe"},
    [SHELL_RMS_ERROR] = {"rms_error",
                         SHELL_REAL("true RMS error of the field; NaN without a formula")},
    [SHELL_ACCEPTED_POINTS] = {"accepted_points", OUTPUT_INTEGER, .help = "points in the rock",
                               .when = &when_cube},
    [SHELL_EXPECTED_POINTS] = {"expected_points", SHELL_REAL("points expected in the rock"),
                               .when = &when_cube, SHELL_STEADY},
    [SHELL_RAW_SUM] = {"raw_sum", BY_PROBE, SHELL_REAL("the article's unweighted sum"),
                       .when = &when_cube},
    [SHELL_SAMPLED_POINTS] = {"sampled_points", .axes = {"point", "component"}, .unit = "m",
                              SHELL_REAL("points in the rock"), .on_request = true,
                              .when = &when_cube},
    [SHELL_MAP_X] = {"map_x", .axes = {"column"}, .unit = "m", SHELL_REAL("x"), .on_request = true,
                     SHELL_STEADY},
    [SHELL_MAP_Z] = {"map_z", .axes = {"row"}, .unit = "m", SHELL_REAL("z"), .on_request = true,
                     SHELL_STEADY},
    [SHELL_MAP_FIELD_X] = {"map_field_x", SHELL_MAP("field along x; NaN where it diverges")},
    [SHELL_MAP_FIELD_Z] = {"map_field_z", SHELL_MAP("field along z; NaN where it diverges")},
    [SHELL_MAP_FIELD_STRENGTH] = {"map_field_strength", SHELL_MAP("field strength, with Gρ = 1")},
    [SHELL_MAP_FIELD_ERROR] = {"map_field_standard_error",
                               SHELL_MAP("standard error of the field vector")},
    [SHELL_MAP_POTENTIAL] = {"map_potential", SHELL_MAP("potential, with Gρ = 1")},
    [SHELL_FIELD_REFERENCE] = {"field_reference", BY_PROBE,
                               SHELL_REAL("field along x by quadrature, whatever the method"),
                               .on_request = true},
    [SHELL_POTENTIAL_REFERENCE] = {"potential_reference", BY_PROBE,
                                   SHELL_REAL("potential by quadrature, whatever the method"),
                                   .on_request = true},
    [SHELL_ACCELERATION] = {"acceleration", BY_PROBE, SHELL_SI("m/s^2", "gravity along x")},
    [SHELL_ACCELERATION_ERROR] = {"acceleration_standard_error", BY_PROBE,
                                  SHELL_SI("m/s^2", "standard error of the gravity")},
    [SHELL_SPECIFIC_ENERGY] = {"specific_potential_energy", BY_PROBE,
                               SHELL_SI("J/kg", "potential energy of a kilogram")},
    [SHELL_MASS] = {"mass", SHELL_SI("kg", "mass of the world")},
    [SHELL_MAP_ACCELERATION_X] = {"map_acceleration_x", SHELL_SI_MAP("gravity along x")},
    [SHELL_MAP_ACCELERATION_Z] = {"map_acceleration_z", SHELL_SI_MAP("gravity along z")},
    [SHELL_MAP_ACCELERATION] = {"map_acceleration", SHELL_SI_MAP("strength of gravity")},
};

static const ShellPart part_of_output[SHELL_OUTPUT_COUNT] = {
    [SHELL_MAP_X] = SHELL_PART_MAP,
    [SHELL_MAP_Z] = SHELL_PART_MAP,
    [SHELL_MAP_FIELD_X] = SHELL_PART_MAP,
    [SHELL_MAP_FIELD_Z] = SHELL_PART_MAP,
    [SHELL_MAP_FIELD_STRENGTH] = SHELL_PART_MAP,
    [SHELL_MAP_FIELD_ERROR] = SHELL_PART_MAP,
    [SHELL_MAP_POTENTIAL] = SHELL_PART_MAP,
    [SHELL_MAP_ACCELERATION_X] = SHELL_PART_MAP,
    [SHELL_MAP_ACCELERATION_Z] = SHELL_PART_MAP,
    [SHELL_MAP_ACCELERATION] = SHELL_PART_MAP,
    [SHELL_FIELD_REFERENCE] = SHELL_PART_REFERENCE,
    [SHELL_POTENTIAL_REFERENCE] = SHELL_PART_REFERENCE,
};
_Static_assert(SHELL_PART_PROBES == 0, "the outputs that are not listed belong to the probes");

bool shell_part_wanted(const RunContext *context, ShellPart part) {
    for (size_t output = 0; output < SHELL_OUTPUT_COUNT; output++) {
        if (context->wanted[output] && part_of_output[output] == part) {
            return true;
        }
    }
    return false;
}

static const char *const plots[] = {"shell_field", "shell_potential", "shell_points", "shell_map",
                                    NULL};
static const char *const starter_keys[] = {"inner_radius",
                                           "outer_radius",
                                           "cavity_offset",
                                           "flattening",
                                           "force_exponent",
                                           "density=2700",
                                           "method=\"quadrature\"",
                                           "probes={\"from\": -200, \"to\": 200, \"count\": 161}",
                                           NULL};

const Experiment shell_experiment = {
    .name = "shell",
    .summary = "gravity in and around a shell of rock, by quadrature or Monte Carlo",
    .article = "The inner surface of a hollow Earth: designing the mechanics of walking",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .parameters_size = sizeof(ShellParameters),
    .axes = axes,
    .axis_count = COUNT_OF(axes),
    .outputs = outputs,
    .output_count = COUNT_OF(outputs),
    .randomness = {.reaches_most = true},
    .resolves_small_values = true,
    .plots = plots,
    .starter_keys = starter_keys,
    .plan = shell_plan,
    .run = shell_run,
};

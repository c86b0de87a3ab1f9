// The boat's parameters, and the experiment that ties them to its outputs.
#include "experiments/boat/forces/slamming.h"
#include "experiments/boat/model/conditions.h"
#include "experiments/boat/model/outputs.h"
#include "experiments/boat/motion/integrators.h"
#include "experiments/boat/panels/flow.h"
#include "experiments/boat/point.h"
#include "experiments/sample_times.h"

#define BOAT_AT(member) offsetof(BoatParameters, member)
#define BOAT_BETWEEN(low, high) .range = {.min = (low), .max = (high)}
#define BOAT_REAL(key, member, unit, default_text)                                                 \
    key, PARAMETER_REAL, BOAT_AT(member), unit, default_text
#define BOAT_INTEGER(key, member, default_text)                                                    \
    key, PARAMETER_INTEGER, BOAT_AT(member), NULL, default_text
#define BOAT_CHOICE(key, member, default_text, names)                                              \
    key, PARAMETER_CHOICE, BOAT_AT(member), NULL, "\"" default_text "\"", .choices = (names)
#define BOAT_REALS(key, member, unit, default_text, count)                                         \
    key, PARAMETER_REALS, BOAT_AT(member), unit, default_text, .min_count = (count),               \
                                                               .max_count = (count)
#define BOAT_SIX_ZEROS "[0, 0, 0, 0, 0, 0]"

static const char *const force_names[SWITCH_COUNT + 1] = {
    [SWITCH_DAMPING] = "damping",
    [SWITCH_VISCOUS] = "viscous",
    [SWITCH_PRESSURE_DRAG] = "pressure_drag",
    [SWITCH_SLAMMING] = "slamming",
    [SWITCH_RADIATION] = "radiation",
};
static const char *const physics_names[] = {
    [PHYSICS_GAME] = "game", [PHYSICS_HYDRODYNAMIC] = "hydrodynamic", NULL};
static const char *const slamming_names[] = {"momentum", "article", NULL};
static const char *const wave_names[] = {"none", "regular", "jonswap", NULL};
static const char *const wave_sum_names[] = {"auto", "direct", "series", NULL};
static const char *const wave_pressure_names[] = {"airy", "hydrostatic", NULL};

static const TableField schedule_fields[SCHEDULE_FIELDS] = {
    {"time", {"time"}, "s", BOAT_BETWEEN(0, 1e6)},
    {"throttle", {"throttle"}, NULL, BOAT_BETWEEN(-1, 1), .optional = true, .default_value = 1},
    {"steering", {"steering"}, "deg", BOAT_BETWEEN(-90, 90), .optional = true, .default_value = 0},
};

static const TableFormat schedule_format = {schedule_fields, SCHEDULE_FIELDS, .min_rows = 1,
                                            .max_rows = 1000000, .blanks_hold = true};

// Each folder holds its own rows. They stand in the order that users see.
static const Parameter parameters[] = {
// clang-format off
#include "experiments/boat/hull/parameters.def"
#include "experiments/boat/statics/parameters.def"
#include "experiments/boat/motion/release_parameters.def"
#include "experiments/boat/forces/parameters.def"
#include "experiments/boat/panels/parameters.def"
#include "experiments/boat/sea/parameters.def"
#include "experiments/boat/forces/drive_parameters.def"
#include "experiments/boat/motion/parameters.def"
    // clang-format on
};

static const Alternatives alternatives[] = {
    {{"hull.shape", "hull.file"}, BOAT_AT(hull.source)},
    {{"mass", "draft", "waterline"}, BOAT_AT(weight_source)},
    {{"release.offset", "release.height"}, BOAT_AT(release.source)},
    {{"thrust.force", "thrust.weight_ratio"}, BOAT_AT(thrust.source)},
};

static const char *const plots[] = {
    "boat_motion", "boat_forces",       "boat_righting_arm",    "boat_trial", "boat_hull",
    "boat_skin",   "boat_coefficients", "boat_response_curves", NULL};
static const char *const starter_keys[] = {
    "model=\"hydrodynamic\"", "hull.shape", "mass", "release.offset", "waves.type",
    "thrust.force",           "duration",   NULL};

const Experiment boat_experiment = {
    .name = "boat",
    .summary = "how a hull floats, settles, and handles in waves and under power",
    .article = "Water interaction model for boats in video games: Part 2",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .parameters_size = sizeof(BoatParameters),
    .alternatives = alternatives,
    .alternatives_count = COUNT_OF(alternatives),
    .axes = boat_axes,
    .axis_count = BOAT_AXIS_COUNT,
    .outputs = boat_outputs,
    .output_count = BOAT_OUTPUT_COUNT,
    .randomness = {.reaches_most = true, .switches = {{"waves.type", "jonswap"}}},
    .plots = plots,
    .starter_keys = starter_keys,
    .plan = boat_plan,
    .set_up = boat_set_up,
    .run = boat_run,
};

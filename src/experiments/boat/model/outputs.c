#include "experiments/boat/model/outputs.h"

#include "experiments/boat/model/conditions.h"

static const char *const mode_names[] = {"surge", "sway", "heave", "roll", "pitch", "yaw", NULL};
static const char *const quaternion_names[] = {"w", "x", "y", "z", NULL};
static const char *const criterion_names[CRITERION_COUNT + 1] = {
    [CRITERION_AREA_TO_30] = "area_to_30",       [CRITERION_AREA_TO_40] = "area_to_40",
    [CRITERION_AREA_30_TO_40] = "area_30_to_40", [CRITERION_ARM_PAST_30] = "arm_past_30",
    [CRITERION_ANGLE_OF_MAX] = "angle_of_max",   [CRITERION_INITIAL_GM] = "initial_gm",
};

const Axis boat_axes[] = {
    [AXIS_SAMPLE] = {"sample", "place in the time series", .coordinate = "time"},
    [AXIS_COMPONENT] = {"component", "direction", .labels = components_xyz},
    [AXIS_HEEL] = {"heel", "angle of heel", .coordinate = "heel_angle", .scale_key = "heel_angles"},
    [AXIS_FRAME] = {"frame", "picture of the hull", .coordinate = "frame_time"},
    [AXIS_PIECE] = {"piece", .help = "triangle of the hull, as the water cuts it", .is_log = true},
    [AXIS_CORNER] = {"corner", .help = "corner of a piece"},
    [AXIS_ROW] = {"row", "row of the pictured water", .coordinate = "surface_y"},
    [AXIS_COLUMN] = {"column", "column of the pictured water", .coordinate = "surface_x"},
    [AXIS_FREQUENCY] = {"frequency", "frequency of the wave or the motion",
                        .coordinate = "wave_frequency"},
    [AXIS_MODE] = {"mode", "direction of a force or a motion", .labels = mode_names},
    [AXIS_MOVED_MODE] = {"moved_mode", "motion that causes the force", .labels = mode_names},
    [AXIS_QUATERNION] = {"quaternion", "part of a quaternion", .labels = quaternion_names},
    [AXIS_TRIANGLE] = {"triangle", .help = "triangle of the hull"},
    [AXIS_CRITERION] = {"criterion", "criterion of intact stability", .labels = criterion_names},
};

#define BOAT_STEADY .seed = SEED_HAS_NO_EFFECT

// Each takes a name, a unit, the help, and the size of the output's round-off noise.
#define BOAT_STATIC(name, unit, help, noise, ...)                                                  \
    { name, OUTPUT_REAL, {__VA_ARGS__}, unit, help, .rtol = 1e-9, .atol = (noise), BOAT_STEADY }
#define BOAT_MOTION(name, unit, help, noise, condition, ...)                                       \
    {                                                                                              \
        name, OUTPUT_REAL, {__VA_ARGS__}, unit, help, .rtol = 1e-6, .atol = (noise),               \
                                                      .when = &(condition)                         \
    }
#define BOAT_SERIES(name, unit, help, noise)                                                       \
    BOAT_MOTION(name, unit, help, noise, boat_when_moves, "sample")
#define BOAT_FORCE(name, help)                                                                     \
    BOAT_MOTION(name, "N", help, 1e-4, boat_when_moves, "sample", "component")
#define BOAT_FORCE_UNDER_WAY(name, help)                                                           \
    BOAT_MOTION(name, "N", help, 1e-4, boat_when_under_way, "sample", "component")
#define BOAT_TANK(name, unit, help, noise)                                                         \
    BOAT_MOTION(name, unit, help, noise, boat_when_in_tank, NULL)
#define BOAT_PICTURE(name, type, unit, help, noise, ...)                                           \
    {                                                                                              \
        name, type, {__VA_ARGS__}, unit, help, 1e-5, noise, .on_request = true,                    \
                                                            .when = &boat_when_moves               \
    }
#define BOAT_CURVE(name, unit, help, noise, ...)                                                   \
    {                                                                                              \
        name, OUTPUT_REAL, {__VA_ARGS__}, unit, help, 1e-4, noise, .on_request = true,             \
                                                                   .when = &boat_when_hydrodynamic \
    }
#define BOAT_FIGURE(name, unit, help, noise, ...)                                                  \
    { name, OUTPUT_REAL, {__VA_ARGS__}, unit, help, 1e-8, noise, .on_request = true, BOAT_STEADY }
#define BOAT_MESH(name, type, unit, help, noise, ...)                                              \
    { name, type, {__VA_ARGS__}, unit, help, noise, noise, .on_request = true, BOAT_STEADY }
#define BOAT_FITTED(name, unit, help, noise, flag)                                                 \
    {                                                                                              \
        name, OUTPUT_REAL, {NULL}, unit, help, 1e-6, noise, .when = &boat_when_decays,             \
                                                            .sound_flag = (flag), .brings = {      \
                                                                flag                               \
                                                            }                                      \
    }
#define BOAT_FLAG(name, text, ...)                                                                 \
    { name, OUTPUT_SMALL, .help = (text), __VA_ARGS__ }
#define BOAT_COUNT(name, text)                                                                     \
    { name, OUTPUT_INTEGER, .help = (text), BOAT_STEADY }
#define BOAT_COORDINATE(name, unit, help, noise, axis, ...)                                        \
    {                                                                                              \
        name, OUTPUT_REAL, {axis}, unit, help, .atol = (noise), .when = &boat_when_moves,          \
                                               BOAT_STEADY, __VA_ARGS__                            \
    }
#define BOAT_SCALAR NULL

const Output boat_outputs[] = {
#define BOAT_OUTPUT(index, row) [index] = row, // NOLINT(bugprone-macro-parentheses)
#include "experiments/boat/model/outputs/all.def"
#undef BOAT_OUTPUT
};

#define BOAT_OUTPUT(index, row) any |= context->wanted[index];

bool boat_wants_voyage(const RunContext *context) {
    bool any = false;
#include "experiments/boat/model/outputs/of_voyage.def"
    return any;
}

bool boat_wants_curves(const RunContext *context) {
    bool any = false;
#include "experiments/boat/model/outputs/frequencies.def"
    return any;
}

bool boat_wants_stability_figures(const RunContext *context) {
    bool any = false;
#include "experiments/boat/model/outputs/stability.def"
    return any;
}

bool boat_wants_pictures(const RunContext *context) {
    bool any = false;
#include "experiments/boat/model/outputs/pictures.def"
    return any;
}

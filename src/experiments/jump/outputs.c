// The outputs of a jump, and when each exists.
#include "experiments/jump/jump.h"

static bool is_jumping(const void *parameters) {
    return !jump_has_stairs(parameters);
}

static bool is_conservative(const void *parameters) {
    return is_jumping(parameters) && jump_is_conservative(parameters);
}

static bool has_derived_speed(const void *parameters) {
    return is_jumping(parameters) &&
           ((const JumpParameters *)parameters)->launch_kind != JUMP_BY_SPEED;
}

static bool has_shaft(const void *parameters) {
    return ((const JumpParameters *)parameters)->shaft;
}

static bool has_steady_shaft(const void *parameters) {
    return has_shaft(parameters) && jump_is_conservative(parameters);
}

static bool has_run_up(const void *parameters) {
    return jump_has_run_up(parameters);
}

static bool has_stairs(const void *parameters) {
    return jump_has_stairs(parameters);
}

static bool is_on_foot(const void *parameters) {
    return has_run_up(parameters) || has_stairs(parameters);
}

static const Condition when_jumping = {"stairs is not given", is_jumping};
static const Condition when_conservative = {"there is no spin, drag, change or stairs",
                                            is_conservative};
static const Condition when_derived = {"a ratio or a target is given", has_derived_speed};
static const Condition when_shaft = {"shaft is true", has_shaft};
static const Condition when_steady_shaft = {"shaft is true, with no drag or change",
                                            has_steady_shaft};
static const Condition when_run_up = {"run_up is given", has_run_up};
static const Condition when_stairs = {"stairs is given", has_stairs};
static const Condition when_on_foot = {"run_up or stairs is given", is_on_foot};

#define JUMP_REAL(symbol, text) .unit = (symbol), .help = (text), .rtol = 1e-9, .atol = 1e-11

const Output jump_outputs[JUMP_OUTPUT_COUNT] = {
    [JUMP_SPEED_TO_CENTER] = {"speed_to_center", JUMP_REAL("m/s", "speed that reaches the center"),
                              .when = &when_conservative},
    [JUMP_TAKEOFF_SPEED] = {"takeoff_speed", JUMP_REAL("m/s", "launch speed toward the center"),
                            .when = &when_derived},
    [JUMP_APEX_HEIGHT] = {"apex_height", JUMP_REAL("m", "apex height"), .when = &when_jumping},
    [JUMP_APEX_TIME] = {"apex_time", JUMP_REAL("s", "time to the apex"), .when = &when_jumping},
    [JUMP_FLIGHT_TIME] = {"flight_time", JUMP_REAL("s", "flight time"), .when = &when_jumping},
    [JUMP_LANDING_ANGLE] = {"landing_angle",
                            JUMP_REAL("deg", "angle from launch to landing; NaN if it never lands"),
                            .when = &when_jumping},
    [JUMP_IMPACT_SPEED] = {"impact_speed",
                           JUMP_REAL("m/s", "speed at landing; NaN if it never lands"),
                           .when = &when_jumping},
    [JUMP_LANDS] = {"lands", OUTPUT_SMALL, .help = "1 if the jump lands, 0 if it never does",
                    .when = &when_jumping},
    [JUMP_APEX_HEIGHT_EXACT] = {"apex_height_exact", JUMP_REAL("m", "exact apex height"),
                                .when = &jump_when_stepped},
    [JUMP_FLIGHT_TIME_EXACT] = {"flight_time_exact", JUMP_REAL("s", "exact flight time"),
                                .when = &jump_when_stepped},
    [JUMP_IMPACT_ANGLE] = {"impact_angle",
                           JUMP_REAL("deg",
                                     "landing velocity from the vertical; NaN if it never lands"),
                           .on_request = true, .when = &when_jumping},
    [JUMP_LANDING_DISTANCE] = {"landing_distance",
                               JUMP_REAL("m", "distance along the ground; NaN if it never lands"),
                               .on_request = true, .when = &when_jumping},
    [JUMP_PEAK_TURN_RATE] = {"peak_turn_rate", JUMP_REAL("deg/s", "fastest turning of up"),
                             .on_request = true, .when = &when_jumping},
    [JUMP_LANDING_POSITION] = {"landing_position", .axes = {"component"},
                               JUMP_REAL("m",
                                         "landing point, from the center; NaN if it never lands"),
                               .when = &when_jumping},
    [JUMP_ROCK_TIME] = {"rock_time",
                        JUMP_REAL("s", "time of one pass through the rock; NaN if it makes none"),
                        .when = &when_steady_shaft},
    [JUMP_CAVITY_SPEED] = {"cavity_speed",
                           JUMP_REAL("m/s",
                                     "speed at the inner mouth of the shaft; NaN if out of reach"),
                           .when = &when_steady_shaft},
    [JUMP_MAX_DEPTH] = {"max_depth", JUMP_REAL("m", "greatest depth below the ground"),
                        .when = &when_shaft},
    [JUMP_PERIOD] = {"period",
                     JUMP_REAL("s", "period of the swing in the shaft; NaN without a swing"),
                     .when = &when_steady_shaft},
    [JUMP_TAKEOFF_HORIZONTAL_SPEED] = {"takeoff_horizontal_speed",
                                       JUMP_REAL("m/s", "speed at the end of the run-up"),
                                       .when = &when_run_up},
    [JUMP_RUN_UP_TIME] = {"run_up_time", JUMP_REAL("s", "time of the run-up"),
                          .when = &when_run_up},
    [JUMP_STAIRS_TIME] = {"stairs_time", JUMP_REAL("s", "time to walk the stairs"),
                          .when = &when_stairs},
    [JUMP_STAIRS_LENGTH] = {"stairs_length", JUMP_REAL("m", "length of the stairs"),
                            .when = &when_stairs},
    [JUMP_STAIRS_WORK] = {"stairs_work",
                          JUMP_REAL("J/kg",
                                    "work against gravity; negative if the way is downhill"),
                          .when = &when_stairs},
    [JUMP_STAIRS_CLIMB_WORK] = {"stairs_climb_work",
                                JUMP_REAL("J/kg", "work of the uphill part alone"),
                                .when = &when_stairs},
    [JUMP_TURNOVER_DEPTH] = {"turnover_depth",
                             JUMP_REAL("m", "depth at which up turns over; NaN if it never does"),
                             .when = &when_stairs},
    [JUMP_TIME] = {"time", .axes = {"sample"}, JUMP_REAL("s", "time")},
    [JUMP_HEIGHT] = {"height", .axes = {"sample"}, JUMP_REAL("m", "height; NaN after landing")},
    [JUMP_HEIGHT_EXACT] = {"height_exact", .axes = {"sample"},
                           JUMP_REAL("m", "exact height; NaN after landing")},
    [JUMP_POSITION] = {"position", .axes = {"sample", "component"},
                       JUMP_REAL("m", "position, from the center; NaN after landing")},
    [JUMP_TURN_ANGLE] = {"turn_angle", .axes = {"sample"},
                         JUMP_REAL("deg", "how far up has turned; NaN after landing")},
    [JUMP_GRAVITY] = {"local_gravity", .axes = {"sample"},
                      JUMP_REAL("m/s^2", "gravity at the jumper; NaN after landing"),
                      .on_request = true},
    [JUMP_VELOCITY] = {"velocity", .axes = {"sample", "component"},
                       JUMP_REAL("m/s", "velocity; NaN after landing"), .on_request = true},
    [JUMP_SPEED] = {"speed", .axes = {"sample"}, JUMP_REAL("m/s", "speed; NaN after landing"),
                    .when = &when_on_foot},
    [JUMP_WEIGHT] = {"weight", .axes = {"sample"},
                     JUMP_REAL("N/kg", "weight on the feet; 0 in flight, NaN after landing"),
                     .when = &when_on_foot},
    [JUMP_LEVEL_HEIGHT] = {"level_height", .axes = {"level"}, JUMP_REAL("m", "height"),
                           .on_request = true},
    [JUMP_LEVEL_RELATIVE_HEIGHT] = {"relative_height", .axes = {"level"},
                                    JUMP_REAL(NULL, "height over the radius"), .on_request = true},
    [JUMP_LEVEL_GRAVITY] = {"gravity", .axes = {"level"},
                            JUMP_REAL("m/s^2", "gravity, away from the center"),
                            .on_request = true},
};

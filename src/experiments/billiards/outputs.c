// No output declares a tolerance. Games are chaotic, so results either agree to the bit or not at
// all; they use only arithmetic that every machine rounds alike.
#include "experiments/billiards/billiards.h"

#include <string.h>

static bool is_bounded(const void *parameters) {
    return ((const BilliardsParameters *)parameters)->boundary != BOUNDARY_OPEN;
}

static bool has_obstacles(const void *parameters) {
    return ((const BilliardsParameters *)parameters)->obstacles.row_count > 0;
}

static const Condition when_bounded = {"the table is not open", is_bounded};
static const Condition when_obstacles = {"there are obstacles", has_obstacles};

const Axis billiards_axes[BILLIARDS_AXIS_COUNT] = {
    [AXIS_SAMPLE] = {"sample", "sample of the time series", .coordinate = "time"},
    [AXIS_BALL] = {"ball", .help = "ball"},
    [AXIS_COMPONENT] = {"component", "component", .labels = components_xy},
    [AXIS_OBSTACLE] = {"obstacle", .help = "obstacle"},
    [AXIS_SPEED_BIN] = {"speed_bin", "bin of speeds", .coordinate = "speed"},
    [AXIS_SEPARATION_BIN] = {"separation_bin", "bin of separations", .coordinate = "separation"},
    [AXIS_EVENT] = {"event", "impact, in order", .coordinate = "event_time", .is_log = true},
    [AXIS_LAG] = {"lag", "lag between two looks at a ball", .coordinate = "lag_time"},
};

// clang-format off
#define GAME_REAL(name, unit, text) name, OUTPUT_REAL, {NULL}, unit, .help = (text)
#define GAME_COUNT(name, text) name, OUTPUT_INTEGER, .help = (text)
#define GAME_ALONG(axis, name, unit, text) name, OUTPUT_REAL, {axis}, unit, .help = (text)
#define GAME_VECTORS(axis, name, unit, text) name, OUTPUT_REAL, {axis, "component"}, unit, .help = (text)
#define GAME_TRACKS(name, unit, text) name, OUTPUT_REAL, {"sample", "ball", "component"}, unit, .help = (text)
// clang-format on
#define ON_REQUEST .on_request = true
#define AT_END .set_at_end = true
#define GAME_STEADY .seed = SEED_HAS_NO_EFFECT

const Output billiards_outputs[BILLIARDS_OUTPUT_COUNT] = {
    [OUT_TIME] = {GAME_ALONG("sample", "time", "s", "time"), GAME_STEADY},
    [OUT_KINETIC_ENERGY] = {GAME_ALONG("sample", "kinetic_energy", "J", "kinetic energy")},
    [OUT_LOST_ENERGY] = {GAME_ALONG("sample", "lost_energy", "J", "energy lost in impacts so far")},
    [OUT_MOMENTUM] = {GAME_VECTORS("sample", "momentum", "kg m/s", "momentum")},
    [OUT_CUSHION_IMPULSE] = {GAME_VECTORS("sample", "cushion_impulse", "kg m/s",
                                          "impulse from cushions and obstacles so far")},
    [OUT_ANGULAR_MOMENTUM] = {GAME_ALONG("sample", "angular_momentum", "kg m^2/s",
                                         "angular momentum about the origin")},
    [OUT_POSITION] = {GAME_TRACKS("position", "m", "position; wrapped onto a periodic table"),
                      ON_REQUEST},
    [OUT_VELOCITY] = {GAME_TRACKS("velocity", "m/s", "velocity"), ON_REQUEST},
    [OUT_DISPLACEMENT] =
        {GAME_TRACKS(
             "displacement", "m",
             "displacement; from where the ball started, and not wrapped on a periodic table"),
         ON_REQUEST},
    [OUT_POSITION_ERROR] = {GAME_ALONG("sample", "position_error", "m",
                                       "largest position error; against the event method"),
                            ON_REQUEST},
    [OUT_OVERLAP] = {GAME_ALONG("sample", "overlap", NULL, "deepest overlap over contact distance"),
                     ON_REQUEST},
    [OUT_OVERLAPPING_PAIRS] = {"overlapping_pairs", OUTPUT_INTEGER, .axes = {"sample"},
                               .help = "overlapping pairs", ON_REQUEST},

    [OUT_ENERGY_DRIFT] = {GAME_REAL("energy_drift", NULL, "largest relative drift of the energy")},
    [OUT_MOMENTUM_DRIFT] = {GAME_REAL("momentum_drift", NULL,
                                      "largest relative drift of the momentum")},
    [OUT_BALL_COLLISIONS] = {GAME_COUNT("ball_collisions", "impacts between balls")},
    [OUT_CUSHION_COLLISIONS] = {GAME_COUNT("cushion_collisions", "impacts on cushions")},
    [OUT_OBSTACLE_COLLISIONS] = {GAME_COUNT("obstacle_collisions", "impacts on obstacles"),
                                 .when = &when_obstacles},
    [OUT_MAX_OVERLAP] = {GAME_REAL("max_overlap", NULL, "largest overlap over contact distance")},
    [OUT_CONTACT_ERROR] = {GAME_REAL("contact_error", NULL,
                                     "largest relative gap or overlap at impact"),
                           .when = &billiards_when_event},
    [OUT_RECEDING_IMPACTS] = {GAME_COUNT("receding_impacts",
                                         "impacts of balls that were receding")},
    [OUT_ESCAPED_BALLS] = {GAME_COUNT("escaped_balls", "balls that end beyond the cushions")},
    [OUT_COLLAPSE_GUARDS] = {GAME_COUNT("collapse_guards",
                                        "impacts made elastic to avert collapse"),
                             .when = &billiards_when_event},
    [OUT_JAM_STOPS] = {GAME_COUNT("jam_stops", "times that a jammed ball was stopped"),
                       .when = &billiards_when_event},
    [OUT_FINAL_POSITION_ERROR] =
        {GAME_REAL("final_position_error", "m",
                   "final position error; the largest, against the event method"),
         ON_REQUEST},

    [OUT_TEMPERATURE] = {GAME_REAL("temperature", "J", "mean kinetic energy of a ball, kT")},
    [OUT_PRESSURE] = {GAME_REAL("pressure", "N/m", "pressure; NaN if no time passes"),
                      .when = &when_bounded},
    [OUT_PRESSURE_ERROR] = {GAME_REAL("pressure_standard_error", "N/m",
                                      "standard error of the pressure; NaN where the pressure is"),
                            .when = &when_bounded},
    [OUT_COMPRESSIBILITY] = {GAME_REAL("compressibility_factor", NULL,
                                       "compressibility factor PA/NkT; NaN if nothing moves"),
                             .when = &when_bounded},
    [OUT_COMPRESSIBILITY_ERROR] =
        {GAME_REAL("compressibility_factor_standard_error", NULL,
                   "standard error of the compressibility factor; NaN where the factor is"),
         .when = &when_bounded},
    [OUT_SLOW_MIXING] = {"slow_mixing", OUTPUT_SMALL,
                         .help = "slow mixing; 1 where the standard errors cannot be trusted",
                         .when = &when_bounded},
    [OUT_ADVISED_DURATION] = {GAME_REAL("advised_duration", "s",
                                        "advised duration; the one to try next if slow_mixing is "
                                        "1, and otherwise the game's own"),
                              .when = &when_bounded},
    [OUT_PRESSURE_CORRELATED_ERROR] = {GAME_REAL(
                                           "pressure_correlated_error", "N/m",
                                           "error of the pressure; allows for correlated blocks of "
                                           "time, and is NaN where the pressure is"),
                                       .when = &when_bounded},
    [OUT_COMPRESSIBILITY_CORRELATED_ERROR] =
        {GAME_REAL("compressibility_factor_correlated_error", NULL,
                   "error of the compressibility factor; allows for correlated blocks of time, and "
                   "is NaN where the factor is"),
         .when = &when_bounded},
    [OUT_COLLISION_RATE] = {GAME_REAL("collision_rate", "1/s",
                                      "collision rate of a ball; NaN if no time passes")},
    [OUT_MEAN_FREE_PATH] = {GAME_REAL("mean_free_path", "m",
                                      "mean free path; inf without a collision")},
    [OUT_MEAN_FLIGHT_LENGTH] = {GAME_REAL("mean_flight_length", "m",
                                          "mean path between impacts, cushions included")},
    [OUT_SPEED] = {GAME_ALONG("speed_bin", "speed", "m/s", "speed")},
    [OUT_SPEED_DENSITY] = {GAME_ALONG("speed_bin", "speed_density", "s/m", "density of speeds")},
    [OUT_MAXWELL_DENSITY] = {GAME_ALONG("speed_bin", "maxwell_density", "s/m",
                                        "Maxwell's density")},
    [OUT_SEPARATION] = {GAME_ALONG("separation_bin", "separation", "m", "distance between centers"),
                        .when = &billiards_when_pairs, GAME_STEADY},
    [OUT_PAIR_CORRELATION] = {GAME_ALONG("separation_bin", "pair_correlation", NULL,
                                         "pair correlation"),
                              .when = &billiards_when_pairs},

    [OUT_LAG_TIME] = {GAME_ALONG("lag", "lag_time", "s", "lag"), ON_REQUEST},
    [OUT_MEAN_SQUARED_DISPLACEMENT] = {GAME_ALONG(
                                           "lag",
                                           "mean_squared_displacement", "m^2",
                                           "mean squared displacement; NaN if no time passes"),
                                       ON_REQUEST},
    [OUT_VELOCITY_AUTOCORRELATION] =
        {GAME_ALONG(
             "lag",
             "velocity_autocorrelation", "m^2/s^2",
             "velocity autocorrelation; the mean of v(t)·v(t + lag), and NaN if no time passes"),
         ON_REQUEST},
    [OUT_DIFFUSION] = {GAME_REAL("diffusion_coefficient", "m^2/s",
                                 "diffusion coefficient; from the mean squared displacement, and "
                                 "NaN if max_lag is too short"),
                       ON_REQUEST, .when = &when_bounded},
    [OUT_DIFFUSION_ERROR] = {GAME_REAL(
                                 "diffusion_coefficient_standard_error", "m^2/s",
                                 "standard error of the diffusion coefficient; NaN where the "
                                 "coefficient is, or if max_lag fits into the game only once"),
                             ON_REQUEST, .when = &when_bounded},
    [OUT_GREEN_KUBO] =
        {GAME_REAL("green_kubo_diffusion", "m^2/s",
                   "diffusion coefficient by Green and Kubo; from the velocity autocorrelation, "
                   "and NaN if max_lag is too short or the shortest lag is too long"),
         ON_REQUEST, .when = &when_bounded},
    [OUT_GREEN_KUBO_ERROR] =
        {GAME_REAL("green_kubo_diffusion_standard_error", "m^2/s",
                   "standard error of the coefficient by Green and Kubo; NaN where that "
                   "coefficient is, or if max_lag fits into the game only once"),
         ON_REQUEST, .when = &when_bounded},

    [OUT_HEXATIC_ORDER] =
        {GAME_REAL("hexatic_order", NULL,
                   "hexatic order; the length of the balls' mean ψ₆, averaged over time"),
         ON_REQUEST, .when = &billiards_when_pairs},
    [OUT_HEXATIC_ORDER_ERROR] =
        {GAME_REAL("hexatic_order_standard_error", NULL,
                   "standard error of the hexatic order; allows for correlated blocks"),
         ON_REQUEST, .when = &billiards_when_pairs},
    [OUT_BALL_HEXATIC_ORDER] = {GAME_ALONG(
                                    "ball", "ball_hexatic_order", NULL,
                                    "hexatic order of a ball; the length of its ψ₆ at the end"),
                                ON_REQUEST, AT_END, .when = &billiards_when_pairs},
    [OUT_BALL_HEXATIC_ANGLE] =
        {GAME_ALONG("ball", "ball_hexatic_angle", "deg",
                    "direction of a ball's neighbors; a sixth of the angle of its ψ₆ at the end"),
         ON_REQUEST, AT_END, .when = &billiards_when_pairs},

    [OUT_FINAL_POSITION] = {GAME_VECTORS("ball", "final_position", "m", "final position"), AT_END},
    [OUT_FINAL_VELOCITY] = {GAME_VECTORS("ball", "final_velocity", "m/s", "final velocity"),
                            AT_END},
    [OUT_BALL_RADIUS] = {GAME_ALONG("ball", "ball_radius", "m", "radius"), AT_END},
    [OUT_BALL_MASS] = {GAME_ALONG("ball", "ball_mass", "kg", "mass"), AT_END},
    [OUT_TABLE_SIZE] = {GAME_ALONG("component", "table_size", "m", "size of the table"),
                        .when = &when_bounded, GAME_STEADY},
    [OUT_OBSTACLE_POSITION] = {GAME_VECTORS("obstacle", "obstacle_position", "m",
                                            "obstacle's center"),
                               .when = &when_obstacles, GAME_STEADY},
    [OUT_OBSTACLE_RADIUS] = {GAME_ALONG("obstacle", "obstacle_radius", "m", "obstacle's radius"),
                             .when = &when_obstacles, GAME_STEADY},

    [OUT_EVENT_TIME] = {GAME_ALONG("event", "event_time", "s",
                                   "time of the impact; NaN past the log's end"),
                        ON_REQUEST},
    [OUT_EVENT_KIND] = {"event_kind", OUTPUT_SMALL, .axes = {"event"},
                        .help = "what is struck: 0 a ball, 1 a cushion, 2 an obstacle", ON_REQUEST},
    [OUT_EVENT_BALL] = {"event_ball", OUTPUT_INTEGER, .axes = {"event"},
                        .help = "the ball; of two balls, the one with the lower number",
                        ON_REQUEST},
    [OUT_EVENT_PARTNER] = {"event_partner", OUTPUT_INTEGER, .axes = {"event"},
                           .help = "the other ball, the obstacle, or the cushion: 0 left, 1 right, "
                                   "2 bottom, 3 top",
                           ON_REQUEST},
    [OUT_EVENT_POSITION] = {GAME_VECTORS("event", "event_position", "m",
                                         "the ball's center; NaN past the log's end"),
                            ON_REQUEST},
    [OUT_EVENT_IMPULSE] = {GAME_VECTORS("event", "event_impulse", "kg m/s",
                                        "impulse on the ball; NaN past the log's end"),
                           ON_REQUEST},
};

bool billiards_wants_series(const RunContext *context) {
    for (size_t output = 0; output < BILLIARDS_OUTPUT_COUNT; output++) {
        const char *axis = billiards_outputs[output].axes[0];
        if (context->wanted[output] && axis &&
            strcmp(axis, billiards_axes[AXIS_SAMPLE].name) == 0) {
            return true;
        }
    }
    return false;
}

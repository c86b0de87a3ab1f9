// Hard discs on a table: the article's stepped loop beside exact event times.
#pragma once

#include "experiments/billiards/table/census.h"
#include "experiments/billiards/table/game.h"
#include "experiments/experiment.h"

extern const Experiment billiards_experiment;

enum { BILLIARDS_MAX_BALLS = 4000000, BILLIARDS_MAX_OBSTACLES = 1000000 };

#define BILLIARDS_MAX_LENGTH 1e12 // m
#define BILLIARDS_MAX_TIME 1e15   // s
#define BILLIARDS_MAX_EVENTS 1e15 // a double still counts them exactly

typedef enum { START_RACK, START_GAS, START_BALLS } BilliardsStart;
typedef enum { METHOD_EVENT, METHOD_OVERLAP, METHOD_APPROACH, METHOD_SEPARATE } BilliardsMethodName;

// The numbers in a row of `balls`, and in one of `obstacles`.
enum { BALL_X, BALL_Y, BALL_VX, BALL_VY, BALL_RADIUS, BALL_MASS, BALL_COLUMNS };
enum { OBSTACLE_X, OBSTACLE_Y, OBSTACLE_RADIUS, OBSTACLE_COLUMNS };

typedef struct {
    int64_t rows;
    double radius, mass, gap;
    double cue_speed, cue_angle, cue_offset;
} Rack;

typedef struct {
    int64_t count;
    double packing, radius, temperature;
    double large_share, size_ratio, mass_ratio;
} Gas;

// How the measures of transport divide the time; see measure/lags.h.
typedef struct {
    int levels;
    int64_t windows;
    double ample_span; // the time after the warmup that would not cut an auto `max_lag` short
} LagPlan;

typedef struct {
    int start; // a BilliardsStart
    Rack rack;
    Gas gas;
    Table balls, obstacles;
    bool new_velocities;
    Vec2 given_size; // table.width and table.height, which a gas does not use
    int boundary;    // a Boundary
    int method;      // a BilliardsMethodName
    Rules rules;
    double duration, warmup;
    int64_t output_samples, speed_bins, separation_bins, event_log_length;
    RealList output_times;
    double max_separation, max_lag;

    // Filled in by billiards_plan.
    Vec2 table_size;
    BallCensus census;
    LagPlan lags;
} BilliardsParameters;

enum {
    AXIS_SAMPLE,
    AXIS_BALL,
    AXIS_COMPONENT,
    AXIS_OBSTACLE,
    AXIS_SPEED_BIN,
    AXIS_SEPARATION_BIN,
    AXIS_EVENT,
    AXIS_LAG,
    BILLIARDS_AXIS_COUNT
};

enum {
    OUT_TIME,
    OUT_KINETIC_ENERGY,
    OUT_LOST_ENERGY,
    OUT_MOMENTUM,
    OUT_CUSHION_IMPULSE,
    OUT_ANGULAR_MOMENTUM,
    OUT_POSITION,
    OUT_VELOCITY,
    OUT_DISPLACEMENT,
    OUT_POSITION_ERROR,
    OUT_OVERLAP,
    OUT_OVERLAPPING_PAIRS,
    OUT_ENERGY_DRIFT,
    OUT_MOMENTUM_DRIFT,
    OUT_BALL_COLLISIONS,
    OUT_CUSHION_COLLISIONS,
    OUT_OBSTACLE_COLLISIONS,
    OUT_MAX_OVERLAP,
    OUT_CONTACT_ERROR,
    OUT_RECEDING_IMPACTS,
    OUT_ESCAPED_BALLS,
    OUT_COLLAPSE_GUARDS,
    OUT_JAM_STOPS,
    OUT_FINAL_POSITION_ERROR,
    OUT_TEMPERATURE,
    OUT_PRESSURE,
    OUT_PRESSURE_ERROR,
    OUT_COMPRESSIBILITY,
    OUT_COMPRESSIBILITY_ERROR,
    OUT_SLOW_MIXING,
    OUT_ADVISED_DURATION,
    OUT_PRESSURE_CORRELATED_ERROR,
    OUT_COMPRESSIBILITY_CORRELATED_ERROR,
    OUT_COLLISION_RATE,
    OUT_MEAN_FREE_PATH,
    OUT_MEAN_FLIGHT_LENGTH,
    OUT_SPEED,
    OUT_SPEED_DENSITY,
    OUT_MAXWELL_DENSITY,
    OUT_SEPARATION,
    OUT_PAIR_CORRELATION,
    OUT_LAG_TIME,
    OUT_MEAN_SQUARED_DISPLACEMENT,
    OUT_VELOCITY_AUTOCORRELATION,
    OUT_DIFFUSION,
    OUT_DIFFUSION_ERROR,
    OUT_GREEN_KUBO,
    OUT_GREEN_KUBO_ERROR,
    OUT_HEXATIC_ORDER,
    OUT_HEXATIC_ORDER_ERROR,
    OUT_BALL_HEXATIC_ORDER,
    OUT_BALL_HEXATIC_ANGLE,
    OUT_FINAL_POSITION,
    OUT_FINAL_VELOCITY,
    OUT_BALL_RADIUS,
    OUT_BALL_MASS,
    OUT_TABLE_SIZE,
    OUT_OBSTACLE_POSITION,
    OUT_OBSTACLE_RADIUS,
    OUT_EVENT_TIME,
    OUT_EVENT_KIND,
    OUT_EVENT_BALL,
    OUT_EVENT_PARTNER,
    OUT_EVENT_POSITION,
    OUT_EVENT_IMPULSE,
    BILLIARDS_OUTPUT_COUNT
};

extern const Axis billiards_axes[BILLIARDS_AXIS_COUNT];
extern const Output billiards_outputs[BILLIARDS_OUTPUT_COUNT];

extern const Condition billiards_when_event, billiards_when_pairs, billiards_when_walls;

bool billiards_plan(void *parameters, const RunContext *context, Arena *arena, Plan *plan,
                    Error *error);
bool billiards_set_up(void *parameters, const RunContext *context, Arena *arena, Error *error);
bool billiards_run(Point *point, const RunContext *context);

// Whether any output along the axis `sample` is wanted.
bool billiards_wants_series(const RunContext *context);

// Whether the event method plays beside a stepped one, to give its error.
static inline bool billiards_needs_exact_game(const BilliardsParameters *parameters,
                                              const RunContext *context) {
    return parameters->method != METHOD_EVENT &&
           (context->wanted[OUT_POSITION_ERROR] || context->wanted[OUT_FINAL_POSITION_ERROR]);
}

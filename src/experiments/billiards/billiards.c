#include "experiments/billiards/billiards.h"

#include "experiments/billiards/start/algs4.h"
#include "experiments/billiards/start/earlier.h"
#include "experiments/sample_times.h"

static bool is_event(const void *parameters) {
    return ((const BilliardsParameters *)parameters)->method == METHOD_EVENT;
}

static bool is_stepped(const void *parameters) {
    return !is_event(parameters);
}

static bool is_mixture(const void *parameters) {
    return ((const BilliardsParameters *)parameters)->gas.large_share > 0;
}

static bool has_chosen_size(const void *untyped) {
    const BilliardsParameters *parameters = untyped;
    return parameters->start == START_RACK ||
           (parameters->start == START_BALLS && parameters->boundary != BOUNDARY_OPEN);
}

static bool has_listed_balls(const void *parameters) {
    return ((const BilliardsParameters *)parameters)->start == START_BALLS;
}

static bool has_even_times(const void *parameters) {
    return !((const BilliardsParameters *)parameters)->output_times.values;
}

static bool has_walls(const void *untyped) {
    const BilliardsParameters *parameters = untyped;
    return parameters->boundary == BOUNDARY_CUSHIONS || parameters->obstacles.row_count > 0;
}

static bool has_pairs(const void *untyped) {
    const BilliardsParameters *parameters = untyped;
    return parameters->boundary != BOUNDARY_OPEN && parameters->census.count > 1;
}

const Condition billiards_when_event = {"method is event", is_event};
static const Condition when_stepped = {"method is not event", is_stepped};
const Condition billiards_when_pairs = {"there are several balls and the table is not open",
                                        has_pairs};
static const Condition when_mixture = {"gas.large_share is above 0", is_mixture};
static const Condition when_sized = {"there is a rack, or balls on a table that is not open",
                                     has_chosen_size};
static const Condition when_listed = {"balls is given", has_listed_balls};
static const Condition when_even = {"output_times is not given", has_even_times};
const Condition billiards_when_walls = {"there are cushions or obstacles", has_walls};

// clang-format off
#define COORDINATES {-BILLIARDS_MAX_LENGTH, BILLIARDS_MAX_LENGTH}
#define LENGTHS {1e-12, BILLIARDS_MAX_LENGTH}
#define MASSES {1e-30, 1e30}
// clang-format on

static const TableField ball_fields[] = {
    {"position", {"x", "y"}, "m", .range = COORDINATES, .exported = {"final_position", "position"}},
    {"velocity",
     {"vx", "vy"},
     "m/s",
     .range = COORDINATES,
     .optional = true,
     .exported = {"final_velocity", "velocity"}},
    {"radius", {"radius"}, "m", .range = LENGTHS, .exported = {"ball_radius"}},
    {"mass",
     {"mass"},
     "kg",
     .range = MASSES,
     .optional = true,
     .default_value = 1,
     .exported = {"ball_mass"}},
};
static const TableFormat ball_table = {ball_fields,
                                       COUNT_OF(ball_fields),
                                       .min_rows = 1,
                                       .max_rows = BILLIARDS_MAX_BALLS,
                                       .is_other = algs4_is,
                                       .read_other = algs4_read,
                                       .read_result = billiards_read_earlier,
                                       .inherited_key = "table.boundary",
                                       .exported_axis = "ball"};

static const TableField obstacle_fields[] = {
    {"position", {"x", "y"}, "m", .range = COORDINATES, .exported = {"obstacle_position"}},
    {"radius", {"radius"}, "m", .range = LENGTHS, .exported = {"obstacle_radius"}},
};
static const TableFormat obstacle_table = {obstacle_fields, COUNT_OF(obstacle_fields),
                                           .max_rows = BILLIARDS_MAX_OBSTACLES,
                                           .exported_axis = "obstacle"};

static const char *const boundaries[] = {"cushions", "periodic", "open", NULL};
static const char *const methods[] = {"event", "overlap", "approach", "separate", NULL};

#define BILLIARDS_AT(member) offsetof(BilliardsParameters, member)

static const Parameter parameters[] = {
    {"rack.rows", PARAMETER_INTEGER, BILLIARDS_AT(rack.rows), NULL, "5", .range = {1, 2000},
     .help = "rows in the triangle, whose apex is at three quarters of the table's width"},
    {"rack.radius", PARAMETER_REAL, BILLIARDS_AT(rack.radius), "m", "0.028575",
     .range = {1e-12, 1e6}, .help = "radius of each ball"},
    {"rack.mass", PARAMETER_REAL, BILLIARDS_AT(rack.mass), "kg", "0.17", .range = MASSES,
     .help = "mass of each ball"},
    {"rack.gap", PARAMETER_REAL, BILLIARDS_AT(rack.gap), "m", "0.0001", .range = {0, 1e6},
     .help = "gap between neighbors in the triangle"},
    {"rack.cue_speed", PARAMETER_REAL, BILLIARDS_AT(rack.cue_speed), "m/s", "8", .range = {0, 1e12},
     .help = "speed of the cue ball, which starts at a quarter of the table's width"},
    {"rack.cue_angle", PARAMETER_REAL, BILLIARDS_AT(rack.cue_angle), "deg", "0",
     .range = {-360, 360}, .help = "direction of the cue ball, from +x towards +y"},
    {"rack.cue_offset", PARAMETER_REAL, BILLIARDS_AT(rack.cue_offset), "m", "0",
     .range = COORDINATES, .help = "y of the cue ball, from the table's center line"},

    {"gas.count", PARAMETER_INTEGER, BILLIARDS_AT(gas.count), NULL, "400",
     .range = {1, BILLIARDS_MAX_BALLS}, .help = "number of balls, on a square table sized to fit"},
    {"gas.packing", PARAMETER_REAL, BILLIARDS_AT(gas.packing), NULL, "0.3", .range = {1e-6, 0.85},
     .help = "share of the table that the balls cover"},
    {"gas.radius", PARAMETER_REAL, BILLIARDS_AT(gas.radius), "m", "0.5", .range = {1e-12, 1e6},
     .help = "radius of each ball, or of the small ones in a mixture; their mass is 1 kg"},
    {"gas.temperature", PARAMETER_REAL, BILLIARDS_AT(gas.temperature), "J", "1", .range = {0, 1e12},
     .help = "kT, the mean kinetic energy of a ball"},
    {"gas.large_share", PARAMETER_REAL, BILLIARDS_AT(gas.large_share), NULL, "0", .range = {0, 1},
     .help = "share of the balls that are large"},
    {"gas.size_ratio", PARAMETER_REAL, BILLIARDS_AT(gas.size_ratio), NULL, "1.4", .range = {1, 100},
     .help = "radius of a large ball over that of a small one", .when = &when_mixture},
    {"gas.mass_ratio", PARAMETER_REAL, BILLIARDS_AT(gas.mass_ratio), NULL, "1",
     .range = {1e-3, 1e12}, .help = "mass of a large ball over that of a small one",
     .when = &when_mixture},

    {"balls", PARAMETER_TABLE, BILLIARDS_AT(balls), .table = &ball_table,
     .help = "each ball's position, velocity, radius and mass: a list, a CSV file, an algs4 file, "
             "or an earlier result, which also gives its table and obstacles"},
    {"new_velocities", PARAMETER_BOOLEAN, BILLIARDS_AT(new_velocities), NULL, "false",
     .help = "draw new velocities from Maxwell's distribution, with the same total energy; each "
             "seed and replicate draws its own",
     .when = &when_listed},
    {"obstacles", PARAMETER_TABLE, BILLIARDS_AT(obstacles), .table = &obstacle_table,
     .help = "fixed discs, each with a position and a radius: a list or a CSV file"},

    {"table.width", PARAMETER_REAL, BILLIARDS_AT(given_size.x), "m", AUTO, .range = LENGTHS,
     .help = "extent along x; auto is 2.54, or more for a large rack, 1 for an algs4 file, or the "
             "width in an earlier result",
     .when = &when_sized},
    {"table.height", PARAMETER_REAL, BILLIARDS_AT(given_size.y), "m", AUTO, .range = LENGTHS,
     .help = "extent along y; auto is 1.27, or more for a large rack, 1 for an algs4 file, or the "
             "height in an earlier result",
     .when = &when_sized},
    {"table.boundary", PARAMETER_CHOICE, BILLIARDS_AT(boundary), NULL, "\"cushions\"",
     .choices = boundaries, .help = "what a ball meets at the table's edge"},

    {"method", PARAMETER_CHOICE, BILLIARDS_AT(method), NULL, "\"event\"", .choices = methods,
     .help = "event is exact; overlap is the article's loop; approach bounces only pairs that "
             "approach; separate also pushes them apart"},
    {"time_step", PARAMETER_REAL, BILLIARDS_AT(rules.time_step), "s", "0.001",
     .range = {1e-18, BILLIARDS_MAX_TIME}, .help = "length of a step", .when = &when_stepped},
    {"restitution", PARAMETER_REAL, BILLIARDS_AT(rules.restitution), NULL, "1", .range = {0, 1},
     .help = "share of the normal speed that is left after an impact between balls"},
    {"cushion_restitution", PARAMETER_REAL, BILLIARDS_AT(rules.cushion_restitution), NULL, "1",
     .range = {0, 1},
     .help = "share of the normal speed that is left after an impact on a cushion or an obstacle",
     .when = &billiards_when_walls},
    {"contact_time", PARAMETER_REAL, BILLIARDS_AT(rules.contact_time), "s", AUTO,
     .range = {1e-30, BILLIARDS_MAX_TIME},
     .help = "a ball that keeps being struck more often than this bounces elastically; auto is the "
             "time to fly 0.001 mean diameters at the rms speed",
     .when = &billiards_when_event},
    {"max_events", PARAMETER_INTEGER, BILLIARDS_AT(rules.max_events), NULL, AUTO,
     .range = {1, BILLIARDS_MAX_EVENTS},
     .help = "the point fails after this many impacts and cell crossings; auto is 1000 times the "
             "number expected, and at least 1e8",
     .when = &billiards_when_event},
    {"duration", PARAMETER_REAL, BILLIARDS_AT(duration), "s", AUTO,
     .range = {0, BILLIARDS_MAX_TIME},
     .help = "length of the game; auto is 2 for a rack, 10 for balls, and for a gas the time to "
             "fly 50 diameters at the speed sqrt(kT/m)"},
    {"warmup", PARAMETER_REAL, BILLIARDS_AT(warmup), "s", AUTO, .range = {0, BILLIARDS_MAX_TIME},
     .help = "first part of the duration, left out of averages; auto is a fifth for a gas, else 0"},

    {"output_samples", PARAMETER_INTEGER, BILLIARDS_AT(output_samples), NULL, "201",
     .range = {2, 1e7}, .help = "values in each time series", .when = &when_even},
    OUTPUT_TIMES_PARAMETER(BILLIARDS_AT(output_times)),
    {"speed_bins", PARAMETER_INTEGER, BILLIARDS_AT(speed_bins), NULL, "40", .range = {1, 1000},
     .help = "bins of the speed distribution, which ends at 4 times the rms speed"},
    {"separation_bins", PARAMETER_INTEGER, BILLIARDS_AT(separation_bins), NULL, "100",
     .range = {1, 100000}, .help = "bins of the pair correlation", .when = &billiards_when_pairs},
    {"max_separation", PARAMETER_REAL, BILLIARDS_AT(max_separation), "m", AUTO, .range = LENGTHS,
     .help = "end of the pair correlation; auto is 5 mean diameters, or half the table if less",
     .when = &billiards_when_pairs},
    {"max_lag", PARAMETER_REAL, BILLIARDS_AT(max_lag), "s", AUTO,
     .range = {1e-18, BILLIARDS_MAX_TIME},
     .help = "longest time lag of the mean squared displacement and the velocity autocorrelation; "
             "auto is 16 mean free times or, if longer, the time to cross a periodic table, but at "
             "most an eighth of the time after the warmup"},
    {"event_log_length", PARAMETER_INTEGER, BILLIARDS_AT(event_log_length), NULL, "10000",
     .range = {1, 1e8}, .help = "the event log keeps this many impacts, from the first"},
};

static const Alternatives alternatives[] = {{{"rack", "gas", "balls"}, BILLIARDS_AT(start)}};

static const char *const plots[] = {"billiards_table",
                                    "billiards_ledger",
                                    "billiards_speeds",
                                    "billiards_pair_correlation",
                                    "billiards_transport",
                                    "billiards_order",
                                    "billiards_events",
                                    "billiards_game",
                                    NULL};

static const char *const starter_keys[] = {
    "rack.rows",   "rack.cue_speed",      "rack.cue_angle", "method",
    "restitution", "cushion_restitution", "duration",       NULL};

const Experiment billiards_experiment = {
    .name = "billiards",
    .summary = "hard discs on a table, from a break shot to a gas of a million",
    .article = "Billiards: two-dimensional collisions",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .parameters_size = sizeof(BilliardsParameters),
    .alternatives = alternatives,
    .alternatives_count = COUNT_OF(alternatives),
    .axes = billiards_axes,
    .axis_count = BILLIARDS_AXIS_COUNT,
    .outputs = billiards_outputs,
    .output_count = BILLIARDS_OUTPUT_COUNT,
    .randomness = {.reaches_most = true, .switches = {{"gas.count"}, {"new_velocities", "true"}}},
    .plots = plots,
    .starter_keys = starter_keys,
    .plan = billiards_plan,
    .set_up = billiards_set_up,
    .run = billiards_run,
};

// The parameters of a jump, and its entry in the registry.
#include "experiments/jump/jump.h"
#include "experiments/sample_times.h"

static bool is_power(const void *parameters) {
    return ((const JumpParameters *)parameters)->law == JUMP_LAW_POWER;
}

static bool is_shell(const void *parameters) {
    return ((const JumpParameters *)parameters)->law == JUMP_LAW_SHELL;
}

static bool is_table(const void *parameters) {
    return ((const JumpParameters *)parameters)->law == JUMP_LAW_TABLE;
}

static bool is_stepped(const void *parameters) {
    return jump_is_stepped(parameters);
}

static bool has_rock(const void *parameters) {
    return jump_has_rock(parameters);
}

static bool has_target(const void *parameters) {
    return jump_has_target(parameters);
}

static bool has_ramp(const void *parameters) {
    return jump_has_ramp(parameters);
}

static bool has_even_times(const void *parameters) {
    return !((const JumpParameters *)parameters)->output_times.values;
}

static const Condition when_even = {"output_times is not given", has_even_times};
static const Condition when_power = {"gravity.law is power", is_power};
static const Condition when_shell = {"gravity.law is shell", is_shell};
static const Condition when_table = {"gravity.law is table", is_table};
const Condition jump_when_stepped = {"integrator is not exact", is_stepped};
static const Condition when_rock = {"gravity.law is shell, shaft is true or stairs is given",
                                    has_rock};
static const Condition when_target = {"a target is given", has_target};
static const Condition when_ramp = {"change.radius or change.surface_gravity is given", has_ramp};

static const char *const laws[] = {
    [JUMP_LAW_POWER] = "power", [JUMP_LAW_SHELL] = "shell", [JUMP_LAW_TABLE] = "table", NULL};
static const char *const integrators[] = {
    [JUMP_EXACT] = "exact",   [JUMP_EULER] = "euler", [JUMP_SEMI_IMPLICIT] = "semi_implicit_euler",
    [JUMP_VERLET] = "verlet", [JUMP_RK4] = "rk4",     NULL};
static const char *const precisions[] = {
    [JUMP_FLOAT64] = "float64", [JUMP_FLOAT32] = "float32", NULL};
static const char *const aims[] = {
    [JUMP_AIM_EXACT] = "exact", [JUMP_AIM_INTEGRATOR] = "integrator", NULL};

static const TableField gravity_fields[] = {
    {.name = "relative_height", .columns = {"relative_height"}, .range = {.min = -1e3, .max = 1}},
    {.name = "gravity",
     .columns = {"gravity"},
     .range = {.min = 0, .max = 1e9},
     .exported = {"field", "field_exact"}},
};
static const TableFormat gravity_format = {.fields = gravity_fields,
                                           .field_count = COUNT_OF(gravity_fields),
                                           .min_rows = 2,
                                           .max_rows = 10000,
                                           .exported_axis = "level"};

// The members of a WorldKeyframe.
static const TableField schedule_fields[] = {
    {.name = "time", .columns = {"time"}, .unit = "s", .range = {.min = 0, .max = 1e12}},
    {.name = "radius", .columns = {"radius"}, .unit = "m", .range = {.min = 1e-3, .max = 1e12}},
    {.name = "surface_gravity",
     .columns = {"surface_gravity"},
     .unit = "m/s^2",
     .range = {.min = 0, .max = 1e6}},
};
static const TableFormat schedule_format = {.fields = schedule_fields,
                                            .field_count = COUNT_OF(schedule_fields),
                                            .min_rows = 1,
                                            .max_rows = 10000};

#define JUMP_MEMBER(kind, name) .type = PARAMETER_##kind, .offset = offsetof(JumpParameters, name)

static const Parameter parameters[] = {
    {"radius", JUMP_MEMBER(REAL, radius), .unit = "m", .default_text = "10",
     .range = {.min = 1e-3, .max = 1e12}, .help = "radius R of the cavity"},
    {"surface_gravity", JUMP_MEMBER(REAL, surface_gravity), .unit = "m/s^2", .default_text = "9.8",
     .range = {.min = 0, .max = 1e6}, .help = "gravity at the ground; 0 only with a rotation_rate"},
    {"launch_speed", JUMP_MEMBER(REAL, launch_speed), .unit = "m/s", .default_text = "5",
     .range = {.min = 0, .max = 1e8}, .help = "launch speed toward the center"},
    {"launch_speed_ratio", JUMP_MEMBER(REAL, launch_speed_ratio), .range = {.min = 0, .max = 1e3},
     .help = "launch speed as a share of speed_to_center"},
    {"target_apex_height", JUMP_MEMBER(REAL, target_apex), .unit = "m",
     .range = {.min = 0, .max = 1e12}, .help = "apex height to find the launch speed for"},
    {"target_flight_time", JUMP_MEMBER(REAL, target_time), .unit = "s",
     .range = {.min = 1e-9, .max = 1e12}, .help = "flight time to find the launch speed for"},
    {"target_landing_angle", JUMP_MEMBER(REAL, target_angle), .unit = "deg",
     .range = {.min = 0, .max = 180, .above_min = true, .below_max = true},
     .help = "landing angle to find the launch speed for"},
    {"target_under", JUMP_MEMBER(CHOICE, aim), .default_text = "\"exact\"", .choices = aims,
     .help = "the flight that is to meet the target: the exact one, or the integrator's own",
     .when = &when_target},
    {"horizontal_speed", JUMP_MEMBER(REAL, horizontal_speed), .unit = "m/s", .default_text = "0",
     .range = {.min = 0, .max = 1e8}, .help = "launch speed along the ground"},
    {"run_up.distance", JUMP_MEMBER(REAL, run_up.distance), .unit = "m", .default_text = "5",
     .range = {.min = 1e-6, .max = 1e9}, .help = "length of the run from rest to the takeoff"},
    {"run_up.friction", JUMP_MEMBER(REAL, run_up.friction), .default_text = "0.5",
     .range = {.min = 1e-6, .max = 100},
     .help = "friction coefficient: the runner's push divided by their weight"},
    {"run_up.top_speed", JUMP_MEMBER(REAL, run_up.top_speed), .unit = "m/s",
     .range = {.min = 1e-6, .max = 1e8},
     .help = "speed that the runner does not exceed; no limit if not given"},
    {"launch_height", JUMP_MEMBER(REAL, launch_height), .unit = "m", .default_text = "0",
     .range = {.min = -1e13, .max = 1e12},
     .help = "launch height, at most the radius; negative in a shaft"},
    {"landing_height", JUMP_MEMBER(REAL, landing_height), .unit = "m", .default_text = "0",
     .range = {.min = 0, .max = 1e12},
     .help = "height of a platform, which the jumper passes going up and lands on coming down"},
    {"gravity.law", JUMP_MEMBER(CHOICE, law), .default_text = "\"power\"", .choices = laws,
     .help = "how gravity changes with height"},
    {"gravity.exponent", JUMP_MEMBER(REAL, exponent), .default_text = "1",
     .range = {.min = -10, .max = 20},
     .help = "n in g = g0 (r/R)^n; 1 is the article's, 0 is constant gravity", .when = &when_power},
    {"gravity.force_exponent", JUMP_MEMBER(REAL, force_exponent), .default_text = "3",
     .range = {.min = 2, .max = 3.5}, .when = &when_shell,
     .help = "p in the rock's 1/s^p pull; 3 is the article's, 2 is Newton's"},
    {"gravity.reference_height", JUMP_MEMBER(REAL, reference_height), .unit = "m",
     .default_text = AUTO, .range = {.min = -1e13, .max = 1e12}, .when = &when_shell,
     .help = "where the field equals surface_gravity; auto: the ground, but R/100 for p >= 3 and "
             "the outer surface for p = 2"},
    {"gravity.table", JUMP_MEMBER(TABLE, table), .table = &gravity_format, .when = &when_table,
     .help = "gravity against h/R, linear between rows, and scaled to surface_gravity at the "
             "ground"},
    {"rotation_rate", JUMP_MEMBER(REAL, rotation_rate), .unit = "deg/s", .default_text = "0",
     .range = {.min = -1e6, .max = 1e6},
     .help = "spin about the axis normal to the jump's plane; positive moves the ground toward +x"},
    {"drag.terminal_speed", JUMP_MEMBER(REAL, terminal_speed), .unit = "m/s",
     .range = {.min = 1e-3, .max = 1e8},
     .help = "speed at which the air's drag equals the weight on the ground; no air if not given"},
    {"change.radius", JUMP_MEMBER(REAL, change.end.radius), .unit = "m",
     .range = {.min = 1e-3, .max = 1e12},
     .help = "radius that the world goes to, at a steady rate"},
    {"change.surface_gravity", JUMP_MEMBER(REAL, change.end.gravity), .unit = "m/s^2",
     .range = {.min = 0, .max = 1e6}, .help = "gravity that the world goes to, at a steady rate"},
    {"change.duration", JUMP_MEMBER(REAL, change.end.time), .unit = "s", .default_text = "1",
     .range = {.min = 1e-6, .max = 1e12}, .help = "time that this change takes, from the launch",
     .when = &when_ramp},
    {"change.schedule", JUMP_MEMBER(TABLE, change.schedule), .table = &schedule_format,
     .help = "the world at rising times, linear in between and steady after the last"},
    {"stairs.slope", JUMP_MEMBER(REAL, stairs.slope), .unit = "deg", .default_text = "30",
     .range = {.min = 0.01, .max = 90},
     .help = "slope of a spiral stair from the ground to the outer surface, walked in place of a "
             "jump"},
    {"stairs.speed", JUMP_MEMBER(REAL, stairs.speed), .unit = "m/s", .default_text = "1",
     .range = {.min = 1e-6, .max = 1e8}, .help = "walking speed along the stairs"},
    {"shaft", JUMP_MEMBER(BOOLEAN, shaft), .default_text = "false",
     .help = "whether a shaft runs along the jump's diameter, through the rock on both sides"},
    {"outer_radius", JUMP_MEMBER(REAL, outer_radius), .unit = "m", .default_text = AUTO,
     .range = {.min = 1e-3, .max = 1e13}, .when = &when_rock,
     .help = "radius of the outer surface; auto: twice the radius"},
    {"integrator", JUMP_MEMBER(CHOICE, integrator), .default_text = "\"exact\"",
     .choices = integrators,
     .help = "how the flight is computed; exact holds to 1e-9, the others go frame by frame, "
             "and euler is the article's"},
    {"time_step", JUMP_MEMBER(REAL, time_step), .unit = "s", .default_text = "0.016666666666666666",
     .range = {.min = 1e-9, .max = 1e6}, .help = "time step", .when = &jump_when_stepped},
    {"precision", JUMP_MEMBER(CHOICE, precision), .default_text = "\"float64\"",
     .choices = precisions, .help = "number type of the integrator", .when = &jump_when_stepped},
    {"duration", JUMP_MEMBER(REAL, duration), .unit = "s", .default_text = AUTO,
     .range = {.min = 0, .max = 1e12},
     .help = "length of the series; auto: until landing, else one period, else 10 sqrt(R/g0)"},
    {"output_samples", JUMP_MEMBER(INTEGER, output_samples), .default_text = "201",
     .range = {.min = 2, .max = 1e6}, .help = "values in each series", .when = &when_even},
    OUTPUT_TIMES_PARAMETER(offsetof(JumpParameters, output_times)),
    {"output_levels", JUMP_MEMBER(INTEGER, output_levels), .default_text = "101",
     .range = {.min = 2, .max = 1e6}, .help = "rows in the table of gravity against height"},
};

static const Alternatives alternatives[] = {
    {{[JUMP_BY_SPEED] = "launch_speed",
      [JUMP_BY_RATIO] = "launch_speed_ratio",
      [JUMP_BY_APEX] = "target_apex_height",
      [JUMP_BY_TIME] = "target_flight_time",
      [JUMP_BY_ANGLE] = "target_landing_angle",
      [JUMP_BY_STAIRS] = "stairs"},
     offsetof(JumpParameters, launch_kind)},
    {{[JUMP_AT_SPEED] = "horizontal_speed", [JUMP_AFTER_RUN_UP] = "run_up"},
     offsetof(JumpParameters, approach)},
};

static const Axis axes[] = {
    [JUMP_AXIS_SAMPLE] = {"sample", "index in the time series", .coordinate = "time"},
    [JUMP_AXIS_COMPONENT] = {"component", "x is along the run; the launch is at y < 0",
                             .labels = components_xy},
    [JUMP_AXIS_LEVEL] = {"level", "row in the table of gravity", .coordinate = "relative_height"},
};

static const char *const plots[] = {"jump_height", "jump_path",   "jump_laws", "jump_shaft",
                                    "jump_walk",   "jump_stairs", NULL};
static const char *const starter_keys[] = {"radius",           "surface_gravity", "launch_speed",
                                           "horizontal_speed", "integrator",      NULL};

const Experiment jump_experiment = {
    .name = "jump",
    .summary = "jumps inside a hollow world, where gravity points away from the center",
    .article = "The inner surface of a hollow Earth: designing the mechanics of walking",
    .parameters = parameters,
    .parameter_count = COUNT_OF(parameters),
    .parameters_size = sizeof(JumpParameters),
    .alternatives = alternatives,
    .alternatives_count = COUNT_OF(alternatives),
    .axes = axes,
    .axis_count = COUNT_OF(axes),
    .outputs = jump_outputs,
    .output_count = JUMP_OUTPUT_COUNT,
    .resolves_small_values = true,
    .plots = plots,
    .starter_keys = starter_keys,
    .plan = jump_plan,
    .run_batch = jump_run_batch,
    .takes_columns = jump_takes_columns,
    .run_columns = jump_run_columns,
};

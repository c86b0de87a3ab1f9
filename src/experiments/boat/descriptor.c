// The boat's parameters, and the experiment that ties them to its outputs.
#include "experiments/boat/conditions.h"
#include "experiments/boat/integrators.h"
#include "experiments/boat/outputs.h"
#include "experiments/boat/slamming.h"

#define AT(member) offsetof(BoatParameters, member)
#define BETWEEN(low, high) .range = {.min = (low), .max = (high)}
#define REAL(key, member, unit, fallback) key, PARAMETER_REAL, AT(member), unit, fallback
#define INTEGER(key, member, fallback) key, PARAMETER_INTEGER, AT(member), NULL, fallback
#define CHOICE(key, member, fallback, names)                                                       \
    key, PARAMETER_CHOICE, AT(member), NULL, "\"" fallback "\"", .choices = (names)
#define REALS(key, member, unit, fallback, count)                                                  \
    key, PARAMETER_REALS, AT(member), unit, fallback, .min_count = (count), .max_count = (count)
#define SIX_ZEROS "[0, 0, 0, 0, 0, 0]"

static const char *const FORCE_NAMES[] = {"damping",  "viscous",   "pressure_drag",
                                          "slamming", "radiation", NULL};
static const char *const SLAMMING_NAMES[] = {"momentum", "article", NULL};
static const char *const WAVE_NAMES[] = {"none", "regular", "jonswap", NULL};
static const char *const WAVE_PRESSURE_NAMES[] = {"airy", "hydrostatic", NULL};

static const TableField SCHEDULE_ROW[SCHEDULE_FIELDS] = {
    {"time", {"time"}, "s", BETWEEN(0, 1e6)},
    {"throttle", {"throttle"}, NULL, BETWEEN(-1, 1), .optional = true, .fallback = 1},
    {"steering", {"steering"}, "deg", BETWEEN(-90, 90), .optional = true, .fallback = 0},
};

static const TableFormat SCHEDULE = {SCHEDULE_ROW, SCHEDULE_FIELDS, .min_rows = 1,
                                     .max_rows = 1000000};

static const Parameter PARAMETERS[] = {
    {CHOICE("hull.shape", hull.shape, "planing", SHAPE_NAMES), .help = "A built-in hull"},
    {REAL("hull.length", hull.length, "m", AUTO), BETWEEN(0.01, 1e4),
     .help = "Length; auto is 6 for planing and prismatic, 8 for catamaran, else 10",
     .when = &BOAT_HAS_SIDES},
    {REAL("hull.beam", hull.beam, "m", AUTO), BETWEEN(1e-3, 1e4),
     .help = "Overall width; auto keeps the shape's proportions", .when = &BOAT_HAS_SIDES},
    {REAL("hull.depth", hull.depth, "m", AUTO), BETWEEN(1e-3, 1e4),
     .help = "From keel to deck; auto keeps the shape's proportions", .when = &BOAT_HAS_SIDES},
    {REAL("hull.diameter", hull.diameter, "m", "2"), BETWEEN(0.01, 1e4),
     .help = "The sphere's size", .when = &BOAT_IS_SPHERE},
    {REAL("hull.deadrise", hull.deadrise, "deg", "18"), BETWEEN(0, 60),
     .help = "Slope of the V bottom", .when = &BOAT_HAS_CHINE},
    {INTEGER("hull.triangles", hull.triangles, "1000"), BETWEEN(8, MESH_MAX_TRIANGLES),
     .help = "About how many triangles the hull has", .when = &BOAT_IS_BUILT_IN},
    {"hull.file", PARAMETER_FILE, AT(hull.file),
     .help = "An STL or OBJ mesh, which may be gzipped"},
    {REAL("hull.scale", hull.scale, NULL, "1"), BETWEEN(1e-6, 1e6),
     .help = "Meters in the file's unit: 0.001 for millimeters", .when = &BOAT_IS_FROM_FILE},
    {CHOICE("hull.forward", hull.forward, "x", HULL_AXIS_NAMES),
     .help = "The file's axis toward the bow", .when = &BOAT_IS_FROM_FILE},
    {CHOICE("hull.up", hull.up, "z", HULL_AXIS_NAMES), .help = "The file's upward axis",
     .when = &BOAT_IS_FROM_FILE},
    {"hull.half", PARAMETER_BOOLEAN, AT(hull.half), NULL, "false",
     .help = "The file holds one side, to be mirrored in y = 0", .when = &BOAT_IS_FROM_FILE},

    {REAL("mass", mass, "kg", AUTO), BETWEEN(1e-9, 1e15),
     .help = "Mass; auto gives a built-in shape its usual draft, and a file a third of what it can "
             "float"},
    {REAL("draft", draft, "m", NULL), BETWEEN(1e-6, 1e4),
     .help = "Sets the mass by the depth of the lowest point on an even keel"},
    {REALS("center_of_mass", center_of_mass, "m", AUTO, 3), BETWEEN(-1e7, 1e7),
     .help = "In the hull's frame; auto is the center of buoyancy on an even keel"},
    {REALS("inertia", inertia, "kg m^2", AUTO, 3), BETWEEN(1e-15, 1e24),
     .help =
         "Moments in roll, pitch and yaw; auto has radii of 0.35 beam, 0.25 length, 0.25 length"},
    {REAL("water.density", density, "kg/m^3", "1025"), BETWEEN(1, 2e4),
     .help = "Density of the water"},
    {REAL("water.viscosity", viscosity, "m^2/s", "1.0533e-6"), BETWEEN(1e-8, 1),
     .help = "Kinematic viscosity", .when = &BOAT_VISCOUS},
    {REAL("water.depth", waves.water_depth, "m", NULL), BETWEEN(0.01, 1e5),
     .help = "Depth that shapes the waves; deep water if not given", .when = &BOAT_IN_WAVES},
    {REAL("surface_gravity", gravity, "m/s^2", "9.81"), BETWEEN(0.01, 1000),
     .help = "Acceleration of gravity"},
    {"heel_angles", PARAMETER_REALS, AT(heel_angles), "deg",
     "{\"from\": 0, \"to\": 90, \"step\": 5}", BETWEEN(-180, 180), .min_count = 1,
     .max_count = 3601, .help = "Where the righting arm is taken"},

    {REAL("release.offset", release.offset, "m", AUTO), BETWEEN(-1e4, 1e4),
     .help = "Start over the floating position; auto is 0, or a fifth of the draft if nothing else "
             "moves the boat"},
    {REAL("release.height", release.height, "m", NULL), BETWEEN(-1e4, 1e4),
     .help = "Start of the lowest point over still water; negative is under"},
    {REAL("release.heel", release.heel, "deg", AUTO), BETWEEN(-180, 180),
     .help = "Starting heel, starboard down; auto is that at rest"},
    {REAL("release.trim", release.trim, "deg", AUTO), BETWEEN(-90, 90),
     .help = "Starting trim, bow up; auto is that at rest"},
    {REAL("release.speed", release.speed, "m/s", "0"), BETWEEN(-100, 100),
     .help = "Starting speed ahead"},

    {"forces", PARAMETER_FLAGS, AT(forces), NULL, "[\"viscous\", \"pressure_drag\", \"slamming\"]",
     .choices = FORCE_NAMES, .help = "What acts besides buoyancy"},
    {REAL("damping.linear", damping.linear, "N s/m", AUTO), BETWEEN(0, 1e15),
     .help = "Times the wet share; auto is 0 if any damping is given, else a ratio of 0.1 in heave",
     .when = &BOAT_DAMPING},
    {REAL("damping.quadratic", damping.quadratic, "N s^2/m^2", "0"), BETWEEN(0, 1e15),
     .help = "Times the wet share", .when = &BOAT_DAMPING},
    {REAL("damping.angular_linear", damping.angular_linear, "N m s", AUTO), BETWEEN(0, 1e20),
     .help = "Times the wet share; auto is 0 if any damping is given, else a ratio of 0.1 in roll",
     .when = &BOAT_DAMPING},
    {REAL("damping.angular_quadratic", damping.angular_quadratic, "N m s^2", "0"), BETWEEN(0, 1e20),
     .help = "Times the wet share", .when = &BOAT_DAMPING},
    {REAL("viscous.form_factor_bow", form_factor_bow, NULL, "0"), BETWEEN(-1, 10),
     .help = "k in the friction's factor 1 + k, at the bow", .when = &BOAT_VISCOUS},
    {REAL("viscous.form_factor_stern", form_factor_stern, NULL, "0.5"), BETWEEN(-1, 10),
     .help = "k at the stern; it runs linearly between", .when = &BOAT_VISCOUS},
    {REAL("pressure_drag.linear", pressure_drag.linear, "Pa", "250"), BETWEEN(0, 1e6),
     .help = "Pressure on an advancing face, in proportion to its speed",
     .when = &BOAT_PRESSURE_DRAG},
    {REAL("pressure_drag.quadratic", pressure_drag.quadratic, "Pa", "30"), BETWEEN(0, 1e6),
     .help = "The same, in proportion to its speed squared", .when = &BOAT_PRESSURE_DRAG},
    {REAL("pressure_drag.exponent", pressure_drag.exponent, NULL, "0.5"), BETWEEN(0, 4),
     .help = "Power of the cosine between a face's normal and its velocity",
     .when = &BOAT_PRESSURE_DRAG},
    {REAL("pressure_drag.reference_speed", reference_speed, "m/s", "1"), BETWEEN(0.01, 100),
     .help = "Speed at which the pressures and suctions are given", .when = &BOAT_PRESSURE_DRAG},
    {REAL("suction.linear", suction.linear, "Pa", "250"), BETWEEN(0, 1e6),
     .help = "Suction on a retreating face, in proportion to its speed",
     .when = &BOAT_PRESSURE_DRAG},
    {REAL("suction.quadratic", suction.quadratic, "Pa", "0"), BETWEEN(0, 1e6),
     .help = "The same, in proportion to its speed squared", .when = &BOAT_PRESSURE_DRAG},
    {REAL("suction.exponent", suction.exponent, NULL, "0.5"), BETWEEN(0, 4),
     .help = "Power of the cosine, for suction", .when = &BOAT_PRESSURE_DRAG},
    {CHOICE("slamming.model", slamming.model, "momentum", SLAMMING_NAMES),
     .help = "Von Karman's exchange of momentum, or the article's stopping force",
     .when = &BOAT_SLAMMING},
    {REAL("slamming.stopping_time", slamming.stopping_time, "s", "0.016666666666666666"),
     BETWEEN(1e-6, 100), .help = "Time in which the full force stops the boat: one frame",
     .when = &BOAT_ARTICLE_SLAMMING},
    {REAL("slamming.max_acceleration", slamming.max_acceleration, "m/s^2", "30"),
     BETWEEN(1e-3, 1e6), .help = "Rate of swept water at which the force is full",
     .when = &BOAT_ARTICLE_SLAMMING},
    {CHOICE("slamming.ramp", slamming.ramp, "power", SLAMMING_RAMP_NAMES),
     .help = "How the force rises to full", .when = &BOAT_ARTICLE_SLAMMING},
    {REAL("slamming.ramp_exponent", slamming.ramp_exponent, NULL, "2"), BETWEEN(0.1, 10),
     .help = "Power of the power and sigmoid ramps", .when = &BOAT_ARTICLE_SLAMMING},
    {REALS("radiation.added_mass", radiation.added_mass, "kg, kg m^2", SIX_ZEROS, 6),
     BETWEEN(0, 1e20),
     .help = "In surge, sway, heave, roll, pitch and yaw, about the center of mass",
     .when = &BOAT_RADIATION},
    {REALS("radiation.linear_damping", radiation.linear_damping, "N s/m, N m s", SIX_ZEROS, 6),
     BETWEEN(0, 1e20), .help = "In surge to yaw", .when = &BOAT_RADIATION},
    {REALS("radiation.quadratic_damping", radiation.quadratic_damping, "N s^2/m^2, N m s^2",
           SIX_ZEROS, 6),
     BETWEEN(0, 1e20), .help = "In surge to yaw", .when = &BOAT_RADIATION},

    {CHOICE("waves.type", waves.type, "none", WAVE_NAMES),
     .help = "Flat water, one wave, or a random sea"},
    {REAL("waves.height", waves.height, "m", "0.5"), BETWEEN(1e-6, 100),
     .help = "From trough to crest; of a random sea, the significant height",
     .when = &BOAT_IN_WAVES},
    {REAL("waves.period", waves.period, "s", "4"), BETWEEN(0.1, 1000),
     .help = "Period; of a random sea, that of the peak", .when = &BOAT_IN_WAVES},
    {REAL("waves.direction", waves.direction, "deg", "180"), BETWEEN(-360, 360),
     .help = "Where the waves travel: 180 is a head sea, 90 runs to port", .when = &BOAT_IN_WAVES},
    {REAL("waves.ramp_time", waves.ramp_time, "s", AUTO), BETWEEN(0, 1e6),
     .help = "Time for the waves to grow from flat water; auto is two periods",
     .when = &BOAT_IN_WAVES},
    {CHOICE("waves.pressure", waves.pressure, "airy", WAVE_PRESSURE_NAMES),
     .help = "Whether a wave's pressure fades with depth, or is the article's, by depth alone",
     .when = &BOAT_IN_WAVES},
    {INTEGER("waves.count", waves.count, "64"), BETWEEN(1, MAX_WAVES),
     .help = "Waves in the random sea", .when = &BOAT_IN_JONSWAP_SEA},
    {REAL("waves.peak_enhancement", waves.peak_enhancement, NULL, "3.3"), BETWEEN(1, 10),
     .help = "JONSWAP's γ; 1 is the Pierson-Moskowitz sea", .when = &BOAT_IN_JONSWAP_SEA},
    {REAL("waves.spread", waves.spread, "deg", "0"), BETWEEN(0, 180),
     .help = "Each wave's direction is drawn evenly within this angle either way",
     .when = &BOAT_IN_JONSWAP_SEA},

    {REAL("thrust.force", thrust.force, "N", "0"), BETWEEN(0, 1e12),
     .help = "Thrust at full throttle"},
    {REAL("thrust.weight_ratio", thrust.weight_ratio, NULL, NULL), BETWEEN(0, 10),
     .help = "The same, over the boat's weight"},
    {REALS("thrust.position", thrust.position, "m", AUTO, 3), BETWEEN(-1e7, 1e7),
     .help = "In the hull's frame; auto is at the stern, level with the lowest point",
     .when = &BOAT_POWERED},
    {REAL("thrust.angle", thrust.angle, "deg", "0"), BETWEEN(-90, 90),
     .help = "Upward tilt of the thrust from the keel line", .when = &BOAT_POWERED},
    {REAL("rudder.area", rudder_area, "m^2", AUTO), BETWEEN(0, 1e4),
     .help = "A foil that swivels with the thrust; auto is 3% of wetted length times draft",
     .when = &BOAT_POWERED},
    {"schedule", PARAMETER_TABLE, AT(schedule), .table = &SCHEDULE,
     .help = "Throttle and steering (to port) from each time on; full ahead if not given",
     .when = &BOAT_POWERED},
    {REAL("tow.speed", tow_speed, "m/s", NULL), BETWEEN(0, 100),
     .help = "Tows the boat as in a tank, free only to heave and pitch"},

    {CHOICE("integrator", integrator, "rk4", BOAT_INTEGRATOR_NAMES),
     .help = "The stepping method; euler is the article's"},
    {REAL("time_step", time_step, "s", AUTO), BETWEEN(1e-7, 100),
     .help = "Auto suits the boat's periods, drag, entry speed and waves"},
    {REAL("duration", duration, "s", AUTO), BETWEEN(0, 1e6),
     .help =
         "0 gives the statics alone; auto lets the boat settle, meet 20 waves, or reach its speed"},
    {INTEGER("output_samples", output_samples, "501"), BETWEEN(2, 1e7),
     .help = "Values in each time series", .when = &BOAT_MOVES},
    {INTEGER("output_frames", output_frames, "50"), BETWEEN(1, 1e4),
     .help = "Pictures of the hull, evenly spaced from the start", .when = &BOAT_MOVES},
};

static const Alternatives ALTERNATIVES[] = {
    {{"hull.shape", "hull.file"}, AT(hull.source)},
    {{"mass", "draft"}, AT(weight_source)},
    {{"release.offset", "release.height"}, AT(release.source)},
    {{"thrust.force", "thrust.weight_ratio"}, AT(thrust.source)},
};

static const char *const PLOTS[] = {"boat_motion", "boat_forces", "boat_righting_arm",
                                    "boat_trial",  "boat_hull",   NULL};
static const char *const STARTER_KEYS[] = {"hull.shape", "mass",         "release.offset", "forces",
                                           "waves.type", "thrust.force", "duration",       NULL};

const Experiment boat_experiment = {
    .name = "boat",
    .summary = "How a hull floats, settles, and handles in waves and under power",
    .article = "Water interaction model for boats in video games: Part 2",
    .parameters = PARAMETERS,
    .parameter_count = COUNT_OF(PARAMETERS),
    .parameters_size = sizeof(BoatParameters),
    .alternatives = ALTERNATIVES,
    .alternatives_count = COUNT_OF(ALTERNATIVES),
    .axes = BOAT_AXES,
    .axis_count = BOAT_AXIS_COUNT,
    .outputs = BOAT_OUTPUTS,
    .output_count = BOAT_OUTPUT_COUNT,
    .plots = PLOTS,
    .starter_keys = STARTER_KEYS,
    .prepare = boat_prepare,
    .run = boat_run,
};

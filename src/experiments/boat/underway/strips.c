#include "experiments/boat/underway/strips.h"

#include "numerics/scalar.h"

#include <float.h>

static const double CROSS_FLOW_DRAG = 1.33; // times cos β; Shuford (1958), for plain chines

// The pressure falls to that of the air at the transom. Garme (2005) scales the strips by
// tanh(2.5 x / a), where x is measured from the transom and a = 0.34 b Cv. Here b is the beam, and
// Cv = U / √(g b).
static const double TRANSOM_RELIEF_LENGTH = 0.34 / 2.5;

// A bottom that meets the water flat would get wet all at once. It is taken to have this slope
// (2°), under which trapped air softens a real blow.
static const double LEAST_SLOPE = 0.035;

// Under a plate of half-width c the potential is √(c² - y²). These are the centers, over c, of the
// pressure from its acceleration and of that from its widening.
static const double CENTER_OF_ACCELERATION = 4 / (3 * PI), CENTER_OF_WIDENING = 2 / PI;

// The water at a station, in the hull's frame.
typedef struct {
    Vec3 normal; // of the surface, scaled so that a step along -normal adds depth at a rate of 1
    double keel_depth, rising;
    Flow flow;
} StationWater;

// How one side of a section lies in the water.
typedef struct {
    double wet;       // the wetted share of its width, not yet kept between 0 and 1
    double wet_per_m; // how that grows with depth
    double chine_depth;
    double from_chine; // 1 if the boat heels so far that the chine gets wet before the keel
} HalfWetness;

// Means over the length of a strip; see strip_wetness.
typedef struct {
    double share, squared, squared_slope;
} StripWetness;

// One side of the bottom between two stations. Index 0 is aft.
typedef struct {
    const Station *stations;
    const StationWater *water;
    const HalfSection *halves[2];
    HalfWetness wetness[2];
    StripWetness mean;
    double length;
} Strip;

static double within_unit(double x) {
    return lesser(greater(x, 0), 1);
}

static Vec3 midway(Vec3 a, Vec3 b) {
    return vec3_scale(vec3_add(a, b), 0.5);
}

static void find_water(const HullSections *sections, const StripState *state,
                       StationWater water[STATION_COUNT]) {
    const Pose *pose = state->pose;
    Vec3 first = sections->stations[0].keel;
    Vec3 start =
        vec3_add(pose->position, rotation_apply(&pose->axes, vec3_subtract(first, pose->center)));
    Vec3 step = rotation_apply(&pose->axes, (Vec3){sections->spacing, 0, 0});
    SurfaceWater line[STATION_COUNT];
    sea_along_line(state->sea, state->simd, state->time, start, step, line, STATION_COUNT);
    for (size_t i = 0; i < STATION_COUNT; i++) {
        Vec3 normal = rotation_undo(&pose->axes, (Vec3){-line[i].slope.x, -line[i].slope.y, 1});
        water[i] = (StationWater){normal,
                                  line[i].elevation - (start.z + (double)i * step.z) -
                                      normal.z * (sections->stations[i].keel.z - first.z),
                                  line[i].flow.velocity.z,
                                  {rotation_undo(&pose->axes, line[i].flow.velocity),
                                   rotation_undo(&pose->axes, line[i].flow.acceleration)}};
    }
}

static HalfWetness half_wetness(const HalfSection *half, const StationWater *water,
                                double least_rise) {
    double rise = vec3_dot(water->normal, half->span);
    double per_m = half->pile_up / greater(fabs(rise), least_rise);
    return (HalfWetness){per_m * (water->keel_depth + greater(-rise, 0)), per_m,
                         water->keel_depth - rise, within_unit(-rise / least_rise)};
}

// The wetted share f runs linearly from `aft` to `fore`, and c is f kept between 0 and 1. These are
// the means of c, of c², and of d(c²)/df.
// They keep the forces smooth as the spray root moves from strip to strip.
static StripWetness strip_wetness(double aft, double fore) {
    double a = within_unit(aft);
    double b = within_unit(fore);
    if (fabs(aft - fore) < 1e-9) {
        return (StripWetness){a, a * a, a < 1 ? 2 * a : 0};
    }
    double partly = (a - b) / (aft - fore); // the shares of the strip's length
    double wholly = (greater(aft, 1) - greater(fore, 1)) / (aft - fore);
    return (StripWetness){wholly + partly * (a + b) / 2,
                          wholly + partly * (a * a + a * b + b * b) / 3, partly * (a + b)};
}

// A place on the strip's bottom, and its motion there.
typedef struct {
    Vec3 arm;
    Vec3 normal;        // outward, with a z of -1
    Vec3 normal_change; // from the fore station to the aft one
    Vec3 velocity;      // over the ground
    Vec3 through_water;
} StripPoint;

// `outward` is a share of the wetted width, from the edge that got wet first.
static StripPoint strip_point(const Strip *strip, const StripState *state, double outward) {
    double from_chine = (strip->wetness[0].from_chine + strip->wetness[1].from_chine) / 2;
    double share = outward * strip->mean.squared / strip->mean.share;
    share += from_chine * (1 - 2 * share);
    Vec3 places[2];
    Vec3 normals[2];
    for (size_t end = 0; end < 2; end++) {
        const Station *station = &strip->stations[end];
        const HalfSection *half = strip->halves[end];
        places[end] = vec3_add_scaled(station->keel, half->span, share);
        normals[end] =
            (Vec3){station->along_keel + share * (half->along_chine - station->along_keel),
                   half->across, -1};
    }
    Vec3 arm = vec3_subtract(midway(places[0], places[1]), state->pose->center);
    Vec3 velocity = twist_at(state->motion, arm);
    Vec3 flow = midway(strip->water[0].flow.velocity, strip->water[1].flow.velocity);
    return (StripPoint){arm, midway(normals[0], normals[1]), vec3_subtract(normals[0], normals[1]),
                        velocity, vec3_subtract(velocity, flow)};
}

static void add_push(StripLoads *loads, const StripPoint *at, double upward) {
    loads->pressure = wrench_add_scaled(loads->pressure, wrench_at(at->normal, at->arm), -upward);
}

static double full_added_mass(const Strip *strip) {
    return (strip->halves[0]->full_added_mass + strip->halves[1]->full_added_mass) / 2;
}

// W Dm/Dt, where the added mass grows: the peak of pressure at the spray root.
static void add_entry(StripLoads *loads, const Strip *strip, const StripState *state,
                      double relief) {
    StripPoint at = strip_point(strip, state, CENTER_OF_WIDENING);
    const StationWater *water = strip->water;
    double sinking = (water[0].rising + water[1].rising) / 2 -
                     vec3_dot(midway(water[0].normal, water[1].normal), at.velocity);
    double widening = sinking * lesser(strip->wetness[0].wet_per_m, strip->wetness[1].wet_per_m);
    double masses[2];
    for (size_t end = 0; end < 2; end++) {
        double share = within_unit(strip->wetness[end].wet);
        masses[end] = strip->halves[end]->full_added_mass * share * share;
    }
    double growth = at.velocity.x * (masses[0] - masses[1]) +
                    full_added_mass(strip) * strip->mean.squared_slope * widening * strip->length;
    double entering = greater(vec3_dot(at.normal, at.through_water), 0);
    add_push(loads, &at, relief * greater(growth, 0) * entering);

    // The flow stops at the spray root, which runs over the bottom at right angles to itself.
    if (strip->mean.squared_slope > 0 && growth > 0) {
        double width = fabs(strip->halves[0]->span.y);
        double outward = width * entering * strip->wetness[0].wet_per_m;
        double sweep = width * (strip->wetness[0].wet - strip->wetness[1].wet) / strip->length;
        loads->peak_pressure =
            greater(loads->peak_pressure, outward * outward / (1 + sweep * sweep) / 2);
    }
}

static void add_inertia(StripLoads *loads, const StripPoint *at, double mass) {
    Vec3 n = at->normal;
    Vec3 moment = vec3_cross(at->arm, n);
    double direction[MOTIONS] = {n.x, n.y, n.z, moment.x, moment.y, moment.z};
    for (size_t i = 0; i < MOTIONS; i++) {
        for (size_t j = 0; j < MOTIONS; j++) {
            loads->inertia[i][j] += mass * direction[i] * direction[j];
        }
    }
}

// m DW/Dt, the drag of the cross flow, and friction. W changes for a slice as the hull's axes turn,
// as a point further aft comes over it, and as the water itself speeds up.
static void add_wet_bottom(StripLoads *loads, const Strip *strip, const StripState *state,
                           double relief) {
    StripPoint at = strip_point(strip, state, CENTER_OF_ACCELERATION);
    Vec3 spin = state->motion.angular;
    Vec3 water_acceleration =
        midway(strip->water[0].flow.acceleration, strip->water[1].flow.acceleration);
    Vec3 passing = {at.velocity.x, 0, 0};
    double quickening =
        at.velocity.x * vec3_dot(at.normal_change, at.through_water) / strip->length -
        vec3_dot(at.normal, vec3_add(vec3_cross(spin, vec3_add(state->motion.linear, passing)),
                                     water_acceleration));
    double mass = relief * full_added_mass(strip) * strip->mean.squared * strip->length;
    Vec3 span = midway(strip->halves[0]->span, strip->halves[1]->span);
    double plan_area = fabs(span.y) * strip->mean.share * strip->length;
    double stretch = sqrt(1 + at.normal.y * at.normal.y); // 1 / cos β
    double entering = vec3_dot(at.normal, at.through_water);
    double drag = CROSS_FLOW_DRAG / stretch * plan_area * entering * fabs(entering) / 2;
    add_push(loads, &at, mass * quickening + relief * drag);
    add_inertia(loads, &at, mass);

    double area = plan_area * vec3_length(at.normal);
    Vec3 sliding =
        vec3_add_scaled(at.through_water, at.normal, -entering / vec3_dot(at.normal, at.normal));
    loads->friction = wrench_add_scaled(loads->friction, wrench_at(sliding, at.arm),
                                        -area * vec3_length(sliding));
    loads->wetted_area += area;
}

// A side that skids with its chine under water meets the water broadside.
static void add_wet_side(StripLoads *loads, const Strip *strip, const StripState *state,
                         size_t side) {
    double depth = (strip->wetness[0].chine_depth + strip->wetness[1].chine_depth) / 2;
    if (depth <= 0) {
        return;
    }
    Vec3 chine = midway(vec3_add(strip->stations[0].keel, strip->halves[0]->span),
                        vec3_add(strip->stations[1].keel, strip->halves[1]->span));
    Vec3 arm = vec3_subtract(vec3_add(chine, (Vec3){0, 0, depth / 2}), state->pose->center);
    Vec3 flow = midway(strip->water[0].flow.velocity, strip->water[1].flow.velocity);
    double skid = greater(side_sign(side) * (twist_at(state->motion, arm).y - flow.y), 0);
    loads->pressure =
        wrench_add_scaled(loads->pressure, wrench_at((Vec3){0, side_sign(side), 0}, arm),
                          -BROADSIDE_DRAG / 2 * depth * strip->length * skid * skid);
}

void strips_add_loads(StripLoads *loads, const HullSections *sections, const StripState *state) {
    StationWater water[STATION_COUNT];
    find_water(sections, state, water);
    double least_rise = LEAST_SLOPE * sections->transom_beam / 2;
    double relief_length = TRANSOM_RELIEF_LENGTH * state->motion.linear.x *
                           sqrt(sections->transom_beam / state->gravity);
    double fading = portable_exp(-sections->spacing / relief_length);
    double faded = fading; // exp(-2 x / relief_length), which gives the tanh
    for (size_t i = 0; i < STRIP_COUNT; i++) {
        double relief = (1 - faded) / (1 + faded);
        faded = greater(faded * fading * fading, DBL_EPSILON);
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            Strip strip = {&sections->stations[i], &water[i], .length = sections->spacing};
            for (size_t end = 0; end < 2; end++) {
                strip.halves[end] = &strip.stations[end].sides[side];
                strip.wetness[end] = half_wetness(strip.halves[end], &strip.water[end], least_rise);
            }
            strip.mean = strip_wetness(strip.wetness[0].wet, strip.wetness[1].wet);
            if (strip.mean.share > 0) {
                add_entry(loads, &strip, state, relief);
                add_wet_bottom(loads, &strip, state, relief);
                add_wet_side(loads, &strip, state, side);
            }
        }
    }
    const HalfSection *transom = sections->stations[0].sides;
    loads->transom_girths +=
        vec3_length(transom[SIDE_PORT].span) + vec3_length(transom[SIDE_STARBOARD].span);
}

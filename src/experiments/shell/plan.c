// Resolves the "auto" values, checks the world's shape, and plans a point.
#include "experiments/shell/sampling/block.h"

enum {
    DEFAULT_PROBES = 21, // one at each twentieth of the radius
    DEFAULT_SAMPLES = 100000,
    // One integral then takes minutes, and cannot be saved midway.
    MAX_VEGAS_SAMPLES = 1000 * 1000 * 1000,
};

// Beyond these two, the field is a difference of pulls that loses too many digits.
static const double LEAST_SHARE = 1e-6; // of the outer radius, for a wall or a cavity
static const double FARTHEST = 1e4;     // in outer radii

static const double MAX_PAIRS = 1e14;         // samples times probes: a day or more on one core
static const double DEFAULT_MAP_EXTENT = 1.3; // in outer radii, to show some of the outside
static const double EXPONENT_ROUNDING = 1e-9;

static bool check_world(World *world, Error *error) {
    double inner = world->inner_radius;
    double outer = world->outer_radius;
    if (inner > outer * (1 - LEAST_SHARE) || (inner > 0 && inner < outer * LEAST_SHARE)) {
        return FAIL_PARAMETER(error, "inner_radius",
                              "inner_radius is %g m; it must be 0, or from %g to %g of "
                              "outer_radius (%g m)",
                              inner, LEAST_SHARE, 1 - LEAST_SHARE, outer);
    }
    if (inner + fabs(world->cavity_offset) > outer * (1 - LEAST_SHARE)) {
        return FAIL_PARAMETER(error, "cavity_offset",
                              "cavity_offset is %g m, so the cavity breaks the surface; keep it "
                              "within %g m",
                              world->cavity_offset, outer - inner);
    }
    // A range may miss a whole exponent by a rounding, and the formulas change there.
    if (fabs(world->force_exponent - round(world->force_exponent)) < EXPONENT_ROUNDING) {
        world->force_exponent = round(world->force_exponent);
    }
    return true;
}

static bool resolve_probes(ShellParameters *parameters, Arena *arena, Error *error) {
    const World *world = &parameters->world;
    for (size_t i = 0; i < parameters->probes.count; i++) {
        if (fabs(parameters->probes.values[i]) > FARTHEST * world->outer_radius) {
            return FAIL_PARAMETER(error, "probes",
                                  "a probe is at %g m; keep them within %g outer radii",
                                  parameters->probes.values[i], FARTHEST);
        }
    }
    if (parameters->probes.count > 0) {
        return true;
    }
    double *positions = ARENA_NEW(arena, double, DEFAULT_PROBES, error);
    if (!positions) {
        return false;
    }
    // From the inner wall to the cavity's center, or from a solid ball's surface to its center.
    bool is_solid = world->inner_radius == 0;
    double center = is_solid ? 0 : world->cavity_offset;
    double radius = is_solid ? world->outer_radius : world->inner_radius;
    for (int i = 0; i < DEFAULT_PROBES; i++) {
        positions[i] = center + radius * (DEFAULT_PROBES - 1 - i) / (DEFAULT_PROBES - 1);
    }
    parameters->probes = (RealList){positions, DEFAULT_PROBES};
    return true;
}

static bool resolve_samples(ShellParameters *parameters, Error *error) {
    const ShellMethod *method = shell_method(parameters->method);
    bool has_target = shell_has_target(parameters);
    if (parameters->samples == INTEGER_AUTO) {
        parameters->samples = has_target ? (int64_t)method->first_round : DEFAULT_SAMPLES;
        if (has_target && parameters->max_samples != INTEGER_AUTO &&
            parameters->max_samples < parameters->samples) {
            parameters->samples = parameters->max_samples;
        }
    }
    if (parameters->max_samples == INTEGER_AUTO) {
        parameters->max_samples =
            has_target ? (int64_t)fmax((double)method->default_limit, (double)parameters->samples)
                       : parameters->samples;
    }
    int64_t limit = shell_sample_limit(parameters);
    if (limit < parameters->samples) {
        return FAIL_PARAMETER(error, "max_samples", "max_samples is below samples; raise it");
    }
    if ((double)limit * (double)parameters->probes.count > MAX_PAIRS) {
        return FAIL_PARAMETER(error, has_target ? "max_samples" : "samples",
                              "samples times probes is over the limit of %g; use fewer", MAX_PAIRS);
    }
    if (parameters->method == SHELL_VEGAS && limit > MAX_VEGAS_SAMPLES) {
        return FAIL_PARAMETER(error, has_target ? "max_samples" : "samples",
                              "vegas takes at most 1e9 samples; use fewer, or another method");
    }
    return true;
}

static bool plan_map(ShellParameters *parameters, const RunContext *context, Plan *plan,
                     Error *error) {
    resolve_auto(&parameters->map_extent, DEFAULT_MAP_EXTENT * parameters->world.outer_radius);
    double side = (double)parameters->map_resolution;
    plan->lengths[SHELL_AXIS_ROW] = plan->lengths[SHELL_AXIS_COLUMN] = (size_t)side;
    if (!shell_part_wanted(context, SHELL_PART_MAP)) {
        return true;
    }
    if (parameters->map_extent > FARTHEST * parameters->world.outer_radius) {
        return FAIL_PARAMETER(error, "map.extent",
                              "map.extent is %g m; keep it within %g outer radii",
                              parameters->map_extent, FARTHEST);
    }
    if (shell_map_method(parameters) == SHELL_RAYS &&
        shell_map_rays(parameters) * side * side > MAX_PAIRS) {
        return FAIL_PARAMETER(
            error, "map.samples",
            "map.samples times the map's points is over the limit of %g; use fewer", MAX_PAIRS);
    }
    return true;
}

bool shell_plan(void *untyped, const RunContext *context, Arena *arena, Plan *plan, Error *error) {
    ShellParameters *parameters = untyped;
    if (!check_world(&parameters->world, error) || !resolve_probes(parameters, arena, error) ||
        !resolve_samples(parameters, error)) {
        return false;
    }
    double probes = (double)parameters->probes.count;
    plan->lengths[SHELL_AXIS_PROBE] = parameters->probes.count;
    plan->lengths[SHELL_AXIS_POINT] = (size_t)fmin((double)parameters->max_sampled_points,
                                                   (double)shell_sample_limit(parameters));
    double blocks = parameters->method == SHELL_QUADRATURE ? 2 : MAX_BLOCKS;
    plan->memory_bytes = blocks * probes * sizeof(Sums);
    const double least_seconds = 1e-5; // to set up any point
    plan->seconds = least_seconds + shell_seconds(parameters, context);
    // How many samples a target takes is known only from their scatter.
    plan->time_is_unsure =
        shell_samples_to_target(parameters) && shell_part_wanted(context, SHELL_PART_PROBES);
    return plan_map(parameters, context, plan, error);
}

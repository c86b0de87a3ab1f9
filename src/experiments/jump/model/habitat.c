#include "experiments/jump/model/habitat.h"

#include "experiments/jump/model/place.h"
#include "numerics/scalar.h"

// A shell's field may be infinite on its walls, though its work is not. It is taken no nearer to
// the ground than this share of the radius.
static const double LEAST_WALL_GAP = 1e-20;

// Seen from outside, the body goes round at across + Ωr, and the ground must bend its path.
double habitat_weight(const Gravity *gravity, Level level, double across) {
    double field = habitat_field(gravity, level);
    double circling = across + habitat_spin(gravity->parameters) * level.radius;
    return circling == 0 ? field : field + circling * circling / level.radius;
}

double habitat_drag(const JumpParameters *world) {
    if (!jump_has_drag(world)) {
        return 0;
    }
    // Under Newton's law surface_gravity is that of the outer surface, and the cavity has none.
    bool is_spin_alone = jump_is_newtons(world) && !world->shaft;
    double weight = is_spin_alone ? habitat_spin(world) * habitat_spin(world) * world->radius
                                  : habitat_nominal_weight(world);
    return weight / (world->terminal_speed * world->terminal_speed);
}

static WorldKeyframe ramp_end(const JumpParameters *world) {
    WorldKeyframe end = world->change.end;
    resolve_auto(&end.radius, world->radius);
    resolve_auto(&end.gravity, world->surface_gravity);
    return end;
}

HabitatExtremes habitat_extremes(const JumpParameters *world) {
    double end = ramp_end(world).radius;
    HabitatExtremes extremes = {lesser(world->radius, end), greater(world->radius, end)};
    const WorldKeyframe *rows = (const WorldKeyframe *)world->change.schedule.values;
    for (size_t i = 0; i < world->change.schedule.row_count; i++) {
        extremes.least_radius = lesser(extremes.least_radius, rows[i].radius);
        extremes.most_radius = greater(extremes.most_radius, rows[i].radius);
    }
    return extremes;
}

bool habitat_set_up(Habitat *habitat, const JumpParameters *world, Arena *arena, Error *error) {
    *habitat = (Habitat){.unit_world = *world,
                         .spin = habitat_spin(world),
                         .drag = habitat_drag(world),
                         .start = {0, world->radius, world->surface_gravity},
                         .ramp_end = ramp_end(world),
                         .keyframes = (const WorldKeyframe *)world->change.schedule.values,
                         .keyframe_count = world->change.schedule.row_count};
    if (jump_has_ramp(world)) {
        habitat->keyframes = &habitat->ramp_end;
        habitat->keyframe_count = 1;
    }
    habitat->unit_world.surface_gravity = 1;
    return gravity_set_up(&habitat->unit_gravity, &habitat->unit_world, arena, error);
}

WorldKeyframe habitat_last(const Habitat *habitat) {
    size_t count = habitat->keyframe_count;
    return count > 0 ? habitat->keyframes[count - 1] : habitat->start;
}

static size_t keyframes_passed(const Habitat *habitat, double time) {
    size_t low = 0;
    size_t high = habitat->keyframe_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (habitat->keyframes[middle].time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

HabitatState habitat_state(const Habitat *habitat, double time) {
    size_t passed = keyframes_passed(habitat, time);
    WorldKeyframe from = passed > 0 ? habitat->keyframes[passed - 1] : habitat->start;
    HabitatState state = {from.radius, from.gravity, 0, habitat->start.radius - from.radius,
                          INFINITY};
    if (passed < habitat->keyframe_count) {
        WorldKeyframe to = habitat->keyframes[passed];
        double share = (time - from.time) / (to.time - from.time);
        state.radius += share * (to.radius - from.radius);
        state.rise -= share * (to.radius - from.radius);
        state.gravity += share * (to.gravity - from.gravity);
        state.growth = (to.radius - from.radius) / (to.time - from.time);
        state.valid_until = to.time;
    }
    return state;
}

Level habitat_level(const Habitat *habitat, const HabitatState *state, Vec2 place) {
    Level level = place_level(place, habitat->start.radius);
    bool is_over_launch = place.x == 0 && place.y <= habitat->start.radius;
    return (Level){level.radius, (is_over_launch ? place.y : level.height) - state->rise};
}

// The law keeps its shape, and stretches with the radius.
static double field_at(const Habitat *habitat, const HabitatState *state, Level level) {
    if (state->gravity == 0) {
        return 0;
    }
    if (jump_is_linear(&habitat->unit_world)) {
        return state->gravity * level.radius / state->radius;
    }
    double shrink = habitat->start.radius / state->radius;
    return state->gravity * gravity_strength(&habitat->unit_gravity,
                                             (Level){level.radius * shrink, level.height * shrink});
}

double habitat_gravity(const Habitat *habitat, const HabitatState *state, Level level) {
    return field_at(habitat, state, level) + habitat->spin * habitat->spin * level.radius;
}

// Gravity and the centrifugal term, then Coriolis's −2Ω × v, and the drag of air that turns with
// the world.
Vec2 habitat_acceleration(const Habitat *habitat, double time, Vec2 place, Vec2 velocity) {
    HabitatState state = habitat_state(habitat, time);
    Level level = habitat_level(habitat, &state, place);
    level.height =
        copysign(greater(fabs(level.height), LEAST_WALL_GAP * state.radius), level.height);
    double pull = level.radius > 0 ? habitat_gravity(habitat, &state, level) / level.radius : 0;
    double braking = habitat->drag * vec2_length(velocity);
    return (Vec2){pull * place.x + 2 * habitat->spin * velocity.y - braking * velocity.x,
                  pull * (place.y - habitat->start.radius) - 2 * habitat->spin * velocity.x -
                      braking * velocity.y};
}

// The laws of gravity. Gravity is positive away from the center, and never negative in the cavity.
#pragma once

#include "experiments/jump/jump.h"

// One place, measured both ways: the radius keeps its digits near the center, the height near the
// ground, even in a world the size of the Earth.
typedef struct {
    double radius, height;
} Level;

static inline Level level_outward(Level level, double distance) {
    return (Level){level.radius + distance, level.height - distance};
}

// How far `outer` lies beyond `inner`, by whichever measure has more digits.
static inline double level_distance(Level inner, Level outer) {
    return outer.radius < inner.height ? outer.radius - inner.radius : inner.height - outer.height;
}

typedef struct GravityLaw GravityLaw;

typedef struct {
    const GravityLaw *law;
    const JumpParameters *parameters;
    double scale;                  // m/s² for each unit of the law's own
    double weightless_radius;      // there is no gravity nearer the center
    const struct GravityRow *rows; // of a table
} Gravity;

struct GravityLaw {
    // Resolves and checks the law's own parameters; may be NULL.
    bool (*check)(JumpParameters *parameters, Error *error);
    // Sets the members of `gravity` after the first two; may be NULL.
    bool (*set_up)(Gravity *gravity, Arena *arena, Error *error);
    double (*strength)(const Gravity *gravity, Level level);
    // The integral of gravity over `length` > 0, beginning `start` meters outward of `origin`. The
    // three are kept apart so that a short length, or a small gap from a wall, keeps its digits.
    double (*work)(const Gravity *gravity, Level origin, double start, double length);
    // The levels where gravity is not smooth, from the center outward; false past the last. May be
    // NULL.
    bool (*kink)(const Gravity *gravity, size_t index, Level *level);
};

extern const GravityLaw gravity_power_law, gravity_shell_law, gravity_table_law;

static inline const GravityLaw *gravity_law(int law) {
    static const GravityLaw *const laws[] = {
        [JUMP_LAW_POWER] = &gravity_power_law,
        [JUMP_LAW_SHELL] = &gravity_shell_law,
        [JUMP_LAW_TABLE] = &gravity_table_law,
    };
    return laws[law];
}

// `parameters` must outlive `gravity`.
static inline bool gravity_set_up(Gravity *gravity, const JumpParameters *parameters, Arena *arena,
                                  Error *error) {
    const GravityLaw *law = gravity_law(parameters->law);
    *gravity = (Gravity){.law = law, .parameters = parameters};
    return !law->set_up || law->set_up(gravity, arena, error);
}

static inline double gravity_strength(const Gravity *gravity, Level level) {
    return gravity->law->strength(gravity, level);
}

// The energy that a unit mass gains in moving on by `distance`, from `start` outward of `origin`.
// Both are negative inward.
static inline double gravity_work_after(const Gravity *gravity, Level origin, double start,
                                        double distance) {
    if (distance == 0) {
        return 0;
    }
    return distance > 0 ? gravity->law->work(gravity, origin, start, distance)
                        : -gravity->law->work(gravity, origin, start + distance, -distance);
}

static inline double gravity_work(const Gravity *gravity, Level from, double distance) {
    return gravity_work_after(gravity, from, 0, distance);
}

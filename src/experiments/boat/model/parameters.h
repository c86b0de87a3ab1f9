// The boat's parameters, and what is worked out from them before a point runs.
// The hull's frame has x forward, y to port and z up. The world's has z up from still water.
#pragma once

#include "experiments/boat/hull/hull.h"
#include "experiments/boat/hull/hydrostatics.h"
#include "experiments/boat/model/wrench.h"
#include "experiments/boat/sea/sea.h"

enum { BOAT_MAX_STEPS = 10 * 1000 * 1000 };

// The bits of the `forces` parameter.
typedef enum {
    SWITCH_DAMPING,
    SWITCH_VISCOUS,
    SWITCH_PRESSURE_DRAG,
    SWITCH_SLAMMING,
    SWITCH_RADIATION,
    SWITCH_COUNT,
} ForceSwitch;

// The pressure on a face is (linear · U + quadratic · U²) |cos|^exponent.
typedef struct {
    double linear, quadratic, exponent;
} DragLaw;

enum { PHYSICS_GAME, PHYSICS_HYDRODYNAMIC };
enum { WEIGHT_BY_MASS, WEIGHT_BY_DRAFT, WEIGHT_BY_WATERLINE };
enum { RELEASE_BY_OFFSET, RELEASE_BY_HEIGHT };
enum { THRUST_BY_FORCE, THRUST_BY_RATIO };
enum { SLAMMING_MOMENTUM, SLAMMING_ARTICLE };
enum { SCHEDULE_TIME, SCHEDULE_THROTTLE, SCHEDULE_STEERING, SCHEDULE_FIELDS };

typedef enum { MODE_HEAVE, MODE_ROLL, MODE_PITCH, MODE_COUNT } Mode;

// What `set_up` works out. Vectors are in the hull's frame.
typedef struct {
    Vec3 center_of_mass, inertia;
    double weight, thrust;
    Twist added_mass;      // 0 without the radiation force
    Hydrostatics upright;  // at rest with no heel, and the trim that it takes
    Hydrostatics unheld;   // at rest with the heel and trim that it takes
    Hydrostatics floating; // where the motion comes to rest: `upright` under tow, else `unheld`
    double stiffness[MODE_COUNT], mode_inertia[MODE_COUNT];
    Attitude release_attitude;
    double floating_height, release_height; // of the center of mass
    double wavelength, wave_resolution;     // at waves.period: in m, and in triangles
    double panel_error;
    double flow_share; // of the point's work, that solving the flow takes in `set_up`
    double suggested_step;
    size_t step_count;
} BoatModel;

typedef struct {
    HullParameters hull;
    int weight_source;
    double mass, draft, waterline, baseline;
    RealList center_of_mass, inertia;
    double density, viscosity, gravity;
    RealList heel_angles;

    struct {
        int source;
        double offset, height, heel, trim, speed;
    } release;

    int physics; // the key `model`
    struct {
        int64_t panels;
        RealList frequencies;
    } hydrodynamics;
    unsigned forces;
    struct {
        double linear, quadratic, angular_linear, angular_quadratic;
    } damping;
    double form_factor_bow, form_factor_stern;
    DragLaw pressure_drag, suction;
    double reference_speed;
    struct {
        int model, ramp;
        double stopping_time, max_acceleration, ramp_exponent;
    } slamming;
    struct {
        RealList added_mass, linear_damping, quadratic_damping;
    } radiation;

    WaveParameters waves;
    struct {
        int source;
        double force, weight_ratio, angle;
        RealList position;
    } thrust;
    double rudder_area, roughness;
    Table schedule;
    double tow_speed; // NaN if the boat is free
    bool tow_is_fixed;

    int integrator;
    double time_step, duration;
    int64_t output_samples, output_frames;
    RealList output_times;

    BoatModel model;
} BoatParameters;

static inline bool boat_is_hydrodynamic(const BoatParameters *p) {
    return p->physics == PHYSICS_HYDRODYNAMIC;
}

// Of the game's forces, the hydrodynamic model keeps only friction.
static inline bool boat_has_force(const BoatParameters *p, ForceSwitch force) {
    return boat_is_hydrodynamic(p) ? force == SWITCH_VISCOUS : p->forces >> force & 1;
}

static inline bool boat_is_towed(const BoatParameters *p) {
    return !isnan(p->tow_speed);
}

static inline bool boat_is_powered(const BoatParameters *p) {
    return (p->thrust.source == THRUST_BY_RATIO ? p->thrust.weight_ratio : p->thrust.force) > 0;
}

// Whether the hydrodynamic model's forces on a moving boat act.
static inline bool boat_is_under_way(const BoatParameters *p) {
    return boat_is_hydrodynamic(p) &&
           (boat_is_towed(p) ? p->tow_speed > 0 : boat_is_powered(p) || p->release.speed != 0);
}

static inline bool boat_in_waves(const BoatParameters *p) {
    return p->waves.type != WAVES_NONE;
}

static inline Vec3 list_vector(RealList list, size_t first) {
    return (Vec3){list.values[first], list.values[first + 1], list.values[first + 2]};
}

// A parameter's list that holds this vector.
bool boat_vector_list(Vec3 vector, RealList *list, Arena *arena, Error *error);

// Of small oscillations, in s; infinite where nothing restores the boat.
double boat_natural_period(const BoatModel *model, Mode mode);

double boat_highest_frequency(const BoatModel *model); // in rad/s

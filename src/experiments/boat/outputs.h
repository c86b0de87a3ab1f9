// The places in the tables of axes and outputs.
#pragma once

#include "experiments/boat/boat.h"

enum {
    AXIS_SAMPLE,
    AXIS_COMPONENT,
    AXIS_HEEL,
    AXIS_FRAME,
    AXIS_PIECE,
    AXIS_CORNER,
    AXIS_ROW,
    AXIS_COLUMN,
    BOAT_AXIS_COUNT,
};

// The outputs of one mode's decay, in their order.
enum { DECAY_PERIOD, DECAY_RATIO, DECAY_LINEAR, DECAY_QUADRATIC, DECAY_OUTPUTS };

// An entry that is followed by a gap heads a run of outputs, in the order of the gap's enum.
enum {
    OUT_HULL_SIZE,
    OUT_TRIANGLE_COUNT,
    OUT_DISPLACEMENT,
    OUT_EQUILIBRIUM_DRAFT,
    OUT_EQUILIBRIUM_HEEL,
    OUT_EQUILIBRIUM_TRIM,
    OUT_DISPLACED_VOLUME,
    OUT_WATERPLANE_AREA,
    OUT_WETTED_AREA,
    OUT_CENTER_OF_BUOYANCY,
    OUT_CENTER_OF_FLOTATION,
    OUT_METACENTRIC_RADIUS,
    OUT_METACENTRIC_HEIGHT,
    OUT_LONGITUDINAL_RADIUS,
    OUT_LONGITUDINAL_HEIGHT,
    OUT_NATURAL_PERIOD,
    OUT_HEEL_ANGLE = OUT_NATURAL_PERIOD + MODE_COUNT,
    OUT_RIGHTING_ARM,
    OUT_RIGHTING_ARM_FREE_TRIM,
    OUT_FREE_TRIM,
    OUT_SAVITSKY_TRIM,
    OUT_SAVITSKY_RESISTANCE,

    OUT_TIME, // from here on, they need the motion
    OUT_HEAVE,
    OUT_ROLL_ANGLE,
    OUT_PITCH_ANGLE,
    OUT_YAW_ANGLE,
    OUT_POSITION,
    OUT_SPEED,
    OUT_LOWEST_POINT_HEIGHT,
    OUT_WET_SHARE,
    OUT_ENERGY,
    OUT_FORCE,
    OUT_MAX_DEPTH = OUT_FORCE + FORCE_COUNT,
    OUT_MAX_SLAMMING_IMPULSE,
    OUT_DECAY,
    OUT_SETTLING_TIME = OUT_DECAY + MODE_COUNT * DECAY_OUTPUTS,

    OUT_WAVE_ELEVATION,
    OUT_WAVELENGTH,
    OUT_WAVE_RESOLUTION,
    OUT_RESPONSE,
    OUT_RMS = OUT_RESPONSE + MODE_COUNT,

    OUT_TOP_SPEED = OUT_RMS + MODE_COUNT,
    OUT_TIME_TO_TOP_SPEED,
    OUT_RUNNING_TRIM,
    OUT_RESISTANCE,
    OUT_STOPPING_TIME,
    OUT_STOPPING_DISTANCE,
    OUT_TURNING_TIME,
    OUT_TURNING_DIAMETER,
    OUT_TURNING_SPEED_LOSS,
    OUT_DRIFT_ANGLE,
    OUT_BANK_ANGLE,

    OUT_FRAME_TIME, // from here on, the pictures
    OUT_PIECE_POSITION,
    OUT_PIECE_PRESSURE,
    OUT_PIECE_DRAG_PRESSURE,
    OUT_SURFACE_X,
    OUT_SURFACE_Y,
    OUT_SURFACE_ELEVATION,
    BOAT_OUTPUT_COUNT,
};

enum { SURFACE_NODES = 33 }; // along each side of the pictured water

extern const Axis BOAT_AXES[BOAT_AXIS_COUNT];
extern const Output BOAT_OUTPUTS[BOAT_OUTPUT_COUNT];

// Sets one element of an output whose last axis is `component`.
static inline void boat_set_vector(Point *point, size_t output, size_t index, Vec3 value) {
    point_set_real(point, output, 3 * index, value.x);
    point_set_real(point, output, 3 * index + 1, value.y);
    point_set_real(point, output, 3 * index + 2, value.z);
}

// Whether any output from `first` to the last is wanted.
static inline bool boat_wants_from(const RunContext *context, size_t first) {
    bool wanted = false;
    for (size_t output = first; output < BOAT_OUTPUT_COUNT; output++) {
        wanted |= context->wanted[output];
    }
    return wanted;
}

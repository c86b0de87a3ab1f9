#pragma once

#include "experiments/experiment.h"

enum {
    AXIS_ROW,
    AXIS_COLUMN,
    AXIS_CHANNEL,
    AXIS_COMPONENT,
    AXIS_BIN,
    AXIS_ORDER,
    AXIS_OUTLINE,
    AXIS_RAY,
    AXIS_SAMPLE,
    BLACK_HOLE_AXIS_COUNT
};

// Those of one job stand together; see black_hole_wants.
enum {
    OUT_IMAGE,
    OUT_RADIANCE,
    OUT_UNRESOLVED_RAYS,

    OUT_SCREEN_X,
    OUT_SCREEN_Y,

    OUT_FATE,
    OUT_DISK_RADIUS,
    OUT_REDSHIFT_FACTOR,
    OUT_IMAGE_ORDER,
    OUT_BOLOMETRIC_INTENSITY,
    OUT_DISK_AZIMUTH,
    OUT_SKY_DIRECTION,

    OUT_LINE_FREQUENCY,
    OUT_LINE_PROFILE,
    OUT_LINE_FLUX,
    OUT_ORDER_FLUX,

    OUT_SHADOW_ANGULAR_RADIUS,
    OUT_OUTLINE_POSITION_ANGLE,
    OUT_OUTLINE_ANGULAR_RADIUS,
    OUT_OUTLINE_X,
    OUT_OUTLINE_Y,

    OUT_IMPACT_PARAMETER,
    OUT_DEFLECTION,
    OUT_PATH_X,
    OUT_PATH_Y,
    BLACK_HOLE_OUTPUT_COUNT
};

typedef enum { FATE_SKY, FATE_HORIZON, FATE_DISK, FATE_UNRESOLVED } Fate;

enum { FLUX_ORDERS = 4 };

extern const Axis black_hole_axes[BLACK_HOLE_AXIS_COUNT];
extern const Output black_hole_outputs[BLACK_HOLE_OUTPUT_COUNT];

// Whether any output from `first` to `last` is wanted.
bool black_hole_wants(const RunContext *context, int first, int last);

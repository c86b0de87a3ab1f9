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
    AXIS_ENERGY,
    AXIS_BASELINE,
    BLACK_HOLE_AXIS_COUNT
};

enum {
    OUT_IMAGE,
    OUT_IMAGE16,
    OUT_RADIANCE,
    OUT_UNRESOLVED_RAYS,
    OUT_EXPOSURE,

    OUT_SCREEN_X,
    OUT_SCREEN_Y,
    OUT_CAMERA_RADIUS,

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
    OUT_LINE_ENERGY,
    OUT_LINE_PHOTONS,

    OUT_SHADOW_ANGULAR_RADIUS,
    OUT_OUTLINE_POSITION_ANGLE,
    OUT_OUTLINE_ANGULAR_RADIUS,
    OUT_OUTLINE_X,
    OUT_OUTLINE_Y,

    OUT_IMPACT_PARAMETER,
    OUT_DEFLECTION,
    OUT_PATH_X,
    OUT_PATH_Y,

    OUT_DELAY,
    OUT_ORDER_DISK_RADIUS,
    OUT_ORDER_DISK_AZIMUTH,
    OUT_ORDER_REDSHIFT_FACTOR,
    OUT_ORDER_DELAY,

    OUT_GRAVITATIONAL_RADIUS,
    OUT_GRAVITATIONAL_TIME,
    OUT_ANGULAR_SCALE,
    OUT_PEAK_TEMPERATURE,
    OUT_PIXEL_SIZE,
    OUT_SKY_X,
    OUT_SKY_Y,

    OUT_INTENSITY,
    OUT_FLUX_DENSITY,
    OUT_BLURRED_INTENSITY,
    OUT_BASELINE_LENGTH,
    OUT_VISIBILITY_AMPLITUDE,
    OUT_FIRST_NULL,

    OUT_SPECTRUM_ENERGY,
    OUT_SPECTRUM,

    OUT_LIGHT_CURVE_TIME,
    OUT_LIGHT_CURVE,
    OUT_ORDER_LIGHT_CURVE,
    OUT_LIGHT_CURVE_FLUX_DENSITY,
    OUT_CENTROID_X,
    OUT_CENTROID_Y,
    BLACK_HOLE_OUTPUT_COUNT
};

// A bit for each output.
typedef uint64_t OutputMask;
_Static_assert(BLACK_HOLE_OUTPUT_COUNT <= 64, "each output has a bit");
#define OUT_BIT(output) ((OutputMask)1 << OUT_##output)

#define PICTURE_OUTPUTS                                                                            \
    (OUT_BIT(IMAGE) | OUT_BIT(IMAGE16) | OUT_BIT(RADIANCE) | OUT_BIT(UNRESOLVED_RAYS) |            \
     OUT_BIT(EXPOSURE))
#define MAP_OUTPUTS                                                                                \
    (OUT_BIT(FATE) | OUT_BIT(DISK_RADIUS) | OUT_BIT(REDSHIFT_FACTOR) | OUT_BIT(IMAGE_ORDER) |      \
     OUT_BIT(BOLOMETRIC_INTENSITY) | OUT_BIT(DISK_AZIMUTH) | OUT_BIT(SKY_DIRECTION))
#define LINE_OUTPUTS                                                                               \
    (OUT_BIT(LINE_FREQUENCY) | OUT_BIT(LINE_PROFILE) | OUT_BIT(LINE_FLUX) | OUT_BIT(ORDER_FLUX) |  \
     OUT_BIT(LINE_ENERGY) | OUT_BIT(LINE_PHOTONS))
#define OUTLINE_OUTPUTS                                                                            \
    (OUT_BIT(OUTLINE_POSITION_ANGLE) | OUT_BIT(OUTLINE_ANGULAR_RADIUS) | OUT_BIT(OUTLINE_X) |      \
     OUT_BIT(OUTLINE_Y))
#define PATH_OUTPUTS (OUT_BIT(PATH_X) | OUT_BIT(PATH_Y))
#define DELAY_OUTPUTS (OUT_BIT(DELAY) | OUT_BIT(ORDER_DELAY))
#define ORDER_OUTPUTS                                                                              \
    (DELAY_OUTPUTS | OUT_BIT(ORDER_DISK_RADIUS) | OUT_BIT(ORDER_DISK_AZIMUTH) |                    \
     OUT_BIT(ORDER_REDSHIFT_FACTOR))
#define PIXEL_ANGLE_OUTPUTS (OUT_BIT(PIXEL_SIZE) | OUT_BIT(SKY_X) | OUT_BIT(SKY_Y))
#define UNIT_OUTPUTS                                                                               \
    (OUT_BIT(GRAVITATIONAL_RADIUS) | OUT_BIT(GRAVITATIONAL_TIME) | OUT_BIT(ANGULAR_SCALE) |        \
     OUT_BIT(PEAK_TEMPERATURE) | PIXEL_ANGLE_OUTPUTS)
#define VISIBILITY_OUTPUTS                                                                         \
    (OUT_BIT(BASELINE_LENGTH) | OUT_BIT(VISIBILITY_AMPLITUDE) | OUT_BIT(FIRST_NULL))
#define INTENSITY_OUTPUTS                                                                          \
    (OUT_BIT(INTENSITY) | OUT_BIT(FLUX_DENSITY) | OUT_BIT(BLURRED_INTENSITY) | VISIBILITY_OUTPUTS)
#define SPECTRUM_OUTPUTS (OUT_BIT(SPECTRUM_ENERGY) | OUT_BIT(SPECTRUM))
#define LIGHT_CURVE_OUTPUTS                                                                        \
    (OUT_BIT(LIGHT_CURVE_TIME) | OUT_BIT(LIGHT_CURVE) | OUT_BIT(ORDER_LIGHT_CURVE) |               \
     OUT_BIT(LIGHT_CURVE_FLUX_DENSITY) | OUT_BIT(CENTROID_X) | OUT_BIT(CENTROID_Y))

OutputMask outputs_wanted(const RunContext *context);

static inline bool any_wanted(const RunContext *context, OutputMask outputs) {
    return outputs_wanted(context) & outputs;
}

typedef enum { FATE_SKY, FATE_HORIZON, FATE_DISK, FATE_UNRESOLVED } Fate;

// The length of the axis `order`. Each further image is some twenty times fainter.
enum { FLUX_ORDERS = 4 };

extern const Axis black_hole_axes[BLACK_HOLE_AXIS_COUNT];
extern const Output black_hole_outputs[BLACK_HOLE_OUTPUT_COUNT];

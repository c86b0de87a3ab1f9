#include "experiments/black_hole/outputs.h"

static const char *const channels[] = {"red", "green", "blue", NULL};

const Axis black_hole_axes[] = {
    [AXIS_ROW] = {.name = "row", .help = "pixel row, from the top", .coordinate = "screen_y"},
    [AXIS_COLUMN] = {.name = "column", .help = "pixel column", .coordinate = "screen_x"},
    [AXIS_CHANNEL] = {.name = "channel", .help = "color channel", .labels = channels},
    [AXIS_COMPONENT] = {.name = "component", .help = "vector component", .labels = components_xyz},
    [AXIS_BIN] = {.name = "bin", .help = "frequency bin", .coordinate = "line_frequency"},
    [AXIS_ORDER] = {.name = "order", .help = "image order"},
    [AXIS_OUTLINE] = {.name = "outline_point",
                      .help = "point of the shadow's outline",
                      .coordinate = "outline_position_angle"},
    [AXIS_RAY] = {.name = "ray", .help = "ray of the beam", .coordinate = "impact_parameter"},
    [AXIS_SAMPLE] = {.name = "sample", .help = "point along a path"},
};

#define REAL(text, symbol) .name = (text), .type = OUTPUT_REAL, .unit = (symbol), .rtol = 1e-9
#define MAP .axes = {"row", "column"}, .on_request = true
#define ALONG(axis) .axes = {(axis)}, .on_request = true

const Output black_hole_outputs[] = {
    [OUT_IMAGE] = {.name = "image",
                   .type = OUTPUT_PIXEL,
                   .axes = {"row", "column", "channel"},
                   .help = "8-bit sRGB picture",
                   .atol = 1},
    [OUT_RADIANCE] = {.name = "radiance",
                      .type = OUTPUT_FLOAT,
                      .axes = {"row", "column", "channel"},
                      .rtol = 1e-4,
                      .atol = 1e-6,
                      .help = "linear sRGB radiance over the luminance at disk.temperature",
                      .on_request = true},
    [OUT_UNRESOLVED_RAYS] = {.name = "unresolved_rays",
                             .type = OUTPUT_INTEGER,
                             .help = "rays of the picture that met neither gas, sky nor horizon"},

    [OUT_SCREEN_X] = {REAL("screen_x", NULL), .axes = {"column"}, .help = "screen x"},
    [OUT_SCREEN_Y] = {REAL("screen_y", NULL), .axes = {"row"}, .help = "screen y"},

    [OUT_FATE] = {.name = "fate",
                  .type = OUTPUT_SMALL,
                  MAP,
                  .help = "fate; 0 sky, 1 horizon, 2 disk, 3 unresolved"},
    [OUT_DISK_RADIUS] = {REAL("disk_radius", "M"), MAP, .help = "radius on the disk; NaN off it"},
    [OUT_REDSHIFT_FACTOR] = {REAL("redshift_factor", NULL), MAP,
                             .help = "seen over emitted frequency; NaN off the disk"},
    [OUT_IMAGE_ORDER] = {.name = "image_order",
                         .type = OUTPUT_SMALL,
                         MAP,
                         .help = "earlier crossings of the equator; -1 off the disk"},
    [OUT_BOLOMETRIC_INTENSITY] = {REAL("bolometric_intensity", NULL), MAP, .atol = 1e-12,
                                  .help = "seen intensity over the peak emitted"},
    [OUT_DISK_AZIMUTH] = {REAL("disk_azimuth", "deg"), MAP, .atol = 1e-6,
                          .help = "azimuth on the disk; NaN off it"},
    [OUT_SKY_DIRECTION] = {REAL("sky_direction", NULL), .axes = {"row", "column", "component"},
                           .atol = 1e-8, .help = "point of the sky that is seen; NaN where none is",
                           .on_request = true},

    [OUT_LINE_FREQUENCY] = {REAL("line_frequency", NULL), ALONG("bin"),
                            .help = "seen over emitted frequency"},
    [OUT_LINE_PROFILE] = {REAL("line_profile", NULL), ALONG("bin"), .atol = 1e-12,
                          .help = "share of the flux per unit frequency ratio"},
    [OUT_LINE_FLUX] = {REAL("line_flux", "sr"), .help = "flux of the line", .on_request = true},
    [OUT_ORDER_FLUX] = {REAL("order_flux", "sr"), ALONG("order"),
                        .help = "flux of the line in each image"},

    [OUT_SHADOW_ANGULAR_RADIUS] = {REAL("shadow_angular_radius", "deg"),
                                   .help = "angular radius of the shadow"},
    [OUT_OUTLINE_POSITION_ANGLE] = {REAL("outline_position_angle", "deg"), ALONG("outline_point"),
                                    .help = "angle counterclockwise from the right"},
    [OUT_OUTLINE_ANGULAR_RADIUS] = {REAL("outline_angular_radius", "deg"), ALONG("outline_point"),
                                    .help = "angle from the hole's center to the shadow's edge"},
    [OUT_OUTLINE_X] = {REAL("outline_x", "M"), ALONG("outline_point"), .atol = 1e-12,
                       .help = "impact parameter to the right"},
    [OUT_OUTLINE_Y] = {REAL("outline_y", "M"), ALONG("outline_point"), .atol = 1e-12,
                       .help = "impact parameter upward"},

    [OUT_IMPACT_PARAMETER] = {REAL("impact_parameter", "M"), ALONG("ray"),
                              .help = "impact parameter"},
    [OUT_DEFLECTION] = {REAL("deflection", "deg"), ALONG("ray"), .atol = 1e-10,
                        .help = "deflection; NaN for a captured ray"},
    [OUT_PATH_X] = {REAL("path_x", "M"), .axes = {"ray", "sample"}, .atol = 1e-9, .help = "x",
                    .on_request = true},
    [OUT_PATH_Y] = {REAL("path_y", "M"), .axes = {"ray", "sample"}, .atol = 1e-9, .help = "y",
                    .on_request = true},
};

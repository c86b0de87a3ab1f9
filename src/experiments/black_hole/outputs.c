#include "experiments/black_hole/outputs.h"

#include "experiments/black_hole/parameters.h"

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
    [AXIS_SAMPLE] = {.name = "sample", .help = "point along a path, or time of a light curve"},
    [AXIS_ENERGY] = {.name = "energy", .help = "photon energy", .coordinate = "spectrum_energy"},
    [AXIS_BASELINE] = {.name = "baseline", .help = "baseline", .coordinate = "baseline_length"},
};

#define HOLE_REAL(text, symbol) .name = (text), .type = OUTPUT_REAL, .unit = (symbol), .rtol = 1e-9
#define BY_PIXEL .axes = {"row", "column"}, .on_request = true
#define ON_REQUEST_ALONG(axis) .axes = {(axis)}, .on_request = true
#define BY_ORDER_AND_PIXEL .axes = {"order", "row", "column"}, .on_request = true
#define ON_THE_SKY BY_PIXEL, .brings = {"sky_x", "sky_y", "pixel_size"}
#define OVER_TIME .on_request = true, .when = &with_spot, .brings = {"light_curve_time"}

const Output black_hole_outputs[] = {
    [OUT_IMAGE] = {.name = "image",
                   .type = OUTPUT_PIXEL,
                   .axes = {"row", "column", "channel"},
                   .help = "8-bit sRGB picture",
                   .atol = 1,
                   .seed = SEED_MATTERS},
    [OUT_IMAGE16] = {.name = "image16",
                     .type = OUTPUT_PIXEL16,
                     .axes = {"row", "column", "channel"},
                     .help = "16-bit sRGB picture",
                     .atol = 16,
                     .seed = SEED_MATTERS,
                     .on_request = true},
    [OUT_RADIANCE] = {.name = "radiance",
                      .type = OUTPUT_FLOAT,
                      .axes = {"row", "column", "channel"},
                      .rtol = 1e-4,
                      .atol = 1e-6,
                      .help = "linear sRGB radiance over the luminance at disk.temperature",
                      .seed = SEED_MATTERS,
                      .on_request = true},
    [OUT_UNRESOLVED_RAYS] = {.name = "unresolved_rays",
                             .type = OUTPUT_INTEGER,
                             .help = "rays of the picture that met neither gas, sky nor horizon"},
    [OUT_EXPOSURE] = {HOLE_REAL("exposure", NULL), .atol = 1e-4, .on_request = true,
                      .seed = SEED_MATTERS,
                      .help = "exposure of the picture in stops, as given or as auto chose it"},

    [OUT_SCREEN_X] = {HOLE_REAL("screen_x", NULL), .axes = {"column"}, .help = "screen x"},
    [OUT_SCREEN_Y] = {HOLE_REAL("screen_y", NULL), .axes = {"row"}, .help = "screen y"},
    [OUT_CAMERA_RADIUS] = {HOLE_REAL("camera_radius", "M"), .on_request = true,
                           .help = "radial coordinate that the camera has reached"},

    [OUT_FATE] = {.name = "fate",
                  .type = OUTPUT_SMALL,
                  BY_PIXEL,
                  .help = "fate; 0 sky, 1 horizon, 2 disk, 3 unresolved"},
    [OUT_DISK_RADIUS] = {HOLE_REAL("disk_radius", "M"), BY_PIXEL,
                         .help = "radius on the disk; NaN off it"},
    [OUT_REDSHIFT_FACTOR] = {HOLE_REAL("redshift_factor", NULL), BY_PIXEL,
                             .help = "seen over emitted frequency; NaN off the disk"},
    [OUT_IMAGE_ORDER] = {.name = "image_order",
                         .type = OUTPUT_SMALL,
                         BY_PIXEL,
                         .help = "earlier crossings of the equator; -1 off the disk"},
    [OUT_BOLOMETRIC_INTENSITY] = {HOLE_REAL("bolometric_intensity", NULL), BY_PIXEL, .atol = 1e-12,
                                  .help = "seen intensity over the peak emitted"},
    [OUT_DISK_AZIMUTH] = {HOLE_REAL("disk_azimuth", "deg"), BY_PIXEL, .atol = 1e-6,
                          .help = "azimuth on the disk; NaN off it"},
    [OUT_SKY_DIRECTION] = {HOLE_REAL("sky_direction", NULL), .axes = {"row", "column", "component"},
                           .atol = 1e-8, .help = "point of the sky that is seen; NaN where none is",
                           .on_request = true},

    [OUT_LINE_FREQUENCY] = {HOLE_REAL("line_frequency", NULL), ON_REQUEST_ALONG("bin"),
                            .help = "seen over emitted frequency"},
    [OUT_LINE_PROFILE] = {HOLE_REAL("line_profile", NULL), ON_REQUEST_ALONG("bin"), .atol = 1e-12,
                          .help = "share of the flux per unit frequency ratio"},
    [OUT_LINE_FLUX] = {HOLE_REAL("line_flux", "sr"), .help = "flux of the line",
                       .on_request = true},
    [OUT_ORDER_FLUX] = {HOLE_REAL("order_flux", "sr"), ON_REQUEST_ALONG("order"),
                        .help = "flux of the line in each image"},
    [OUT_LINE_ENERGY] = {HOLE_REAL("line_energy", "keV"), ON_REQUEST_ALONG("bin"),
                         .help = "photon energy"},
    [OUT_LINE_PHOTONS] = {HOLE_REAL("line_photons", "1/keV"), ON_REQUEST_ALONG("bin"),
                          .atol = 1e-12, .help = "share of the photons per keV",
                          .brings = {"line_energy"}},

    [OUT_SHADOW_ANGULAR_RADIUS] = {HOLE_REAL("shadow_angular_radius", "deg"),
                                   .help = "angular radius of the shadow"},
    [OUT_OUTLINE_POSITION_ANGLE] = {HOLE_REAL("outline_position_angle", "deg"),
                                    ON_REQUEST_ALONG("outline_point"),
                                    .help = "angle counterclockwise from the right"},
    [OUT_OUTLINE_ANGULAR_RADIUS] = {HOLE_REAL("outline_angular_radius", "deg"),
                                    ON_REQUEST_ALONG("outline_point"),
                                    .help = "angle from the hole's center to the shadow's edge"},
    [OUT_OUTLINE_X] = {HOLE_REAL("outline_x", "M"), ON_REQUEST_ALONG("outline_point"),
                       .atol = 1e-12, .help = "impact parameter to the right"},
    [OUT_OUTLINE_Y] = {HOLE_REAL("outline_y", "M"), ON_REQUEST_ALONG("outline_point"),
                       .atol = 1e-12, .help = "impact parameter upward"},

    [OUT_IMPACT_PARAMETER] = {HOLE_REAL("impact_parameter", "M"), ON_REQUEST_ALONG("ray"),
                              .help = "impact parameter"},
    [OUT_DEFLECTION] = {HOLE_REAL("deflection", "deg"), ON_REQUEST_ALONG("ray"), .atol = 1e-10,
                        .help = "deflection; NaN for a captured ray"},
    [OUT_PATH_X] = {HOLE_REAL("path_x", "M"), .axes = {"ray", "sample"}, .atol = 1e-9, .help = "x",
                    .on_request = true},
    [OUT_PATH_Y] = {HOLE_REAL("path_y", "M"), .axes = {"ray", "sample"}, .atol = 1e-9, .help = "y",
                    .on_request = true},

    [OUT_DELAY] = {HOLE_REAL("delay", "M"), BY_PIXEL,
                   .help = "coordinate time from the disk to the camera; NaN off the disk"},
    [OUT_ORDER_DISK_RADIUS] = {HOLE_REAL("order_disk_radius", "M"), BY_ORDER_AND_PIXEL,
                               .help = "radius in each image of the disk; NaN off it"},
    [OUT_ORDER_DISK_AZIMUTH] = {HOLE_REAL("order_disk_azimuth", "deg"), BY_ORDER_AND_PIXEL,
                                .atol = 1e-6,
                                .help = "azimuth in each image of the disk; NaN off it"},
    [OUT_ORDER_REDSHIFT_FACTOR] =
        {HOLE_REAL("order_redshift_factor", NULL), BY_ORDER_AND_PIXEL,
         .help = "seen over emitted frequency in each image of the disk; NaN off it"},
    [OUT_ORDER_DELAY] = {HOLE_REAL("order_delay", "M"), BY_ORDER_AND_PIXEL,
                         .help = "delay in each image of the disk; NaN off it"},

    [OUT_GRAVITATIONAL_RADIUS] = {HOLE_REAL("gravitational_radius", "m"), .on_request = true,
                                  .help = "a length of 1 M"},
    [OUT_GRAVITATIONAL_TIME] = {HOLE_REAL("gravitational_time", "s"), .on_request = true,
                                .help = "a time of 1 M"},
    [OUT_ANGULAR_SCALE] = {HOLE_REAL("angular_scale", "uas"), .on_request = true,
                           .help = "angle of 1 M on our sky"},
    [OUT_PEAK_TEMPERATURE] = {HOLE_REAL("peak_temperature", "K"), .on_request = true,
                              .when = &with_thermal_disk,
                              .help = "highest effective temperature of the disk"},
    [OUT_PIXEL_SIZE] = {HOLE_REAL("pixel_size", "uas"), .on_request = true,
                        .help = "side of a pixel on our sky"},
    [OUT_SKY_X] = {HOLE_REAL("sky_x", "uas"), ON_REQUEST_ALONG("column"),
                   .help = "offset to the west"},
    [OUT_SKY_Y] = {HOLE_REAL("sky_y", "uas"), ON_REQUEST_ALONG("row"),
                   .help = "offset to the north"},

    [OUT_INTENSITY] = {HOLE_REAL("intensity", "Jy"), ON_THE_SKY,
                       .help = "flux density in each pixel"},
    [OUT_FLUX_DENSITY] = {HOLE_REAL("flux_density", "Jy"), .on_request = true,
                          .help = "flux density within the view"},
    [OUT_BLURRED_INTENSITY] = {HOLE_REAL("blurred_intensity", "Jy"), ON_THE_SKY,
                               .help = "flux density in each pixel, through the beam"},
    [OUT_BASELINE_LENGTH] = {HOLE_REAL("baseline_length", "10^9 wavelengths"),
                             ON_REQUEST_ALONG("baseline"), .help = "length of the baseline"},
    [OUT_VISIBILITY_AMPLITUDE] = {HOLE_REAL("visibility_amplitude", "Jy"),
                                  ON_REQUEST_ALONG("baseline"), .help = "visibility amplitude"},
    [OUT_FIRST_NULL] = {.name = "first_null",
                        .type = OUTPUT_REAL,
                        .unit = "10^9 wavelengths",
                        .rtol = 1e-6,
                        .on_request = true,
                        .help =
                            "baseline of the amplitude's first minimum; NaN if none is in reach"},

    [OUT_SPECTRUM_ENERGY] = {HOLE_REAL("spectrum_energy", "keV"), ON_REQUEST_ALONG("energy"),
                             .when = &without_spot, .help = "photon energy"},
    [OUT_SPECTRUM] = {HOLE_REAL("spectrum", "keV/(s cm^2 keV)"), ON_REQUEST_ALONG("energy"),
                      .when = &without_spot, .help = "energy flux of the whole source"},

    [OUT_LIGHT_CURVE_TIME] = {HOLE_REAL("light_curve_time", "M"), ON_REQUEST_ALONG("sample"),
                              .when = &with_spot, .help = "time of arrival"},
    [OUT_LIGHT_CURVE] = {HOLE_REAL("light_curve", "M^2"), .axes = {"sample"}, OVER_TIME,
                         .help = "flux over the spot's central intensity at rest"},
    [OUT_ORDER_LIGHT_CURVE] = {HOLE_REAL("order_light_curve", "M^2"), .axes = {"sample", "order"},
                               OVER_TIME, .help = "light curve of each image"},
    [OUT_LIGHT_CURVE_FLUX_DENSITY] = {HOLE_REAL("light_curve_flux_density", "Jy"),
                                      .axes = {"sample"}, OVER_TIME,
                                      .help = "flux density of the spot"},
    [OUT_CENTROID_X] = {HOLE_REAL("centroid_x", "M"), .axes = {"sample"}, OVER_TIME, .atol = 1e-9,
                        .help = "center of the light, to the right; NaN with no light"},
    [OUT_CENTROID_Y] = {HOLE_REAL("centroid_y", "M"), .axes = {"sample"}, OVER_TIME, .atol = 1e-9,
                        .help = "center of the light, upward; NaN with no light"},
};

OutputMask outputs_wanted(const RunContext *context) {
    OutputMask wanted = 0;
    for (int output = 0; output < BLACK_HOLE_OUTPUT_COUNT; output++) {
        wanted |= (OutputMask)context->wanted[output] << output;
    }
    return wanted;
}

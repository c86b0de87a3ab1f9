#include "experiments/black_hole/parameters.h"

#include "experiments/black_hole/disk.h"
#include "experiments/black_hole/rays/camera_motion.h"

enum { MAX_SIDE = 32768 };

static const char *const models[] = {"exact", "article", NULL};
static const char *const tracers[] = {"closed_form", "rk4", NULL};
static const char *const precisions[] = {"double", "single", NULL};
static const char *const effects[] = {"bending", "doppler", "gravitational_shift", NULL};
static const char *const motions[] = {"hover", "orbit", "fall", NULL};
static const char *const projections[] = {"pinhole", "equirectangular", NULL};
static const char *const tone_maps[] = {"filmic", "linear", NULL};
static const char *const limbs[] = {"isotropic", "darkening", "brightening", NULL};
static const char *const emissions[] = {"disk", "volume", "spot", NULL};

static bool uses_rk4(const void *parameters) {
    return ((const BlackHoleParameters *)parameters)->tracer == TRACER_RK4;
}

static bool is_thick(const void *parameters) {
    return disk_drawn_thickness(&((const BlackHoleParameters *)parameters)->disk) > 0;
}

static bool has_sky_file(const void *parameters) {
    return ((const BlackHoleParameters *)parameters)->sky.file != NULL;
}

static bool camera_falls(const void *parameters) {
    return ((const BlackHoleParameters *)parameters)->camera.motion == CAMERA_FALLS;
}

static bool is_pinhole(const void *parameters) {
    return ((const BlackHoleParameters *)parameters)->camera.projection == PROJECTION_PINHOLE;
}

static bool gravity_shifts(const void *parameters) {
    return ((const BlackHoleParameters *)parameters)->effects & EFFECT_GRAVITATIONAL_SHIFT;
}

static bool has_break(const void *parameters) {
    return !isnan(((const BlackHoleParameters *)parameters)->line.break_radius);
}

static const Condition with_fall = {"camera.motion is fall", camera_falls};
static const Condition with_pinhole = {"camera.projection is pinhole", is_pinhole};
static const Condition with_shift = {"effects has gravitational_shift", gravity_shifts};
static const Condition with_rk4 = {"tracer is rk4", uses_rk4};
static const Condition with_thickness = {"disk.thickness is above 0", is_thick};
static const Condition with_sky_file = {"sky.file is given", has_sky_file};
static const Condition with_break = {"line.break_radius is given", has_break};

static int emission_of(const void *parameters) {
    return ((const BlackHoleParameters *)parameters)->emission;
}

static bool is_disk(const void *parameters) {
    return emission_of(parameters) == EMISSION_DISK;
}

static bool is_volume(const void *parameters) {
    return emission_of(parameters) == EMISSION_VOLUME;
}

static bool is_spot(const void *parameters) {
    return emission_of(parameters) == EMISSION_SPOT;
}

static bool is_not_spot(const void *parameters) {
    return !is_spot(parameters);
}

const Condition with_thermal_disk = {"emission is disk", is_disk};
static const Condition with_volume = {"emission is volume", is_volume};
const Condition with_spot = {"emission is spot", is_spot};
const Condition without_spot = {"emission is disk or volume", is_not_spot};

#define HOLE_MEMBER(name, kind)                                                                    \
    .key = #name, .type = PARAMETER_##kind, .offset = offsetof(BlackHoleParameters, name)

const Parameter black_hole_parameters[] = {
    {HOLE_MEMBER(model, CHOICE), .default_text = "\"exact\"", .choices = models,
     .help = "general relativity, or the article's first slope, gas speed, shift and temperature"},
    {HOLE_MEMBER(tracer, CHOICE), .default_text = "\"closed_form\"", .choices = tracers,
     .help = "how rays are followed; rk4 is the article's way"},
    {HOLE_MEMBER(angle_step, REAL), .unit = "deg", .default_text = "1", .range = {0.001, 30},
     .help = "step in the angle that a ray sweeps", .when = &with_rk4},
    {HOLE_MEMBER(precision, CHOICE), .default_text = "\"double\"", .choices = precisions,
     .help =
         "for tracing the picture's rays; single is for graphics cards, and needs --device opencl"},
    {HOLE_MEMBER(spin, REAL), .default_text = "0", .range = {-0.998, 0.998},
     .help = "a/M; positive turns with the disk. Needs model exact and tracer closed_form"},
    {HOLE_MEMBER(time, REAL), .unit = "M", .default_text = "0", .range = {-1e6, 1e6},
     .help = "turns each ring of the disk at its own orbital rate"},
    {HOLE_MEMBER(effects, FLAGS),
     .default_text = "[\"bending\", \"doppler\", \"gravitational_shift\"]", .choices = effects,
     .help = "what acts on the light"},
    {HOLE_MEMBER(max_order, INTEGER), .default_text = "100", .range = {0, 100},
     .help = "highest image order; a ray that crosses the equator again is unresolved"},

    {HOLE_MEMBER(camera.distance, REAL), .unit = "M", .default_text = "30",
     .range = {LEAST_CAMERA_RADIUS, 1e8},
     .help = "radial coordinate; outside the horizon, unless the camera falls"},
    {HOLE_MEMBER(camera.inclination, REAL), .unit = "deg", .default_text = "80", .range = {0, 180},
     .help = "from the axis; 0 is face-on, 90 edge-on"},
    {HOLE_MEMBER(camera.azimuth, REAL), .unit = "deg", .default_text = "0", .range = {-1e6, 1e6},
     .help = "about the axis, the way the disk turns"},
    {HOLE_MEMBER(camera.pan, REAL), .unit = "deg", .default_text = "0", .range = {-360, 360},
     .help = "turns the view to the right of the hole"},
    {HOLE_MEMBER(camera.tilt, REAL), .unit = "deg", .default_text = "0", .range = {-360, 360},
     .help = "turns the view upward, after the pan"},
    {HOLE_MEMBER(camera.roll, REAL), .unit = "deg", .default_text = "0", .range = {-360, 360},
     .help = "turns the picture counterclockwise, after the tilt"},
    {HOLE_MEMBER(camera.field_of_view, REAL), .unit = "deg", .default_text = "90",
     .range = {1e-8, 180, .below_max = true}, .help = "width of the view", .when = &with_pinhole},
    {HOLE_MEMBER(camera.width, INTEGER), .default_text = "960", .range = {1, MAX_SIDE},
     .help = "in pixels"},
    {HOLE_MEMBER(camera.height, INTEGER), .default_text = "540", .range = {1, MAX_SIDE},
     .help = "in pixels"},
    {HOLE_MEMBER(camera.supersampling, INTEGER), .default_text = "2", .range = {1, 16},
     .help = "rays along a pixel's side, for the picture and for intensity"},
    {HOLE_MEMBER(camera.adaptive_sampling, BOOLEAN), .default_text = "false",
     .help = "sends 64 or more rays through the pixels on thin rings and edges"},
    {HOLE_MEMBER(camera.projection, CHOICE), .default_text = "\"pinhole\"", .choices = projections,
     .help = "equirectangular shows the whole sky, 360 degrees by 180"},
    {HOLE_MEMBER(camera.motion, CHOICE), .default_text = "\"hover\"", .choices = motions,
     .help = "at rest, on a circular orbit the way the disk turns, or falling from rest far away"},
    {HOLE_MEMBER(camera.proper_time, REAL), .unit = "M", .default_text = "0", .range = {0, 1e6},
     .help = "on the camera's clock, since it fell past camera.distance", .when = &with_fall},

    {HOLE_MEMBER(disk.inner_radius, REAL), .unit = "M", .default_text = AUTO,
     .range = {1, 1e6, .above_min = true}, .help = "auto is the innermost stable orbit"},
    {HOLE_MEMBER(disk.outer_radius, REAL), .unit = "M", .default_text = "20",
     .range = {1, 1e6, .above_min = true},
     .help = "of the disk's rim; it must exceed the inner radius"},
    {HOLE_MEMBER(disk.temperature, REAL), .unit = "K", .default_text = AUTO, .range = {1000, 1e9},
     .help =
         "at the hottest radius; auto is 3500, more with positive spin, and 7000 for the article",
     .when = &with_thermal_disk},
    {HOLE_MEMBER(disk.opacity, REAL), .default_text = "0.9", .range = {0, 1},
     .help = "share of light that the disk stops face-on; 1 is opaque, 0 is no disk",
     .when = &with_thermal_disk},
    {HOLE_MEMBER(disk.turbulence, REAL), .default_text = "0.6", .range = {0, 1},
     .help = "strength of the eddies in temperature and density", .when = &with_thermal_disk},
    {HOLE_MEMBER(disk.thickness, REAL), .default_text = "0", .range = {0, 0.5},
     .help = "height of the gas over its radius, in the picture; 0 is a thin sheet",
     .when = &with_thermal_disk},
    {HOLE_MEMBER(disk.layers, INTEGER), .default_text = "12", .range = {2, 256},
     .help = "samples of the gas in one passage through the disk", .when = &with_thickness},
    {HOLE_MEMBER(disk.smooth_layers, BOOLEAN), .default_text = "false",
     .help = "samples a thick disk at the same depths in neighboring pixels, so it shows no weave"},
    {HOLE_MEMBER(disk.eddy_lifetime, REAL), .range = {0.01, 100},
     .help = "in orbits at the eddy's own radius; try 1. Without it, eddies last for ever",
     .when = &with_thermal_disk},

    {HOLE_MEMBER(sky.stars, REAL), .default_text = AUTO, .range = {0, 1e6},
     .help = "brightness of the random stars; auto is 1, or 0 with sky.file"},
    {HOLE_MEMBER(sky.galaxy, REAL), .default_text = "0", .range = {0, 1e6},
     .help = "brightness of a band like the Milky Way; try 1"},
    {HOLE_MEMBER(sky.file, FILE),
     .help = "an equirectangular PNG or JPEG; its center is behind the hole"},
    {HOLE_MEMBER(sky.brightness, REAL), .default_text = "1", .range = {0, 1e6},
     .help = "radiance of white in sky.file", .when = &with_sky_file},
    {HOLE_MEMBER(sky.shift, BOOLEAN), .default_text = "false",
     .help = "whether gravity and the camera's motion change the sky's color and brightness",
     .when = &with_shift},
    {HOLE_MEMBER(sky.blend_stars, BOOLEAN), .default_text = "false",
     .help = "crowded stars merge into a glow pixel by pixel, and not in blocks"},

    {HOLE_MEMBER(film.exposure, REAL), .default_text = "0", .range = {-40, 40},
     .help = "in stops: each one doubles the light; auto suits it to the disk",
     .may_be_auto = true},
    {HOLE_MEMBER(film.bloom, REAL), .default_text = "0.12", .range = {0, 1},
     .help = "share of the light that spreads into a glow"},
    {HOLE_MEMBER(film.tone_map, CHOICE), .default_text = "\"filmic\"", .choices = tone_maps,
     .help = "filmic rolls the highlights off; linear clips them at 1"},
    {HOLE_MEMBER(film.dither, BOOLEAN), .default_text = "false",
     .help = "scatters the rounding to 8 bits, so that dark gradients show no bands"},

    {HOLE_MEMBER(line.emissivity_index, REAL), .default_text = "3", .range = {-10, 10},
     .help = "q, for a line whose emitted intensity is r^-q"},
    {HOLE_MEMBER(line.break_radius, REAL), .unit = "M", .range = {1, 1e6},
     .help = "beyond it, the line's intensity falls with line.outer_emissivity_index"},
    {HOLE_MEMBER(line.outer_emissivity_index, REAL), .default_text = "3", .range = {-10, 10},
     .help = "q beyond the break", .when = &with_break},
    {HOLE_MEMBER(line.limb, CHOICE), .default_text = "\"isotropic\"", .choices = limbs,
     .help = "how the emitted intensity changes toward grazing angles"},
    {HOLE_MEMBER(line.energy, REAL), .unit = "keV", .default_text = "6.4", .range = {1e-12, 1e6},
     .help = "of the line at rest, for line_energy and line_photons"},
    {HOLE_MEMBER(line.opaque, BOOLEAN), .default_text = "true",
     .help = "whether the disk hides its own higher images from the line"},
    {HOLE_MEMBER(line.max_frequency, REAL), .default_text = "2", .range = {0.01, 1e6},
     .help = "end of the profile, over the emitted frequency"},
    {HOLE_MEMBER(line.bins, INTEGER), .default_text = "200", .range = {1, 10000},
     .help = "count of the profile's bins, which start from a frequency of 0"},
    {HOLE_MEMBER(line.rays, INTEGER), .default_text = "2000000", .range = {10000, 1e10},
     .help = "about how many rays sum the line"},

    {HOLE_MEMBER(outline_points, INTEGER), .default_text = "361", .range = {2, 100000},
     .help = "of the shadow's outline, both ends included"},
    {HOLE_MEMBER(beam.impact_parameters, REALS), .unit = "M", .default_text = AUTO,
     .range = {-1e6, 1e6}, .min_count = 1, .max_count = 100000,
     .help = "of equatorial rays from afar; positive goes the disk's way. auto spans the curve"},
    {HOLE_MEMBER(beam.samples, INTEGER), .default_text = "400", .range = {2, 10000},
     .help = "count of points on each ray's path"},

    {HOLE_MEMBER(emission, CHOICE), .default_text = "\"disk\"", .choices = emissions,
     .help = "what shines in pictures, intensities and spectra: the disk, a cloud or a hot spot"},
    {HOLE_MEMBER(frequency, REAL), .unit = "Hz", .range = {1e6, 1e21},
     .help = "at which intensity is observed"},
    {HOLE_MEMBER(source.mass, REAL), .unit = "solar masses", .range = {0.1, 1e12},
     .help = "of the hole"},
    {HOLE_MEMBER(source.distance, REAL), .unit = "pc", .range = {1, 1e11},
     .help = "from us to the hole"},
    {HOLE_MEMBER(source.accretion_rate, REAL), .unit = "kg/s", .range = {1, 1e30},
     .help = "gives the disk its true temperature", .when = &with_thermal_disk},
    {HOLE_MEMBER(source.hardening, REAL), .default_text = "1", .range = {1, 10},
     .help = "color over effective temperature, in intensity and spectrum",
     .when = &with_thermal_disk},
    {HOLE_MEMBER(source.right_ascension, REAL), .unit = "deg", .default_text = "0",
     .range = {0, 360}, .help = "for the header of a FITS file"},
    {HOLE_MEMBER(source.declination, REAL), .unit = "deg", .default_text = "0", .range = {-90, 90},
     .help = "for the header of a FITS file"},

    {HOLE_MEMBER(volume.emissivity, REAL), .unit = "erg/(s cm^3 Hz sr)", .default_text = "3e-18",
     .range = {1e-40, 1}, .help = "at the cloud's center, at 230 GHz", .when = &with_volume},
    {HOLE_MEMBER(volume.absorption, REAL), .default_text = "0", .range = {0, 1e12},
     .help = "A: absorption per cm over emissivity, at 230 GHz", .when = &with_volume},
    {HOLE_MEMBER(volume.spectral_index, REAL), .default_text = "0", .range = {-3, 5},
     .help = "alpha: emission goes as frequency^-alpha", .when = &with_volume},
    {HOLE_MEMBER(volume.radius, REAL), .unit = "M", .default_text = "10", .range = {1, 1e4},
     .help = "standard deviation of the Gaussian density", .when = &with_volume},
    {HOLE_MEMBER(volume.flatness, REAL), .default_text = "0", .range = {0, 1000},
     .help = "h: radius over height; 0 is a ball", .when = &with_volume},
    {HOLE_MEMBER(volume.angular_momentum, REAL), .default_text = "1", .range = {-1.5, 1.5},
     .help = "l0: 1 is about that of circular orbits, 0 is none", .when = &with_volume},
    {HOLE_MEMBER(volume.step, REAL), .default_text = "1", .range = {0.02, 1},
     .help = "scales the steps along each ray", .when = &with_volume},

    {HOLE_MEMBER(spot.radius, REAL), .unit = "M", .default_text = "8", .range = {1, 1000},
     .help = "of its circular orbit; it is at azimuth 0 at time 0", .when = &with_spot},
    {HOLE_MEMBER(spot.width, REAL), .unit = "M", .default_text = "0.5", .range = {0.01, 100},
     .help = "standard deviation of its Gaussian brightness", .when = &with_spot},
    {HOLE_MEMBER(spot.spectral_index, REAL), .default_text = "1", .range = {-3, 5},
     .help = "alpha: it is seen g^(3 + alpha) times as bright", .when = &with_spot},
    {HOLE_MEMBER(spot.flux_density, REAL), .unit = "Jy", .default_text = "1",
     .range = {1e-20, 1e10}, .help = "that it would have at rest, face-on and with no hole",
     .when = &with_spot},
    {HOLE_MEMBER(spot.orbits, REAL), .default_text = "1", .range = {1e-3, 1000},
     .help = "how many orbits the light curve covers; it starts at time", .when = &with_spot},
    {HOLE_MEMBER(spot.samples, INTEGER), .default_text = "128", .range = {1, 10000},
     .help = "count of the light curve's times, evenly spaced and without its end",
     .when = &with_spot},
    {HOLE_MEMBER(spot.rays, INTEGER), .default_text = AUTO, .range = {10000, 1e10},
     .help = "about how many rays sum the light curve; auto suits the width", .when = &with_spot},

    {HOLE_MEMBER(spectrum.energies, REALS), .unit = "keV", .default_text = AUTO,
     .range = {1e-12, 1e6}, .min_count = 1, .max_count = 10000,
     .help = "of the spectrum; auto is 81 that span four decades", .when = &without_spot},
    {HOLE_MEMBER(spectrum.rays, INTEGER), .default_text = AUTO, .range = {2000, 1e10},
     .help = "about how many rays sum the spectrum; auto is 200000, or 10000 for volume",
     .when = &without_spot},

    {HOLE_MEMBER(telescope.field_of_view, REAL), .unit = "uas", .range = {1e-12, 1e12},
     .help = "width of the view on our sky, in microarcseconds"},
    {HOLE_MEMBER(telescope.beam, REAL), .unit = "uas", .default_text = "20", .range = {1e-12, 1e12},
     .help = "full width at half height of the Gaussian beam, for blurred_intensity"},
    {HOLE_MEMBER(telescope.longest_baseline, REAL), .unit = "10^9 wavelengths",
     .default_text = "10", .range = {1e-12, 1e12},
     .help = "of the visibilities, which start from 0"},
    {HOLE_MEMBER(telescope.baselines, INTEGER), .default_text = "201", .range = {2, 100000},
     .help = "count of baseline lengths, both ends included"},
    {HOLE_MEMBER(telescope.baseline_angle, REAL), .unit = "deg", .default_text = "0",
     .range = {-360, 360},
     .help = "direction of the baselines, east of north; north is up and east is left"},
    {HOLE_MEMBER(telescope.date, REAL), .default_text = "51544", .range = {0, 1e6},
     .help = "modified Julian date, for the header of a FITS file"},
};

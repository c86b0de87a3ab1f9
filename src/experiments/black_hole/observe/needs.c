#include "experiments/black_hole/observe/needs.h"

#include "experiments/black_hole/jobs.h"
#include "experiments/black_hole/observe/spot.h"
#include "experiments/black_hole/observe/units.h"
#include "experiments/black_hole/rays/camera_motion.h"

enum { AUTO_ENERGIES = 81, AUTO_DISK_RAYS = 200000, AUTO_GAS_RAYS = 10000 };

// The automatic energies span this many decades. The disk's end at this multiple of kT, far down
// Wien's tail, and the cloud's have 230 GHz in their middle.
#define AUTO_DECADES 4.0
#define HIGHEST_OVER_KT 30
#define HIGHEST_CLOUD_FREQUENCY 23e12

// From nearer than this, in M, perspective and the camera's own blueshift change a flux by
// several percent.
#define NEAR_CAMERA 300

// The temperatures whose colors the picture can show, in K.
#define COLDEST_COLOR 1000
#define HOTTEST_COLOR 1e9

// The spot gets this many rays for each square of its own width (or of 1 M, if that is less) that
// fits into a square as wide as its orbit's radius and a margin, in M, for the lensed images.
#define SPOT_RAYS_PER_SQUARE 300
#define SPOT_MARGIN 8
#define MOST_AUTO_SPOT_RAYS 5e7

#define ANGLE_OUTPUTS (OUT_BIT(ANGULAR_SCALE) | PIXEL_ANGLE_OUTPUTS | INTENSITY_OUTPUTS)

// A point's parameters, with the outputs that it is to make.
typedef struct {
    BlackHoleParameters *parameters;
    OutputMask outputs;
    Error *error;
} PointNeeds;

// For a message: the name of one of these outputs that the point makes, or NULL. It prefers one
// whose `brings` adds others, as the user is likelier to have asked for that than for those.
static const char *asker(const PointNeeds *needs, OutputMask among) {
    const char *name = NULL;
    for (OutputMask asked = needs->outputs & among; asked; asked &= asked - 1) {
        const Output *output = &black_hole_outputs[__builtin_ctzll(asked)];
        name = output->name;
        if (output->brings[0]) {
            break;
        }
    }
    return name;
}

// `user` is what needs the key, or NULL if nothing does.
static bool require(const PointNeeds *needs, const char *user, const char *key, double value,
                    const char *unit) {
    return !user || !isnan(value) ||
           FAIL_PARAMETER(needs->error, key, "%s needs %s, in %s; add it to the parameters", user,
                          key, unit);
}

static bool require_mass(const PointNeeds *needs, const char *user) {
    return require(needs, user, "source.mass", needs->parameters->source.mass, "solar masses");
}

static bool require_distance(const PointNeeds *needs, const char *user) {
    return require(needs, user, "source.distance", needs->parameters->source.distance, "parsecs");
}

static bool resolve_temperature(const PointNeeds *needs) {
    BlackHoleParameters *parameters = needs->parameters;
    if (isnan(parameters->source.accretion_rate) || parameters->emission != EMISSION_DISK) {
        return true;
    }
    if (parameters->model != MODEL_EXACT) {
        return FAIL_PARAMETER(needs->error, "source.accretion_rate",
                              "source.accretion_rate heats the disk of model exact only; use that "
                              "model, or give disk.temperature in its place");
    }
    if (!require_mass(needs, "source.accretion_rate")) {
        return false;
    }
    double kelvin = true_peak_temperature(parameters);
    resolve_auto(&parameters->disk.temperature, kelvin);
    if (parameters->disk.temperature != kelvin) {
        return FAIL_PARAMETER(needs->error, "disk.temperature",
                              "source.accretion_rate already sets the disk's temperature, to %.4g "
                              "K; remove it or disk.temperature",
                              kelvin);
    }
    if (asker(needs, PICTURE_OUTPUTS) && (kelvin < COLDEST_COLOR || kelvin > HOTTEST_COLOR)) {
        return FAIL_PARAMETER(
            needs->error, "source.accretion_rate",
            "source.accretion_rate heats the disk to %.3g K, but a picture has "
            "colors from %g to %g K; change it, or ask for intensity and not image",
            kelvin, (double)COLDEST_COLOR, HOTTEST_COLOR);
    }
    return true;
}

static bool resolve_field(const PointNeeds *needs) {
    BlackHoleParameters *parameters = needs->parameters;
    const char *key = "telescope.field_of_view";
    if (parameters->field_source != FIELD_OF_TELESCOPE) {
        return true;
    }
    if (!require_mass(needs, key) || !require_distance(needs, key)) {
        return false;
    }
    double half_width = 0.5 * parameters->telescope.field_of_view * RADIANS_PER_MICROARCSECOND /
                        camera_to_sky(parameters);
    const double narrowest = 1e-10; // about that of camera.field_of_view
    if (half_width > 1 || half_width < narrowest) {
        return FAIL_PARAMETER(needs->error, key,
                              "telescope.field_of_view spans %.3g M, too %s for a camera at %g M; "
                              "change it or camera.distance, and check source.mass and "
                              "source.distance",
                              2 * half_width * parameters->camera.distance,
                              half_width > 1 ? "much" : "little", parameters->camera.distance);
    }
    parameters->camera.field_of_view = 2 * portable_atan(half_width) / RADIANS_PER_DEGREE;
    return true;
}

static bool check_units(const PointNeeds *needs) {
    const BlackHoleParameters *parameters = needs->parameters;
    // The outputs that need the distance, the mass, the frequency and the disk's temperature.
    OutputMask distant = ANGLE_OUTPUTS | OUT_BIT(SPECTRUM);
    OutputMask massive = distant | OUT_BIT(GRAVITATIONAL_RADIUS) | OUT_BIT(GRAVITATIONAL_TIME);
    OutputMask tuned = INTENSITY_OUTPUTS;
    if (parameters->emission == EMISSION_VOLUME && parameters->volume.absorption > 0) {
        massive |= PICTURE_OUTPUTS;
        tuned |= PICTURE_OUTPUTS;
    }
    OutputMask heated = parameters->emission == EMISSION_DISK
                            ? INTENSITY_OUTPUTS | SPECTRUM_OUTPUTS | OUT_BIT(PEAK_TEMPERATURE)
                            : 0;
    return require_mass(needs, asker(needs, massive)) &&
           require_distance(needs, asker(needs, distant)) &&
           require(needs, asker(needs, tuned), "frequency", parameters->frequency, "Hz") &&
           require(needs, asker(needs, heated), "source.accretion_rate",
                   parameters->disk.temperature, "kg/s (or else disk.temperature)");
}

// `user` is what needs true rays and true shifts.
static bool require_relativity(const PointNeeds *needs, const char *user) {
    const BlackHoleParameters *parameters = needs->parameters;
    if (parameters->model != MODEL_EXACT) {
        return FAIL_PARAMETER(needs->error, "model", "%s needs model exact", user);
    }
    return parameters->effects == ALL_EFFECTS ||
           FAIL_PARAMETER(needs->error, "effects", "%s needs all three effects; remove that key",
                          user);
}

static bool check_physics(const PointNeeds *needs) {
    const BlackHoleParameters *parameters = needs->parameters;
    const char *timed =
        parameters->emission == EMISSION_SPOT ? "emission spot" : asker(needs, DELAY_OUTPUTS);
    const char *traced = parameters->emission == EMISSION_VOLUME ? "emission volume" : timed;
    if (traced && parameters->tracer != TRACER_CLOSED_FORM) {
        return FAIL_PARAMETER(needs->error, "tracer", "%s needs tracer closed_form", traced);
    }
    double photon_orbit = spacetime_photon_orbit(parameters->spin);
    if (parameters->emission == EMISSION_SPOT && parameters->spot.radius <= photon_orbit) {
        return FAIL_PARAMETER(needs->error, "spot.radius",
                              "spot.radius is %g, but gas can only orbit outside the photon orbit "
                              "at %.9g; raise it",
                              parameters->spot.radius, photon_orbit);
    }
    if (asker(needs, PATH_OUTPUTS) && asker(needs, LIGHT_CURVE_OUTPUTS) &&
        parameters->spot.samples != parameters->beam.samples) {
        return FAIL_PARAMETER(needs->error, "spot.samples",
                              "light curves and the beam's paths share the axis sample; make "
                              "spot.samples and beam.samples equal, or ask for them in two runs");
    }
    bool is_plain = parameters->effects == 0 && parameters->model == MODEL_EXACT;
    return (parameters->emission != EMISSION_VOLUME ||
            require_relativity(needs, "emission volume")) &&
           (parameters->emission != EMISSION_SPOT || is_plain ||
            require_relativity(needs, "emission spot")) &&
           (parameters->line.limb == LIMB_ISOTROPIC || require_relativity(needs, "line.limb"));
}

static bool check_telescope(const PointNeeds *needs) {
    const BlackHoleParameters *parameters = needs->parameters;
    const char *imaged = parameters->field_source == FIELD_OF_TELESCOPE
                             ? "telescope.field_of_view"
                             : asker(needs, PIXEL_ANGLE_OUTPUTS | INTENSITY_OUTPUTS);
    const char *distant = imaged ? imaged : asker(needs, SPECTRUM_OUTPUTS | LIGHT_CURVE_OUTPUTS);
    if (distant && parameters->camera.motion != CAMERA_HOVERS) {
        return FAIL_PARAMETER(needs->error, "camera.motion",
                              "%s is for a telescope at rest, and needs camera.motion hover",
                              distant);
    }
    return !imaged || parameters->camera.projection == PROJECTION_PINHOLE ||
           FAIL_PARAMETER(needs->error, "camera.projection", "%s needs camera.projection pinhole",
                          imaged);
}

static bool choose_energies(BlackHoleParameters *parameters, Arena *arena, Error *error) {
    double *values = ARENA_NEW(arena, double, AUTO_ENERGIES, error);
    double highest = parameters->emission == EMISSION_DISK
                         ? HIGHEST_OVER_KT * BOLTZMANN_CONSTANT * parameters->disk.temperature *
                               parameters->source.hardening
                         : PLANCK_CONSTANT * HIGHEST_CLOUD_FREQUENCY;
    for (int i = 0; values && i < AUTO_ENERGIES; i++) {
        double decades = AUTO_DECADES * i / (AUTO_ENERGIES - 1) - AUTO_DECADES;
        values[i] = highest / JOULES_PER_KEV * portable_pow(10, decades);
    }
    parameters->spectrum.energies = (RealList){values, AUTO_ENERGIES};
    return values != NULL;
}

static void choose_rays(BlackHoleParameters *parameters) {
    if (parameters->spectrum.rays == INTEGER_AUTO) {
        parameters->spectrum.rays =
            parameters->emission == EMISSION_DISK ? AUTO_DISK_RAYS : AUTO_GAS_RAYS;
    }
    SpotParameters *spot = &parameters->spot;
    if (spot->rays == INTEGER_AUTO) {
        double widths = (spot->radius + SPOT_MARGIN) / fmin(spot->width, 1);
        spot->rays = (int64_t)fmin(SPOT_RAYS_PER_SQUARE * widths * widths, MOST_AUTO_SPOT_RAYS);
    }
}

bool observation_resolve(BlackHoleParameters *parameters, const RunContext *context, Arena *arena,
                         Error *error) {
    PointNeeds needs = {parameters, outputs_wanted(context), error};
    needs.outputs &=
        parameters->emission == EMISSION_SPOT ? ~SPECTRUM_OUTPUTS : ~LIGHT_CURVE_OUTPUTS;
    if (!resolve_temperature(&needs) || !resolve_field(&needs) || !check_units(&needs) ||
        !check_physics(&needs) || !check_telescope(&needs)) {
        return false;
    }
    choose_rays(parameters);
    TelescopeParameters *telescope = &parameters->telescope;
    telescope->used_beam = needs.outputs & OUT_BIT(BLURRED_INTENSITY) ? telescope->beam : 0;
    telescope->used_baselines = needs.outputs & VISIBILITY_OUTPUTS ? telescope->baselines : 0;
    return parameters->spectrum.energies.count > 0 || choose_energies(parameters, arena, error);
}

// The cloud ends at the horizon, and coordinate time does too.
static bool check_outside(const BlackHoleParameters *parameters, OutputMask outputs, Error *error) {
    const char *user = parameters->emission == EMISSION_VOLUME ? "emission volume"
                       : parameters->emission == EMISSION_SPOT ? "emission spot"
                       : outputs & DELAY_OUTPUTS               ? "a delay"
                                                               : NULL;
    return !user || camera_observer(parameters).u * spacetime_horizon(parameters->spin) < 1 ||
           FAIL_PARAMETER(error, "camera.proper_time",
                          "the camera has fallen through the horizon, but %s needs it outside; "
                          "lower camera.proper_time or raise camera.distance",
                          user);
}

bool observation_plan(const BlackHoleParameters *parameters, const RunContext *context, Plan *plan,
                      Error *error) {
    OutputMask outputs = outputs_wanted(context);
    plan->lengths[AXIS_ENERGY] = parameters->spectrum.energies.count;
    plan->lengths[AXIS_BASELINE] = (size_t)parameters->telescope.used_baselines;
    if (!(outputs & PATH_OUTPUTS)) {
        plan->lengths[AXIS_SAMPLE] = (size_t)parameters->spot.samples;
    }
    if ((outputs & LIGHT_CURVE_OUTPUTS) && parameters->emission == EMISSION_SPOT) {
        plan->memory_bytes += light_curve_bytes(parameters);
    }
    if ((outputs & INTENSITY_OUTPUTS) && !context->wanted[OUT_INTENSITY]) {
        plan->memory_bytes += (double)camera_pixel_count(&parameters->camera) * sizeof(double);
    }
    if ((outputs & INTENSITY_OUTPUTS) && parameters->camera.distance < NEAR_CAMERA) {
        run_note(context, "the image in janskys is that of a camera close to the hole; for what a "
                          "telescope sees, set camera.distance to 10000");
    }
    return check_outside(parameters, outputs, error);
}

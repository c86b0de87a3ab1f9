// Resolves "auto" values, and checks the parameters against each other.
#include "experiments/black_hole/parameters.h"
#include "experiments/black_hole/rays/camera_motion.h"
#include "experiments/black_hole/rays/spacetime.h"
#include "numerics/portable_math.h"

enum { MAX_PIXELS = 1 << 27 };

// The automatic beam's impact parameters exceed that of capture by 10⁻³ M up to 10² M.
enum { AUTO_BEAM_RAYS = 128, AUTO_BEAM_FIRST_DECADE = -3, AUTO_BEAM_DECADES = 5 };

// The automatic temperatures, in K. They are no real disk's: they put its light among the visible
// colors.
#define EXACT_KELVIN 3500
#define ARTICLE_KELVIN 7000

// The limits within which single precision has been measured. The first is the camera's distance in
// M: the cloud's formulas hold its eighth power, which must fit a float. The second is a pixel's
// angle in degrees, which is some thirty roundings of a direction.
#define FARTHEST_IN_SINGLE 1000
#define FINEST_IN_SINGLE 1e-4

// A ray that ends up on the photon orbit, of radius r, has the impact parameter 3√r − a.
static bool choose_beam(BlackHoleParameters *parameters, Arena *arena, Error *error) {
    double *values = ARENA_NEW(arena, double, AUTO_BEAM_RAYS, error);
    if (!values) {
        return false;
    }
    double critical = 3 * sqrt(spacetime_photon_orbit(parameters->spin)) - parameters->spin;
    for (int i = 0; i < AUTO_BEAM_RAYS; i++) {
        double decades = (double)AUTO_BEAM_DECADES * i / (AUTO_BEAM_RAYS - 1);
        values[i] = critical + portable_pow(10, AUTO_BEAM_FIRST_DECADE + decades);
    }
    parameters->beam.impact_parameters = (RealList){values, AUTO_BEAM_RAYS};
    return true;
}

// Spin draws the hot inner edge in. The disk must then be hotter, or only that edge would show.
static double choose_temperature(const BlackHoleParameters *parameters) {
    if (parameters->model == MODEL_ARTICLE) {
        return ARTICLE_KELVIN;
    }
    double shrinkage =
        spacetime_innermost_stable_orbit(0) / spacetime_innermost_stable_orbit(parameters->spin);
    return EXACT_KELVIN * fmax(1, shrinkage);
}

static bool check_radii(const BlackHoleParameters *parameters, Error *error) {
    const DiskParameters *disk = &parameters->disk;
    double horizon = spacetime_horizon(parameters->spin);
    bool article = parameters->model == MODEL_ARTICLE;
    double lowest = article ? horizon : spacetime_photon_orbit(parameters->spin);
    if (disk->inner_radius < lowest * (1 + LEAST_MARGIN)) {
        return FAIL_PARAMETER(error, "disk.inner_radius",
                              "disk.inner_radius is %.9g, but gas can only orbit outside the %s at "
                              "%.9g; raise it, or use \"auto\"",
                              disk->inner_radius, article ? "horizon" : "photon orbit", lowest);
    }
    if (disk->outer_radius <= disk->inner_radius) {
        return FAIL_PARAMETER(error, "disk.outer_radius",
                              "disk.outer_radius is %g, but the inner radius is %g; raise it",
                              disk->outer_radius, disk->inner_radius);
    }
    return true;
}

static bool check_precision(const BlackHoleParameters *parameters, Error *error) {
    const CameraParameters *camera = &parameters->camera;
    bool too_fine = camera->projection == PROJECTION_PINHOLE &&
                    camera->field_of_view < FINEST_IN_SINGLE * (double)camera->width;
    const char *obstacle = parameters->tracer == TRACER_RK4        ? "tracer rk4"
                           : parameters->emission == EMISSION_SPOT ? "emission spot"
                           : camera->distance > FARTHEST_IN_SINGLE ? "a camera.distance above 1000"
                           : too_fine ? "pixels finer than 0.0001 degrees"
                                      : NULL;
    return parameters->precision == PRECISION_DOUBLE || !obstacle ||
           FAIL_PARAMETER(error, "precision", "precision single does not go with %s; use double",
                          obstacle);
}

bool black_hole_resolve(BlackHoleParameters *parameters, Arena *arena, Error *error) {
    if (parameters->spin != 0 &&
        (parameters->model != MODEL_EXACT || parameters->tracer != TRACER_CLOSED_FORM)) {
        return FAIL_PARAMETER(error, "spin",
                              "the article's model and its rk4 tracer have no spin; set spin to 0, "
                              "or use model exact with tracer closed_form");
    }
    if (camera_pixel_count(&parameters->camera) > MAX_PIXELS) {
        return FAIL_PARAMETER(error, "camera.width",
                              "the picture would have more than %d pixels; lower camera.width or "
                              "camera.height",
                              MAX_PIXELS);
    }
    resolve_auto(&parameters->disk.inner_radius,
                 spacetime_innermost_stable_orbit(parameters->spin));
    resolve_auto(&parameters->disk.temperature, choose_temperature(parameters));
    resolve_auto(&parameters->sky.stars, parameters->sky.file ? 0 : 1);
    return camera_motion_check(parameters, error) && check_radii(parameters, error) &&
           check_precision(parameters, error) &&
           (parameters->beam.impact_parameters.count > 0 || choose_beam(parameters, arena, error));
}

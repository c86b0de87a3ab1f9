// A camera that falls from rest far away has E = 1 and L = Q = 0 in Carter's equations, so θ stays
// as it is, and with β² = 2r / (r² + a²),
//     Σ dr/dτ = −β (r² + a²),    dφ/dr = −aβ / Δ.
// The second is singular at the horizon. The ingoing azimuth, φ + ∫ a dr/Δ, is not: since
// Δ = (1 − β²)(r² + a²), it changes at the rate a / ((1 + β)(r² + a²)).
#include "experiments/black_hole/rays/camera_motion.h"

#include "numerics/gauss.h"
#include "numerics/portable_math.h"
#include "numerics/root.h"

// A fall also ends this far outside the inner horizon, as a share of it. Past that horizon, what
// the camera sees is not decided by anything outside the hole.
#define INNER_HORIZON_MARGIN 1e-3

// An orbit this near the speed of light has a Lorentz factor of 700.
#define FASTEST_ORBIT (1 - 1e-6)

// On the horizon itself, the light from straight ahead stands still, and its ray has no end. A
// camera that is nearer to it than this is put this far outside.
#define HORIZON_CLEARANCE 1e-10

// Stands for infinity in the integral of the azimuth, which then lacks a over this.
#define FALL_START 1e16

typedef struct {
    double spin, cos_polar;
    double first_radius, time;
} Fall;

typedef double FallRate(const Fall *fall, double radius);

// In panels of at most one unit of ln r, over which 16 points take either rate to rounding.
static double integrate_over_radius(FallRate *rate, const Fall *fall, double low, double high) {
    double span = portable_log(high / low);
    int panels = 1 + (int)fabs(span);
    double half_width = 0.5 * span / panels;
    double sum = 0;
    for (int panel = 0; panel < panels; panel++) {
        for (int i = 0; i < GAUSS_POINTS; i++) {
            double radius = low * portable_exp(half_width * (2 * panel + 1 + gauss_nodes[i]));
            sum += gauss_weights[i] * radius * rate(fall, radius);
        }
    }
    return sum * half_width;
}

static double time_rate(const Fall *fall, double radius) {
    double height = fall->spin * fall->cos_polar;
    return (radius * radius + height * height) /
           sqrt(2 * radius * (radius * radius + fall->spin * fall->spin));
}

static double azimuth_rate(const Fall *fall, double radius) {
    double squares = radius * radius + fall->spin * fall->spin;
    return fall->spin / ((1 + sqrt(2 * radius / squares)) * squares);
}

static double time_to_reach(const Fall *fall, double radius) {
    return integrate_over_radius(time_rate, fall, radius, fall->first_radius);
}

static double lateness(const void *context, double radius) {
    const Fall *fall = context;
    return time_to_reach(fall, radius) - fall->time;
}

static Fall fall_of(const BlackHoleParameters *parameters) {
    const CameraParameters *camera = &parameters->camera;
    return (Fall){parameters->spin, cos_degrees(camera->inclination), camera->distance,
                  camera->proper_time};
}

static double last_radius(const BlackHoleParameters *parameters) {
    if (parameters->tracer == TRACER_RK4) {
        return spacetime_horizon(parameters->spin) * (1 + LEAST_MARGIN);
    }
    return fmax(spacetime_inner_horizon(parameters->spin) * (1 + INNER_HORIZON_MARGIN),
                LEAST_CAMERA_RADIUS);
}

static bool check_fall(const BlackHoleParameters *parameters, Error *error) {
    Fall fall = fall_of(parameters);
    double last = last_radius(parameters);
    const char *place = parameters->tracer == TRACER_RK4 ? "the horizon, which rk4 cannot pass"
                        : last > LEAST_CAMERA_RADIUS     ? "the inner horizon"
                                                         : "the center";
    if (fall.first_radius < last) {
        return FAIL_PARAMETER(error, "camera.distance",
                              "camera.distance is %.9g, but a fall ends at %.9g, just short of %s; "
                              "raise it",
                              fall.first_radius, last, place);
    }
    double longest = time_to_reach(&fall, last);
    return fall.time <= longest ||
           FAIL_PARAMETER(error, "camera.proper_time",
                          "camera.proper_time is %.9g, but the fall ends after %.9g, just short of "
                          "%s; lower it, or raise camera.distance",
                          fall.time, longest, place);
}

bool camera_motion_check(const BlackHoleParameters *parameters, Error *error) {
    const CameraParameters *camera = &parameters->camera;
    if (camera->motion != CAMERA_HOVERS &&
        (parameters->model != MODEL_EXACT || parameters->effects != ALL_EFFECTS)) {
        return FAIL_PARAMETER(error, "camera.motion",
                              "a moving camera needs model exact and all three effects; use them, "
                              "or set camera.motion to hover");
    }
    if (camera->motion == CAMERA_FALLS) {
        return check_fall(parameters, error);
    }
    double horizon = spacetime_horizon(parameters->spin);
    if (camera->distance < horizon * (1 + LEAST_MARGIN)) {
        return FAIL_PARAMETER(error, "camera.distance",
                              "camera.distance is %.9g, but the horizon is at %.9g; move the "
                              "camera outside it by a millionth or more, or set camera.motion to "
                              "fall",
                              camera->distance, horizon);
    }
    return fabs(camera_observer(parameters).orbit_speed) < FASTEST_ORBIT ||
           FAIL_PARAMETER(error, "camera.distance",
                          "at a camera.distance of %.9g and this inclination, an orbit would be as "
                          "fast as light; move the camera outward, or change camera.motion",
                          camera->distance);
}

Observer camera_observer(const BlackHoleParameters *parameters) {
    const CameraParameters *camera = &parameters->camera;
    double spin = parameters->spin;
    if (camera->motion == CAMERA_HOVERS) {
        return spacetime_observer(spin, camera->distance, camera->inclination);
    }
    if (camera->motion == CAMERA_ORBITS) {
        return spacetime_orbiting_observer(spin, camera->distance, camera->inclination);
    }
    Fall fall = fall_of(parameters);
    double radius = fall.time > 0
                        ? root_between(lateness, &fall, last_radius(parameters), camera->distance)
                        : camera->distance;
    if (fabs(radius - spacetime_horizon(spin)) < HORIZON_CLEARANCE) {
        radius = spacetime_horizon(spin) + HORIZON_CLEARANCE;
    }
    Observer observer = spacetime_falling_observer(spin, radius, camera->inclination);
    observer.fall_twist = -integrate_over_radius(azimuth_rate, &fall, radius, FALL_START);
    return observer;
}

double camera_fall_time(const CameraParameters *camera) {
    return camera->motion == CAMERA_FALLS ? camera->proper_time : 0;
}

#include "experiments/boat/motion/limits.h"

#include "experiments/sample_times.h"

static const double STEEPEST_WAVE = 1.0 / 7; // height over length, in deep water (Miche)
static const double SHORTEST_WAVE = 1e-3;    // over the hull's diagonal
static const double LEAST_RESOLUTION = 8;    // triangles along a wavelength
static const double RAMP_PERIODS = 2;

void boat_resolve_waves(BoatParameters *p, const Hull *hull) {
    BoatModel *model = &p->model;
    resolve_auto(&p->waves.ramp_time, RAMP_PERIODS * p->waves.period);
    model->wavelength =
        2 * PI / wave_number(2 * PI / p->waves.period, p->gravity, p->waves.water_depth);
    model->wave_resolution = // two triangles make a square
        model->wavelength / sqrt(2 * hull->area / (double)hull->surface.face_count);
}

bool boat_check_waves(const BoatParameters *p, const Hull *hull, const RunContext *context,
                      Error *error) {
    double depth = p->waves.water_depth;
    double length = p->model.wavelength;
    double highest =
        STEEPEST_WAVE * length * (isnan(depth) ? 1 : portable_tanh(2 * PI * depth / length));
    if (p->waves.height > highest) {
        return FAIL_PARAMETER(error, "waves.height",
                              "a wave of %g s is %.4g m long and breaks when over %.4g m high; "
                              "lower it or lengthen waves.period",
                              p->waves.period, length, highest);
    }
    if (length < SHORTEST_WAVE * vec3_length(hull->size)) {
        return FAIL_PARAMETER(
            error, "waves.period",
            "a wave of %g s is only %.4g m long, a ripple to this hull; lengthen it",
            p->waves.period, length);
    }
    if (p->model.wave_resolution < LEAST_RESOLUTION) {
        run_note(context, "some waves are shorter than eight of the hull's triangles, so their "
                          "forces are crude; use a finer mesh");
    }
    return true;
}

bool boat_check_motion(const BoatParameters *p, const RunContext *context, Error *error) {
    if (p->time_step * boat_highest_frequency(&p->model) > 1) {
        run_note(context, "time_step is over a sixth of the boat's shortest period, so the motion "
                          "is crude at best; \"auto\" picks a good one");
    }
    if (p->model.step_count > BOAT_MAX_STEPS) {
        return FAIL_PARAMETER(error, "duration",
                              "%g s in steps of %g s is past the limit of %d steps; shorten the "
                              "duration or lengthen time_step",
                              p->duration, p->time_step, BOAT_MAX_STEPS);
    }
    return boat_check_depth(p, error) && sample_times_check(p->output_times, p->duration, error);
}

bool boat_check_depth(const BoatParameters *p, Error *error) {
    if ((boat_in_waves(p) || boat_is_hydrodynamic(p)) &&
        p->waves.water_depth <= p->model.floating.draft) {
        return FAIL_PARAMETER(error, "water.depth", "the boat is aground: it draws %.4g m",
                              p->model.floating.draft);
    }
    return true;
}

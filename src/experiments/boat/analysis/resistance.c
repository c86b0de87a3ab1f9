#include "experiments/boat/analysis/resistance.h"

// The ranges in which the methods have been tried against measurements.
static const double LEAST_SLENDERNESS = 6;      // for Michell: length over beam
static const double MOST_DISPLACING_FROUDE = 1; // for a hull that cannot plane
static const double MOST_WETTED_BEAMS = 4;      // for planing: mean wetted length over beam
static const double MOST_DEADRISE = 30.5 * RADIANS_PER_DEGREE; // so that 30° passes
static const double NOTABLE_SWING = 0.5 * RADIANS_PER_DEGREE;

void steady_forces_add(SteadyForces *sums, const Voyage *voyage) {
    if (voyage->steps_taken >= track_steady_from(0, voyage->body.parameters->model.step_count)) {
        for (ForceKind force = 0; force < FORCE_COUNT; force++) {
            sums->forces[force] += voyage->now.forces[force].x;
        }
        sums->count++;
    }
}

static double trim_swing(const Track *track, size_t first) {
    const double *trims = track->channels[TRACK_PITCH];
    double highest = trims[first];
    double lowest = trims[first];
    for (size_t i = first; i < track->count; i++) {
        highest = fmax(highest, trims[i]);
        lowest = fmin(lowest, trims[i]);
    }
    return highest - lowest;
}

static void write_tow(Point *point, const RunContext *context, const Track *track,
                      const SteadyForces *sums, const RunningHull *hull) {
    static const struct {
        size_t output;
        ForceKind force;
    } parts[] = {{OUT_FRICTION_RESISTANCE, FORCE_VISCOUS},
                 {OUT_WAVE_RESISTANCE, FORCE_WAVE_RESISTANCE},
                 {OUT_TRANSOM_RESISTANCE, FORCE_TRANSOM},
                 {OUT_PLANING_RESISTANCE, FORCE_PLANING}};
    const BoatParameters *p = point->parameters;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        point_set_real(point, parts[i].output, 0,
                       0 - sums->forces[parts[i].force] / (double)sums->count);
    }
    size_t last = track->count - 1;
    size_t first = track_steady_from(0, last);
    double swing = trim_swing(track, first);
    point_set_real(point, OUT_EFFECTIVE_POWER, 0,
                   p->tow_speed * track_mean(track, TRACK_TOW_FORCE, first, last));
    point_set_real(point, OUT_SINKAGE, 0, 0 - track_mean(track, TRACK_HEAVE, first, last));
    point_set_real(point, OUT_TRIM_SWING, 0, swing / RADIANS_PER_DEGREE);
    point_set_real(point, OUT_FROUDE_NUMBER, 0,
                   running_hull_froude(hull, p->tow_speed, p->gravity));
    point_set_real(point, OUT_FORM_FACTOR, 0, hull->form_factor);
    point_set_real(point, OUT_PLANING_SHARE, 0,
                   running_hull_planing(hull, p->tow_speed, p->gravity));
    if (swing > NOTABLE_SWING && !boat_in_waves(p)) {
        run_note(context, "a towed boat porpoises, or has not yet settled, so its trim and "
                          "resistance are means of a swing; see trim_swing");
    }
}

static void note_displacing(const RunContext *context, const RunningHull *hull, double froude) {
    if (hull->slenderness < LEAST_SLENDERNESS) {
        run_note(context,
                 "a hull is under %g beams long, too stout for Michell's theory, so its "
                 "wave resistance at displacement speeds may be several times too high",
                 LEAST_SLENDERNESS);
    }
    if (froude > MOST_DISPLACING_FROUDE) {
        run_note(context,
                 "a hull passes a Froude number of %g, but has no hard chine and wide "
                 "transom to plane on; its lift at that speed is left out",
                 MOST_DISPLACING_FROUDE);
    }
}

static void note_planing(const RunContext *context, const Voyage *voyage) {
    const HullSections *sections = voyage->body.under_way->hull.sections;
    if (sections->stations[0].sides[SIDE_PORT].deadrise > MOST_DEADRISE) {
        run_note(context, "a hull planes on a deadrise of over 30°, past the range in which the "
                          "strip theory has been tested");
    }
    if (!boat_is_towed(voyage->body.parameters) || boat_in_waves(voyage->body.parameters)) {
        return; // the last step is no steady state
    }
    const StripLoads *loads = &voyage->body.strips;
    if (loads->wetted_area > MOST_WETTED_BEAMS * sections->transom_beam * loads->transom_girths) {
        run_note(context,
                 "a hull planes on a wetted length of over %g beams, past the range in "
                 "which the strip theory has been tested",
                 MOST_WETTED_BEAMS);
    }
}

void boat_write_resistance(Point *point, const RunContext *context, const Track *track,
                           const SteadyForces *sums, const Voyage *voyage) {
    const BoatParameters *p = point->parameters;
    const RunningHull *hull = &voyage->body.under_way->hull;
    if (boat_is_towed(p)) {
        write_tow(point, context, track, sums, hull);
    }
    double top_speed =
        track->channels[TRACK_SPEED][track_highest(track, TRACK_SPEED, 0, track->count - 1)];
    double planing = running_hull_planing(hull, top_speed, p->gravity);
    if (planing < 1) {
        note_displacing(context, hull, running_hull_froude(hull, top_speed, p->gravity));
    }
    if (planing > 0) {
        note_planing(context, voyage);
    }
}

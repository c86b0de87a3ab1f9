// Sea trials, read from the track by the orders in the schedule. A trial that the schedule does not
// hold, or that is not over in time, stays NaN.
#include "experiments/boat/analysis/track.h"
#include "experiments/boat/forces/body.h"

static const double NEARLY = 0.95;       // of the top speed reached, or of the speed lost
static const double NOTABLE_GAIN = 0.01; // of the speed

// The steps over which one order, or a run of like orders, is in force.
typedef struct {
    size_t first, last;
    Helm helm;
    bool found;
} TrialLeg;

typedef bool HelmTest(Helm helm);

static bool runs_straight(Helm helm) {
    return helm.throttle > 0 && helm.steering == 0;
}

static bool turns(Helm helm) {
    return helm.throttle > 0 && helm.steering != 0;
}

static bool drives(Helm helm) {
    return helm.throttle > 0;
}

static bool stops(Helm helm) {
    return helm.throttle <= 0;
}

static Helm helm_at(const BoatParameters *p, const Track *track, size_t index) {
    return schedule_helm(&p->schedule, ((double)index + 0.5) * track->step);
}

// The first leg from step `from` on that passes the test. While the throttle is ahead, a new
// steering angle ends it.
static TrialLeg find_leg(const BoatParameters *p, const Track *track, size_t from, HelmTest *test) {
    TrialLeg leg = {.first = from};
    while (leg.first + 1 < track->count && !test(helm_at(p, track, leg.first))) {
        leg.first++;
    }
    leg.found = leg.first + 1 < track->count;
    leg.helm = helm_at(p, track, leg.first);
    for (leg.last = leg.first; leg.last + 1 < track->count; leg.last++) {
        Helm helm = helm_at(p, track, leg.last);
        if (!test(helm) || (drives(helm) && helm.steering != leg.helm.steering)) {
            break;
        }
    }
    return leg;
}

static size_t steady_from(TrialLeg leg) {
    return track_steady_from(leg.first, leg.last);
}

static double steady_mean(const Track *track, Channel channel, TrialLeg leg) {
    return track_mean(track, channel, steady_from(leg), leg.last);
}

// Whether the last sixth of the leg that holds step `index` is faster than the sixth before it.
// Means are compared, since waves make the speed swing.
static bool is_gaining_speed(const BoatParameters *p, const Track *track, TrialLeg leg,
                             size_t index) {
    while (leg.found && leg.last < index) {
        leg = find_leg(p, track, leg.last, drives);
    }
    size_t middle = (steady_from(leg) + leg.last) / 2;
    return leg.found &&
           track_mean(track, TRACK_SPEED, middle, leg.last) >
               (1 + NOTABLE_GAIN) * track_mean(track, TRACK_SPEED, steady_from(leg), middle);
}

static void write_top_speed(Point *point, const Track *track, TrialLeg driving,
                            const RunContext *context) {
    const double *speeds = track->channels[TRACK_SPEED];
    size_t fastest = track_highest(track, TRACK_SPEED, driving.first, track->count - 1);
    double nearly = fmax(NEARLY * speeds[fastest], speeds[driving.first]);
    double reached = track_crossing(track, TRACK_SPEED, driving.first, fastest, nearly);
    point_set_real(point, OUT_TOP_SPEED, 0, speeds[fastest]);
    point_set_real(point, OUT_TIME_TO_TOP_SPEED, 0, reached - (double)driving.first * track->step);
    if (point->outputs[OUT_TOP_SPEED] &&
        is_gaining_speed(point->parameters, track, driving, fastest)) {
        run_note(context,
                 "a boat's speed was still rising when its run ahead ended, so its "
                 "top_speed is too low; lengthen the duration, or that part of the schedule");
    }
}

static void write_turn(Point *point, const Track *track, TrialLeg turn) {
    const double *yaw = track->channels[TRACK_YAW];
    double side = yaw[turn.last] >= yaw[turn.first] ? 1 : -1; // to port
    double full =
        track_crossing(track, TRACK_YAW, turn.first, turn.last, yaw[turn.first] + side * 2 * PI);
    size_t steady = steady_from(turn);
    double rate = fabs(yaw[turn.last] - yaw[steady]) / ((double)(turn.last - steady) * track->step);
    double speed = steady_mean(track, TRACK_SPEED, turn);
    double entry_speed = track->channels[TRACK_SPEED][turn.first];
    point_set_real(point, OUT_TURNING_TIME, 0, full - (double)turn.first * track->step);
    point_set_real(point, OUT_TURNING_DIAMETER, 0, 2 * speed / rate);
    point_set_real(point, OUT_TURNING_SPEED_LOSS, 0,
                   entry_speed > 0 ? 1 - speed / entry_speed : NAN);
    point_set_real(point, OUT_DRIFT_ANGLE, 0,
                   side * steady_mean(track, TRACK_DRIFT, turn) / RADIANS_PER_DEGREE);
    point_set_real(point, OUT_BANK_ANGLE, 0,
                   -side * steady_mean(track, TRACK_ROLL, turn) / RADIANS_PER_DEGREE);
}

static void write_stop(Point *point, const Track *track, TrialLeg stop) {
    const double *speeds = track->channels[TRACK_SPEED];
    double stopped = track_crossing(track, TRACK_SPEED, stop.first, stop.last,
                                    (1 - NEARLY) * speeds[stop.first]);
    if (!isnan(stopped)) {
        double time = stopped - (double)stop.first * track->step;
        point_set_real(point, OUT_STOPPING_TIME, 0, time);
        point_set_real(point, OUT_STOPPING_DISTANCE, 0,
                       time *
                           track_mean(track, TRACK_SPEED, stop.first, track_index(track, stopped)));
    }
}

void boat_write_trials(Point *point, const Track *track, const RunContext *context) {
    const BoatParameters *p = point->parameters;
    TrialLeg straight = boat_is_towed(p) ? (TrialLeg){.last = track->count - 1, .found = true}
                                         : find_leg(p, track, 0, runs_straight);
    if (straight.found) {
        point_set_real(point, OUT_RUNNING_TRIM, 0,
                       steady_mean(track, TRACK_PITCH, straight) / RADIANS_PER_DEGREE);
    }
    if (boat_is_towed(p)) {
        point_set_real(point, OUT_RESISTANCE, 0, steady_mean(track, TRACK_TOW_FORCE, straight));
        return;
    }
    TrialLeg driving = find_leg(p, track, 0, drives);
    TrialLeg turn = find_leg(p, track, 0, turns);
    bool starts_under_way = p->release.speed != 0 && !driving.found;
    TrialLeg stop = find_leg(p, track, starts_under_way ? 0 : driving.first, stops);
    if (driving.found) {
        write_top_speed(point, track, driving, context);
    }
    if (turn.found) {
        write_turn(point, track, turn);
    }
    if (stop.found) {
        write_stop(point, track, stop);
    }
}

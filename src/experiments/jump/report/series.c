#include "experiments/jump/report/series.h"

#include "experiments/jump/model/habitat.h"
#include "experiments/jump/report/report.h"

// The length of the series of a flight with no end and no period, in the world's units of time.
static const double ENDLESS_DURATION = 10;

static double duration_of(const JumpSeries *series, double period) {
    const JumpParameters *world = series->point->parameters;
    if (!isnan(world->duration)) {
        return world->duration;
    }
    if (isfinite(series->flight_time)) {
        return series->takeoff_time + series->flight_time;
    }
    return series->takeoff_time +
           (isfinite(period) ? period : ENDLESS_DURATION * habitat_unit_time(world));
}

JumpSeries series_begin(Point *point, double takeoff_time, double flight_time, double period) {
    JumpSeries series = {.point = point,
                         .count = point->lengths[JUMP_AXIS_SAMPLE],
                         .takeoff_time = takeoff_time,
                         .flight_time = flight_time};
    series.duration = duration_of(&series, period);
    series.given_times = ((const JumpParameters *)point->parameters)->output_times.values;
    bool is_walk = takeoff_time > 0 && flight_time == 0; // its last sample is on foot too
    for (size_t i = 0; i < series.count; i++) {
        double time = series_time(&series, i);
        point_set_real(point, JUMP_TIME, i, time);
        series.first_in_flight += time < takeoff_time || (is_walk && time == takeoff_time);
    }
    return series;
}

void series_write(const JumpSeries *series, size_t sample, Bearing bearing) {
    Point *point = series->point;
    point_set_real(point, JUMP_HEIGHT, sample, bearing.level.height);
    point_set_real(point, JUMP_TURN_ANGLE, sample, bearing.angle * DEGREES_PER_RADIAN);
    report_position(point, JUMP_POSITION, sample, bearing.level.radius, bearing.angle);
    point_set_vec2(point, JUMP_VELOCITY, sample, bearing.velocity);
    if (point->outputs[JUMP_SPEED]) {
        point_set_real(point, JUMP_SPEED, sample, vec2_length(bearing.velocity));
    }
    point_set_real(point, JUMP_WEIGHT, sample, 0);
}

void series_write_steady(const JumpSeries *series, size_t sample, const Gravity *gravity,
                         Bearing bearing) {
    series_write(series, sample, bearing);
    if (series->point->outputs[JUMP_GRAVITY]) {
        point_set_real(series->point, JUMP_GRAVITY, sample,
                       habitat_weight(gravity, bearing.level, 0));
    }
}

void series_write_on_foot(const JumpSeries *series, size_t sample, const Gravity *gravity,
                          Level level, double angle, double outward, double across) {
    series_write_steady(series, sample, gravity,
                        (Bearing){level, angle, polar_velocity(angle, outward, across)});
    point_set_real(series->point, JUMP_HEIGHT_EXACT, sample, level.height);
    point_set_real(series->point, JUMP_WEIGHT, sample, habitat_weight(gravity, level, across));
}

static Bearing exact_bearing(const Jump *jump, const Orbit *orbit, double time) {
    const Launch *launch = &jump->launch;
    const Flight *flight = &jump->exact;
    if (time == flight->time) {
        return (Bearing){
            launch_floor(launch), flight->landing_angle,
            polar_velocity(flight->landing_angle, flight->impact_down, flight->impact_across)};
    }
    if (time == 0) {
        return (Bearing){launch->level, 0, {launch->across, launch->up}};
    }
    return orbit ? orbit->bearing(orbit, time) : orbit_linear_bearing(launch, time);
}

void series_write_exact(const JumpSeries *series, const Jump *jump, Orbit *orbit) {
    Point *point = series->point;
    bool is_exact = !jump_is_stepped(jump->launch.gravity.parameters);
    if (orbit) {
        orbit->wants_velocity =
            is_exact && (point->outputs[JUMP_VELOCITY] || point->outputs[JUMP_SPEED]);
    }
    for (size_t i = series->first_in_flight; i < series->count; i++) {
        double time = series_time_in_flight(series, i);
        if (time > jump->exact.time) {
            break;
        }
        Bearing bearing = exact_bearing(jump, orbit, time);
        point_set_real(point, JUMP_HEIGHT_EXACT, i, bearing.level.height);
        if (is_exact) {
            series_write_steady(series, i, &jump->launch.gravity, bearing);
        }
    }
}

#include "experiments/jump/report/report.h"

#include "experiments/jump/model/habitat.h"
#include "numerics/scalar.h"

void report_position(Point *point, size_t output, size_t index, double radius, double angle) {
    if (point->outputs[output]) {
        double x = angle == PI ? 0 : radius * portable_sin(angle);
        point_set_vec2(point, output, index, (Vec2){x, -radius * portable_cos(angle)});
    }
}

void report_landing(const Jump *jump, const Flight *flight, double radius, double ground_radius) {
    Point *point = jump->point;
    double down = flight->impact_down;
    double across = flight->impact_across;
    point_set_real(point, JUMP_LANDING_ANGLE, 0, flight->landing_angle * DEGREES_PER_RADIAN);
    point_set_real(point, JUMP_IMPACT_SPEED, 0, sqrt(down * down + across * across));
    if (point->outputs[JUMP_IMPACT_ANGLE]) {
        point_set_real(point, JUMP_IMPACT_ANGLE, 0,
                       portable_atan2(across, down) * DEGREES_PER_RADIAN);
    }
    point_set_real(point, JUMP_LANDING_DISTANCE, 0, flight->landing_angle * ground_radius);
    report_position(point, JUMP_LANDING_POSITION, 0, radius, flight->landing_angle);
}

void report_apex_and_time(const Jump *jump, const Flight *flight) {
    Point *point = jump->point;
    const Launch *launch = &jump->launch;
    point_set_real(point, JUMP_TAKEOFF_SPEED, 0, launch->up);
    point_set_real(point, JUMP_APEX_HEIGHT, 0, flight->apex.height);
    point_set_real(point, JUMP_APEX_TIME, 0, flight->apex_time);
    point_set_real(point, JUMP_FLIGHT_TIME, 0, flight->time);
    point_set_small(point, JUMP_LANDS, 0, flight->time < INFINITY);
    point_set_real(point, JUMP_APEX_HEIGHT_EXACT, 0, jump->exact.apex.height);
    point_set_real(point, JUMP_FLIGHT_TIME_EXACT, 0, jump->exact.time);
}

void report_flight(const Jump *jump, const Flight *flight) {
    Point *point = jump->point;
    const Launch *launch = &jump->launch;
    report_apex_and_time(jump, flight);
    point_set_real(point, JUMP_SPEED_TO_CENTER, 0, launch->center_speed);
    if (point->outputs[JUMP_PEAK_TURN_RATE]) {
        // Up turns at momentum / r², which is greatest at the apex. In a vertical jump it does not
        // turn, but flips at once if the jump passes through the center.
        double momentum = launch->across * launch->level.radius;
        double apex = flight->apex.radius;
        double vertical = flight->landing_angle != 0 ? INFINITY : 0;
        point_set_real(point, JUMP_PEAK_TURN_RATE, 0,
                       momentum > 0 ? momentum / apex / apex * DEGREES_PER_RADIAN : vertical);
    }
    if (flight->time < INFINITY) {
        double floor = launch_floor(launch).radius;
        report_landing(jump, flight, floor, floor);
    }
}

void report_endless_flight(const RunContext *context) {
    if (context->wanted[JUMP_FLIGHT_TIME] || context->wanted[JUMP_HEIGHT]) {
        run_note(context, "a jump never lands: its flight_time is inf, and `lands` is 0");
    }
}

void report_shaft(const Jump *jump, const Orbit *orbit) {
    const Launch *launch = &jump->launch;
    point_set_real(jump->point, JUMP_ROCK_TIME, 0, orbit->rock_time);
    point_set_real(jump->point, JUMP_PERIOD, 0, orbit->period);
    point_set_real(jump->point, JUMP_MAX_DEPTH, 0, fmax(0, -orbit->lowest_height));
    if (orbit->flight.apex.height >= 0 && orbit->lowest_height <= 0) {
        double speed2 = launch_speed2_at(launch, launch->level.height);
        point_set_real(jump->point, JUMP_CAVITY_SPEED, 0, sqrt(fmax(0, speed2)));
    }
}

void report_gravity_table(Point *point, const Launch *launch) {
    const JumpParameters *world = launch->gravity.parameters;
    double lowest = launch_floor(launch).height;
    for (size_t i = 0; i < point->lengths[JUMP_AXIS_LEVEL]; i++) {
        double height = evenly_spaced(lowest, world->radius, i, point->lengths[JUMP_AXIS_LEVEL]);
        Level level = {world->radius - height, height};
        point_set_real(point, JUMP_LEVEL_HEIGHT, i, height);
        point_set_real(point, JUMP_LEVEL_RELATIVE_HEIGHT, i, height / world->radius);
        point_set_real(point, JUMP_LEVEL_GRAVITY, i, habitat_weight(&launch->gravity, level, 0));
    }
}
